"""Choosing and reading the stored games from which an AI is explained."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.analysis.explaining.reading import Game, chances_by_round, read_side
from powargrid_lab.errors import PowargridError
from powargrid_lab.experiments import evidence, outcomes
from powargrid_lab.experiments.arena import Arena
from powargrid_lab.experiments.outcomes import Moves
from powargrid_lab.experiments.plan import Plan
from powargrid_lab.play.public_record import moves_only
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.play.timeline import Timeline
from powargrid_lab.util.progress import bar


class Study(NamedTuple):
    """Some games of one AI. `notes` are sentences on what was left out or could not be had."""

    games: list[Game]
    notes: list[str]


def study(arena: Arena, plan: Plan, results: pd.DataFrame, model: ChanceModel, sample: int, rerun: int) -> Study:
    """Read up to `sample` of the games in one AI's `results`, and run the scripts again for `rerun` of them."""
    notes = []
    worst = results.groupby("opponent", observed=True).score.min()
    if 0 < (worst == 1).sum() < len(worst):
        notes.append(f"Left out, since it won them all: its games against {', '.join(worst.index[worst == 1])}.")
        results = results[results.opponent.isin(worst.index[worst < 1])]
    rows = _shuffled(evidence.marked(results).drop_duplicates(["_witness", "player"])).head(sample)
    faulted = rows.match_id[rows.fault.notna()]
    with_log = {*rows.match_id.head(rerun), *faulted.head(min(rerun, 1))}

    stored = list(arena.stored(plan, rows.match_id.tolist()))
    reason = next(filter(None, (model.why_not(setup.start()) for _, setup, _ in stored)), None)
    if reason:
        notes.append(f"{reason} So findings have no cost, and go by how common they are. See runs.fit_chances().")
    games = list(_read(arena, plan, rows, stored, with_log, None if reason else model))
    if missing := len(with_log) - sum(game.has_log for game in games):
        notes.append(f"{missing:,} games could not be played again, so they give no lines, refusals or searches.")
    return Study(sorted(games, key=lambda game: game.match_id), notes)


def _shuffled(rows: pd.DataFrame) -> pd.DataFrame:
    """The same order every time, with the games of a pair together."""
    pairs = np.random.default_rng(0).permutation(rows.pair.unique())
    return rows.set_index("pair").loc[pairs].reset_index()


def _read(
    arena: Arena,
    plan: Plan,
    rows: pd.DataFrame,
    stored: list[tuple[int, Setup, Moves]],
    with_log: set[int],
    model: ChanceModel | None,
) -> Iterator[Game]:
    by_id = {row.match_id: row for row in rows.itertuples()}
    with bar(len(stored), "reading games", arena.progress, delay=1) as advance:
        for match_id, setup, moves in stored:
            row, sides = by_id[match_id], plan.fixture(match_id).sides
            record, has_log = rebuilt(setup, moves, match_id in with_log)
            timeline = Timeline(record)
            seats = [seat for seat, side in enumerate(sides) if side == row.player]
            mine = read_side(timeline, seats)
            theirs = read_side(timeline, [seat for seat in range(len(sides)) if seat not in seats])
            chances = chances_by_round(timeline, seats, mine, row.score, model) if model else None
            yield Game(match_id, row.pair, row.score, has_log, mine, theirs, chances)
            advance(1)


def rebuilt(setup: Setup, moves: Moves, with_log: bool) -> tuple[Record, bool]:
    """A stored match, and whether it has its log. It has its moves alone if its AIs are gone, or now play otherwise."""
    if with_log:
        with suppress(PowargridError):
            return outcomes.rebuild(setup, moves), True
    return moves_only(outcomes.rebuild(setup, moves, with_log=False)), False
