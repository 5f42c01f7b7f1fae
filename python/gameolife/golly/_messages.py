"""The commands that tell the user something, or ask."""

import sys
from typing import NoReturn

from ._host import ScriptExit
from ._session import session


def show(message: str) -> None:
    """Shows a line in the status bar."""
    session.host.show(str(message), False)


def error(message: str) -> None:
    """Shows a line in the status bar, as a problem."""
    session.host.show(str(message), True)


def exit(message: str = "") -> NoReturn:
    """Ends the script, and shows any `message` as `error` does."""
    if message:
        error(message)
    raise ScriptExit


def note(message: str, showCancel: bool = True) -> None:
    """Shows a message in a dialog. Cancel ends the script."""
    if not session.host.tell(str(message), False, showCancel):
        exit()


def warn(message: str, showCancel: bool = True) -> None:
    """Shows a warning in a dialog. Cancel ends the script."""
    if not session.host.tell(str(message), True, showCancel):
        exit()


def getstring(prompt: str, initial: str = "", title: str = "") -> str:
    """Asks for a line of text. Cancel ends the script."""
    answer = session.host.ask_text(str(title), str(prompt), str(initial))
    return exit() if answer is None else answer


def query(
    query: str, message: str, labelYes: str = "Yes", labelNo: str = "No", labelCancel: str = "Cancel"
) -> str:
    """Asks a question with two or three buttons, and returns the label of the chosen one."""
    buttons = [str(label) for label in (labelYes, labelNo, labelCancel) if label]
    return session.host.ask_choice(str(query), str(message), buttons) or labelCancel or exit()


def check(flag: bool) -> None:
    """Does nothing: the script runs in a process of its own, so the user's clicks never disturb it."""


def os() -> str:
    """Returns "Windows", "Mac" or "Linux"."""
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")


def sound(*arguments: object) -> int:
    """Returns 0, for no sound, if it is called with no arguments. Any command to play is an error."""
    if arguments:
        raise NotImplementedError("sound: gameolife does not play the sounds of scripts")
    return 0


def overlay(*arguments: object) -> NoReturn:
    """Is always an error, since there is no overlay."""
    raise NotImplementedError("overlay: gameolife has no overlay for scripts to draw on")


ovtable = overlay
