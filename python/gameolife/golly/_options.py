"""The commands for options, colours and the cursor. They are remembered, but the window keeps its look."""

from collections.abc import Sequence

from ._algorithms import ALGORITHMS
from ._board import Colour
from ._session import session

SWITCHES_ON = """restoreview savexrle showboldlines showcellborders showeditbar showfiles showgrid
showpopulation showprogress showscrollbars showstatusbar showtoolbar switchlayers synccursors"""
SWITCHES_OFF = """autofit fullscreen hashing hyperspeed showallstates showexact showhashinfo showicons
showlayerbar showoverlay showpatterns showscripts showtimeline smartscale stacklayers swapcolors syncviews
tilelayers"""
# Each option's first value, and its least and greatest.
OPTIONS = {
    **dict.fromkeys(SWITCHES_ON.split(), (1, 0, 1)),
    **dict.fromkeys(SWITCHES_OFF.split(), (0, 0, 1)),
    "boldspacing": (10, 2, 1000),
    "maxdelay": (2000, 0, 5000),
    "mindelay": (250, 0, 5000),
    "opacity": (50, 1, 100),
    "showbuttons": (1, 0, 4),
}
CURSORS = ("Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")
WHITE = (255, 255, 255)
COLOURS: dict[str, Colour] = {
    "border": (128, 128, 128),
    "paste": (255, 0, 0),
    "select": (75, 175, 0),
    **dict.fromkeys(ALGORITHMS, WHITE),
    # Older scripts still use these names.
    "deadcells": (48, 48, 48),
    **{f"livecells{layer}": WHITE for layer in range(10)},
}


def getoption(name: str) -> int:
    """Returns the value of one of Golly's options."""
    if name == "drawingstate":
        return min(session.layer.drawing_state, session.board.state_count - 1)
    if name not in OPTIONS:
        raise RuntimeError(f"there is no option {name!r}")
    return session.options.get(name, OPTIONS[name][0])


def setoption(name: str, value: int) -> int:
    """Sets one of Golly's options, and returns its old value."""
    old = getoption(name)
    if name == "drawingstate":
        session.layer.drawing_state = min(max(int(value), 0), session.board.state_count - 1)
    else:
        _, least, greatest = OPTIONS[name]
        session.options[name] = int(bool(value)) if greatest == 1 else min(max(int(value), least), greatest)
    return old


def getcursor() -> str:
    """Returns the name of the cursor mode."""
    return session.layer.cursor


def setcursor(string: str) -> str:
    """Sets the cursor mode by its name, and returns the old one."""
    if string not in CURSORS:
        raise RuntimeError(f"setcursor: there is no cursor {string!r}")
    old, session.layer.cursor = session.layer.cursor, string
    return old


def getcolor(name: str) -> Colour:
    """Returns the red, green and blue of "border", "paste", "select" or an algorithm."""
    if name not in COLOURS:
        raise RuntimeError(f"there is no colour {name!r}")
    return session.colours.get(name, COLOURS[name])


def setcolor(name: str, r: int, g: int, b: int) -> Colour:
    """Sets one of the colours of `getcolor`, and returns the old one."""
    old, session.colours[name] = getcolor(name), (r, g, b)
    return old


def _gradient(state: int, first: Sequence[int], last: Sequence[int]) -> Colour:
    share = (state - 1) / max(session.board.state_count - 2, 1)
    red, green, blue = (int(a + (b - a) * share + 0.5) for a, b in zip(first, last, strict=True))
    return red, green, blue


def _colour_of(state: int) -> Colour:
    board = session.board
    if colour := board.colours.get(state) or board.empty.colour(state):
        return colour
    if state == 0:
        return 48, 48, 48
    return WHITE if board.state_count == 2 else _gradient(state, (255, 0, 0), (255, 255, 0))


def getcolors(state: int = -1) -> list[int]:
    """Returns [state, red, green, blue] of one state, or for -1 those of all states in one list."""
    count = session.board.state_count
    if not -1 <= state < count:
        raise RuntimeError(f"getcolors: there is no state {state}")
    states = range(count) if state == -1 else [state]
    return [number for state in states for number in (state, *_colour_of(state))]


def setcolors(color_list: Sequence[int]) -> None:
    """Sets the colours of states: a list as from `getcolors`, the two ends of a gradient, or [] for none."""
    board, numbers = session.board, list(color_list)
    live = range(1, board.state_count)
    if not numbers:
        board.colours = {}
    elif len(numbers) == 6:
        board.colours.update({state: _gradient(state, numbers[:3], numbers[3:]) for state in live})
    elif len(numbers) % 4:
        raise RuntimeError("setcolors: the list must have 6 numbers, or a multiple of 4")
    else:
        for state, red, green, blue in zip(*[iter(numbers)] * 4, strict=True):
            if not -1 <= state < board.state_count:
                raise RuntimeError(f"setcolors: there is no state {state}")
            board.colours.update(dict.fromkeys(live if state == -1 else [state], (red, green, blue)))
