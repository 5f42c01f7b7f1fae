"""Each command of the `golly` module answers as real Golly does."""

import random

import golly
import pytest
from golly_twin import Recorder, differences

RULES = [
    "B3/S23",
    "B36/S23:T30,24",
    "B3/S23:P25,31",
    "345/2/4",
    "WireWorld",
    "B2/S34H",
    "B03/S23",
    "B3/S23:T0,22",
]
TURNS = [(1, 0, 0, 1), (0, -1, 1, 0), (-1, 0, 0, 1), (0, 1, 1, 0), (-1, 0, 0, -1)]


def any_cells(chance):
    # Golly's "xor" fails on a list without states where the board has further ones.
    has_states = chance.random() < 0.5 or golly.numstates() > 2
    numbers = []
    for x, y in chance.sample([(x, y) for x in range(-3, 4) for y in range(-3, 3)], chance.randrange(1, 30)):
        numbers += [x, y, chance.randrange(golly.numstates())] if has_states else [x, y]
    return [*numbers, 0] if has_states and len(numbers) % 2 == 0 else numbers


def any_rect(chance):
    return [chance.randint(-5, 0), chance.randint(-5, 0), chance.randint(1, 7), chance.randint(1, 7)]


def look(g):
    area = g.getrect()
    g.getcells(area)
    if area:
        g.hash(area)
    g.getpop(), g.getgen(), g.getselrect(), g.empty(), g.getrule()


def edits(g):
    chance = random.Random(1)
    for rule in RULES * 12:
        g.new("edits")
        g.setrule(rule)
        g.putcells(any_cells(chance))
        for _ in range(8):
            g.select(any_rect(chance))
            near = chance.randint(-3, 3), chance.randint(-3, 3)
            mode = chance.choice(["and", "copy", "or", "xor"])
            name, *arguments = chance.choice(
                [
                    ("putcells", any_cells(chance), *near, *chance.choice(TURNS), mode),
                    ("putcells", any_cells(chance), *near, *chance.choice(TURNS), "not"),
                    ("putcells", any_cells(chance)),
                    ("setcell", *near, chance.randrange(golly.numstates())),
                    ("getcell", *near),
                    ("clear", chance.randrange(2)),
                    ("flip", chance.randrange(2)),
                    ("rotate", chance.randrange(2)),
                    ("shrink", chance.random() < 0.5),
                    ("advance", chance.randrange(2), chance.randrange(3)),
                    ("run", chance.randrange(4)),
                    ("evolve", any_cells(chance), chance.randrange(5)),
                    ("hash", any_rect(chance)),
                    (chance.choice(["cut", "copy"]),),
                ]
            )
            getattr(g, name)(*arguments)
            if name in ("cut", "copy"):
                g.getclipstr(), g.getclip()
                g.paste(*near, mode)
            look(g)


def lists(g):
    chance = random.Random(2)
    g.new("lists")
    g.setrule("345/2/4")
    for _ in range(20):
        g.transform(any_cells(chance), 4, -2, *chance.choice(TURNS))
        g.join(any_cells(chance), any_cells(chance))
    g.join([], [0]), g.join([1, 2], [0]), g.transform([0], 1, 1), g.transform([], 1, 1), g.evolve([], 3)
    for text in [
        "3o!",
        "b2o$2o$bo",
        "2$3bo2$o\n2o!o",
        "2.A$pAyO3B!",
        "..*\n*.*\n\n.**",
        "\n.*.\n*",
        "",
        "2o 2o!",
    ]:
        g.parse(text), g.parse(text, 5, -1, 0, -1, 1, 0)


def generations(g):
    g.new("generations")
    g.setrule("b3/s23")
    g.run(5), g.step(), look(g)
    g.putcells(g.parse("b2o$2o$bo!"))
    g.select([0, 0, 2, 2])
    for algorithm in ["HashLife", "QuickLife"]:
        g.setalgo(algorithm), g.getalgo(), g.getbase(), g.getstep()
        g.setbase(3), g.setstep(2), g.step(), look(g), g.setstep(-2), g.getstep(), g.step(), look(g)
        g.select([]), g.setcell(50, 50, 1), g.reset(), look(g), g.getbase(), g.getstep()
    for generation in ["1,000", "+5", "-1 000", "x", "12345678901234"]:
        g.setgen(generation), g.getgen(), g.getgen(","), g.run(2), g.reset(), look(g)
    g.setgen("0"), g.run(2000), g.getpop(","), g.setgen("+3"), g.reset(), look(g)
    g.setbase(1), g.getbase(), g.setalgo("None"), [g.getalgo(index) for index in (0, 1, 2, 3, 4, 99)]


def rules(g):
    g.new("rules")
    g.setrule("345/2/9")
    g.putcells(g.parse("ABCDEFGH$$20.A!"))
    for rule in [
        "23/3/5",
        "WireWorld",
        "JvN29",
        "b36/s23:p20,10",
        "",
        "R2,C0,M1,S5..9,B6..7,NM",
        "23/3:T0,8",
        "23/3:T30,8",
    ]:
        g.setrule(rule), g.getalgo(), g.numstates(), g.getwidth(), g.getheight(), look(g)
    for algorithm in ["Generations", "JvN", "Larger than Life", "HashLife"]:
        g.setalgo(algorithm), g.getbase(), look(g)
    g.setrule("B3/S23:P10,10")
    g.setcell(5, 0, 1), g.setcell(4, -5, 1), g.setcell(0, 0, 2), g.getcell(0, 5), g.putcells([9, 9])
    (
        g.select([0, 0, 6, 1]),
        g.getcells([0, 0, 6, 1]),
        g.getcells([0, 0, 0, 1]),
        g.setpos("90", "-90"),
        g.getpos(),
    )
    g.select([-5, 0, 10, 1]), g.randfill(100), g.randfill(0), look(g), g.setrule("B3/S23:P4,4"), look(g)


