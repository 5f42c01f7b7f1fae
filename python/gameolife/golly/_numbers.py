"""Golly's long numbers, which its commands take and give as text."""

import re


def written(number: int, separator: str) -> str:
    """Returns `number` with `separator` between its thousands, unless that is empty or NUL."""
    return f"{number:,}".replace(",", separator.strip("\0")[:1])


def read_number(command: str, text: str) -> int:
    """Returns the number in `text`, in which any punctuation is ignored but a leading minus."""
    text = str(text).strip()
    if re.search(r"[A-Za-z]", text):
        raise RuntimeError(f"{command}: {text!r} is not a number")
    size = int(re.sub(r"\D", "", text) or 0)
    return -size if text.startswith("-") else size
