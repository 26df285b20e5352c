"""The half of `Match` that plays: a place in a record, moving it on, and the tables up to there."""

import time
from threading import RLock
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakSet

from powargrid_lab.engine.maps.map import Map
from powargrid_lab.engine.rules import Rules
from powargrid_lab.engine.state import Result, State
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import forking, reloading, rows
from powargrid_lab.play.record import Record
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players.ai import AI, AILike
from powargrid_lab.players.interventions import Intervention
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.copying import Independent
from powargrid_lab.util.progress import bar

if TYPE_CHECKING:
    import pandas as pd

    from powargrid_lab.views.widgets.controller import Controller

QUIET_SECONDS = 1
# JupyterLab hands a widget's messages to another thread, so a click can arrive while a cell is playing.
STEPPING = RLock()

_RETRY = "retry() reloads the script that faulted, and plays that turn again."
_REPLAY = "To try an edit, start a Match with the same seed, or go back with fork(at=a row of actions).reload()."


def _table(name: str, doc: str) -> Any:
    def build(match: "Cursor") -> "pd.DataFrame":
        from powargrid_lab.play.frames import frame

        return frame(rows.COLUMNS[name], rows.ROWS[name](match._timeline, match._moment))

    return property(build, doc=f"{doc}\n\nColumns: {', '.join(rows.COLUMNS[name])}.")


class Cursor(Independent):
    """A moment in a record. Stepping moves it, and plays the record on when it has to."""

    def _open(self, record: Record, moment: Moment) -> None:
        self._record, self._timeline, self._moment = record, Timeline(record), moment
        self._controllers: WeakSet[Controller] = WeakSet()

    @classmethod
    def _of(cls, record: Record, moment: Moment | None = None) -> Self:
        match = cls.__new__(cls)
        match._open(record, Moment(len(record.turns)) if moment is None else moment)
        return match

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no controllers, and works out its own timeline."""
        with STEPPING:
            state = {name: value for name, value in vars(self).items() if name not in ("_timeline", "_controllers")}
            return state | {"_record": self._record.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open(self._record, self._moment)

    def step(self) -> Self:
        """Do one action, and return the match."""
        with STEPPING:
            if self._has_turn():
                self._moment = self._timeline.after(self._moment)
            elif in_hand := self._timeline.in_hand:
                self._moment = min(in_hand, Moment(in_hand.turn, self._moment.step + 1))
        return self._announce()

    def step_turn(self) -> Self:
        """Finish the mover's turn, and return the match."""
        self._finish_turn()
        return self._announce()

    def play(self, *, progress: bool = True) -> Self:
        """Play to the end, or until a human is to move, and return the match. A long match shows its progress."""
        try:
            playing = self._finish_turn()  # this one may wait for the sandboxes to start
            # Not the bar's own delay: even a hidden bar starts a thread and makes a lock between processes.
            quiet_until = time.monotonic() + QUIET_SECONDS
            while playing and time.monotonic() < quiet_until:
                playing = self._finish_turn()
            if playing and not self.result:
                with bar(None, "playing", progress, unit="turns", done=self._moment.turn) as advance:
                    while self._finish_turn():
                        advance()
        finally:
            self._announce()
        return self

    def _finish_turn(self) -> bool:
        with STEPPING:
            if has_turn := self._has_turn():
                self._moment = Moment(self._moment.turn + 1)
            else:
                self._moment = self._timeline.in_hand or self._moment
        return has_turn

    def _announce(self) -> Self:
        with STEPPING:
            for controller in list(self._controllers):
                controller.refresh()
        return self

    def _has_turn(self) -> bool:
        """Whether there is a whole turn to step through, asking the mover for one if it is an AI."""
        record = self._record
        if self._moment.turn == len(record.turns) and record.result is None and not record.waiting:
            record.play_turn()
        return self._moment.turn < len(record.turns)

    @property
    def result(self) -> Result | None:
        """None until the game ends; then its `winner` (a team, or None for a draw), `reason` and `rounds`."""
        return self._record.result if self._moment == self._timeline.end else None

    @property
    def state(self) -> State:
        """A copy of the current position."""
        return self._timeline.position(self._moment)

    @property
    def map(self) -> Map:
        return self._record.setup.map

    @property
    def ais(self) -> tuple[AI, ...]:
        """Who sits in each seat now."""
        setup = self._record.setup
        return tuple(setup.ai_at(seat, *self._moment) for seat in range(len(setup.ais)))

    @property
    def seed(self) -> int:
        return self._record.setup.seed

    @property
    def rules(self) -> Rules:
        """The rules in force, with every field named: the defaults, changed by the map and then by the match."""
        return Rules(**self.map.rules.changed_by(self._record.setup.rules).to_dict())

    @property
    def unrepeatable(self) -> str | None:
        """Why the same seed might give another game; None if it cannot."""
        return self._record.unrepeatable

    actions = _table("actions", "Every attempted action, in order.")
    events = _table("events", "Every hit, destruction, cut-off, wasted charge, discard of power and fault.")
    decisions = _table("decisions", "Every candidate of every scored decision, with why it was passed over.")
    terms = _table("terms", "The named parts of each candidate's score.")
    searches = _table("searches", "Every path search.")
    turns = _table("turns", "Every finished turn.")
    pieces = _table("pieces", "The pieces in the current position.")
    console = _table("console", "Every message from a script, tracebacks included.")
    drawings = _table("drawings", "Every tile of the marks, paths and grids that scripts drew.")

    def reload(self, player: int | None = None, ai: "AILike | None" = None) -> Self:
        """Read a player's script again, by default everyone's that has changed, or put another `ai` in its seat.

        It plays from the next turn, with fresh globals. If it does not load, this raises a ScriptError
        and the old version plays on.
        """
        with STEPPING:
            if self.result:
                raise ArgumentError(f"The game is over. {_RETRY if self._faults() else _REPLAY}")
            turn = self._moment.turn + (self._moment.step > 0)
            if player is not None:
                self._take_up([forking.reloaded(self._record, turn, self._seat(player), ai)])
            elif ai is None:
                self._take_up(reloading.reload_edited(self._record, turn))
            else:
                raise ArgumentError("Say whose seat it is to take: reload(player, ai).")
        return self._announce()

    def retry(self, ai: "AILike | None" = None) -> Self:
        """Go back to the latest fault, reload that script and any other that has changed, and play the turn again.

        Another `ai` takes every seat of the one that faulted. If a seat that gets new code had faulted
        earlier, the match goes back to that fault instead.
        """
        with STEPPING:
            if not (faults := self._faults()):
                advice = _REPLAY if self.result else "To change one in mid-game, use reload()."
                raise ArgumentError(f"No script has faulted. {advice}")
            self._take_up(reloading.retry(self._record, faults, ai))
        return self.step_turn()

    def _faults(self) -> list[int]:
        return [number for number, turn in enumerate(self._record.turns[: self._moment.turn]) if turn.fault]

    def _take_up(self, changes: list[Intervention]) -> None:
        """Go on with new scripts, which all start at one turn."""
        if changes:
            start = Moment(changes[0].turn)
            self._record.close()
            self._record = forking.branch(self._record, start, changes)
            self._timeline.follow(self._record)
            self._moment = min(self._moment, start)

    def _seat(self, player: object) -> int:
        return whole_number("player", player, 0, len(self._record.setup.ais) - 1)
