"""A policy, which gives each action a score, as an AI."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from powargrid_lab.engine import names as n
from powargrid_lab.engine.moves import Move
from powargrid_lab.engine.planes import Encoding, Observation
from powargrid_lab.errors import ArgumentError
from powargrid_lab.players.ai import AI
from powargrid_lab.players.python.game import Game
from powargrid_lab.players.python.seat import agent_name
from powargrid_lab.util.arguments import is_number

Policy = Callable[[Observation], ArrayLike]


def from_policy(
    policy: Policy,
    shape: tuple[int, int] | None = None,
    *,
    temperature: float = 0,
    name: str | None = None,
    version: object = None,
) -> AI:
    """An AI that takes the legal action that `policy(observation)` scores highest, until that ends the turn.

    `shape` is the `env.shape` that the policy learned on; by default it is the board's own. With a `temperature`, the
    scores are logits to sample from. Each choice is a decision of the kind `policy`, with a heatmap.
    """
    if not callable(policy):
        raise ArgumentError(f"policy must be a function from an observation to each action's score, not {policy!r}.")
    if not (is_number(temperature) and 0 <= temperature < math.inf):
        raise ArgumentError(f"temperature must be a finite number that is 0 or more, not {temperature!r}.")
    agent = PolicyAgent(policy, None if shape is None else Encoding.checked(shape), float(temperature))
    return AI(agent, name=name or agent_name(policy), version=version)


class PolicyAgent:
    """Lists every legal action as a candidate, with the policy's score as its term."""

    def __init__(self, policy: Policy, shape: Encoding | None, temperature: float) -> None:
        self.policy, self.shape, self.temperature = policy, shape, temperature

    def turn(self, game: Game) -> None:
        while self._act(game):
            pass

    def _act(self, game: Game) -> bool:
        """Make one choice, and return whether the turn goes on."""
        state = game.state
        encoding = Encoding.covering([state], self.shape)
        seen = encoding.observe(state, state.mover)
        legal = seen["action_mask"].astype(bool)
        terms = {"policy": _checked_scores(self.policy(seen), legal)}
        if self.temperature:  # the highest of logits plus Gumbel noise is a sample from their softmax
            generator = np.random.default_rng(game.random.getrandbits(64))
            terms["noise"] = generator.gumbel(0, self.temperature, len(legal))
        legal &= terms["policy"] > -math.inf

        def grid(values: NDArray[np.generic], verb: int) -> NDArray[np.generic]:
            return values[:-1].reshape(n.END, *encoding)[verb, : state.height, : state.width]

        choice = game.decision("policy")
        if legal[-1]:
            choice.add(None, {term: values[-1] for term, values in terms.items()}, Move("end"))
        for verb, (action, piece, direction) in enumerate(n.VERBS[: n.END]):
            if grid(legal, verb).any():
                grids = {term: grid(values, verb) for term, values in terms.items()}
                choice.add_grid(grid(legal, verb), grids, Move(action, None, None, piece, direction))
        taken = choice.take_best(lambda tile, move: tile is None or game.play(move._replace(x=tile.x, y=tile.y)))
        return taken is not None and taken[0] is not None


def _checked_scores(given: ArrayLike, legal: NDArray[np.bool_]) -> NDArray[np.float64]:
    scores = np.asarray(given).astype(np.float64)
    if scores.shape not in (legal.shape, (1, len(legal))):
        raise ArgumentError(
            f"The policy must give {len(legal):,} scores, one for each action, not an array of shape {scores.shape}. "
            "If it learned on boards of another size, pass shape=env.shape."
        )
    if not (scores.ravel()[legal] < math.inf).all():
        raise ArgumentError("The policy gave a legal action a score of NaN or infinity.")
    return scores.ravel()
