"""The lab's Lua: putting a user's functions into scripts, and running those in the sandbox."""

import math
import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from powargrid_lab.engine.state import State
from powargrid_lab.errors import ScriptError
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.log import Message
from powargrid_lab.players.lua import probes
from powargrid_lab.players.parameters import Value, plain
from powargrid_lab.players.scripts import Script, gather
from powargrid_lab.tools.pathlab.settings import Settings, language

LUA = Path(__file__).parent / "lua"

_NOT_THE_USERS = re.compile(r"^(shared/\S+|lab_search|lab_ai|to_goals|grid)\.lua:\d+: ")


@cache
def source(name: str) -> str:
    return (LUA / f"{name}.lua").read_text(encoding="utf-8")


@lru_cache(maxsize=32)
def script(main: str, cost: str | None = None, heuristic: str | None = None) -> Script:
    """One of the files in `lua/`, with the user's Lua as `cost.lua` and `heuristic.lua`."""
    texts = {main: source(main), "lab_search": source("lab_search"), "cost": cost, "heuristic": heuristic}
    files: dict[str, bytes] = {}
    for name, text in texts.items():
        if text is not None:
            files |= gather(f"{name}.lua", text.encode(errors="replace")).files
    return Script(f"{main}.lua", files)


def brain(main: str, settings: Settings, params: Mapping[str, Value]) -> Brain:
    """A script that searches as `settings` say, and has `params` besides."""
    values = dict(params) | {name: plain(name, value) for name, value in settings.numbers.items() if value < math.inf}
    values["costs_from"], values["heuristic_from"] = map(language, settings.functions.values())
    values["greedy"] = settings.heuristic_weight == math.inf
    lua = [function if isinstance(function, str) else None for function in settings.functions.values()]
    python = {job: function for job, function in settings.functions.items() if callable(function)}
    return Brain(script(main, *lua), values, python)


def searches(
    ai: Brain, state: State, seed: int, budget: Budget, hear: Callable[[list[Message]], None] | None = None
) -> list[probes.Request]:
    """The searches of a turn. A mistake is reported without the calls that are not the user's."""
    try:
        return probes.searches(ai, state, seed, budget, hear)
    except ScriptError as error:
        message, _, calls = str(error).partition("\nstack traceback:\n")
        users = [call for call in calls.splitlines() if not _NOT_THE_USERS.match(call.strip()) and ".lua:" in call]
        message = _NOT_THE_USERS.sub("", message).replace(f"{ai.script.main} ran", "Your Lua ran")
        worth_showing = len(users) > 1 or (users and not re.match(r"\w+\.lua:\d+:", message))
        raise ScriptError("\n".join([message, *users]) if worth_showing else message) from None
