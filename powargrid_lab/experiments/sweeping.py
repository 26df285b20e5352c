"""The grid of values that a sweep covers."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from powargrid_lab.engine.rules import RULE_NAMES, Rules
from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.experiments import statistics
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.players.ai import AI
from powargrid_lab.util.arguments import listed


class BestPoint(NamedTuple):
    """The swept settings at the best point of a grid, with the label of the AI and the rules played there."""

    values: dict[str, Any]
    label: str
    rules: Rules


class Grid:
    """The settings that a sweep tries. Each point is one of `ais` under one of `rules`."""

    def __init__(self, base: AI, values: Mapping[str, Sequence[object]], rules: Rules) -> None:
        if not isinstance(values, Mapping) or not 1 <= len(values) <= 2:
            raise ArgumentError('A sweep takes one or two settings, such as {"enemy_cost": [5, 20, 80]}.')
        self.base, self.names, declared = base, list(values), base.parameters
        of_ai, of_rules = {}, {}
        for name, given in values.items():
            if not (given := listed(given)):
                raise ArgumentError(f"There are no values for {name}.")
            if name in declared:
                of_ai[name] = list(dict.fromkeys(base.checked({name: value})[name] for value in given))
            elif (rule := str(name).removeprefix("rules.")) in RULE_NAMES:
                of_rules[name] = list(dict.fromkeys(Rules(**{rule: value}).named()[rule] for value in given))
            else:
                raise ArgumentError(unknown(f"parameter of {base.name}, or rule:", name, [*declared, *RULE_NAMES]))
        self.rules_only = not of_ai
        self._of_ai, self._of_rules = _combinations(of_ai), _combinations(of_rules)
        self.ais = [AI(base, **params) for params in self._of_ai]
        self.rules = [
            rules.changed_by({name.removeprefix("rules."): value for name, value in changes.items()})
            for changes in self._of_rules
        ]
        self._points = [ai | changes for ai, changes in product(self._of_ai, self._of_rules)]

    def scores(self, results: pd.DataFrame, by: list[str]) -> pd.DataFrame:
        """The swept AI's score at each point, with how the games went there."""
        rows = self._at_points(results)
        first_seat = rows.score.where(rows.player == 0, 1 - rows.score)
        rows = rows.assign(first_seat=first_seat, draws=rows.score == 0.5, faults=rows.fault.notna())
        how = {"faults": "sum", "draws": "mean", "rounds": "mean", "first_seat": "mean"}
        table = statistics.scores(rows, ["point", *by]).join(rows.groupby(["point", *by], observed=True).agg(how))
        table = table.reset_index(level=by) if by else table
        renamed = {name: f"param_{name}" for name in (*table, "map")}
        points = pd.DataFrame(self._points)[self.names].rename(columns=renamed)
        return points.join(table, how="inner").rename_axis(None)

    def uneven(self, results: pd.DataFrame) -> pd.Series:
        """Whether the score at each point is not ½, allowing for how many points there are."""
        return statistics.uneven(self._at_points(results), ["point"])

    def _at_points(self, results: pd.DataFrame) -> pd.DataFrame:
        rows = results[results.ai.cat.codes < len(self.ais)]
        variant = rows.pair % len(self.rules)
        return rows.assign(point=rows.ai.cat.codes.astype(int) * len(self.rules) + variant)

    def winner(self, plan: Plan, table: pd.DataFrame) -> BestPoint:
        point = int(table.score.idxmax()) if len(table) else 0
        ai, variant = divmod(point, len(self.rules))
        values = {name: self._points[point][name] for name in self.names}
        return BestPoint(values, list(plan.entrants)[ai], self.rules[variant])


def _combinations(values: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(values, combination, strict=True)) for combination in product(*values.values())]
