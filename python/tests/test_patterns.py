"""Patterns as values."""

import copy
import pickle
import random
from collections import Counter

import gameolife
import numpy
import pytest
from gameolife import Pattern

R = "b2o$2o$bo!"
GLIDER = "bo$2bo$3o!"
GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
TABLE = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n"
RULES = [
    "B3/S23",
    "B36/S23:T20,14",
    "B3/S23:K12*,12",
    "B3/S23:T0,12",
    "B2/S34H",
    "B03/S23",
    "345/2/4",
    "LifeHistory",
    "R2,C0,M1,S5..9,B6..7,NM",
    "WireWorld",
    "Spread",
]


def next_generation(cells):
    around = Counter((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
    return {cell for cell, count in around.items() if count == 3 or (count == 2 and cell in cells)}


def any_cells(chance):
    return {(chance.randint(-9, 9), chance.randint(-6, 6)) for _ in range(chance.randrange(90))}


@pytest.fixture(params=RULES)
def soup(request, tmp_path):
    (tmp_path / "Spread.rule").write_text(TABLE)
    chance = random.Random(1)
    states = 3 if request.param in ("345/2/4", "LifeHistory", "WireWorld", "Spread") else 2
    cells = {(x, y): chance.randrange(states) for x in range(-5, 5) for y in range(-4, 4)}
    pattern = Pattern.from_cells(cells, request.param)[3]
    assert pattern
    return pattern


def test_the_usual_first_steps(tmp_path):
    r = gameolife.Pattern(R)
    assert (r[1103].population, r[1103].generation, r.population, r.generation) == (116, 1103, 5, 0)
    assert r.cells() == [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]
    assert r.bounds == gameolife.Rect(x=0, y=0, width=3, height=3)
    assert Pattern(R, rule="highlife").rule == "B36/S23"
    assert repr(r) == "<Pattern of 5 cells, generation 0, B3/S23>"
    assert (1, 2) in r and (0, 0) not in r and not Pattern() and Pattern().bounds is None
    (tmp_path / "named.rle").write_text(f"#N Glider\n#O Richard Guy\n#C Small\n{GLIDER}")
    glider = gameolife.load("named.rle")[4]
    assert (glider.name, glider.author, glider.comments) == ("Glider", "Richard Guy", ["Small"])
    assert glider == Pattern(GLIDER).shift(1, 1) and glider.at_origin() == Pattern(GLIDER)


@pytest.mark.parametrize("seed", range(40))
def test_operations_agree_with_sets_of_cells(seed):
    chance = random.Random(seed)
    a, b = any_cells(chance), any_cells(chance)
    first, second = Pattern.from_cells(a), Pattern.from_cells(b)
    later = a
    for _ in range(seed):
        later = next_generation(later)
    for pattern, cells in [
        (first | second, a | b),
        (first & second, a & b),
        (first ^ second, a ^ b),
        (first - second, a - b),
        (first[seed], later),
        (first.shift(70, -3), {(x + 70, y - 3) for x, y in a}),
        (first.turn(), {(-y, x) for x, y in a}),
        (first.turn(-1), {(y, -x) for x, y in a}),
        (first.flip(), {(-x, y) for x, y in a}),
        (first.flip("y"), {(x, -y) for x, y in a}),
        (first.crop(-2, 0, 5, 3), {(x, y) for x, y in a if -2 <= x < 3 and 0 <= y < 3}),
    ]:
        assert set(pattern.cells()) == cells
        assert pattern == Pattern.from_cells(cells) and hash(pattern) == hash(Pattern.from_cells(cells))


def test_equality_is_of_rule_board_and_cells():
    blinker = Pattern("3o!")
    assert len({blinker, blinker[1], blinker[2], blinker[3]}) == 2
    for other in [blinker.shift(1, 0), blinker.with_rule("B36/S23"), blinker.with_rule("B3/S23:T9,9"), "3o!"]:
        assert blinker != other


def test_patterns_on_different_backgrounds_are_not_equal():
    odd = Pattern("3o!", "B03/S23")[1]
    even = Pattern.from_cells(odd.states(), odd.rule)
    assert odd[1].cells() != even[1].cells() and odd != even


def test_hexagons_turn_by_sixths():
    pattern = Pattern(R, "B2/S34H")
    assert len({pattern.turn(turns) for turns in range(12)}) == 6
    assert pattern.turn()[5] == pattern[5].turn()


def test_half_a_turn_needs_no_room_for_a_quarter():
    row = Pattern.from_cells([(-4, 0), (3, 1)], "B3/S23:P9,3")
    assert row.turn(2).cells() == [(-3, -1), (4, 0)]


def test_every_rule_and_board_comes_back_from_pickles_files_and_arrays(soup, tmp_path):
    pickled = pickle.dumps(soup)
    for name in ["a.rle", "a.mc", "a.rle.gz", "a.png", "a.svg", "a.gif", "a.jpg", "a.bmp"]:
        soup.save(tmp_path / name)
    from_array = Pattern.from_numpy(soup.to_numpy(), soup.rule)
    (tmp_path / "Spread.rule").unlink()
    copies = [pickle.loads(pickled), copy.deepcopy(soup), Pattern(soup.rle())]
    for other in [*copies, *map(gameolife.load, tmp_path.glob("a.*"))]:
        assert (other, other.generation, other[2].states()) == (soup, 3, soup[2].states())
    assert list(from_array.states().values()) == list(soup.states().values())
    assert Counter(soup.states().values()) == soup.state_counts()


def test_arrays_are_rows_by_columns():
    array = Pattern("A.B$.C!", "345/2/4").shift(9, 9).to_numpy()
    assert (array.dtype, array.tolist()) == (numpy.uint8, [[1, 0, 2], [0, 3, 0]])
    assert Pattern.from_numpy(array.T, "345/2/4").states() == {(0, 0): 1, (1, 1): 3, (0, 2): 2}
    assert Pattern.from_numpy(Pattern(R).to_numpy()) == Pattern(R)
    assert Pattern(R).to_numpy((2, -1, 2, 2)).tolist() == [[0, 0], [1, 0]]
    assert Pattern().to_numpy().shape == (0, 0) and not Pattern.from_numpy(numpy.zeros((0, 5)))
    torus = Pattern(GLIDER, "B3/S23:T7,4")[5]
    assert torus.to_numpy().shape == (4, 7) and Pattern.from_numpy(torus.to_numpy(), torus.rule) == torus
    assert Pattern(R)[numpy.int64(1)].shift(numpy.int8(1), 0).population == 6


def test_annotations_are_states_but_not_live_cells():
    pattern = Pattern("ABCD!", "LifeHistory")
    assert (pattern.population, pattern.cells(), len(pattern.states())) == (2, [(0, 0), (2, 0)], 4)
    assert pattern.live_only() == Pattern("obo!")


def test_objects_and_find():
    ash = Pattern(R)[1103]
    objects = ash.objects()
    assert Counter(part.identify().name for part in objects) == {
        kind.name: kind.count for kind in ash.census().objects
    }
    block = Pattern("2o$2o!")
    assert [block.shift(x, y) for x, y in ash.find(block)] == [p for p in objects if p.at_origin() == block]
    assert (len(Pattern("3o$3o!").find(block)), Pattern("3o$3o!").find(block, margin=0)) == (
        0,
        [(0, 0), (1, 0)],
    )


def test_giants_are_values_too():
    giant = Pattern(GUN)[30 * 10**12]
    assert giant.population == 36 + 5 * 10**12
    assert pickle.loads(pickle.dumps(giant)) == giant.turn(2).flip("x").flip("y")
    assert hash(giant) == hash(giant.shift(3, 3).shift(-3, -3))
    assert (giant[30] ^ giant).population == 5 and giant.crop(0, 0, 36, 9) == Pattern(GUN)
    assert giant.find(Pattern(GUN).crop(0, 0, 5, 9)) == [(34, -2), (0, 0)]
    assert giant._repr_png_().startswith(b"\x89PNG")
    for vast in [giant.cells, giant.states, giant.to_numpy, giant.rle, giant.objects]:
        with pytest.raises(ValueError, match="limited to"):
            vast()


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "line 1", lambda: Pattern("no pattern")),
        (ValueError, "B9", lambda: Pattern(R, "B9/S23")),
        (TypeError, "str or bytes", lambda: Pattern([(0, 0)])),
        (FileNotFoundError, "cannot open missing.rle", lambda: gameolife.load("missing.rle")),
        (NotADirectoryError, "no folder", lambda: Pattern(R, rules="missing")),
        (FileNotFoundError, "cannot save", lambda: Pattern(R).save("missing/a.rle")),
        (ValueError, "must end in", lambda: Pattern(R).save("a.docx")),
        (TypeError, "no option 'colour'", lambda: Pattern(R).save("a.png", colour=1)),
        (ValueError, "1,000 pixels", lambda: Pattern(R).save("a.png", cell_size=5000)),
        (ValueError, "negative", lambda: Pattern(R)[-1]),
        (TypeError, "integer", lambda: Pattern(R)[1.5]),
        (TypeError, "not iterable", lambda: list(Pattern(R))),
        (TypeError, "unsupported operand", lambda: Pattern(R) | 1),
        (OverflowError, "2\\^60", lambda: Pattern(R)[2**70]),
        (OverflowError, "2\\^60", lambda: Pattern(R)[2**60][1]),
        (OverflowError, "2\\^60", lambda: Pattern(R).shift(2**70, 0)),
        (ValueError, "negative", lambda: Pattern(R).crop(0, 0, -1, 1)),
        (ValueError, "10 x 10", lambda: Pattern(R, "B3/S23:T10,10").shift(9, 0)),
        (ValueError, "no state 2", lambda: Pattern.from_numpy([[2]])),
        (ValueError, "0 to 255", lambda: Pattern.from_numpy([[256]])),
        (ValueError, "0 to 255", lambda: Pattern.from_numpy([[0.5]])),
        (ValueError, "rows and columns", lambda: Pattern.from_numpy([1])),
        (ValueError, "limited to", lambda: Pattern(R).to_numpy((0, 0, 10**6, 10**6))),
        (ValueError, "pattern to find", lambda: Pattern(R).find(Pattern())),
        (ValueError, "symmetry must be", lambda: gameolife.search(1, symmetry="Q")),
        (ValueError, "speed", lambda: Pattern(R).animate(speed=float("nan"))),
        (ValueError, "limited", lambda: Pattern.from_numpy(numpy.broadcast_to(True, (10**6, 10**6)))),
        (TypeError, "holds cells", lambda: "a" in Pattern(R)),
        (ValueError, "no symmetry", lambda: gameolife.search(1, "B2/S34H", symmetry="D8")),
        (ValueError, "cannot name a board", lambda: gameolife.search(1, "B3/S23:T9,9")),
    ],
)
def test_bad_input_raises_a_fitting_exception_that_names_the_cause(error, message, call):
    with pytest.raises(error, match=message):
        call()


def test_a_flaw_that_does_not_stop_the_reading_is_a_warning():
    with pytest.warns(UserWarning, match="!"):
        assert Pattern("x = 3, y = 1\n3o").population == 3
