"""`python -m gameolife.golly SCRIPT.py [PATTERN] [-o FILE]` runs a Golly script with no window."""

import argparse
import os
import sys
from pathlib import Path

from .. import _native
from .._arguments import folders
from ._cell_lists import read_area
from ._filing import open as open_pattern
from ._runner import run_script
from ._selection import select
from ._session import session
from ._terminal import Terminal

INTERRUPTED = 130


def _absolute(path: str) -> Path:
    return Path(os.path.abspath(path))


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m gameolife.golly", description="Runs one of Golly's Python scripts with no window."
    )
    parser.add_argument("script", type=_absolute, help="the .py file")
    parser.add_argument("pattern", type=_absolute, nargs="?", help="the pattern to start from")
    parser.add_argument(
        "-o", "--output", type=_absolute, metavar="FILE", help="save the last layer in view here"
    )
    parser.add_argument("--select", metavar="all|X,Y,W,H", help="what is selected at the start")
    parser.add_argument(
        "--clipboard", type=_absolute, metavar="FILE", help="the clipboard's text at the start"
    )
    parser.add_argument(
        "--rules",
        type=_absolute,
        action="append",
        default=[],
        metavar="DIR",
        help="a folder with .rule files",
    )
    words = sys.argv[1:]
    # argparse would take a rectangle with a negative x for an option.
    if "--select" in words[:-1]:
        index = words.index("--select")
        words[index : index + 2] = [f"--select={words[index + 1]}"]
    return parser.parse_intermixed_args(words)


def _prepare(arguments: argparse.Namespace) -> Terminal:
    if not arguments.script.is_file():
        raise FileNotFoundError(f"there is no script {arguments.script}")
    if arguments.output:
        _native.check_file_name(arguments.output)
    terminal = Terminal(arguments.clipboard.read_text("utf-8-sig") if arguments.clipboard else "")
    session.host, session.rule_folders = terminal, folders(arguments.rules)
    session.use_golly_near(arguments.script.parent)
    if arguments.pattern:
        if arguments.pattern.suffix == ".py":
            raise ValueError(f"{arguments.pattern.name} is a script, and no pattern")
        open_pattern(str(arguments.pattern))
    if arguments.select == "all":
        select(session.board.engine().bounds or [])
    elif arguments.select:
        select(read_area("--select", arguments.select.split(",")))
    return terminal


def main() -> int:
    arguments = _arguments()
    try:
        terminal = _prepare(arguments)
        first_clipboard = terminal.clipboard
        failure = run_script(arguments.script)
        if failure:
            print(failure, end="", file=sys.stderr)
            return 1
        # Many scripts leave their result on the clipboard, which would be lost.
        if terminal.clipboard != first_clipboard:
            print("The clipboard holds:", file=sys.stderr, flush=True)
            print(terminal.clipboard.rstrip("\n"))
        if arguments.output:
            _native.save(session.board.engine().value(), arguments.output, "{}")
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OSError, RuntimeError, ValueError, MemoryError) as error:
        print(f"gameolife: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
