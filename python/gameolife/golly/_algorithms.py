"""Golly's algorithms. They choose nothing here, but scripts read them, and they decide some defaults."""

from typing import NamedTuple

from .._native import Value


class Algorithm(NamedTuple):
    family: str
    """The kind of rule that it runs."""
    first_rule: str
    """The rule that it takes on if it cannot run the board's."""
    base: int
    """The base of its step."""


ALGORITHMS = {
    "QuickLife": Algorithm("nearby", "B3/S23", 10),
    "HashLife": Algorithm("nearby", "B3/S23", 8),
    "Generations": Algorithm("ageing", "12/34/3", 8),
    "Larger than Life": Algorithm("ranged", "R1,C0,M0,S2..3,B3..3,NM", 10),
    "JvN": Algorithm("builders", "JvN29", 8),
    "Super": Algorithm("annotated", "LifeSuper", 8),
    "RuleLoader": Algorithm("file", "B3/S23", 8),
}


def can_run(algorithm: str, value: Value) -> bool:
    """Returns whether Golly's `algorithm` runs the rule of `value`."""
    rule = value.rule.partition(":")[0]
    family = "builders" if rule in ("JvN29", "Nobili32", "Hutton32") else value.family
    return ALGORITHMS[algorithm].family == family or (algorithm, rule) == ("RuleLoader", "B3/S23")


def algorithm_for(value: Value, current: str) -> str:
    """Returns `current` if it runs the rule of `value`, and else the first algorithm that does."""
    return next(name for name in [current, *ALGORITHMS] if can_run(name, value))
