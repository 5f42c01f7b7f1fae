"""Conway's Game of Life, exact and fast, under any rule and on any board.

>>> import gameolife
>>> r = gameolife.Pattern("b2o$2o$bo!")
>>> r[1103].population
116
>>> r.census().lifespan
1103

Coordinates are Golly's: x grows to the right, and y downwards. Golly's own scripts run with
`python -m gameolife.golly SCRIPT.py`.
"""

from . import find
from ._pattern import Pattern, Rect, load, search
from ._pictures import Animation, PictureOptions
from ._reports import CensusReport, Findings, Growth, IdentifyReport, LongLived, ObjectCount

__all__ = [
    "Animation",
    "CensusReport",
    "Findings",
    "Growth",
    "IdentifyReport",
    "LongLived",
    "ObjectCount",
    "Pattern",
    "PictureOptions",
    "Rect",
    "find",
    "load",
    "search",
]
