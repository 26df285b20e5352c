"""A position of the game. Its searches are the ones that its AI asks for there."""

import re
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
from powargrid_lab.players.lua import probes
from powargrid_lab.players.search_change import FIELD_COSTS, JOBS, SearchChange
from powargrid_lab.players.search_changer import SearchChanger, numbers_of
from powargrid_lab.players.searches import AskedSearch, Request, numbers_in
from powargrid_lab.search.searcher import Searcher
from powargrid_lab.tools.pathlab import scripts
from powargrid_lab.tools.pathlab.board import Board, Tiles, tiles_of
from powargrid_lab.tools.pathlab.console import Console
from powargrid_lab.tools.pathlab.origin import Origin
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
    """`origin` is the search that the lab opened on, and `setup` the kind of match that it is from."""

    BRUSHES = ("rock", "water", "enemy", "own", "forbidden", "erase")

    state: State
    origin: Origin
    setup: Setup
    seat_seed: int

    @classmethod
    def opened(cls, origin: Origin, setup: Setup) -> Self:
        """The settings begin as the AI has them, with any change that an earlier lab made."""
        ai, search, state = origin.ai, origin.search, State(origin.search.memory)
        change = next((each for each in ai.changes if each.purpose == search.purpose), SearchChange(search.purpose))
        plain, python = _plain_settings(search), ai.thawed().python
        cost, heuristic = (
            scripts.function_in(change.lua[job], job) if job in change.lua else python.get(change.python_name(job))
            for job in JOBS
        )
        numbers: dict[str, Any] = {name: value for name, value in change.numbers.items() if name in plain.numbers}
        forbidden = [*_forbidden_by_parameter(ai), *(Tile(x, y) for x, y in change.forbidden)]
        whose = "" if search.player == state.mover else f" for player {search.player}"
        asker = f"{ai.label} (player {state.mover})"
        return cls(
            name=f"{setup.map.name}, round {state.round}: {search.purpose}{whose}, by {asker}",
            usual=replace(plain, cost_function=cost, heuristic=heuristic, **numbers),
            seed=setup.seed,
            forbidden=tuple(tile for tile in forbidden if tile.x < state.width and tile.y < state.height),
            state=state,
            origin=origin,
            setup=setup,
            seat_seed=search.seed,
        )

    @property
    def sliders(self) -> list[str]:
        return list(self.usual.numbers)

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
        """The AI, with `settings` and the forbidden tiles in its searches of this purpose.

        One that has a parameter for forbidden tiles is given them there, so that it keeps off them altogether.
        """
        ai = self.origin.ai
        if not _has_forbidden_parameter(ai):
            return self._changed(ai, settings, self.forbidden)
        if set(self.forbidden) != set(_forbidden_by_parameter(ai)):
            ai = AI(ai, forbidden=" ".join(f"{x},{y}" for x, y in self.forbidden))
        return self._changed(ai, settings, ())

    def _changed(self, ai: AI, settings: Settings, forbidden: Tiles) -> AI:
        plain, functions = _plain_settings(self.origin.search), settings.functions.items()
        words = settings.describe(plain).split(", ")[settings.heuristic_weight == plain.heuristic_weight :]
        change = SearchChange(
            purpose=self.origin.search.purpose,
            numbers={name: value for name, value in settings.numbers.items() if value != getattr(plain, name)},
            forbidden=forbidden,
            lua={job: scripts.script("on_game", job, source) for job, source in functions if isinstance(source, str)},
            words=", ".join([*words, f"{len(forbidden)} forbidden"] if forbidden else words),
        )
        return ai.with_change(change, {job: function for job, function in functions if callable(function)})

    def request(self, settings: Settings, console: Console) -> Request:
        search = self._asked._replace(seed=self.seat_seed)
        if self.starts is not None:
            search = search._replace(starts=self.numbers(self.starts).tobytes())
        if self.goals is not None:
            search = search._replace(goals=self.numbers(self.goals).tobytes(), flood=False)
        ai = AI(self.origin.ai)
        ai.python, ai.snapshot, ai.changes = {}, None, ()  # the agent's own code is not needed, and is slow to copy
        changer = SearchChanger(self._changed(ai, settings, self.forbidden), self.setup.budget, console.add)
        request = changer.changed(search).request()
        if self._is_painted and not self.origin.can_be_asked_again:
            kept = "starts and goals" if search.owner_costs else "starts, goals and costs"
            console.warning = console.warning or (
                f"This search depends on what the AI did before it, so its {kept} are those of the board as it was."
            )
        return request

    @property
    def _is_painted(self) -> bool:
        return bytes(self.state.memory) != self.origin.search.memory

    @cached_property
    def _asked(self) -> AskedSearch:
        """The AI's search on the board as it is now. It does not avoid the tiles that `forbidden` stands for."""
        search = self.origin.search
        if self._is_painted:
            search = search._replace(memory=bytes(self.state.memory))
            if search.owner_costs:
                search = search.by_owner(self.state, *search.owner_costs)
            if self.origin.can_be_asked_again:  # an AI with nowhere to go does not search at all
                search = self.origin.asked_again(self.state) or search._replace(goals=b"")
        listed = self.numbers(tile for tile in _forbidden_by_parameter(self.origin.ai) if tile.x < self.state.width)
        return search._replace(avoid=np.setdiff1d(numbers_in(search.avoid), listed).tobytes())

    @cached_property
    def reach(self) -> Reach:
        state = self.state.copy()
        state.games["power"][0, state.mover] += state.rules["line_cost"]  # with less, the AI does not look
        defender = Brain(scripts.script("defender"), {"max_claims": 0})
        found = [search.request() for search in probes.searches(defender, state, self.seat_seed, self.setup.budget)]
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


def _plain_settings(search: AskedSearch) -> Settings:
    """The settings of a search that no lab has changed."""
    numbers: dict[str, Any] = numbers_of(search) | dict.fromkeys(FIELD_COSTS, 0.0)
    return Settings(**numbers)


def _has_forbidden_parameter(ai: AI) -> bool:
    return "shared/skirmisher/params.lua" in ai.script.files and "forbidden" in ai.parameters


def _forbidden_by_parameter(ai: AI) -> list[Tile]:
    text = str(ai.params.get("forbidden", "")) if "forbidden" in ai.params and _has_forbidden_parameter(ai) else ""
    return [Tile(int(x), int(y)) for x, y in re.findall(r"(\d+)\s*,\s*(\d+)", text)]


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
