"""Playing the matches of a plan that a store does not hold yet."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import pandas as pd

from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.experiments import outcomes, tables
from powargrid_lab.experiments.outcomes import Moves, Summary
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.experiments.store import Store
from powargrid_lab.experiments.workers import Workers
from powargrid_lab.play import frames, rows
from powargrid_lab.play.columns import Columns
from powargrid_lab.play.setup import Setup
from powargrid_lab.util.progress import bar

T = TypeVar("T")

BATCH = 8  # matches in one task: about a quarter of a second


class Arena:
    """Plays matches on some workers, and keeps their results in a store."""

    def __init__(self, store: Store, workers: Workers, progress: bool) -> None:
        self.store, self.workers, self.progress = store, workers, progress

    def play(self, plan: Plan, ids: Sequence[int]) -> Generator[tuple[int, Summary]]:
        """Yield the matches numbered `ids`, in that order, playing those that the store lacks."""
        self.workers.check(plan.entrants.values())
        store, told = self.store, 0

        def missing() -> Iterator[tuple[str, Any]]:
            asked = set()
            for fixture in map(plan.fixture, ids):
                if (key := plan.key(fixture)) not in store.summaries and key not in asked:
                    asked.add(key)
                    yield key, (plan.setup(fixture), fixture.sides)

        def ready() -> Iterator[tuple[int, Summary]]:
            nonlocal told
            while told < len(ids) and (summary := store.summaries.get(plan.key(plan.fixture(ids[told])))):
                told += 1
                yield ids[told - 1], summary

        batches = map(dict, _batches(missing(), self._batch_size(len(ids))))
        tasks = ((list(batch), list(batch.values())) for batch in batches)
        try:
            yield from ready()
            with closing(self.workers.map(outcomes.play, tasks)) as finished:
                for keys, played in finished:
                    for key, (summary, moves) in zip(keys, played, strict=True):
                        store.add(key, summary, moves)
                    store.flush_if_due()
                    yield from ready()
        finally:
            store.flush()

    def publish(self, plan: Plan, only: list[int] | None = None, finished: bool = True) -> None:
        """Make this the store's latest run. Until it is finished, its tables are empty rather than stale."""
        if not self.store.temporary:
            matches = tables.matches(plan, self.store, only if finished else [])
            head = {"plan": plan.to_json(), "only": only}
            self.store.publish(head, {"matches": matches, "results": tables.results(plan, matches)})

    def table(self, plan: Plan, name: str, ids: Sequence[int], columns: Sequence[str] | None) -> pd.DataFrame:
        """One of a match's tables for many matches, rebuilt a few at a time."""
        if name not in rows.COLUMNS:
            raise ArgumentError(unknown("table", name, rows.COLUMNS))
        known = _with_ai(rows.COLUMNS[name], tuple(plan.entrants))
        wanted = [column for column in dict.fromkeys(known if columns is None else columns) if column != "match_id"]
        for column in wanted:
            if column not in known:
                raise ArgumentError(unknown(f"column of {name}:", column, known))
        schema = {"match_id": "int64"} | {column: known[column] for column in wanted}

        needs_lua = name not in outcomes.TABLES_WITHOUT_LOG
        workers = self.workers.local() if len(ids) > (20 if needs_lua else 500) else Workers(1)
        tasks = (
            (len(batch), batch) for batch in _batches(self.stored(plan, ids), 2 * BATCH if needs_lua else 10 * BATCH)
        )
        pieces = [frames.frame(schema, [])]
        with bar(len(ids), f"rebuilding {name}", self.progress, delay=1) as advance:
            for count, found in workers.map(partial(outcomes.tabulate, name, wanted), tasks):
                pieces.append(frames.frame(schema, found))
                advance(count)
        return frames.joined(schema, pieces).sort_values("match_id", kind="stable", ignore_index=True)

    def stored(self, plan: Plan, ids: Iterable[int]) -> Iterator[tuple[int, Setup, Moves]]:
        """The set-ups and moves of some matches, in no set order."""
        fixtures = defaultdict(list)
        for fixture in map(plan.fixture, ids):
            fixtures[plan.key(fixture)].append(fixture)
        for key, moves in self.store.moves(fixtures):
            yield from ((fixture.match_id, plan.setup(fixture), moves) for fixture in fixtures[key])

    def _batch_size(self, matches: int) -> int:
        """Whole pairs, and small enough to keep every worker busy."""
        return 2 if self.workers.count == 1 else 2 * max(1, min(BATCH // 2, matches // (8 * self.workers.count)))


def _with_ai(columns: Columns, labels: Sequence[str]) -> Columns:
    """A match's columns with `ai`, which comes after `player`, or else first."""
    names = list(columns)
    before = names[: names.index("player") + 1] if "player" in names else []
    return {name: labels if name == "ai" else columns[name] for name in [*before, "ai", *names]}


def _batches(things: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(things)
    while batch := list(islice(remaining, size)):
        yield batch
