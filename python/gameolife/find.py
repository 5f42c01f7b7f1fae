"""Where a pattern came from, and how to get one. Every find has been run forwards by the engine.

>>> from gameolife import Pattern, find
>>> blinker = Pattern("3o!")
>>> find.parent(blinker).pattern[1] == blinker
True

A search with `seconds` gives up after that long. Ctrl+C stops any.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._arguments import coordinate, count, request
from ._pattern import LIFE, Pattern, Rect, Symmetry
from ._reports import ObjectCount

__all__ = [
    "Collision",
    "FindReport",
    "PlacementKind",
    "collisions",
    "oscillator",
    "parent",
    "placements",
    "rewind",
    "ship",
    "stable",
    "synthesis",
]

_Cells = Iterable[tuple[int, int]]


@dataclass(frozen=True)
class FindReport:
    """What a search has found. It is true if there is a find, and `str` gives it in words."""

    found: bool | None
    """Whether something was found; None if the time ran out."""
    summary: str = field(repr=False)
    pattern: Pattern | None = None
    rle: str | None = field(default=None, repr=False)
    generations: int | None = None
    """The generations that the find takes to become the pattern, or to repeat."""
    why: Literal["garden of eden", "none in this box"] | None = None

    def __bool__(self) -> bool:
        return bool(self.found)

    def __str__(self) -> str:
        return self.summary


@dataclass(frozen=True)
class Collision:
    """Two gliders a little before they meet, and their census."""

    rle: str = field(repr=False)
    lifespan: int | None
    objects: list[ObjectCount]


@dataclass(frozen=True)
class PlacementKind:
    """One kind of outcome of a paste."""

    outcome: str
    """What happens, such as "The gun goes on, and the eater survives"."""
    placements: list[str] = field(repr=False)
    """The paste alone as RLE, which `Pattern` reads, for each placement that leads to this."""


def _points(cells: _Cells) -> list[dict[str, int]]:
    return [{"x": coordinate(x), "y": coordinate(y)} for x, y in cells]


def _margin(margin: int | None) -> int | None:
    return None if margin is None else count("the margin", margin)


def _find(
    pattern: Pattern,
    goal: dict[str, object],
    seconds: float | None,
    dead: _Cells = (),
    earlier: Iterable[Pattern] = (),
) -> FindReport:
    if seconds is not None and not seconds >= 0:
        raise ValueError("the number of seconds cannot be negative")
    options = request(goal=goal, dead=_points(dead), earlier=[_points(other.cells()) for other in earlier])
    report, value = _native.find(pattern._value, options, seconds)
    return FindReport(**json.loads(report), pattern=None if value is None else Pattern._of(value))


def parent(
    pattern: Pattern,
    generations: int = 1,
    *,
    margin: int | None = None,
    fewest: bool = False,
    seconds: float | None = None,
) -> FindReport:
    """Finds cells that become `pattern` in so many `generations`, with `fewest` as few as can be found.

    They lie within `margin` of its rectangle, which by default is two more than `generations`.
    """
    back = count("the number of generations", generations)
    goal = {"generations": back, "margin": _margin(margin), "fewest": bool(fewest)}
    return _find(pattern, {"parent": goal}, seconds)


def stable(
    pattern: Pattern, *, margin: int | None = None, dead: _Cells = (), seconds: float | None = None
) -> FindReport:
    """Finds a still life that holds `pattern` and none of the `dead` cells, within `margin` (4) of it."""
    return _find(pattern, {"stable": {"margin": _margin(margin)}}, seconds, dead)


def _in_box(period: int, box: Rect | tuple[int, int], symmetry: Symmetry) -> dict[str, object]:
    x, y, width, height = box if len(box) == 4 else (-(box[0] // 2), -(box[1] // 2), *box)
    left, top = coordinate(x), coordinate(y)
    right, bottom = left + count("the width", width), top + count("the height", height)
    area = {"left": left, "top": top, "right": right, "bottom": bottom}
    return {"period": count("the period", period), "area": area, "symmetry": symmetry}


def oscillator(
    period: int,
    box: Rect | tuple[int, int],
    *,
    start: Pattern | None = None,
    symmetry: Symmetry = "C1",
    dead: _Cells = (),
    earlier: Iterable[Pattern] = (),
    seconds: float | None = None,
) -> FindReport:
    """Finds an oscillator with this true `period` in `box`, which is a `Rect` or a size around (0, 0).

    `start` gives the rule, the board and cells that live in the first phase, in which the `dead` ones do
    not. The find is none of the `earlier` ones, in any place, phase or orientation.
    """
    goal = _in_box(period, box, symmetry)
    return _find(Pattern() if start is None else start, {"oscillator": goal}, seconds, dead, earlier)


def ship(
    period: int,
    shift: tuple[int, int],
    box: Rect | tuple[int, int],
    *,
    start: Pattern | None = None,
    symmetry: Symmetry = "C1",
    dead: _Cells = (),
    earlier: Iterable[Pattern] = (),
    seconds: float | None = None,
) -> FindReport:
    """Like `oscillator`, for a ship that moves by `shift` in a period. D2 is a mirror along its heading."""
    goal = {**_in_box(period, box, symmetry), "shift": _points([shift])[0]}
    return _find(Pattern() if start is None else start, {"ship": goal}, seconds, dead, earlier)


def synthesis(pattern: Pattern, gliders: int = 3, *, seconds: float | None = None) -> FindReport:
    """Finds up to two or three `gliders` that come from afar, make `pattern`, and leave nothing else."""
    return _find(pattern, {"synthesis": {"gliders": count("the number of gliders", gliders)}}, seconds)


def rewind(pattern: Pattern, generations: int = 1, *, seconds: float | None = None) -> FindReport:
    """Moves separate ships and oscillators back by `generations`, or as far as they do not meet."""
    back = count("the number of generations", generations)
    return _find(pattern, {"rewind": {"generations": back}}, seconds)


def collisions(rule: str = LIFE) -> list[Collision]:
    """Lists every way in which two gliders can collide."""
    listed = json.loads(_native.collisions(Pattern(rule=rule)._value))
    return [
        Collision(entry["rle"], entry["lifespan"], [ObjectCount(**part) for part in entry["objects"]])
        for entry in listed
    ]


def placements(pattern: Pattern, paste: Pattern, reach: int = 8) -> list[PlacementKind]:
    """Tries `paste` on `pattern`, moved by up to `reach` cells each way, in each phase and orientation."""
    options = request(reach=count("the reach", reach))
    kinds = json.loads(_native.placements(pattern._value, paste._value, options))
    return [PlacementKind(**kind) for kind in kinds]
