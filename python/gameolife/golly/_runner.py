"""Runs a script's file as Golly does."""

import os
import runpy
import sys
import traceback
from pathlib import Path

from ._session import session

PACKAGE = str(Path(__file__).parent.parent)


def run_script(script: Path) -> str | None:
    """Runs `script` in its own folder. Returns the traceback if it fails. Ctrl+C passes through."""
    session.use_golly_near(script.parent)
    sys.path.insert(0, str(script.parent))
    if session.golly_folder:
        sys.path.append(str(session.golly_folder / "Scripts" / "Python"))
    sys.argv = [str(script)]
    # A script's modules may be in a folder that is shared, or is Golly's own.
    sys.dont_write_bytecode = True
    try:
        os.chdir(script.parent)
        runpy.run_path(str(script), run_name="__main__")
    except SystemExit as end:
        if isinstance(end.code, str):
            session.host.show(end.code, True)
        elif end.code:
            return f"The script ended with exit status {end.code}.\n"
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return _described(error)
    return None


def _described(error: BaseException) -> str:
    """Returns the traceback of `error` with only the script's own lines, and any advice."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        frame
        for frame in report.stack
        if not frame.filename.startswith(PACKAGE) and "runpy" not in frame.filename
    ]
    advice = ""
    if isinstance(error, ModuleNotFoundError) and error.name == "glife":
        advice = "glife comes with Golly 4 and later. Unpack Golly, and set GOLLY_FOLDER to its folder.\n"
    return "".join(report.format()) + advice
