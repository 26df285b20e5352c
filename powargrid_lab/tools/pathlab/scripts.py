"""The lab's Lua: putting a user's function into a script."""

from functools import cache, lru_cache
from pathlib import Path

from powargrid_lab.players.scripts import Script, gather

LUA = Path(__file__).parent / "lua"


@cache
def source(name: str) -> str:
    return (LUA / f"{name}.lua").read_text(encoding="utf-8")


@lru_cache(maxsize=32)
def script(main: str, job: str | None = None, function: str = "") -> Script:
    """One of the files in `lua/`, with the user's function for a job as `cost.lua` or `heuristic.lua`."""
    texts = {main: source(main)} | ({"user_function": source("user_function"), job: function} if job else {})
    files: dict[str, bytes] = {}
    for name, text in texts.items():
        files |= gather(f"{name}.lua", text.encode(errors="replace")).files
    return Script(f"{main}.lua", files)


def function_in(script: Script, job: str) -> str:
    """The user's function, back out of its script."""
    return script.files[f"{job}.lua"].decode(errors="replace")
