"""The game as a PettingZoo environment."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.api import spaces
from powargrid_lab.api.match import Match
from powargrid_lab.engine.maps.map_files import MapLike, load_map
from powargrid_lab.engine.planes import PLANES, Encoding, Observation
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError, PowargridError, unknown
from powargrid_lab.play.episode import Episode
from powargrid_lab.play.setup import MAX_SEED, Setup
from powargrid_lab.players.ai import HUMAN, AILike
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.copying import Independent

try:
    from gymnasium.spaces import Dict, Discrete
    from pettingzoo import AECEnv
except ImportError:
    raise PowargridError("The environment needs PettingZoo: pip install pettingzoo") from None

OPTIONS = ("map", "ais", "plants", "rules")
_API_TEST_OPTIONS = {"options": 1}  # PettingZoo's api_test requires every environment to accept this


class Environment(Independent, AECEnv):
    """A PettingZoo AEC environment: `Environment("isle", [None, "skirmish"])`.

    A seat with None is an agent, `player_0` and so on; any other is played by that AI between their
    turns. A step is one action, so an agent stays selected until it takes the last action, `end`. The
    only reward comes at the end: 1 for a win, −1 for a loss. `match` is the episode, to watch or save.
    A copy, or a pickle, goes on from the same point by itself.
    """

    metadata: ClassVar[dict[str, object]] = {
        "name": "powargrid_v0",
        "render_modes": list(spaces.RENDER_MODES),
        "render_fps": 4,
        "is_parallelizable": False,
    }
    planes = PLANES

    def __init__(
        self,
        map: MapLike = "isle",
        ais: Sequence["AILike | None"] | None = None,
        *,
        plants: int | Sequence[int] | None = None,
        rules: Rules | Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = render_mode
        self._setup, self._plants = _checked_setup(map, ais, plants, rules), plants
        self._seats = _agent_seats(self._setup)
        if not self._seats:
            raise ArgumentError("At least one seat must be None, for an agent to play.")
        self._start, self._seeds = self._setup.start(), random.Random()
        self._encoding = Encoding.covering([self._start])
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: Discrete(self._encoding.action_count) for agent in self._seats}
        self.observation_spaces = {agent: spaces.observation_space(self._encoding) for agent in self._seats}

    @property
    def render_mode(self) -> str | None:
        return self._render_mode

    @render_mode.setter
    def render_mode(self, mode: str | None) -> None:
        self._render_mode = spaces.checked_render_mode(mode)

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start an episode. Without a seed, it has the next one of the sequence that the last seed began.

        `options` gives this one episode another `map` of the same size, other `ais`, `plants` or `rules`.
        """
        setup, start = self._episode(options)
        if seed is not None:
            self._seeds.seed(seed := whole_number("seed", seed, 0, MAX_SEED))
        self.close()
        self._playing = Episode(replace(setup, seed=self._seeds.getrandbits(48) if seed is None else seed), start)
        self.agents = list(self._seats)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0), dict.fromkeys(self.agents, 0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._next_turn()
        if self.render_mode == "human":
            self.render()

    def _episode(self, options: Mapping[str, Any] | None) -> tuple[Setup, State]:
        """The set-up that `options` ask for, and its first position."""
        if not isinstance(options, Mapping | None):
            raise ArgumentError(f'options must be a dict, such as {{"plants": (2, 3)}}, not {options!r}.')
        usual = self._setup
        if not options or options == _API_TEST_OPTIONS:
            return usual, self._start
        for name in options:
            if name not in OPTIONS:
                raise ArgumentError(unknown("option", name, OPTIONS))
        setup = _checked_setup(
            options.get("map", usual.map),
            options.get("ais", usual.ais),
            options.get("plants", self._plants),
            usual.rules.changed_by(options.get("rules")),
        )
        start = setup.start()
        if (start.width, start.height) != (self._start.width, self._start.height):
            size = f"{self._start.width} by {self._start.height}"
            raise ArgumentError(f"The option map must be {size} tiles, like the spaces, and {setup.map.name} is not.")
        if _agent_seats(setup) != self._seats:
            raise ArgumentError(f"The option ais must have None in the same seats: {', '.join(self._seats)}.")
        return setup, start

    def _require_episode(self) -> None:
        if not hasattr(self, "_playing"):
            raise ArgumentError("No episode has started. Call reset() first.")

    def observe(self, agent: str) -> Observation:
        self._require_episode()
        return self._encoding.observe(self._playing.state, self._seats[agent])

    def step(self, action: int | None) -> None:
        """Take an action. One that the rules refuse changes nothing, and `info["refused"]` says why."""
        self._require_episode()
        if not self.agents:
            raise ArgumentError("The episode is over. Call reset() to start another.")
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        turns, refusal = len(self._playing.record.turns), self._playing.act(action)
        self.infos[agent] = {"refused": refusal} if refusal else {}
        if len(self._playing.record.turns) > turns:
            self._next_turn()
        if self.render_mode == "human":
            self.render()

    def _next_turn(self) -> None:
        """Select the agent that is to move. An agent that is out learns its reward when its team does."""
        record = self._playing.record
        if record.result is None:
            self.agent_selection = f"player_{record.state.mover}"
            return
        winner = record.result.winner
        for agent, seat in self._seats.items():
            self.terminations[agent] = True  # even at the round limit, which is a rule of the game
            self.rewards[agent] = 0 if winner is None else 1 if record.setup.map.seats[seat].team == winner else -1
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]

    @property
    def match(self) -> Match:
        """The finished turns of this episode."""
        self._require_episode()
        return spaces.finished_turns(self._playing.record)

    def render(self) -> str | NDArray[np.uint8] | None:
        """The board as it stands in mid-turn: pixels for "rgb_array", printed for "human", and otherwise text."""
        self._require_episode()
        return spaces.render(self._playing.state, self.render_mode)

    def close(self) -> None:
        if hasattr(self, "_playing"):
            self._playing.record.close()


def _checked_setup(
    map: MapLike,
    ais: Sequence["AILike | None"] | None,
    plants: int | Sequence[int] | None,
    rules: Rules | Mapping[str, object] | None,
) -> Setup:
    """An agent's moves come from outside, like a human's."""
    board = load_map(map)
    given = [None] * len(board.seats) if ais is None else ais
    seated = given if isinstance(given, str) else [HUMAN if ai is None else ai for ai in given]
    return Setup.checked(board, seated, 0, plants, rules)


def _agent_seats(setup: Setup) -> dict[str, int]:
    return {f"player_{seat}": seat for seat, ai in enumerate(setup.ais) if ai.human}
