"""The module `find`."""

import pytest
from gameolife import Pattern, Rect, find

GLIDER = Pattern("bo$2bo$3o!")


def test_a_parent_becomes_the_pattern():
    report = find.parent(GLIDER, 2, fewest=True)
    assert report and report.pattern[2] == GLIDER and Pattern(report.rle) == report.pattern
    assert str(report) == "A parent of 5 cells, 2 generations back"


def test_no_find_is_false_and_says_why():
    report = find.parent(Pattern("o!"), margin=0)
    assert (bool(report), report.found, report.why) == (False, False, "none in this box")
    assert find.oscillator(19, (30, 30), seconds=0.1).found is None


def test_drawn_and_dead_cells_are_kept_and_earlier_finds_left_out():
    box, start = Rect(10, 10, 4, 4), Pattern.from_cells([(10, 10)])
    first = find.oscillator(2, box, start=start, dead=[(11, 11)]).pattern
    assert first.state(10, 10) == 1 and first.state(11, 11) == 0 and first[2] == first != first[1]
    assert not find.oscillator(2, box, start=start, earlier=[first])
    assert find.stable(Pattern.from_cells([(0, 0), (1, 0), (0, 1)]), dead=[(1, 1)]).pattern.population == 5


def test_ships_syntheses_and_rewinding():
    ship = find.ship(4, (1, -1), (5, 5)).pattern
    assert ship[4] == ship.shift(1, -1) and find.rewind(ship, 8).pattern == ship.shift(-2, 2)
    block = Pattern("2o$2o!")
    report = find.synthesis(block, 2)
    assert report.pattern[report.generations] == block
    assert len(find.collisions()) == 71


def test_placements_are_sorted_by_outcome():
    kinds = {
        kind.outcome: kind.placements for kind in find.placements(Pattern("2o$2o!"), GLIDER.shift(-6, -6), 2)
    }
    assert (Pattern("2o$2o!") | Pattern(kinds["Nothing is left"][0]))[500].population == 0


def test_what_is_out_of_reach_is_a_value_error():
    with pytest.raises(ValueError, match="40,000"):
        find.oscillator(2, (1000, 1000))
    with pytest.raises(ValueError, match="C9"):
        find.oscillator(2, (4, 4), symmetry="C9")
