"""A position of the game. Its searches are the ones that the AI asks for when it is put there."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from powargrid_lab.engine import calls
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Ints
from powargrid_lab.engine.names import Tile
from powargrid_lab.engine.state import State
from powargrid_lab.play.setup import Setup
from powargrid_lab.players.ai import AI
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.log import Message
from powargrid_lab.players.lua.probes import Request
from powargrid_lab.search.searcher import Searcher
from powargrid_lab.tools.pathlab import scripts
from powargrid_lab.tools.pathlab.board import Board, Tiles, tiles_of
from powargrid_lab.tools.pathlab.console import Console
from powargrid_lab.tools.pathlab.settings import Settings
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.scenes.records import Ground
from powargrid_lab.views.scenes.records import Piece as ScenePiece

_TERRAINS = {"rock": n.ROCK, "water": n.WATER}
_PIECE_FIELDS = ("hp", "output", "kind", "owner", "charges", "direction", "overcharged")


class Reach(NamedTuple):
    """The defender's view. `steps` has the tiles that an enemy can build on next turn, with how many it must
    build to get there. From those in `danger` it could hit a plant."""

    steps: dict[Tile, int]
    danger: list[Tile]


@dataclass(frozen=True, eq=False, kw_only=True)
class GameBoard(Board):
    """`base` is the AI before the lab changed it, and `setup` the kind of match that the position is from."""

    BRUSHES = ("rock", "water", "enemy", "own", "forbidden", "erase")
    SLIDERS = ("own_cost", "empty_cost", "enemy_cost", "jitter", "heuristic_weight")

    state: State
    base: AI
    setup: Setup
    seat_seed: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.state.height, self.state.width

    @cached_property
    def ground(self) -> Ground:
        return scene.ground(self.state)

    @cached_property
    def pieces(self) -> list[ScenePiece]:
        return scene.pieces(self.state)

    def ai(self, settings: Settings) -> AI:
        """The base AI, advancing as `settings` say and keeping off the forbidden tiles."""
        greedy = settings.heuristic_weight == math.inf
        wanted = {name: value for name, value in settings.numbers.items() if value < math.inf}
        usual = {name: parameter.default for name, parameter in self.base.parameters.items()} | self.base.params
        changes: dict[str, Any] = {
            k: v for k, v in (wanted | {"forbidden": _text(self.forbidden)}).items() if v != usual[k]
        }
        ai = AI(self.base, **changes)
        if not greedy and settings.cost_function is None and settings.heuristic is None:
            return ai
        label = f"skirmish({settings.describe(self.usual).removeprefix('A*, ')})"
        return AI.of(scripts.brain("lab_ai", settings, ai.params), "skirmish", label)

    def request(self, settings: Settings, console: Console) -> Request:
        ai = self.ai(settings)
        found = self._advances(ai, console) if self.goals is None else []
        if not found:  # with nowhere to shoot from, the AI does not search at all
            params = ai.params | {"goals": _text(self.goals or ())}
            found = self._advances(scripts.brain("to_goals", settings, params), console)
        return found[0] if self.starts is None else found[0]._replace(starts=self.numbers(self.starts))

    def _advances(self, ai: Brain, console: Console) -> list[Request]:
        def hear(messages: list[Message]) -> None:
            """The AI plans again after acting, but only its first plan is on show."""
            console.add([message for message in messages if message.step == messages[0].step])

        found = scripts.searches(ai, self.state, self.seat_seed, self.setup.budget, hear)
        return [request for request in found if request.purpose == "advance"]

    @cached_property
    def reach(self) -> Reach:
        state = self.state.copy()
        state.games["power"][0, state.mover] += state.rules["line_cost"]  # with less, the AI does not look
        defender = Brain(scripts.script("defender"), {"max_claims": 0})
        found = scripts.searches(defender, state, self.seat_seed, self.setup.budget)
        searcher, steps = Searcher(state.width, state.height), np.full(len(state.tiles), np.inf)
        danger = np.zeros(len(state.tiles), bool)
        for flood in (request for request in found if request.purpose == "defend"):
            searcher.run(flood.cost, flood.starts, flood.goals, **flood.options)
            reached = np.where(state.tiles["kind"] == n.EMPTY, searcher.g, np.inf)
            steps = np.minimum(steps, reached)
            for spots in (each.goals for each in found if (each.purpose, each.player) == ("danger", flood.player)):
                danger[spots] |= reached[spots] < np.inf
        within = np.flatnonzero(steps < np.inf)
        counts = dict(zip(tiles_of(within, state.width), steps[within].astype(int).tolist(), strict=True))
        return Reach(counts, tiles_of(np.flatnonzero(danger), state.width))

    def moved(self, old: Tile, new: Tile) -> Self | None:
        """Pieces can be moved too, and the AI's own starts and goals follow them."""
        if old in self._ends:
            return super().moved(old, new)
        state = self.state.copy()
        here, there = self.numbers([old, new])
        tiles = state.tiles
        if tiles["kind"][here] == n.EMPTY or tiles["kind"][there] != n.EMPTY or not self.is_land(new):
            return None
        for field in _PIECE_FIELDS:
            tiles[field][there] = tiles[field][here]
        tiles["piece"][there] = there
        _clear(state, here)
        return replace(self, state=_rewired(state))

    def _covered(self, brush: str, tiles: Tiles) -> Self:
        state, places = self.state.copy(), self.numbers(tiles)
        places = places[state.tiles["kind"][places] != n.PLANT]  # without them the game would be over
        _clear(state, places)
        state.tiles["terrain"][places] = _TERRAINS.get(brush, n.LAND)
        if brush in ("enemy", "own"):
            owner = self._enemy() if brush == "enemy" else state.mover
            for field, value in {"kind": n.LINE, "owner": owner, "piece": places, "hp": state.rules["line_hp"]}.items():
                state.tiles[field][places] = value
        return replace(self, state=_rewired(state))

    def _ground_at(self, tile: Tile) -> float:
        return int(self.state.tiles["terrain"][tile.y * self.state.width + tile.x])

    def _with_ground(self, ground: Mapping[Tile, float]) -> Self:
        state, places = self.state.copy(), self.numbers(ground)
        is_bare = state.tiles["kind"][places] == n.EMPTY  # a plant may have been moved there since
        state.tiles["terrain"][places[is_bare]] = np.array([*ground.values()])[is_bare]
        return replace(self, state=state)

    def _enemy(self) -> int:
        teams, alive = self.state.each_player("team"), self.state.each_player("alive")
        return next(seat for seat, team in enumerate(teams) if alive[seat] and team != teams[self.state.mover])


def _text(tiles: Tiles) -> str:
    return " ".join(f"{x},{y}" for x, y in tiles)


def _clear(state: State, places: Ints | int) -> None:
    blank = dict.fromkeys(_PIECE_FIELDS, 0) | {"kind": n.EMPTY, "owner": n.NOBODY, "piece": n.NOWHERE}
    for field, value in blank.items():
        state.tiles[field][places] = value


def _rewired(state: State) -> State:
    """Work out again which pieces have power. `begin` does that but also pays income, so it runs on a copy."""
    begun = state.copy()
    calls.begin(begun.games, begun.tiles)
    state.tiles["distance"] = begun.tiles["distance"]
    return state
