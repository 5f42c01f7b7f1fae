"""The commands that read and write the cells of the current layer."""

from collections.abc import Iterable, Sequence

from .. import _native
from ._board import Board
from ._cell_lists import Cell, moved, read_area, read_cells
from ._session import FIRST_MAGNIFICATION, session


def new(title: str) -> None:
    """Empties the layer and goes to generation 0, under the same rule. An empty title keeps the name."""
    layer = session.layer
    layer.board.begin(layer.board.blank())
    layer.name, layer.cursor = str(title) or layer.name, "Draw"
    layer.look_at(0, 0, FIRST_MAGNIFICATION)
    session.changed()


def setcell(x: int, y: int, state: int) -> None:
    """Puts a cell in a state."""
    session.board.set("setcell", int(x), int(y), int(state))
    session.changed()


def getcell(x: int, y: int) -> int:
    """Returns the state of a cell."""
    board, x, y = session.board, int(x), int(y)
    board.check_cell("getcell", x, y)
    return board.state(x, y)


def toggled(board: Board, old: int, state: int) -> int:
    """Returns what the mode "xor" makes of two states."""
    return old ^ state if old ^ state < board.state_count else 0


def put(command: str, cells: Iterable[Cell], mode: str) -> None:
    """Puts cells on the current board, in one of the modes of `putcells`."""
    board = session.board
    for x, y, state in cells:
        if mode == "xor":
            state = toggled(board, board.state(x, y), state)
        elif mode == "and":
            state = state if state == board.state(x, y) else 0
        elif mode == "or" and state == 0:
            continue
        board.set(command, x, y, board.state_count - 1 - state if mode == "not" else state)


def putcells(
    cell_list: Iterable[int],
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
    mode: str = "or",
) -> None:
    """Puts the cells of a list, perhaps transformed, in the mode "and", "copy", "not", "or" or "xor"."""
    if mode.lower() not in ("and", "copy", "not", "or", "xor"):
        raise RuntimeError(f"putcells: there is no mode {mode!r}")
    cells, _ = read_cells(cell_list)
    put("putcells", moved(cells, x0, y0, axx, axy, ayx, ayy), mode.lower())
    session.changed()


def getcells(rect_list: Sequence[int]) -> list[int]:
    """Returns the cell list of a rectangle."""
    if not rect_list:
        return []
    board, area = session.board, read_area("getcells", rect_list)
    board.check_area("getcells", area)
    return board.list_of(board.engine().part(area))


def getrect() -> list[int]:
    """Returns [x, y, width, height] of the pattern, or [] if there are no cells."""
    return list(session.board.engine().bounds or [])


def hash(rect_list: Sequence[int]) -> int:
    """Returns a number for the cells of a rectangle, which does not depend on where that is."""
    board, area = session.board, read_area("hash", rect_list)
    board.check_area("hash", area)
    # Scripts store these numbers, so they are Golly's own.
    number = 31415962
    for x, y, state in board.cells_in(area):
        for part in (y - area[1], x - area[0], state)[: 3 if board.state_count > 2 else 2]:
            number = (number * 1000003 ^ part) & 0xFFFF_FFFF
    return number - (number >> 31 << 32)


def evolve(cell_list: Iterable[int], numgens: int) -> list[int]:
    """Returns the cells of a list so many generations later, under the current rule."""
    if numgens < 0:
        raise RuntimeError("evolve: the number of generations is negative")
    board = session.board
    try:
        value = board.value_of(read_cells(cell_list)[0])
        return board.list_of(_native.later(value.with_generation(0), int(numgens)))
    except ValueError as error:
        raise RuntimeError(f"evolve: {error}") from None


def empty() -> bool:
    """Returns whether every cell is in state 0."""
    return session.board.engine().bounds is None
