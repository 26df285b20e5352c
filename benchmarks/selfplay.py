"""`skirmish` against itself on one core, beside kaggle-environments' ConnectX with random agents."""

import io
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import powargrid_lab as pl
from benchmarks.timing import Row, one_core, rates
from powargrid_lab.players.log import Action

MAPS = ("isle", "pit", "marsh", "pass")


def _lua_call(action: Action) -> str:
    arguments = (action.piece, action.x, action.y, action.direction)
    return f"Game.{action.action.title()}({', '.join(repr(value) for value in arguments if value is not None)})"


def _replayer(match: pl.Match) -> pl.AI:
    """A script that makes the moves of a two-player match from a list, to time all but the thinking."""
    turns = (" ".join(map(_lua_call, turn.log().actions[:-1])) for turn in match.cursor.record.turns)
    source = f"""
        local turns = {{ {", ".join(f"function() {calls} end" for calls in turns)} }}
        function turn() turns[2 * Game.GetRound() - 1 + Game.GetMe()]() end"""
    with TemporaryDirectory() as folder:
        path = Path(folder, "replayer.lua")
        path.write_text(source, encoding="utf-8")
        return pl.AI(path)


def run() -> Iterator[Row]:
    one_core()
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # it lists the games that it cannot load
        from kaggle_environments import make
    connect_x, seeds, ai = make("connectx"), count(), pl.AI("skirmish")

    def matches() -> list[pl.Match]:
        return [pl.Match(name, [ai, ai], next(seeds)).play() for name in MAPS]

    replayers = [_replayer(match) for match in matches()]

    def replays() -> list[pl.Match]:
        return [pl.Match(name, [each, each], 0).play() for name, each in zip(MAPS, replayers, strict=True)]

    ours, with_tables, replayed, peer = rates(
        lambda: sum(len(match.cursor.record.turns) for match in matches()),
        lambda: sum(len((match.decisions, match.terms, match.actions, match.turns)[-1]) for match in matches()),
        lambda: sum(len(match.cursor.record.turns) for match in replays()),
        lambda: len(connect_x.run(["random", "random"])) - 1,
        seconds=2,
    )
    sample = [match for _ in range(10) for match in matches()]
    turns = sum(len(match.turns) for match in sample)
    candidates, searches = (sum(len(getattr(m, table)) for m in sample) / turns for table in ("decisions", "searches"))
    what = f"`skirmish` self-play ({candidates:.0f} candidates and {searches:.1f} searches a turn)"
    yield what, f"{ours:,.0f} turns/s", f"ConnectX, {peer:,.0f} steps/s", f"{ours / peer:.1f}×"
    for what, rate in (
        ("the same, building four tables of each match", with_tables),
        ("the same moves from a list, with no thinking", replayed),
    ):
        yield what, f"{rate:,.0f} turns/s", "", f"{rate / peer:.1f}×"
