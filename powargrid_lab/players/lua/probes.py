"""Asking a script something outside any match."""

import re
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import lru_cache

import numpy as np

from powargrid_lab.engine.maps.map_files import load_map
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ScriptError
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.log import Message
from powargrid_lab.players.lua.messages import Describe, Description
from powargrid_lab.players.lua.process import SandboxLostError
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.parameters import Parameter
from powargrid_lab.players.protocol import Place
from powargrid_lab.players.scripts import Script
from powargrid_lab.players.searches import AskedSearch
from powargrid_lab.search.astar import Floats

_NOT_THE_USERS = re.compile(r"^(shared/\S+|user_function|on_game|on_grid)\.lua:\d+: ")


def load(ai: Brain, state: State, player: int, budget: Budget) -> dict[str, Parameter]:
    """Run a script's top level, and return the parameters that it declares. Raises ScriptError if that fails."""
    with closing(LuaSeat(ai, Place(state, player, 0, budget))) as seat:
        seat.catch_up([])
        try:
            complaint, parameters = seat.ask(Describe(), Description)
        except SandboxLostError:
            raise ScriptError(f"{ai.script.main} ran out of time while loading.") from None
    if complaint:
        raise ScriptError(complaint)
    return {parameter.name: parameter for parameter in parameters}


def try_loading(script: Script) -> dict[str, Parameter]:
    """`load`, in the first seat of a bundled map."""
    return load(Brain(script), load_map("isle").start(), 0, Budget())


@lru_cache(maxsize=256)
def declared_parameters(script: Script) -> Mapping[str, Parameter] | None:
    """What a script declares when it loads; None if it does not load."""
    try:
        return try_loading(script)
    except ScriptError:
        return None


def searches(
    ai: Brain,
    state: State,
    seed: int,
    budget: Budget | None = None,
    hear: Callable[[list[Message]], None] | None = None,
) -> list[AskedSearch]:
    """The searches that an AI, new to the game, makes in the mover's turn. Raises ScriptError if it faults.

    `hear` is given what the script wrote to its console, even if it then faulted.
    """
    with closing(LuaSeat(ai, Place(state, state.mover, seed, budget or Budget()))) as seat:
        turn, found = seat.searches([], state)
    if hear:
        console = turn.log().console
        hear(console[:-1] if turn.fault else console)
    if turn.fault:
        raise ScriptError(_without_our_calls(turn.error().text, ai.script.main))
    return found


def tile_values(
    function: Brain, state: State, seed: int, budget: Budget, hear: Callable[[list[Message]], None] | None
) -> Floats:
    """What a Lua function gives on each tile. Its script hands the values over in its last search."""
    last = searches(function, state, seed, budget, hear)[-1]
    return np.frombuffer(last.heuristic or last.cost).copy()


def _without_our_calls(explanation: str, main: str) -> str:
    """A fault in a user's function, without the scripts that called it."""
    message, _, calls = explanation.partition("\nstack traceback:\n")
    users = [call for call in calls.splitlines() if not _NOT_THE_USERS.match(call.strip()) and ".lua:" in call]
    message = _NOT_THE_USERS.sub("", message).replace(f"{main} ran", "Your Lua ran")
    worth_showing = len(users) > 1 or (users and not re.match(r"\w+\.lua:\d+:", message))
    return "\n".join([message, *users]) if worth_showing else message
