import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Keeps the tests out of the user's folders."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("GOLLY_FOLDER", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def python():
    """Runs another Python with these arguments and this input."""

    def run(*arguments, typed=""):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=300, check=False)

    return run
