"""`Batch`: many episodes for learning agents, stepped together."""

import math
import random
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from powargrid_lab.engine import batches
from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import EVENT, GAME, TILE, Ints
from powargrid_lab.engine.maps.map_files import MapLike, load_map
from powargrid_lab.engine.planes import Encoding, Observation
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.play.episode import Episode
from powargrid_lab.play.setup import MAX_SEED, Setup
from powargrid_lab.players.ai import AI, HUMAN, AILike, as_ai
from powargrid_lab.util.arguments import is_number, listed, whole_number

_NO_EVENTS = np.zeros(0, EVENT)


class Start(NamedTuple):
    """One way for an episode to begin. `seat` is the agent's, or in self-play the first mover's."""

    setup: Setup
    state: State
    seat: int


def starts_on(
    maps: MapLike | Sequence[MapLike],
    opponent: "AILike | None",
    seat: int | None,
    plants: int | Sequence[int] | None,
    rules: Rules | Mapping[str, object] | None,
) -> list[list[Start]]:
    """For each map, a start for each seat that the agent may have, from what a user typed."""
    boards, agent = [load_map(each) for each in listed(maps)], AI(HUMAN)
    rival = agent if opponent is None else as_ai(opponent)
    if not boards:
        raise ArgumentError("maps is empty.")
    if rival.human and (opponent is not None or seat is not None):
        raise ArgumentError("With no AI as the opponent, the agent plays every seat: leave out opponent= and seat=.")
    pool = []
    for board in boards:
        seats = range(len(board.seats))
        if seat is not None:
            choices = [whole_number(f"seat on {board.name}", seat, 0, seats[-1])]
        else:
            first = board.start(plants)
            choices = [first.mover] if rival.human else np.flatnonzero(first.each_player("alive")).tolist()
        setups = {
            own: Setup.checked(board, [agent if s == own else rival for s in seats], 0, plants, rules)
            for own in choices
        }
        pool.append([Start(setup, setup.start(), own) for own, setup in setups.items()])
    return pool


class Batch:
    """Games side by side in memory, for compiled code to step. `slots` has each one's player, reward and ending.

    A game also has an `Episode`, which is far slower, if it needs one: for an AI, a scripted opening or `keep_records`.
    """

    def __init__(
        self,
        pool: list[list[Start]],
        size: int,
        shaping: Mapping[str, float] | None,
        shape: object,
        keep_records: bool = False,
    ) -> None:
        self._pool, self._keep_records, self._worth = pool, keep_records, _checked_worth(shaping)
        self.encoding = Encoding.covering((starts[0].state for starts in pool), shape)
        self.encoding.check_room(size, "Use fewer environments, or smaller maps.")
        self.slots = np.zeros(size, batches.SLOT)
        self._games = np.zeros(size, GAME)
        self._tiles = np.zeros((size, self.encoding.height * self.encoding.width), TILE)
        self._room = np.empty(self.encoding.action_count, np.int64)
        self._draws = [random.Random() for _ in range(size)]
        self.episodes: dict[int, Episode] = {}
        self._started = False

    def reset(self, seeds: Sequence[int | None]) -> None:
        """Start every game again. One with no seed goes on with the sequence of episodes that its last seed began."""
        checked = [None if seed is None else whole_number("seed", seed, 0, MAX_SEED) for seed in seeds]
        self._started = False
        for game, seed in enumerate(checked):
            if seed is not None:
                self._draws[game].seed(seed)
            self._restart(game)
        self.slots["fresh"], self.slots["refused"] = True, False
        batches.judge(self._games, self._tiles, self.slots, self._worth)
        self._started = True

    def step(self, actions: ArrayLike) -> None:
        """Take an action in each game, or start again if it was over."""
        self.require_episode()
        slots, chosen = self.slots, self._checked_actions(actions)
        self._started = False  # an interrupt would leave some games a step ahead of the others
        slots["fresh"] = slots["over"]
        batches.act(self._games, self._tiles, slots, _NO_EVENTS, chosen, *self.encoding, self._worth)
        for game, episode in self.episodes.items():
            if not episode.record.result:
                episode.act(slots["code"][game])
                self._follow(game, episode)
        for game in slots["fresh"].nonzero()[0].tolist():
            self._restart(game)
        batches.judge(self._games, self._tiles, slots, self._worth)
        self._started = True

    def observe(self, into: Observation) -> Observation:
        batches.observe(self._games, self._tiles, self.slots, into["observation"], into["action_mask"], self._room)
        return into

    def state(self, game: int) -> State:
        """A copy of one game's position."""
        self.require_episode()
        head = self._games[game : game + 1]
        return State(head.tobytes() + self._tiles[game, : head["width"].item() * head["height"].item()].tobytes())

    def require_episode(self) -> None:
        if not self._started:
            raise ArgumentError("No episode is under way, or a step was interrupted. Call reset() first.")

    def close(self) -> None:
        for episode in self.episodes.values():
            episode.record.close()

    def _checked_actions(self, actions: ArrayLike) -> Ints:
        given, last = np.asarray(actions), self.encoding.action_count - 1
        if given.shape != self.slots.shape or given.dtype.kind not in "iu":
            found = f"{given.dtype} of shape {given.shape}"
            raise ArgumentError(f"actions must be integers of shape {self.slots.shape}, not {found}.")
        whole_number("An action", given.min(), 0, last)
        whole_number("An action", given.max(), 0, last)
        return given.astype(np.int64)

    def _restart(self, game: int) -> None:
        draw = self._draws[game]
        place = draw.randrange(len(self._pool))
        setup, state, seat = draw.choice(self._pool[place])
        seed = draw.getrandbits(48)
        self.slots["map"][game], self.slots["player"][game] = place, seat
        if old := self.episodes.pop(game, None):
            old.record.close()
        if self._keep_records or not all(ai.human for ai in setup.ais) or any(s.opening for s in setup.map.seats):
            self.episodes[game] = Episode(replace(setup, seed=seed), state)
            self._follow(game, self.episodes[game])
        else:
            self._load(game, state)

    def _follow(self, game: int, episode: Episode) -> None:
        """Take up what the AIs and the opening have done."""
        self._load(game, episode.state)
        if episode.record.result:
            for fault in episode.record.describe_faults(len(episode.record.turns)):
                warnings.warn(f"The opponent lost by a fault, which teaches an agent nothing. {fault}", stacklevel=1)

    def _load(self, game: int, state: State) -> None:
        memory = np.frombuffer(state.memory, np.uint8)  # as bytes, since NumPy copies records field by field
        self._games[game : game + 1].view(np.uint8)[:] = memory[: GAME.itemsize]
        self._tiles[game, : len(state.tiles)].view(np.uint8)[:] = memory[GAME.itemsize :]


def _checked_worth(shaping: Mapping[str, float] | None) -> NDArray[np.float64]:
    """The worth of a hit point of each kind of piece. It is empty if rewards are not shaped."""
    if not isinstance(shaping, Mapping | None):
        raise ArgumentError(f'shaping must be a dict, such as {{"plant": 0.05}}, not {shaping!r}.')
    for kind, worth in (shaping or {}).items():
        if kind not in n.KINDS:
            raise ArgumentError(unknown("piece in shaping:", kind, n.KINDS))
        if not (is_number(worth) and math.isfinite(worth)):
            raise ArgumentError(f"The shaping for {kind} must be a finite number, not {worth!r}.")
    return np.array([shaping.get(kind, 0) for kind in n.KINDS] if shaping else [], np.float64)
