"""Times the package beside lifelib and the command line, in one run.

Usage: python python/benches/beside_lifelib.py PROGRAM PATTERN GENERATIONS
It needs `pip install python-lifelib`, and g++ for that.
"""

import itertools
import subprocess
import sys
import time
from collections.abc import Callable

import gameolife
import lifelib

EATER = "2o$obo$2bo$2b2o!"
TARGETS = {
    "a glider": "bo$2bo$3o!",
    "a gun": "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$"
    "2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    "the R-pentomino": "b2o$2o$bo!",
}
PLACES = list(itertools.product(range(-40, 60), repeat=2))


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def unharmed(make: Callable[[str], gameolife.Pattern], target: str) -> int:
    """Counts the places at which an eater changes nothing within 200 generations."""
    pattern, eater = make(target), make(EATER)
    later = pattern[200]
    placed = (eater.shift(x, y) for x, y in PLACES)
    return sum((pattern | eater)[200] == (later | eater) for eater in placed)


def main() -> None:
    program, file, generations = sys.argv[1:]
    rules = lifelib.load_rules("b3s23")
    for name, target in TARGETS.items():
        ours, count = timed(lambda target=target: unharmed(gameolife.Pattern, target))
        tree = rules.lifetree(memory=2000, n_layers=1)
        theirs, their_count = timed(lambda target=target, tree=tree: unharmed(tree.pattern, target))
        assert count == their_count, (count, their_count)
        print(f"10,000 eaters by {name}: {ours:.2f} s, lifelib {theirs:.2f} s")

    command = [program, "run", file, "--generations", generations]
    for _ in range(3):
        ours, _ = timed(lambda: gameolife.load(file)[int(generations)].population)
        theirs, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True))
        print(f"a long run: {ours:.2f} s, the command line {theirs:.2f} s")


main()
