"""A record, replayed through the engine: the position at any moment, and what each turn caused."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import NamedTuple

import numpy as np

from powargrid_lab.engine import names as n
from powargrid_lab.engine.layout import Records
from powargrid_lab.engine.state import State
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.players.log import Decision, TurnLog
from powargrid_lab.players.protocol import Turn

CHECKPOINT_EVERY = 8

_REPLAYING = Lock()  # a widget may read a timeline from one thread while a cell reads it from another


class Moment(NamedTuple):
    """The time after `step` steps of the turn numbered `turn`. The end of a turn is step 0 of the next."""

    turn: int
    step: int = 0


class Event(NamedTuple):
    """Something that happened at the end of a turn to `player`, or to its `piece` at `(x, y)`."""

    player: int
    event: str
    x: int | None
    y: int | None
    amount: int
    piece: str | None
    phase: str
    cause: str | None
    by: int | None  # for a hit: whose weapon it was, and where
    from_x: int | None
    from_y: int | None


@dataclass
class PlayedTurn:
    """A turn with its consequences. `plants` and `tiles` are what the player has when it is over."""

    number: int
    turn: Turn
    round: int
    income: int
    spent: int
    plants: int
    tiles: int
    events: list[Event]

    @property
    def player(self) -> int:
        return self.turn.player

    @cached_property
    def log(self) -> TurnLog:
        return self.turn.log()

    @property
    def steps(self) -> int:
        """The number of steps: one for each attempted action, `end` included, and one for a fault."""
        return len(self.log.actions) + bool(self.turn.fault)


class Timeline:
    """The positions and events of a record. It replays new turns when they are first asked for."""

    def __init__(self, record: Record) -> None:
        self.follow(record)

    def follow(self, record: Record) -> None:
        """Start again with another record, such as a match's after a reload."""
        with _REPLAYING:
            self.record = record
            self._played: list[PlayedTurn] = []
            self._checkpoints = [record.start]
            self._state = record.start.copy()
            self._drafted: tuple[Setup, PlayedTurn] | None = None

    def __reduce__(self) -> tuple[type["Timeline"], tuple[Record]]:
        return Timeline, (self.record,)

    @property
    def turns(self) -> list[PlayedTurn]:
        """A human's unfinished turn comes last, once it has an action, as it would be if it ended now."""
        with _REPLAYING:
            for turn in self.record.turns[len(self._played) :]:
                state = self._state.copy()
                played = _replay(len(self._played), turn, state)
                self._state = state
                self._played.append(played)
                if len(self._played) % CHECKPOINT_EVERY == 0:
                    self._checkpoints.append(state)
            if self.record.waiting and (draft := self._draft()).steps > 1:
                return [*self._played, draft]
        return self._played

    def _draft(self) -> PlayedTurn:
        setup, number = self.record.setup, len(self._played)
        if not (self._drafted and self._drafted[0] is setup and self._drafted[1].number == number):
            writer = self.record.draft()
            turn = Turn(writer.state.mover, writer.finish(None), writer.pack())
            self._drafted = setup, _replay(number, turn, self._state.copy())
        return self._drafted[1]

    @property
    def pending_turn(self) -> Moment | None:
        """The moment at which the record waits for a human, if it does."""
        if not self.record.waiting:
            return None
        number = len(self.record.turns)
        return Moment(number, sum(draft.steps - 1 for draft in self.turns[number:]))

    @property
    def end(self) -> Moment:
        return Moment(len(self.record.turns))

    def after(self, moment: Moment) -> Moment:
        """The moment one step later. The turn must have been played."""
        turn, step = moment
        return Moment(turn, step + 1) if step + 1 < self.turns[turn].steps else Moment(turn + 1)

    def position(self, moment: Moment) -> State:
        """A copy of the position at a moment."""
        turns, checkpoint = self.turns, moment.turn // CHECKPOINT_EVERY
        state = self._checkpoints[checkpoint].copy()
        codes = [code for played in turns[checkpoint * CHECKPOINT_EVERY : moment.turn] for code in played.turn.codes]
        if moment.step:
            played = turns[moment.turn]
            codes += played.turn.codes[: sum(not action.reason for action in played.log.actions[: moment.step])]
        state.apply_all(codes)
        return state

    def until(self, moment: Moment) -> Iterator[tuple[PlayedTurn, float]]:
        """Each turn begun by a moment, with how many of its steps are done: infinity if all."""
        for played in self.turns[: moment.turn]:
            yield played, np.inf
        if moment.step:
            yield self.turns[moment.turn], moment.step

    def decisions(self, until: Moment) -> Iterator[tuple[int, PlayedTurn, Decision]]:
        """The decisions made before a moment, each with its number in the match and its turn."""
        number = 0
        for played, steps in self.until(until):
            for decision in played.log.decisions:
                if decision.step < steps:
                    yield number, played, decision
                number += 1


def _replay(number: int, turn: Turn, state: State) -> PlayedTurn:
    """Apply a turn to `state`."""
    round, income = state.round, state.each_player("income")[turn.player]
    spent = state.apply_all(turn.codes[:-1])
    events = read_events(state.events_of(turn.codes[-1]), state.width)
    if turn.fault:
        events.insert(0, Event(turn.player, "fault", None, None, 1, None, "fault", turn.fault, None, None, None))
    state.apply(turn.codes[-1])
    kinds = state.tiles["kind"][state.tiles["owner"] == turn.player].tolist()
    return PlayedTurn(number, turn, round, income, spent, kinds.count(n.PLANT), len(kinds), events)


def read_events(records: Records, width: int) -> list[Event]:
    """The engine's EVENT records, on a board of this width."""
    events = []
    for event, phase, player, tile, kind, amount, by, source, weapon in records.tolist():
        y, x = divmod(tile, width) if tile != n.NOWHERE else (None, None)
        origin: tuple[int | None, ...] = (None, None, None)
        cause = None
        if event == n.HIT and source == n.NOWHERE:
            cause = "overcharge"
        elif event == n.HIT:
            cause, origin = n.PIECES[weapon], (by, source % width, source // width)
        elif event == n.WASTED_CHARGE:
            cause = "cut_off" if source == n.NOWHERE else "no_target"
        elif event == n.DESTROYED:
            cause, amount = "owner_out" if amount else "damage", 1
        piece = n.KINDS[kind] if kind != n.EMPTY else None
        events.append(Event(player, n.EVENTS[event], x, y, amount, piece, n.PHASES[phase], cause, *origin))
    return events
