"""The commands for files and folders. A relative path starts from the script's folder."""

import runpy
from os import sep
from os.path import abspath
from pathlib import Path

from .. import _native
from .._native import Value
from ._cell_lists import cells_of, moved, read_cells, write_cells
from ._folders import own_folder, temporary_folder
from ._host import FileKind
from ._session import session
from ._viewing import fit


def _read(command: str, filename: str) -> Value:
    try:
        value, flaws = _native.load(filename, None, session.rules(), None, None)
    except (OSError, ValueError) as error:
        raise RuntimeError(f"{command}: {error}") from None
    if flaws:
        session.host.show("; ".join(flaws), True)
    return value


def _write(command: str, value: Value, filename: str, extension: str) -> None:
    try:
        _native.save_as(value, filename, extension)
    except (OSError, ValueError) as error:
        raise RuntimeError(f"{command}: {error}") from None


def open(filename: str, remember: bool = False) -> None:
    """Opens a pattern or a rule file in the current layer, or runs another Python script."""
    path = Path(abspath(filename))
    if path.suffix == ".py":
        runpy.run_path(str(path), run_name="__main__")
    elif path.suffix in (".lua", ".htm", ".html"):
        raise RuntimeError(f"open: gameolife opens patterns and Python scripts, not {path.name}")
    elif path.suffix == ".rule":
        board, empty = session.board, _read("open", str(path))
        board.replace(board.engine().value().with_nearest_states(empty))
    else:
        session.board.begin(_read("open", str(path)), str(path))
        session.layer.name, session.layer.cursor = path.name, "Zoom In"
        fit()


def save(filename: str, format: str, remember: bool = False) -> None:
    """Saves the current layer as "rle", "rle.gz", "mc" or "mc.gz", whatever the file is called."""
    if format.lower() not in ("rle", "rle.gz", "mc", "mc.gz"):
        raise RuntimeError(f"save: there is no format {format!r}")
    _write("save", session.board.engine().value(), filename, format.lower())
    session.layer.name, session.board.path = Path(filename).name, abspath(filename)


def load(filename: str) -> list[int]:
    """Returns the cell list of a pattern file, with the corner of its cells at (0, 0)."""
    value = _read("load", filename)
    left, top, _, _ = value.bounds or (0, 0, 0, 0)
    return write_cells(moved(cells_of(value), -left, -top, 1, 0, 0, 1), value.state_count > 2)


def store(cell_list: list[int], filename: str, description: str = "") -> None:
    """Writes a cell list to a file as RLE, under the current rule. `description` becomes its comments."""
    value = session.board.value_of(read_cells(cell_list)[0]).with_generation(0)
    _write("store", value.with_notes(None, None, description.splitlines()), filename, "rle")


def _ask_file(kind: FileKind, title: str, folder: str, name: str) -> str:
    return session.host.ask_file(kind, str(title), abspath(folder), str(name)) or ""


def opendialog(
    title: str = "Choose a file",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    mustexist: bool = True,
) -> str:
    """Asks for a file, or for a folder if `filetypes` is "dir". Returns "" if the user cancels."""
    if filetypes == "dir":
        folder = _ask_file("folder", title, initialdir, "")
        return folder and folder.rstrip(sep) + sep
    return _ask_file("open" if mustexist else "save", title, initialdir, initialfname)


def savedialog(
    title: str = "Choose a save location and filename",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    suppressprompt: bool = False,
) -> str:
    """Asks for a file to write, and before replacing one unless `suppressprompt`. Returns "" for Cancel."""
    path = _ask_file("save", title, initialdir, initialfname)
    if path and not suppressprompt and Path(path).exists():
        answer = session.host.ask_choice("Replace the file?", f"{path} exists.", ["Cancel", "Replace"])
        return path if answer == "Replace" else ""
    return path


def getdir(dirname: str) -> str:
    """Returns the folder "app", "data", "temp", "rules", "files" or "download", with a closing separator."""
    if dirname in session.folders:
        folder = session.folders[dirname]
    elif dirname in ("app", "files"):
        folder = session.golly_folder or own_folder()
    elif dirname in ("patterns", "scripts") and session.golly_folder:
        return f"{session.golly_folder / dirname.title()}{sep}"
    elif dirname == "temp":
        folder = temporary_folder()
    elif dirname in ("data", "rules", "download", "patterns", "scripts"):
        folder = own_folder() / ("rules" if dirname == "rules" else "scripts")
    else:
        raise RuntimeError(f"getdir: there is no folder {dirname!r}")
    folder.mkdir(parents=True, exist_ok=True)
    return f"{folder}{sep}"


def setdir(dirname: str, dirpath: str) -> None:
    """Sets the folder "rules", "files" or "download" until the script ends."""
    if dirname not in ("rules", "files", "download"):
        raise RuntimeError(f"setdir: the folder {dirname!r} cannot be set")
    if not Path(dirpath).is_dir():
        raise RuntimeError(f"setdir: there is no folder {dirpath}")
    session.folders[dirname] = Path(abspath(dirpath))


def appdir() -> str:
    """Golly's older name for `getdir("app")`."""
    return getdir("app")


def datadir() -> str:
    """Golly's older name for `getdir("data")`."""
    return getdir("data")


def getinfo() -> str:
    """Returns the name, the author and the comments of the pattern, as the lines of an RLE file."""
    name, author, comments = session.board.empty.notes
    lines = [("N", name), ("O", author), *(("C", comment) for comment in comments)]
    return "".join(f"#{letter} {text}\n" for letter, text in lines if text is not None)


def getpath() -> str:
    """Returns the path of the pattern's file, or "" if it has none."""
    return session.board.path
