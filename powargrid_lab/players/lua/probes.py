"""Asking a script something outside any match."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from powargrid_lab.engine.layout import Ints
from powargrid_lab.engine.maps.map_files import load_map
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ScriptError
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.budget import Budget
from powargrid_lab.players.log import Message
from powargrid_lab.players.lua.messages import Describe, Description, TurnReply
from powargrid_lab.players.lua.process import SandboxLostError
from powargrid_lab.players.lua.seat import LuaSeat
from powargrid_lab.players.parameters import Parameter
from powargrid_lab.players.protocol import Place
from powargrid_lab.players.scripts import Script
from powargrid_lab.search.astar import Floats


class Request(NamedTuple):
    """A search just as a script asked for it, in the terms of `Searcher.run`. `cost` includes the jitter."""

    purpose: str
    player: int
    cost: Floats
    starts: Ints
    goals: Ints
    options: dict[str, Any]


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
) -> list[Request]:
    """The searches that an AI, new to the game, makes in the mover's turn. Raises ScriptError if it faults.

    `hear` is given what the script wrote to its console, even if it then faulted.
    """
    with closing(LuaSeat(ai, Place(state, state.mover, seed, budget or Budget()))) as seat:
        seat.catch_up([])
        try:
            reply = seat.ask(seat.turn_job([], "searches"), TurnReply)
        except SandboxLostError:
            raise ScriptError(f"{ai.script.main} ran out of time.") from None
    turn = seat.turn_of(reply)
    if hear:
        console = turn.log().console
        hear(console[:-1] if turn.fault else console)
    if turn.fault:
        raise ScriptError(turn.error().text)

    def array(data: bytes | None, dtype: type) -> Any:
        return None if data is None else np.frombuffer(data, dtype).copy()

    return [
        Request(
            purpose=search.purpose,
            player=search.player,
            cost=array(search.cost, float),
            starts=array(search.starts, np.int64),
            goals=array(search.goals, np.int64),
            options={"weight": search.weight, "limit": search.limit, "h": array(search.heuristic, float)},
        )
        for search in reply.searches or ()
    ]
