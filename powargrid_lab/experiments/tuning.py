"""Searching an AI's declared parameters with Optuna."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from powargrid_lab.errors import ArgumentError, PowargridError, unknown
from powargrid_lab.experiments import statistics
from powargrid_lab.experiments.arena import Arena
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.players.ai import AI
from powargrid_lab.players.parameters import Parameter, Value
from powargrid_lab.util.arguments import listed

if TYPE_CHECKING:
    from optuna.distributions import BaseDistribution

LOG_SPAN = 20  # a range with its top this many times its bottom is searched on a log scale


class BestTrial(NamedTuple):
    label: str
    params: dict[str, Any]


class Tunable(NamedTuple):
    """What a tuning varies. `ranges` narrows a parameter, or is empty for it. `make` gives the AI for some values."""

    base: AI
    declared: Mapping[str, Parameter]
    ranges: Mapping[str, list[Any]]
    first_values: dict[str, Value]
    make: Callable[[dict[str, Any]], AI]


class ParameterSearch:
    """An Optuna study of an AI's parameters. `tried` has the AIs that it has tried, by their labels, and
    `scores` what each scored.
    """

    def __init__(self, tunable: Tunable, seed: int) -> None:
        try:
            import optuna
        except ImportError:
            raise PowargridError("Tuning needs Optuna: pip install optuna") from None
        self._tunable = tunable
        self._space = {name: _distribution(tunable.declared[name], given) for name, given in tunable.ranges.items()}
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        self.study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
        optuna.logging.set_verbosity(verbosity)
        self.tried: dict[str, AI] = {}
        self._values: list[dict[str, Value]] = []
        self.scores: list[float] = []

    def try_next(self, score_of: Callable[[str, AI], float]) -> None:
        declared = self._tunable.declared
        values: dict[str, Any]
        if self.tried:
            trial = self.study.ask(self._space)
            values = {name: _rounded(value, declared[name]) for name, value in trial.params.items()}
        else:  # the AI as it is, which may lie outside the ranges
            trial, values = None, self._tunable.first_values
        label, candidate = f"trial {len(self.tried)}", self._tunable.make(values)
        result = score_of(label, candidate)
        if trial:
            self.study.tell(trial, result)
        self.tried[label] = candidate
        self._values.append(values)
        self.scores.append(result)

    def winner(self) -> BestTrial:
        if not self.tried:
            return BestTrial("trial 0", {})
        best = self.scores.index(max(self.scores))
        return BestTrial(f"trial {best}", self._values[best])

    def table(self, results: pd.DataFrame) -> pd.DataFrame:
        trials = pd.DataFrame(self._values, list(self.tried), list(self._space))
        scores = statistics.standings(results)[["score", "low", "high", "games", "faults"]]
        table = trials.rename(columns={name: f"param_{name}" for name in ("trial", *scores)}).join(scores)
        return table.reset_index(drop=True).reset_index(names="trial")


def score(arena: Arena, plan: Plan, advance: Callable[[], None]) -> float:
    """The score of the first AI of each pairing, over a whole plan."""
    total = 0.0
    with closing(arena.play(plan, range(len(plan)))) as played:
        for match_id, summary in played:
            total += plan.score(match_id, summary.winner)
            advance()
    return total / len(plan)


def parameters_of(ai: AI, parameters: Sequence[str] | Mapping[str, Sequence[object]] | None) -> Tunable:
    """The declared parameters that a user has chosen to tune."""
    declared = ai.parameters
    if parameters is None:
        parameters = [name for name, parameter in declared.items() if _choices(parameter) or _range(parameter)]
    ranges = {}
    for name in listed(parameters):
        if name not in declared:
            raise ArgumentError(unknown(f"parameter of {ai.name}:", name, declared))
        given = listed(parameters[name]) if isinstance(parameters, Mapping) else []
        ranges[name] = [ai.checked({name: value})[name] for value in given]
    if not ranges:
        raise ArgumentError(f"{ai.name} has no parameters to tune. Each needs a min and a max, or choices.")
    values = {name: ai.params.get(name, declared[name].default) for name in ranges}
    return Tunable(ai, declared, ranges, values, lambda values: AI(ai, **values))


def _distribution(parameter: Parameter, given: list[Any]) -> "BaseDistribution":
    from optuna import distributions

    if _choices(parameter) or (given and isinstance(parameter.default, str)):
        return distributions.CategoricalDistribution(given or _choices(parameter))
    if len(span := given or _range(parameter)) != 2 or span[0] > span[1]:
        raise ArgumentError(f"To be tuned, {parameter.name} needs a range, such as {{{parameter.name!r}: (1, 10)}}.")
    low, high = span
    if parameter.whole:
        return distributions.IntDistribution(int(low), int(high))
    if not given and low == 0 and 0 < float(parameter.default) < high / 5:
        low = float(parameter.default) / LOG_SPAN
    return distributions.FloatDistribution(low, high, log=low > 0 and high >= low * LOG_SPAN)


def _choices(parameter: Parameter) -> list[Value]:
    return [False, True] if isinstance(parameter.default, bool) else list(parameter.choices)


def _range(parameter: Parameter) -> list[float]:
    return [] if parameter.min is None or parameter.max is None else [parameter.min, parameter.max]


def _rounded(value: Value, parameter: Parameter) -> Value:
    """Round to three significant figures, within the declared range, so that labels stay readable."""
    if not isinstance(value, float) or parameter.choices:
        return value
    short = float(f"{value:.3g}")
    raised = short if parameter.min is None else max(short, parameter.min)
    return min(raised, parameter.max or short)
