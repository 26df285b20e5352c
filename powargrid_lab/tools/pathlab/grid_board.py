"""A plain grid of costs, with no game on it: an array, or a Moving AI map."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.engine import names as n
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Piece, State
from powargrid_lab.errors import ScriptError
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.budget import DEFAULT_INSTRUCTIONS, Budget
from powargrid_lab.players.log import Message
from powargrid_lab.players.lua import probes
from powargrid_lab.players.python.grids import checked_grid, describe_error
from powargrid_lab.players.searches import Request
from powargrid_lab.search.astar import Floats
from powargrid_lab.tools.pathlab import scripts
from powargrid_lab.tools.pathlab.board import Board, Tiles, without
from powargrid_lab.tools.pathlab.console import Console
from powargrid_lab.tools.pathlab.settings import Settings
from powargrid_lab.views.scenes.records import Ground
from powargrid_lab.views.scenes.records import Piece as ScenePiece

STAND_IN_SIDE = 32
INSTRUCTIONS_FOR_A_TILE = 1000


class GridPosition:
    """What a Python cost function gets on a plain grid. Every array is indexed `[y, x]`.

    `cost` is the grid as painted, with `inf` where it is blocked. The rest are as in `Position`.
    """

    def __init__(self, cost: Floats, enemy: NDArray[np.bool_]) -> None:
        self.cost, self.shape = cost, cost.shape
        self.y, self.x = np.indices(cost.shape)
        self.own, self.enemy, self.empty = np.zeros_like(enemy), enemy, np.isfinite(cost) & ~enemy


@dataclass(frozen=True, eq=False, kw_only=True)
class GridBoard(Board):
    """`cost` is indexed `[y, x]`. The tiles of `enemies` cost `enemy_cost` instead."""

    BRUSHES = ("rock", "enemy", "forbidden", "erase")

    cost: Floats
    plain_cost: float  # of a wall that has been erased
    enemies: Tiles = ()

    @property
    def shape(self) -> tuple[int, int]:
        return self.cost.shape[0], self.cost.shape[1]

    @property
    def sliders(self) -> list[str]:
        return ["enemy_cost", "jitter", "heuristic_weight"]

    @cached_property
    def ground(self) -> Ground:
        symbols = np.where(np.isfinite(self.cost), ord("."), ord("#")).astype(np.uint8)
        return {"grid": tuple(row.tobytes().decode() for row in symbols), "hp": {"line": 1}, "seats": 2}

    @cached_property
    def pieces(self) -> list[ScenePiece]:
        return [(x, y, 1, "line", 1, 0, None, False, True) for x, y in self.enemies]

    def is_land(self, tile: n.Tile) -> bool:
        return bool(self.cost[tile.y, tile.x] < np.inf)

    def request(self, settings: Settings, console: Console) -> Request:
        cost = self._priced(settings) if settings.cost_function is None else self._evaluate("cost", settings, console)
        cost = np.where(np.isfinite(self.cost.ravel()), cost, np.inf)
        if settings.jitter:
            cost += settings.jitter * np.random.default_rng(self.seed).random(len(cost))
        cost[self.numbers(self.forbidden)] = np.inf
        h = None if settings.heuristic is None else self._evaluate("heuristic", settings, console)
        options = {"weight": settings.heuristic_weight, "h": h, "diagonal": self.diagonal}
        return Request("path", 0, cost, self.numbers(self.starts or ()), self.numbers(self.goals or ()), options)

    def _priced(self, settings: Settings) -> Floats:
        cost = self.cost.flatten()
        cost[self.numbers(self.enemies)] = settings.enemy_cost
        return cost

    def _evaluate(self, job: str, settings: Settings, console: Console) -> Floats:
        function, cost = settings.functions[job], self._priced(settings)
        goals = (self.goals or ()) if job == "heuristic" else ()
        if isinstance(function, str):
            # Lua is slow on a large grid, so answers are cached. Settings that cannot affect them are reset.
            needed = replace(
                settings,
                cost_function=function if job == "cost" else None,
                heuristic=function if job == "heuristic" else None,
                jitter=0.0,
                heuristic_weight=1.0,
            )
            enemy_numbers = tuple(self.numbers(self.enemies).tolist())
            goal_numbers = tuple(self.numbers(goals).tolist())
            answer = _in_lua(needed, cost.tobytes(), self.shape[1], self.seed, enemy_numbers, goal_numbers)
            console.add(answer.messages)
            if answer.error:
                raise ScriptError(answer.error)
            return answer.values.copy()
        assert function
        enemy = np.zeros(len(cost), bool)
        enemy[self.numbers(self.enemies)] = True
        position = GridPosition(cost.reshape(self.shape), enemy.reshape(self.shape))
        try:
            values = function(position, list(goals)) if job == "heuristic" else function(position)
            return checked_grid(job, values, self.shape).ravel()
        except Exception as error:
            raise ScriptError(describe_error(error)) from None

    def _covered(self, brush: str, tiles: Tiles) -> Self:
        cost, enemies = self.cost.copy(), without(self.enemies, tiles)
        for tile in tiles:
            ground = self.beneath.get(tile, self._ground_at(tile))
            open_cost = ground if ground < np.inf else self.plain_cost
            cost[tile.y, tile.x] = np.inf if brush == "rock" else open_cost
        return replace(self, cost=cost, enemies=enemies + tiles if brush == "enemy" else enemies)

    def _ground_at(self, tile: n.Tile) -> float:
        return self.cost.item(tile.y, tile.x)

    def _with_ground(self, ground: Mapping[n.Tile, float]) -> Self:
        cost = self.cost.copy()
        cost.flat[self.numbers(ground)] = [*ground.values()]
        return replace(self, cost=cost)


class _LuaAnswer(NamedTuple):
    values: Floats
    messages: list[Message]
    error: str | None = None


@lru_cache(maxsize=4)
def _in_lua(
    settings: Settings, cost: bytes, width: int, seed: int, enemies: tuple[int, ...], goals: tuple[int, ...]
) -> _LuaAnswer:
    """The values of the one Lua function in `settings`; `lua/on_grid.lua` is the other half."""
    values = np.frombuffer(cost).tolist()
    lists: dict[str, Any] = {"values": values, "enemies": enemies, "goals": goals}
    params: dict[str, Any] = {name: " ".join(map(repr, numbers)) for name, numbers in lists.items()}
    job = "heuristic" if settings.cost_function is None else "cost"
    function = Brain(
        scripts.script("on_grid", job, settings.functions[job]),
        params | settings.numbers | {"job": job, "width": width},
    )
    plants = [Piece(seat, 0, seat, "plant") for seat in (0, 1)]
    stand_in = State.new(["." * STAND_IN_SIDE] * STAND_IN_SIDE, [0, 1], plants, Rules())
    budget = Budget(DEFAULT_INSTRUCTIONS + INSTRUCTIONS_FOR_A_TILE * len(values), megabytes=512)
    messages: list[Message] = []
    try:
        batches = probes.searches(function, stand_in, seed, budget, messages.extend)
    except ScriptError as error:
        return _LuaAnswer(np.empty(0), messages, str(error))
    found = np.concatenate([np.frombuffer(batch.cost) for batch in batches if batch.purpose == "grid"])
    return _LuaAnswer(found[: len(values)], messages)
