"""The game as Gymnasium environments: a batch of them, or a single one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from powargrid_lab.api import spaces
from powargrid_lab.api.match import Match
from powargrid_lab.engine.maps.map_files import MapLike
from powargrid_lab.engine.planes import PLANES, Observation
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError, PowargridError
from powargrid_lab.play.batch import Batch, starts_on
from powargrid_lab.play.setup import MAX_SEED
from powargrid_lab.players.ai import AILike
from powargrid_lab.util.arguments import flag, in_order, is_several, whole_number
from powargrid_lab.util.copying import Independent

try:
    from gymnasium import Env
    from gymnasium.spaces import Discrete
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError:
    raise PowargridError("This environment needs Gymnasium 1.1 or newer: pip install --upgrade gymnasium") from None

MAX_ENVIRONMENTS = 2**16
INFO = ("player", "map", "refused")

Flags = NDArray[np.bool_]
Infos = dict[str, Any]


class VectorEnvironment(Independent, VectorEnv):
    """Many games, stepped together in compiled code: `VectorEnvironment(["isle", "pit"], num_envs=256)`.

    Each episode draws one of the `maps`. With no `opponent` the agent plays every seat, and sees the mover's side.
    With one, it has `seat`, or a seat drawn at random. A step is one action, and one that the rules refuse ends the
    turn. The reward goes to whoever acted: 1 for a win, −1 for a loss, and with `shaping={"plant": 0.05}` the change
    in its lead in hit points. The step after an episode's last starts the next. With `copy=False`, each step
    overwrites the last observation, which is faster.
    """

    planes = PLANES

    def __init__(
        self,
        maps: MapLike | Sequence[MapLike] = "isle",
        num_envs: int = 1,
        opponent: "AILike | None" = None,
        *,
        seat: int | None = None,
        shaping: Mapping[str, float] | None = None,
        shape: tuple[int, int] | None = None,
        plants: int | Sequence[int] | None = None,
        rules: Rules | Mapping[str, object] | None = None,
        copy: bool = True,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_ENVIRONMENTS)
        self._batch = Batch(starts_on(maps, opponent, seat, plants, rules), self.num_envs, shaping, shape)
        encoding = self._batch.encoding
        self._reused = None if flag("copy", copy) else encoding.room_for(self.num_envs)
        self.shape = (encoding.height, encoding.width)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space = spaces.observation_space(encoding)
        self.single_action_space = Discrete(encoding.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Infos]:
        """Start every game. They get the seeds from `seed` upwards, or one each from a list."""
        _refuse_options(options)
        seeds: Sequence[int | None] | None = [None] * self.num_envs
        if is_several(seed):
            seeds = in_order(seed)
        elif seed is not None:
            first = whole_number("seed", seed, 0, MAX_SEED - self.num_envs)
            seeds = range(first, first + self.num_envs)
            super().reset(seed=first)
        if seeds is None or len(seeds) != self.num_envs:
            raise ArgumentError(f"seed must be a number, or a list with one for each of the {self.num_envs} games.")
        self._batch.reset(seeds)
        return self._observation(), self._infos()

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float32], Flags, Flags, Infos]:
        self._batch.step(actions)
        slots, truncated = self._batch.slots, np.zeros(self.num_envs, bool)
        return self._observation(), slots["reward"].copy(), slots["over"].copy(), truncated, self._infos()

    @property
    def states(self) -> list[State]:
        """A copy of each game's position."""
        return [self._batch.state(game) for game in range(self.num_envs)]

    def close_extras(self, **_: object) -> None:
        self._batch.close()

    def _observation(self) -> Observation:
        return self._batch.observe(self._reused or self._batch.encoding.room_for(self.num_envs))

    def _infos(self) -> Infos:
        """Gymnasium wants a mask beside each entry, to say which games have it."""
        masks = {f"_{name}": np.ones(self.num_envs, bool) for name in INFO}
        return {name: self._batch.slots[name].copy() for name in INFO} | masks


class GymEnvironment(Independent, Env):
    """One game as a Gymnasium environment: `GymEnvironment("isle", opponent="daft_wullie")`.

    It plays as each game of a `VectorEnvironment` does, but waits for `reset` at the end. `match` is the episode.
    """

    planes = PLANES
    metadata = {"render_modes": list(spaces.RENDER_MODES), "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        maps: MapLike | Sequence[MapLike] = "isle",
        opponent: "AILike | None" = "random",
        *,
        seat: int | None = None,
        shaping: Mapping[str, float] | None = None,
        shape: tuple[int, int] | None = None,
        plants: int | Sequence[int] | None = None,
        rules: Rules | Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = spaces.checked_render_mode(render_mode)
        self._batch = Batch(starts_on(maps, opponent, seat, plants, rules), 1, shaping, shape, keep_records=True)
        encoding = self._batch.encoding
        self.shape = (encoding.height, encoding.width)
        self.observation_space = spaces.observation_space(encoding)
        self.action_space = Discrete(encoding.action_count)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Infos]:
        _refuse_options(options)
        self._batch.reset([seed])
        super().reset(seed=None if seed is None else int(seed))
        return self._report()

    def step(self, action: int | np.integer) -> tuple[Observation, float, bool, bool, Infos]:
        self._batch.require_episode()
        slot = self._batch.slots[0]
        if slot["over"]:
            raise ArgumentError("The episode is over. Call reset() to start another.")
        self._batch.step([whole_number("An action", action, 0, self._batch.encoding.action_count - 1)])
        observation, info = self._report()
        return observation, float(slot["reward"]), bool(slot["over"]), False, info

    def action_masks(self) -> Flags:
        """Which actions are legal, under the name that sb3-contrib asks for."""
        self._batch.require_episode()
        return self._observation()["action_mask"].astype(bool)

    @property
    def match(self) -> Match:
        """The finished turns of this episode."""
        self._batch.require_episode()
        return spaces.finished_turns(self._batch.episodes[0].record)

    def render(self) -> Any:
        """The board as it stands in mid-turn: pixels for "rgb_array", printed for "human", and otherwise text."""
        return spaces.render(self._batch.state(0), self.render_mode)

    def close(self) -> None:
        self._batch.close()

    def _observation(self) -> Observation:
        return {name: rows[0] for name, rows in self._batch.observe(self._batch.encoding.room_for(1)).items()}

    def _report(self) -> tuple[Observation, Infos]:
        if self.render_mode == "human":
            self.render()
        return self._observation(), {name: self._batch.slots[name].item() for name in INFO}


def _refuse_options(options: object) -> None:
    if options:
        raise ArgumentError(
            f"reset takes no options, and was given {options!r}. Give maps and rules to the constructor."
        )
