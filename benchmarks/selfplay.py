"""`skirmish` against itself on one core, beside kaggle-environments' ConnectX with random agents."""

import io
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from itertools import count

import powargrid_lab as pl
from benchmarks.timing import Row, one_core, rates

MAPS = ("isle", "pit", "marsh", "pass")


def run() -> Iterator[Row]:
    one_core()
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # it lists the games that it cannot load
        from kaggle_environments import make
    connect_x, seeds, ai = make("connectx"), count(), pl.AI("skirmish")

    def matches() -> list[pl.Match]:
        return [pl.Match(name, [ai, ai], next(seeds)).play() for name in MAPS]

    ours, with_tables, peer = rates(
        lambda: sum(len(match.cursor.record.turns) for match in matches()),
        lambda: sum(len((match.decisions, match.terms, match.actions, match.turns)[-1]) for match in matches()),
        lambda: len(connect_x.run(["random", "random"])) - 1,
        seconds=2,
    )
    sample = [match for _ in range(10) for match in matches()]
    turns = sum(len(match.turns) for match in sample)
    candidates, searches = (sum(len(getattr(m, table)) for m in sample) / turns for table in ("decisions", "searches"))
    what = f"`skirmish` self-play ({candidates:.0f} candidates and {searches:.1f} searches a turn)"
    yield what, f"{ours:,.0f} turns/s", f"ConnectX, {peer:,.0f} steps/s", f"{ours / peer:.1f}×"
    yield (
        "the same, building four tables of each match",
        f"{with_tables:,.0f} turns/s",
        "",
        f"{with_tables / peer:.1f}×",
    )
