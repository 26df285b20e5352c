"""The small neural network that turns features into chances, and its fitting. It needs only NumPy.

One function rates every team, from its own features beside the mean of its enemies'. The chances are the softmax of
those ratings, so they sum to 1, and swapping the sides swaps them.
"""

from typing import NamedTuple

import numpy as np

from powargrid_lab.analysis.chances.features import PLANTS
from powargrid_lab.search.astar import Floats

HIDDEN = 16
STEPS, BATCH, LEARNING_RATE = 1500, 256, 0.01
DECAY = 0.02  # the penalty on squared weights, which keeps it from learning one AI's habits


class Network(NamedTuple):
    mean: Floats  # this and the next standardise the logarithm of each feature
    spread: Floats
    hidden: Floats  # [input, unit]
    bias: Floats
    output: Floats  # [unit]
    direct: Floats  # [input], straight to the rating

    def chances(self, features: Floats) -> Floats:
        """From `[..., team, feature]` to `[..., team]`."""
        inputs = self.inputs(features)
        return self.forward(inputs, features[..., PLANTS] > 0)[0]

    def inputs(self, features: Floats) -> Floats:
        own = (np.log1p(features) - self.mean) / self.spread
        enemies = (own.sum(axis=-2, keepdims=True) - own) / (features.shape[-2] - 1)
        return np.concatenate([own, enemies], axis=-1)

    def forward(self, inputs: Floats, alive: np.ndarray) -> tuple[Floats, Floats]:
        """The chances, and the hidden units. A team that is out has no chance."""
        flat = inputs.reshape(-1, inputs.shape[-1])
        units = np.tanh(flat @ self.hidden + self.bias)
        ratings = np.where(alive, (units @ self.output + flat @ self.direct).reshape(alive.shape), -1e9)
        odds = np.exp(ratings - ratings.max(axis=-1, keepdims=True))
        return odds / odds.sum(axis=-1, keepdims=True), units


def fit(features: Floats, scores: Floats, hidden: int = HIDDEN, decay: float = DECAY) -> Network:
    """The network with the least log-loss on `scores[position, team]`, by Adam. The same data give the same one.

    With no `hidden` units it is a logistic regression.
    """
    random = np.random.default_rng(0)
    logs = np.log1p(features[features[..., PLANTS] > 0])
    varies = np.ptp(logs, axis=0) > 0
    width = 2 * features.shape[-1]
    network = Network(
        logs.mean(axis=0),
        np.where(varies, np.maximum(logs.std(axis=0), 0.1), 1.0),
        random.normal(0, width**-0.5, (width, hidden)) * np.tile(varies, 2)[:, None],
        np.zeros(hidden),
        random.normal(0, 0.1, hidden),
        np.zeros(width),
    )
    inputs, alive = network.inputs(features), features[..., PLANTS] > 0
    weights = network.hidden, network.bias, network.output, network.direct
    momenta, energies = [np.zeros_like(part) for part in weights], [np.zeros_like(part) for part in weights]
    for step in range(1, STEPS + 1):
        batch = random.integers(len(inputs), size=BATCH)
        slopes = _slopes(network, inputs[batch], alive[batch], scores[batch])
        rate = LEARNING_RATE * (1 - step / STEPS) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
        for part, slope, momentum, energy in zip(weights, slopes, momenta, energies, strict=True):
            slope += decay * part
            momentum += 0.1 * (slope - momentum)
            energy += 0.01 * (slope**2 - energy)
            part -= rate * momentum / (np.sqrt(energy) + 1e-8)
    return network


def _slopes(network: Network, inputs: Floats, alive: np.ndarray, scores: Floats) -> tuple[Floats, ...]:
    """The gradient of the mean log-loss, for `hidden`, `bias`, `output` and `direct`."""
    chances, units = network.forward(inputs, alive)
    flat, errors = inputs.reshape(-1, inputs.shape[-1]), (chances - scores).ravel() / len(inputs)
    back = np.outer(errors, network.output) * (1 - units**2)
    return flat.T @ back, back.sum(axis=0), errors @ units, errors @ flat