def layers(g):
    def look_at_all():
        current = g.getlayer()
        for index in range(g.numlayers()):
            g.getname(index), g.setlayer(index), look(g), g.getmag(), g.getpos(), g.getstep(), g.getcursor()
        g.setlayer(current)

    g.new("first"), g.setrule("B36/S23"), g.putcells(g.parse("3o!")), g.select([0, 0, 2, 2]), g.run(1)
    g.setmag(2), g.setpos("4", "-1,000"), g.setstep(1), g.setcursor("Move"), g.dellayer(), g.maxlayers()
    g.addlayer(), g.setcell(9, 9, 1), g.setlayer(0), g.clone(), g.setname("twin"), g.setmag(0), look_at_all()
    g.run(1), g.duplicate(), g.run(1), look_at_all()
    g.movelayer(0, 3), g.setname("named", 1), g.setname(""), look_at_all(), g.movelayer(1, 1), g.getlayer()
    g.setlayer(4), g.getname(7), g.setlayer(2), g.dellayer(), g.getlayer(), g.setlayer(0), g.dellayer()
    look_at_all(), g.dellayer()


def views_and_options(g):
    g.new("views"), g.setrule("B3/S23"), g.getmag(), g.getpos(), g.getcursor(), g.fitsel()
    (
        g.setmag(9),
        g.getmag(),
        g.setmag(-3),
        g.getmag(),
        g.setpos("1,234,567", "-2"),
        g.getpos(","),
        g.setpos("a", "1"),
    )
    g.setpos("0", "0"), g.setmag(0), g.visrect([-20, -20, 40, 40]), g.visrect([0, 0, 9000, 1])
    (
        g.setcell(100, 50, 1),
        g.setcell(104, 52, 1),
        g.fit(),
        g.getmag(),
        g.visrect([100, 50, 5, 3]),
        g.visrect([0, 0, 1, 1]),
    )
    g.select([-5000, 0, 3, 3]), g.fitsel(), g.visrect([-5000, 0, 3, 3]), g.autoupdate(False), g.update()
    g.setcursor("Zoom Out"), g.setcursor("Pencil"), g.getcursor(), g.os(), g.check(True), g.doevent("")
    for name, value in [
        ("autofit", 1),
        ("autofit", 0),
        ("boldspacing", 1),
        ("opacity", 500),
        ("drawingstate", 0),
    ]:
        g.setoption(name, value), g.getoption(name)
    for name in [
        "savexrle",
        "showgrid",
        "hyperspeed",
        "mindelay",
        "maxdelay",
        "tilelayers",
        "syncviews",
        "none",
    ]:
        g.getoption(name)
    g.getcolor("select"), g.setcolor("paste", 1, 2, 3), g.getcolor("paste"), g.getcolor("none"), g.getcolors()
    g.setrule("345/2/5"), g.getcolors(), g.setcolors([2, 9, 9, 9]), g.getcolors(2), g.setcolors([-1, 1, 2, 3])
    (
        g.getcolors(),
        g.setcolors([0, 0, 255, 90, 30, 0]),
        g.getcolors(),
        g.setcolors([]),
        g.getcolors(),
        g.getcolors(5),
    )
    g.setcolors([1, 2, 3]), g.show("shown"), g.error("failed"), g.getevent(), g.getevent(False)


def files(g):
    with open("given.rle", "w") as file:
        file.write("#N Named\n#C A comment\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n")
    g.new("files"), g.setrule("B3/S23"), g.getpath(), g.getinfo(), g.load("given.rle"), g.load("missing.rle")
    g.open("given.rle"), g.getname(), g.getpath(), g.getinfo(), g.getcursor(), look(g)
    g.run(6)
    for kind in ["rle", "rle.gz", "mc", "mc.gz"]:
        g.setalgo("HashLife"), g.save("saved", kind), g.getname(), g.new("other"), g.open("saved"), look(g)
    g.save("saved", "png")
    g.setrule("345/2/4"), g.store([5, 5, 2, 7, 6, 1, 0], "stored.rle"), g.load("stored.rle"), g.getdir("none")
    for text in [
        "x = 6, y = 4, rule = B3/S23\n$2bo$bo!",
        "3o$o!",
        "..*\n*.*",
        "x = 0, y = 0, rule = 23/3/3\n.B$A!",
    ]:
        (
            g.new("pasted"),
            g.setrule("23/3/4"),
            g.setcell(5, 4, 2),
            g.setclipstr(text),
            g.getclipstr(),
            g.getclip(),
        )
        g.paste(1, 1, "copy"), look(g)


@pytest.mark.parametrize("story", [edits, lists, generations, rules, layers, views_and_options, files])
def test_golly_gives_the_same_answers(story, tmp_path):
    golly.new("start"), golly.setrule("B3/S23"), golly.setalgo("QuickLife")
    recorder = Recorder()
    story(recorder)
    found = differences(recorder.calls, tmp_path)
    assert not found, "\n".join(found)
