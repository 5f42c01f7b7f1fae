"""Finds an installed Golly, and the folders that scripts ask for."""

import atexit
import functools
import os
import shutil
import tempfile
from pathlib import Path

from .. import _native


def find_golly(script_folder: Path) -> Path | None:
    """Returns the folder that has Golly's Patterns and Scripts, if there is one."""
    named, program = os.environ.get("GOLLY_FOLDER"), shutil.which("golly")
    candidates = [
        *([Path(named)] if named else []),
        script_folder,
        *script_folder.parents,
        *([Path(program).resolve().parent] if program else []),
        Path("/usr/local/share/golly"),
        Path("/usr/share/golly"),
    ]
    found = [
        folder for folder in candidates if (folder / "Patterns").is_dir() and (folder / "Rules").is_dir()
    ]
    with_glife = (folder for folder in candidates if (folder / "Scripts/Python/glife").is_dir())
    return next(with_glife, found[0] if found else None)


@functools.cache
def temporary_folder() -> Path:
    """Returns a folder that is removed when Python ends."""
    folder = Path(tempfile.mkdtemp(prefix="gameolife-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def own_folder() -> Path:
    """Returns the program's own folder, in which the window finds the rules that a script writes."""
    return _native.own_folder() or temporary_folder()
