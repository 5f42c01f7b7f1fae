"""Checks arguments, so that a message names the one that is wrong."""

import json
import operator
import os
from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

File: TypeAlias = str | os.PathLike[str]
Folders: TypeAlias = File | Iterable[File]

LIMIT = 2**60


def count(name: str, number: SupportsIndex, most: int = LIMIT) -> int:
    """Returns `number`, which must be a whole number from 0 to `most`."""
    whole = operator.index(number)
    if whole < 0:
        raise ValueError(f"{name} cannot be negative")
    if whole > most:
        raise OverflowError(f"{name} cannot be more than {'2^60' if most == LIMIT else f'{most:,}'}")
    return whole


def coordinate(number: SupportsIndex) -> int:
    """Returns `number`, which must be a whole number that a position or a distance can be."""
    whole = operator.index(number)
    if abs(whole) > 2 * LIMIT:
        raise OverflowError("a cell would pass the limit of 2^60 for coordinates")
    return whole


def folders(rules: Folders) -> list[File]:
    """Returns one folder, or several, as a list."""
    listed = [rules] if isinstance(rules, str | os.PathLike) else list(rules)
    for folder in listed:
        if not os.path.isdir(folder):
            raise NotADirectoryError(f"there is no folder {folder} to find rules in")
    return listed


def request(**options: object) -> str:
    """Returns the JSON of a request, whose defaults stand for the options that are None."""
    given = {name: value for name, value in options.items() if value is not None}
    # `operator.index` lets numpy's integers through.
    return json.dumps(given, allow_nan=False, default=operator.index)
