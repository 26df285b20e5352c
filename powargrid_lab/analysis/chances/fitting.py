"""Fitting a model of win chances to finished games, and testing it on others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from powargrid_lab.analysis.chances import network
from powargrid_lab.analysis.chances.features import FEATURES, PLANTS, TO_MOVE, Meter
from powargrid_lab.analysis.chances.model import ChanceModel, final_scores
from powargrid_lab.analysis.chances.scope import Scope
from powargrid_lab.engine.state import State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.search.astar import Floats

POSITIONS = 40  # taken from each game, so that long stalemates do not drown the rest
BINS = 10
FOLDS = 3
FEWEST_GAMES, MOST_GAMES = 100, 4000
LEAST_GAIN = 0.02  # in log-loss, over calling every game even


class Game(NamedTuple):
    """A finished game, to learn from."""

    start: State
    features: Floats  # [position, team, feature], at the start of each turn
    scores: Floats  # [team]

    @classmethod
    def of(cls, start: State, turns: Sequence[Sequence[int]]) -> "Game":
        course = Meter(start).course(start, turns)
        return cls(start, course.features[:-1], final_scores(course.final))


class Forecasts(NamedTuple):
    """Chances beside what came of them, each as `[position, team]`."""

    model: Floats
    baseline: Floats  # from a logistic fit to the plant counts and the mover
    scores: Floats

    @classmethod
    def joined(cls, parts: Sequence["Forecasts"]) -> "Forecasts":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def log_loss(self) -> float:
        return _log_loss(self.model, self.scores)

    @property
    def baseline_log_loss(self) -> float:
        return _log_loss(self.baseline, self.scores)

    @property
    def calibration_error(self) -> float:
        """How far the mean score is from the mean chance, in ten bands of chance, weighted by the bands' sizes."""
        bands = np.minimum(self.model.ravel() * BINS, BINS - 1).astype(int)
        return float(np.abs(np.bincount(bands, (self.model - self.scores).ravel())).sum() / len(bands))


def fit(games: Sequence[Game]) -> ChanceModel:
    scope = Scope.covering(game.start for game in games)
    features, scores = _positions([_thinned(game) for game in games])
    fitted = network.Network(*(part.round(5) for part in network.fit(features, scores)))
    return ChanceModel(scope, fitted, len(games), _influence(fitted, features[:: 1 + len(features) // 5000]))


def fit_and_test(games: Sequence[Game]) -> ChanceModel:
    """A model of games that all differ, unless it cannot forecast those of them that are left out of its fitting."""
    if len(games) < FEWEST_GAMES:
        raise ArgumentError(
            f"Fitting win chances needs at least {FEWEST_GAMES} different games without a fault, and there are "
            f"{len(games)}. Play more games, or more maps."
        )
    model = fit(games)
    found = Forecasts.joined(
        [
            forecast([game for number, game in enumerate(games) if number % FOLDS != fold], games[fold::FOLDS])
            for fold in range(FOLDS)
        ]
    )
    even = float(np.log(found.scores.shape[-1]))
    if found.log_loss > (1 - LEAST_GAIN) * even:
        raise ArgumentError(
            f"Win chances cannot be learnt from these games. On those left out, the log-loss is {found.log_loss:.3f}, "
            f"and calling every game even gives {even:.3f}. More games may help, unless nearly all are drawn."
        )
    figures = ("log_loss", "baseline_log_loss", "calibration_error")
    return replace(model, held_out={name: round(getattr(found, name), 4) for name in figures})


def forecast(training: Sequence[Game], held_out: Sequence[Game]) -> Forecasts:
    """Fit the model and the baseline to some games, and apply both to every turn of others."""
    seen, seen_scores = _positions(training)
    features, scores = _positions(held_out)
    baseline = network.fit(_counts_only(seen), seen_scores, hidden=0, decay=0)
    return Forecasts(fit(training).network.chances(features), baseline.chances(_counts_only(features)), scores)


def _thinned(game: Game) -> Game:
    return game._replace(features=game.features[np.linspace(0, len(game.features) - 1, POSITIONS).round().astype(int)])


def _positions(games: Sequence[Game]) -> tuple[Floats, Floats]:
    scores = np.repeat([game.scores for game in games], [len(game.features) for game in games], axis=0)
    return np.concatenate([game.features for game in games]), scores


def _counts_only(features: Floats) -> Floats:
    """The mover and the plant counts. The network takes square roots, so the counts are squared to undo that."""
    kept = np.zeros((*features.shape[:-1], PLANTS + 1))
    kept[..., TO_MOVE], kept[..., PLANTS] = features[..., TO_MOVE], features[..., PLANTS] ** 2
    return kept


def _log_loss(chances: Floats, scores: Floats) -> float:
    return float(-(scores * np.log(np.maximum(chances, 1e-9))).sum(axis=-1).mean())


def _influence(fitted: network.Network, features: Floats) -> dict[str, float]:
    chances, influence = fitted.chances(features), {}
    for index, name in enumerate(FEATURES):
        levelled = features.copy()
        levelled[..., index] = features[..., index].mean(axis=-1, keepdims=True)
        influence[name] = round(float(np.abs(fitted.chances(levelled) - chances).mean()), 4)
    return dict(sorted(influence.items(), key=lambda item: -item[1]))
