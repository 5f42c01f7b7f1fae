"""Plays the same calls to our `golly` module and to the Lua twin of each command in a real Golly."""

import json
import os
import reprlib
import shutil
import subprocess

import golly

# Lua returns several values where Python returns one list or tuple.
LUA_PROLOGUE = """
local g = golly()
local out = io.open("answers.txt", "w")
local function written(value)
  if type(value) == "table" then
    local parts = {}
    for index, part in ipairs(value) do parts[index] = written(part) end
    return "[" .. table.concat(parts, ",") .. "]"
  elseif type(value) == "string" then
    return '"' .. value:gsub('[%c"\\\\]', function(c) return string.format("\\\\u%04x", c:byte()) end) .. '"'
  end
  return tostring(value)
end
local function call(name, ...)
  local result = {pcall(g[name], ...)}
  out:write(table.remove(result, 1) and written(result) or '"error"', "\\n")
  out:flush()
end
"""


def lua_of(value):
    if isinstance(value, list | tuple):
        return "{" + ",".join(map(lua_of, value)) + "}"
    return json.dumps(value)


class Recorder:
    """Stands for the `golly` module, and notes each call with our answer."""

    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        def call(*arguments):
            try:
                answer = getattr(golly, name)(*arguments)
            except RuntimeError:
                answer = "error"
            self.calls.append((name, arguments, answer))
            return answer

        return call


def as_in_lua(name, answer):
    if answer == "error":
        return answer
    if name == "getclip":
        return [*answer[:2], answer[2:]]
    return [] if answer is None else list(answer) if isinstance(answer, tuple) else [answer]


def gollys_answers(calls, folder):
    program = shutil.which("golly", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    assert program, "these tests need Golly's window program, and xvfb-run"
    lines = [f"call({','.join(map(lua_of, [name, *arguments]))})" for name, arguments, _ in calls]
    ending = "out:close()\nos.exit(0)"
    (folder / "twin.lua").write_text("\n".join([LUA_PROLOGUE, *lines, ending]))
    environment = {**os.environ, "HOME": str(folder), "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
    command = ["xvfb-run", "--auto-servernum", "timeout", "200", program, str(folder / "twin.lua")]
    subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    return [json.loads(line) for line in (folder / "answers.txt").read_text().splitlines()]


def differences(calls, folder):
    """Returns the first call after each `new` that the two answer differently, with the command before it."""
    theirs = gollys_answers(calls, folder)
    assert len(theirs) == len(calls), f"Golly stopped at {calls[len(theirs)][:2]}"
    found, last_command, is_in_step = [], None, True
    for (name, arguments, ours), answer in zip(calls, theirs, strict=True):
        is_in_step |= name == "new"
        if is_in_step and as_in_lua(name, ours) != answer:
            found.append(
                f"{last_command}, {name}{reprlib.repr(arguments)}: ours {ours!r}, Golly's {answer!r}"
            )
            is_in_step = False
        if ours is None:
            last_command = f"{name}{reprlib.repr(arguments[:1])[:-2]}, {arguments[1:]})"
    return found
