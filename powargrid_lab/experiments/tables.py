"""A run's two main tables: one row for each match, and one for each AI in each match."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from powargrid_lab.experiments.plan import Plan
from powargrid_lab.experiments.store import Store
from powargrid_lab.play.frames import frame

REASONS = ("plants", "round_limit", "objective", "script_error", "budget", "memory", "timeout")


def matches(plan: Plan, store: Store, only: Iterable[int] | None = None) -> pd.DataFrame:
    """The matches of a plan, or those numbered in `only`, that the store holds."""
    labels, faults = tuple(plan.entrants), REASONS[3:]
    columns: dict[str, Any] = {"match_id": "int64", "pair": "int64", "map": tuple(plan.maps), "seed": "int64"}
    columns |= {"ai_0": labels, "ai_1": labels, "winner": "Int64", "reason": REASONS, "rounds": "int64"}
    columns |= {"game": "string", "fault_0": faults, "fault_1": faults, "error": "string"}
    fixtures = map(plan.fixture, range(len(plan)) if only is None else sorted(only))
    done = [(f, summary) for f in fixtures if (summary := store.summaries.get(plan.key(f)))]
    table = frame(columns, ((f.match_id, f.match_id // 2, f.map, f.seed, *f.ais, *summary) for f, summary in done))
    if plan.handicaps != [None]:
        table[["plants_0", "plants_1"]] = np.array([f.plants for f, _ in done], np.int64).reshape(-1, 2)
    for rule in varied_rules(plan):
        values = {
            (name, variant): getattr(board.rules.changed_by(rules), rule)
            for name, board in plan.maps.items()
            for variant, rules in enumerate(plan.variants)
        }
        table[rule] = _column(list(values.values()), [values[f.map, f.variant] for f, _ in done])
    return table


def results(plan: Plan, matches: pd.DataFrame) -> pd.DataFrame:
    sides = []
    for side in (0, 1):
        rows = matches[["match_id"]].assign(ai=matches[f"ai_{side}"], player=side, opponent=matches[f"ai_{1 - side}"])
        rows[["map", "pair", "seed"]] = matches[["map", "pair", "seed"]]
        rows["score"] = (matches.winner == side).astype("Float64").fillna(0.5).astype(float)
        rows[["reason", "rounds", "game", "fault"]] = matches[["reason", "rounds", "game", f"fault_{side}"]]
        if "plants_0" in matches:
            rows[["plants", "opponent_plants"]] = matches[[f"plants_{side}", f"plants_{1 - side}"]]
        sides.append(rows.assign(**{rule: matches[rule] for rule in varied_rules(plan)}))
    table = pd.concat(sides).sort_values(["match_id", "player"], ignore_index=True)
    for name in sorted({name for values in plan.settings.values() for name in values}):
        each_ai = [plan.settings[label].get(name) for label in plan.entrants]
        table[f"param_{name}" if name in table else name] = _column(each_ai, each_ai).take(table.ai.cat.codes)
    return table


def mixed(plan: Plan, results: pd.DataFrame) -> list[str]:
    """The rules and handicaps that have more than one value on a map, for one AI against another."""
    names = [name for name in (*varied_rules(plan), "plants", "opponent_plants") if name in results]
    counts = results.groupby(["map", "ai", "opponent"], observed=True)[names].nunique()
    return [name for name in names if (counts[name] > 1).any()]


def field(plan: Plan) -> list[str]:
    """The AIs given as `against`. There are none in a round robin, or when just two AIs meet."""
    firsts = {first for first, _ in plan.pairings}
    seconds = list(dict.fromkeys(second for _, second in plan.pairings))
    return seconds if len(plan.pairings) > 1 and firsts.isdisjoint(seconds) else []


def varied_rules(plan: Plan) -> list[str]:
    return list(dict.fromkeys(name for rules in plan.variants for name in rules.named()))


def _column(possible: list[Any], values: list[Any]) -> Any:
    """A column whose dtype suits all the `possible` values, however few of them occur."""
    kinds = {type(value) for value in possible if value is not None}
    if kinds == {bool} or kinds == {int} or kinds <= {int, float}:
        return pd.array(values, "boolean" if kinds == {bool} else "Int64" if kinds == {int} else "Float64")
    categories = list(dict.fromkeys(str(value) for value in possible if value is not None))
    return pd.Categorical([None if value is None else str(value) for value in values], categories)
