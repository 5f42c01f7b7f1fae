"""Golly's scripting commands, which a script gets by `import golly as g`.

Golly's own help describes them. `python -m gameolife.golly SCRIPT.py` runs a script with no window, and
Explore > Run Script runs one on the board in the program's window.
"""

from ._cell_lists import join, parse, transform
from ._cells import empty, evolve, getcell, getcells, getrect, hash, new, putcells, setcell
from ._events import doevent, dokey, getevent, getkey, getxy
from ._filing import (
    appdir,
    datadir,
    getdir,
    getinfo,
    getpath,
    load,
    open,
    opendialog,
    save,
    savedialog,
    setdir,
    store,
)
from ._layers import (
    addlayer,
    clone,
    dellayer,
    duplicate,
    getlayer,
    getname,
    maxlayers,
    movelayer,
    numlayers,
    setlayer,
    setname,
)
from ._messages import check, error, exit, getstring, note, os, overlay, ovtable, query, show, sound, warn
from ._options import getcolor, getcolors, getcursor, getoption, setcolor, setcolors, setcursor, setoption
from ._running import (
    getalgo,
    getbase,
    getgen,
    getheight,
    getpop,
    getrule,
    getstep,
    getwidth,
    numalgos,
    numstates,
    reset,
    run,
    setalgo,
    setbase,
    setgen,
    setrule,
    setstep,
    step,
)
from ._selection import (
    advance,
    clear,
    copy,
    cut,
    flip,
    getclip,
    getclipstr,
    getselrect,
    paste,
    randfill,
    rotate,
    select,
    setclipstr,
    shrink,
)
from ._viewing import (
    autoupdate,
    fit,
    fitsel,
    getmag,
    getpos,
    getview,
    setmag,
    setpos,
    setview,
    update,
    visrect,
)

# fmt: off
__all__ = [
    "addlayer", "advance", "appdir", "autoupdate", "check", "clear", "clone", "copy", "cut", "datadir",
    "dellayer", "doevent", "dokey", "duplicate", "empty", "error", "evolve", "exit", "fit", "fitsel",
    "flip", "getalgo", "getbase", "getcell", "getcells", "getclip", "getclipstr", "getcolor", "getcolors",
    "getcursor", "getdir", "getevent", "getgen", "getheight", "getinfo", "getkey", "getlayer", "getmag",
    "getname", "getoption", "getpath", "getpop", "getpos", "getrect", "getrule", "getselrect", "getstep",
    "getstring", "getview", "getwidth", "getxy", "hash", "join", "load", "maxlayers", "movelayer", "new",
    "note", "numalgos", "numlayers", "numstates", "open", "opendialog", "os", "overlay", "ovtable", "parse",
    "paste", "putcells", "query", "randfill", "reset", "rotate", "run", "save", "savedialog", "select",
    "setalgo", "setbase", "setcell", "setclipstr", "setcolor", "setcolors", "setcursor", "setdir", "setgen",
    "setlayer", "setmag", "setname", "setoption", "setpos", "setrule", "setstep", "setview", "show",
    "shrink", "sound", "step", "store", "transform", "update", "visrect", "warn",
]
# fmt: on
