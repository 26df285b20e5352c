"""A run's two main tables: one row for each match, and one for each AI in each match."""

from collections.abc import Iterable, Sequence
from operator import itemgetter

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from powargrid_lab.experiments.outcomes import Summary
from powargrid_lab.experiments.plan import Fixture, Plan
from powargrid_lab.experiments.seating import seatings, seats_of
from powargrid_lab.experiments.store import Store
from powargrid_lab.play.frames import frame

FAULTS = ("script_error", "budget", "memory", "timeout")
REASONS = ("plants", "round_limit", "objective", *FAULTS)


def matches(plan: Plan, store: Store, only: Iterable[int] | None = None) -> pd.DataFrame:
    """The matches of a plan, or those numbered in `only`, that the store holds."""
    labels = tuple(plan.entrants)
    columns: dict[str, str | tuple[str, ...]] = {
        "match_id": "int64",
        "pair": "int64",
        "map": tuple(plan.maps),
        "seed": "int64",
    }
    columns |= {"ai_0": labels, "ai_1": labels, "winner": "Int64", "reason": REASONS, "rounds": "int64"}
    columns |= {"game": "string", "fault_0": FAULTS, "fault_1": FAULTS, "error": "string"}
    fixtures = map(plan.fixture, range(len(plan)) if only is None else sorted(only))
    done = [(f, summary) for f in fixtures if (summary := store.summaries.get(plan.key(f)))]
    in_column_order = itemgetter(*columns)
    table = frame(columns, (in_column_order(_match_row(fixture, summary)) for fixture, summary in done))
    if plan.rotates_seats:
        for side in (0, 1):
            possible = sorted({seats_of(sides, side) for board in plan.maps.values() for sides in seatings(board)})
            table[f"seats_{side}"] = _column(possible, [seats_of(f.sides, side) for f, _ in done])
    if plan.handicaps != [None] or plan.head_starts:
        table[["plants_0", "plants_1"]] = np.array([f.plants for f, _ in done], np.int64).reshape(-1, 2)
    for rule in varied_rules(plan):
        values = {
            (name, variant): getattr(plan.rules(name, variant), rule)
            for name in plan.maps
            for variant in range(len(plan.variants))
        }
        table[rule] = _column(list(values.values()), [values[f.map, f.variant] for f, _ in done])
    return table


def _match_row(fixture: Fixture, summary: Summary) -> dict[str, object]:
    return {
        "match_id": fixture.match_id,
        "pair": fixture.match_id // 2,
        "map": fixture.map,
        "seed": fixture.seed,
        "ai_0": fixture.ais[0],
        "ai_1": fixture.ais[1],
        **summary._asdict(),
    }


def results(plan: Plan, matches: pd.DataFrame) -> pd.DataFrame:
    sides = []
    for side in (0, 1):
        rows = matches[["match_id"]].assign(ai=matches[f"ai_{side}"], player=side, opponent=matches[f"ai_{1 - side}"])
        rows[["map", "pair", "seed"]] = matches[["map", "pair", "seed"]]
        rows["score"] = (matches.winner == side).astype("Float64").fillna(0.5).astype(float)
        rows[["reason", "rounds", "game", "fault"]] = matches[["reason", "rounds", "game", f"fault_{side}"]]
        if "seats_0" in matches:
            rows["seats"] = matches[f"seats_{side}"]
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


def variant_labels(plan: Plan, results: pd.DataFrame, apart_from: str = "") -> pd.Series:
    """For each row, its `mixed` rules and handicap in words, such as "cannon_cost=60". It is "" if there are none.

    A handicap is written as it was given, so both sides of a match have the same label.
    """
    names = [name for name in mixed(plan, results) if name != apart_from]
    rules = [name for name in names if name in varied_rules(plan)]
    values = results[rules]
    if set(names) - set(rules) and apart_from not in ("plants", "opponent_plants"):
        handicaps = {pair: plan.fixture(2 * pair).plants for pair in results.pair.unique().tolist()}
        values = values.assign(plants=["{} v {}".format(*handicaps[pair] or ()) for pair in results.pair])
    if values.columns.empty:
        return pd.Series("", results.index, "category")
    variant = values.groupby(list(values), observed=True, dropna=False, sort=False).ngroup()
    distinct = values[~variant.duplicated()].to_dict("records")
    labels = [", ".join(f"{name}={value}" for name, value in row.items()) for row in distinct]
    return pd.Series(pd.Categorical.from_codes(variant, labels), results.index)


def field(plan: Plan) -> list[str]:
    """The AIs given as `against`. There are none in a round robin, or when just two AIs meet."""
    firsts = {first for first, _ in plan.pairings}
    seconds = list(dict.fromkeys(second for _, second in plan.pairings))
    return seconds if len(plan.pairings) > 1 and firsts.isdisjoint(seconds) else []


def varied_rules(plan: Plan) -> list[str]:
    return list(dict.fromkeys(name for rules in plan.variants for name in rules.named()))


def _column(possible: Sequence[object], values: Sequence[object]) -> ExtensionArray:
    """A column whose dtype suits all the `possible` values, however few of them occur."""
    kinds = {type(value) for value in possible if value is not None}
    if kinds == {bool}:
        return pd.array(values, "boolean")
    if kinds == {int}:
        return pd.array(values, "Int64")
    if kinds <= {int, float}:
        return pd.array(values, "Float64")
    categories = list(dict.fromkeys(str(value) for value in possible if value is not None))
    return pd.Categorical([None if value is None else str(value) for value in values], categories)
