"""The commands for layers, which become tabs when the script ends."""

from dataclasses import replace

from ._board import Board
from ._session import Layer, session

MOST_LAYERS = 10


def _checked(command: str, index: int | None) -> int:
    if index is None:
        return session.index
    if not 0 <= index < len(session.layers):
        raise RuntimeError(f"{command}: there is no layer {index}")
    return index


def _add(command: str, layer: Layer) -> int:
    if len(session.layers) >= MOST_LAYERS:
        raise RuntimeError(f"{command}: there can be no more than {MOST_LAYERS} layers")
    session.layers.insert(session.index + 1, layer)
    session.index += 1
    session.changed()
    return session.index


def addlayer() -> int:
    """Adds an empty layer after the current one, with its rule and view, and returns its index."""
    board = Board(session.board.blank(), session.board.algorithm)
    board.base, board.colours = session.board.base, dict(session.board.colours)
    return _add("addlayer", replace(session.layer, board=board, name="untitled"))


def clone() -> int:
    """Adds another view of the current layer's board, and returns its index."""
    return _add("clone", replace(session.layer))


def duplicate() -> int:
    """Adds a copy of the current layer, and returns its index."""
    return _add("duplicate", replace(session.layer, board=session.board.duplicate()))


def dellayer() -> None:
    """Deletes the current layer. The one before it becomes current."""
    if len(session.layers) == 1:
        raise RuntimeError("dellayer: there is only one layer")
    index, session.index = session.index, max(session.index - 1, 0)
    del session.layers[index]
    session.changed()


def movelayer(fromindex: int, toindex: int) -> None:
    """Moves a layer to another place, and makes it current."""
    old, new = _checked("movelayer", fromindex), _checked("movelayer", toindex)
    if old != new:
        session.layers.insert(new, session.layers.pop(old))
        session.index = new
    session.changed()


def setlayer(index: int) -> None:
    """Makes a layer current."""
    session.index = _checked("setlayer", index)
    session.changed()


def getlayer() -> int:
    """Returns the index of the current layer."""
    return session.index


def numlayers() -> int:
    """Returns the number of layers."""
    return len(session.layers)


def maxlayers() -> int:
    """Returns the most layers that there can be."""
    return MOST_LAYERS


def setname(string: str, index: int | None = None) -> None:
    """Names a layer, by default the current one. An empty name changes nothing."""
    layer = session.layers[_checked("setname", index)]
    layer.name = str(string) or layer.name


def getname(index: int | None = None) -> str:
    """Returns the name of a layer, by default of the current one."""
    return session.layers[_checked("getname", index)].name
