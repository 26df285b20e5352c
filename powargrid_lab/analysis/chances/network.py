"""The small neural network that turns features into chances, and its fitting. It needs only NumPy.

One function rates every team, from its lead in each feature and the level of that feature on the whole board. The
chances are the softmax of those ratings, so they sum to 1, and swapping the sides swaps them.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from powargrid_lab.analysis.chances.features import PLANTS
from powargrid_lab.search.astar import Floats

HIDDEN = 8
STEPS, BATCH, LEARNING_RATE = 800, 256, 0.01
DECAY = 0.08  # the penalty on squared weights, which keeps it from learning one AI's habits


Flags: TypeAlias = NDArray[np.bool_]


class Layers(NamedTuple):
    units: Floats
    scale: Floats
    ratings: Floats
    chances: Floats


class Network(NamedTuple):
    mean: Floats  # this and the next standardise the inputs
    spread: Floats
    hidden: Floats  # [input, unit]
    bias: Floats
    output: Floats  # [unit]
    direct: Floats  # [input], straight to the rating
    sharpness: Floats  # [input], whose mean over the teams scales all ratings: a lead means little in a stalemate

    def chances(self, features: Floats) -> Floats:
        """From `[..., team, feature]` to `[..., team]`."""
        return self.forward(self.inputs(features), features[..., PLANTS] > 0).chances

    def inputs(self, features: Floats) -> Floats:
        return (_compared(features) - self.mean) / self.spread

    def forward(self, inputs: Floats, alive: Flags) -> Layers:
        """A team that is out has no chance."""
        flat = inputs.reshape(-1, inputs.shape[-1])
        units = np.tanh(flat @ self.hidden + self.bias)
        scale = np.exp((flat @ self.sharpness).reshape(alive.shape).sum(axis=-1, keepdims=True) / alive.shape[-1])
        ratings = scale * (units @ self.output + flat @ self.direct).reshape(alive.shape)
        standing = np.where(alive, ratings, -1e9)
        odds = np.exp(standing - standing.max(axis=-1, keepdims=True))
        return Layers(units, scale, ratings, odds / odds.sum(axis=-1, keepdims=True))


def _compared(features: Floats) -> Floats:
    """For each team, its lead over the mean of all teams in the square root of each feature, and then those means."""
    roots = np.sqrt(features)
    lead = roots - roots.sum(axis=-2, keepdims=True) / features.shape[-2]
    return np.concatenate([lead, roots - lead], axis=-1)


def fit(features: Floats, scores: Floats, hidden: int = HIDDEN, decay: float = DECAY) -> Network:
    """The network with the least log-loss on `scores[position, team]`, by Adam. The same data give the same one.

    With no `hidden` units it is a logistic regression.
    """
    random = np.random.default_rng(0)
    width = 2 * features.shape[-1]
    compared = _compared(features).reshape(-1, width)
    varies = np.ptp(compared, axis=0) > 1e-9
    network = Network(
        compared.mean(axis=0),
        np.where(varies, np.maximum(compared.std(axis=0), 0.05), 1.0),
        random.normal(0, width**-0.5, (width, hidden)) * varies[:, None],
        np.zeros(hidden),
        random.normal(0, 0.1, hidden),
        np.zeros(width),
        np.zeros(width),
    )
    inputs, alive = network.inputs(features), features[..., PLANTS] > 0
    weights = network.hidden, network.bias, network.output, network.direct, network.sharpness
    momenta, energies = [np.zeros_like(part) for part in weights], [np.zeros_like(part) for part in weights]
    for step in range(1, STEPS + 1):
        batch = random.integers(len(inputs), size=BATCH)
        slopes = _slopes(network, inputs[batch], alive[batch], scores[batch])
        rate = LEARNING_RATE * (1 - step / STEPS) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
        if not hidden:
            slopes[-1][:] = 0
        for part, slope, momentum, energy in zip(weights, slopes, momenta, energies, strict=True):
            slope += decay * part
            momentum += 0.1 * (slope - momentum)
            energy += 0.01 * (slope**2 - energy)
            part -= rate * momentum / (np.sqrt(energy) + 1e-8)
    return network


def _slopes(network: Network, inputs: Floats, alive: Flags, scores: Floats) -> tuple[Floats, ...]:
    """The gradient of the mean log-loss, for `hidden`, `bias`, `output`, `direct` and `sharpness`."""
    layers = network.forward(inputs, alive)
    flat, misses = inputs.reshape(-1, inputs.shape[-1]), (layers.chances - scores) / len(inputs)
    errors = (misses * layers.scale).ravel()
    back = np.outer(errors, network.output) * (1 - layers.units**2)
    sharpening = (misses * layers.ratings).sum(axis=-1) @ inputs.mean(axis=-2)
    return flat.T @ back, back.sum(axis=0), errors @ layers.units, errors @ flat, sharpening
