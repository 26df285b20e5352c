"""What a run stores of each match, and how the full match is rebuilt from it.

Workers run this, so it imports no pandas or pyarrow.
"""

import json
import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np

from powargrid_lab.errors import FileError
from powargrid_lab.experiments.seating import Sides
from powargrid_lab.play import rows, saving
from powargrid_lab.play.freezing import every_ai
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup, derive_seed
from powargrid_lab.play.timeline import Timeline
from powargrid_lab.players import log
from powargrid_lab.players.interventions import Intervention, NewSeed
from powargrid_lab.players.protocol import Turn

TABLES_WITHOUT_LOG = ("events", "turns", "pieces")
_NO_LOG = log.pack(log.TurnLog([], [], [], [], []))


class Summary(NamedTuple):
    """A match's result. `winner` and the faults go by side. Matches with the same moves have the same `game`."""

    winner: int | None
    reason: str
    rounds: int
    game: str
    fault_0: str | None
    fault_1: str | None
    error: str | None


class Moves(NamedTuple):
    """Each turn's accepted actions, instructions and fault. `log` is kept only if it cannot be rebuilt."""

    codes: list[list[int]]
    instructions: list[int]
    faults: list[str | None]
    log: bytes | None


def play(matches: Sequence[tuple[Setup, Sides]]) -> list[tuple[Summary, Moves]]:
    return [condense(_finish(Record(setup)), sides) for setup, sides in matches]


def _finish(record: Record) -> Record:
    setup = record.setup
    if not any(ai.python for ai in every_ai(setup)):
        return record.play()
    seeds = [change.effect.seed for change in setup.interventions if isinstance(change.effect, NewSeed)]
    with _shared_generators_seeded(derive_seed(setup.seed, *seeds)):
        return record.play()


@contextmanager
def _shared_generators_seeded(seed: int) -> Iterator[None]:
    """Code that draws from `random` or `numpy.random` plays the same on any worker. The caller's draws are kept."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(derive_seed(seed, "numpy") % 2**32)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def play_out(task: tuple[Setup, list[Turn], list[list[Intervention]]]) -> list[tuple[int | None, str]]:
    """Finish a match from some turns, once with each list of further interventions. Gives the winners and games."""
    setup, turns, futures = task
    start, found = Record(setup), []
    for turn in turns:
        start.append(turn)
    for changes in futures:
        record = _finish(start.branch(len(turns), [*setup.interventions, *changes]))
        assert record.result
        found.append((record.result.winner, _fingerprint(record)))
    return found


def _fingerprint(record: Record) -> str:
    return blake2b(repr([turn.codes for turn in record.turns]).encode(), digest_size=8).hexdigest()


def _winning_side(record: Record, sides: Sides) -> int | None:
    """The side of the winning team. At the round limit, a side that has only its own seats left to fight has won."""
    assert record.result
    if record.result.winner is not None:
        return sides[record.start.each_player("team").index(record.result.winner)]
    standing = {side for side, alive in zip(sides, record.state.each_player("alive"), strict=True) if alive}
    return standing.pop() if len(standing) == 1 else None


def condense(record: Record, sides: Sides) -> tuple[Summary, Moves]:
    assert record.result
    turns = record.turns
    codes = [turn.codes for turn in turns]
    faulted = [turn for turn in turns if turn.fault]
    faults = {sides[turn.player]: turn.fault for turn in faulted}
    summary = Summary(
        _winning_side(record, sides),
        record.result.reason,
        record.result.rounds,
        _fingerprint(record),
        faults.get(0),
        faults.get(1),
        faulted[0].error().text if faulted else None,
    )
    whole = None
    if record.unrepeatable:
        whole = zlib.compress(json.dumps([saving.turn_to_json(turn) for turn in turns]).encode())
    return summary, Moves(codes, [turn.instructions for turn in turns], [turn.fault for turn in turns], whole)


def rebuild(setup: Setup, moves: Moves, with_log: bool = True) -> Record:
    """The whole match. Its log comes from running its scripts again, checked against the stored moves."""
    record = Record(setup)
    if moves.log:
        for turn in json.loads(zlib.decompress(moves.log)):
            record.append(saving.turn_from_json(turn))
        return record
    for codes, instructions, fault in zip(moves.codes, moves.instructions, moves.faults, strict=True):
        if not with_log:
            record.append(Turn(record.state.mover, codes, _NO_LOG, instructions, fault))
            continue
        record.play_turn()
        if record.turns[-1].codes != codes:
            raise FileError(
                f"The match with seed {setup.seed} on {setup.map.name} went differently in turn "
                f"{len(record.turns) - 1} when it was played again, so its log cannot be rebuilt. "
                "Its turns and events are still there."
            )
    return record


def tabulate(
    table: str, columns: Sequence[str], matches: Sequence[tuple[int, Setup, Moves]]
) -> list[tuple[object, ...]]:
    """Some columns of a table of some matches, each row headed by its match's id."""
    found = []
    for match_id, setup, moves in matches:
        timeline = Timeline(rebuild(setup, moves, with_log=table not in TABLES_WITHOUT_LOG))
        ai_of = _ai_finder(table, timeline)
        for row in rows.ROWS[table](timeline, timeline.end):
            found.append((match_id, *[ai_of(row) if name == "ai" else getattr(row, name) for name in columns]))
    return found


def _ai_finder(table: str, timeline: Timeline) -> Callable[[Any], str | None]:
    """A function that gives the label of the AI that a row belongs to. A neutral piece has none."""
    labels = {seat: ai.label for seat, ai in enumerate(timeline.record.setup.ais)}
    if table == "terms":
        deciders = [labels[played.player] for _, played, _ in timeline.decisions(timeline.end)]
        return lambda row: deciders[row.decision]
    return lambda row: labels.get(row.player)
