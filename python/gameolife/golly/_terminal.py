"""A script's surroundings when there is no window: messages are printed, and questions read a line."""

import os
import sys
from collections import deque

from ._host import FileKind


def _has_input() -> bool:
    """Returns whether a line can be read without waiting for the user to begin it."""
    if sys.platform == "win32":
        import msvcrt

        return not sys.stdin.isatty() or msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], 0)[0])


class Terminal:
    def __init__(self, clipboard: str = "") -> None:
        self.clipboard = clipboard
        self._last_shown = ""
        self._unanswered: set[str] = set()
        self._keys: deque[str] = deque()
        self._has_told_of_end = False

    def _ask(self, question: str) -> str | None:
        """Returns the next line of the input, in which an empty line stands for the default."""
        print(question, end=" ", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            print(line.rstrip("\r\n"), file=sys.stderr)
        if line:
            return line.rstrip("\r\n")
        # After the input has ended the default is taken, but only once, or a script could ask for ever.
        if question in self._unanswered:
            return None
        self._unanswered.add(question)
        return ""

    def show(self, message: str, is_error: bool) -> None:
        if message.strip() and message != self._last_shown:
            print(message, file=sys.stderr if is_error else sys.stdout, flush=True)
        self._last_shown = message

    def update(self) -> None:
        """There is nothing to draw on."""

    def ask_text(self, title: str, prompt: str, initial: str) -> str | None:
        answer = self._ask(f"{prompt} [{initial}]" if initial else prompt)
        return initial if answer == "" else answer

    def ask_choice(self, title: str, message: str, buttons: list[str]) -> str | None:
        while (answer := self._ask(f"{title}\n{message} [{'/'.join(buttons)}]")) is not None:
            fitting = [label for label in buttons if label.lower().startswith(answer.strip().lower())]
            if fitting:
                return min(fitting, key=len) if answer.strip() else buttons[0]
        return None

    def tell(self, message: str, is_warning: bool, may_cancel: bool) -> bool:
        print(message, file=sys.stderr if is_warning else sys.stdout, flush=True)
        return True

    def ask_file(self, kind: FileKind, title: str, folder: str, name: str) -> str | None:
        answer = self.ask_text("", f"{title} (in {folder}):", name)
        return os.path.join(folder, os.path.expanduser(answer)) if answer else None

    def read_clipboard(self) -> str:
        return self.clipboard

    def write_clipboard(self, text: str) -> None:
        self.clipboard = text

    def listen(self, is_listening: bool) -> None:
        if not is_listening:
            self._keys.clear()

    def next_event(self, is_idle: bool) -> str:
        # Piped lines may be meant for later questions, so they only go to a script that waits for a key.
        if not self._keys and (is_idle or sys.stdin.isatty()) and _has_input():
            line = sys.stdin.readline()
            if not line and not self._has_told_of_end:
                self._has_told_of_end = True
                print("The script asks for keys, but the input has ended. Ctrl+C stops it.", file=sys.stderr)
            typed = line.rstrip("\r\n")
            self._keys.extend(["return"] if line and not typed else typed)
        if not self._keys:
            return ""
        key = self._keys.popleft()
        return f"key {key.lower().replace(' ', 'space')} {'shift' if key.isupper() else 'none'}"

    def pointed_cell(self) -> tuple[int, int] | None:
        return None
