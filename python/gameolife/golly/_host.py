"""What a script needs from its surroundings, which are a terminal or the program's window."""

from typing import Literal, Protocol, TypeAlias

FileKind: TypeAlias = Literal["open", "save", "folder"]


class ScriptExit(SystemExit):
    """The script has called `exit`, or the user has cancelled one of its dialogs."""


class Host(Protocol):
    """The user's side of a script. A question returns None if the user cancels it."""

    def show(self, message: str, is_error: bool) -> None:
        """Shows a line of status."""

    def update(self) -> None:
        """Shows the current layer."""

    def ask_text(self, title: str, prompt: str, initial: str) -> str | None: ...

    def ask_choice(self, title: str, message: str, buttons: list[str]) -> str | None:
        """Returns the label of the chosen button. The first is the default."""

    def tell(self, message: str, is_warning: bool, may_cancel: bool) -> bool:
        """Shows a message, and returns whether the script is to go on."""

    def ask_file(self, kind: FileKind, title: str, folder: str, name: str) -> str | None: ...

    def read_clipboard(self) -> str: ...

    def write_clipboard(self, text: str) -> None: ...

    def listen(self, is_listening: bool) -> None:
        """Starts or stops keeping the user's keys and clicks for the script."""

    def next_event(self, is_idle: bool) -> str:
        """Returns the oldest event, or "". `is_idle` says that the script seems only to wait for one."""

    def pointed_cell(self) -> tuple[int, int] | None: ...
