"""A path search as an AI asks for it, whether the AI is Lua or Python."""

from typing import Any, NamedTuple

import numpy as np

from powargrid_lab.engine.layout import Ints
from powargrid_lab.engine.state import State
from powargrid_lab.search import board_costs
from powargrid_lab.search.astar import Floats


class Request(NamedTuple):
    """A search in the terms of `Searcher.run`. `cost` includes the jitter, and blocks what cannot be entered."""

    purpose: str
    player: int
    cost: Floats
    starts: Ints
    goals: Ints
    options: dict[str, Any]


class AskedSearch(NamedTuple):
    """The arguments of one search, and the position that it was made in. Each array is held as its bytes."""

    purpose: str
    player: int  # whose route it is, which need not be the AI's own seat
    step: int
    memory: bytes
    seed: int  # of the jitter
    cost: bytes  # before the jitter
    owner_costs: list[float] | None  # of own, empty and enemy tiles, if `cost` was made from those
    starts: bytes
    goals: bytes
    avoid: bytes = b""
    flood: bool = False  # whether it spreads as far as `limit`, and only reads its goals off afterwards
    jitter: float = 0.0
    weight: float = 1.0
    limit: float = np.inf
    heuristic: bytes | None = None

    def by_owner(self, state: State, own: float, empty: float, enemy: float) -> "AskedSearch":
        """This search in a position, with a cost for each kind of tile."""
        costs, grid = [float(own), float(empty), float(enemy)], np.empty(len(state.tiles))
        board_costs.by_owner(state.tiles, self.player, costs[0], costs[1], costs[2], grid)
        return self._replace(memory=bytes(state.memory), cost=grid.tobytes(), owner_costs=costs)

    def request(self) -> Request:
        state, cost = State(self.memory), np.frombuffer(self.cost).copy()
        board_costs.finish(state.games, state.tiles, self.player, self.jitter, self.seed, numbers_in(self.avoid), cost)
        h = None if self.heuristic is None else np.frombuffer(self.heuristic).copy()
        options = {"weight": self.weight, "limit": self.limit, "h": h}
        goals = numbers_in(b"" if self.flood else self.goals)
        return Request(self.purpose, self.player, cost, numbers_in(self.starts), goals, options)


def numbers_in(packed: bytes) -> Ints:
    """The tile numbers that some bytes hold."""
    return np.frombuffer(packed, np.int64).copy()
