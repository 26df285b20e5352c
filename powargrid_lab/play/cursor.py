"""`Cursor`: a moment in a game's record, and the ways to move it on."""

import time
from threading import RLock
from typing import Protocol
from weakref import WeakSet

from powargrid_lab.engine.state import Result
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play import forking, reloading
from powargrid_lab.play.record import Record
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.players.ai import AILike
from powargrid_lab.players.interventions import Intervention
from powargrid_lab.util.arguments import whole_number
from powargrid_lab.util.progress import bar

QUIET_SECONDS = 1  # a match that takes longer than this shows a progress bar
# JupyterLab hands a widget's messages to another thread, so a click can arrive while a cell is playing.
STEPPING = RLock()

_RETRY = "retry() reloads the script that faulted, and plays that turn again."
_REPLAY = "To try an edit, start a Match with the same seed, or go back with fork(at=a row of actions).reload()."


class Watcher(Protocol):
    """Something that shows a cursor, such as a controller."""

    def refresh(self) -> None: ...


class Cursor:
    """A moment in a record, by default its end. Stepping past the end plays more turns."""

    def __init__(self, record: Record, moment: Moment | None = None) -> None:
        self.record = record
        self.timeline = Timeline(record)
        self.moment = Moment(len(record.turns)) if moment is None else moment
        self.watchers: WeakSet[Watcher] = WeakSet()

    def __reduce__(self) -> tuple[type["Cursor"], tuple[Record, Moment]]:
        """A copy has no watchers, and works out its own timeline."""
        with STEPPING:
            return Cursor, (self.record.snapshot(), self.moment)

    @property
    def result(self) -> Result | None:
        """How the game ended, if the cursor stands at its end."""
        return self.record.result if self.moment == self.timeline.end else None

    def checked_seat(self, player: object) -> int:
        """`player` as a seat of this game. Anything else raises an ArgumentError."""
        return whole_number("player", player, 0, len(self.record.setup.ais) - 1)

    def step(self) -> None:
        """Move past one action."""
        with STEPPING:
            if self._ensure_turn():
                self.moment = self.timeline.after(self.moment)
            elif pending := self.timeline.pending_turn:
                self.moment = min(pending, Moment(pending.turn, self.moment.step + 1))
        self._refresh_watchers()

    def step_turn(self) -> None:
        """Move to the end of the current turn."""
        self._finish_turn()
        self._refresh_watchers()

    def play(self, progress: bool = True) -> None:
        """Move to the end of the game, or to a human's turn."""
        try:
            playing = self._finish_turn()  # this one may wait for the sandboxes to start
            # Not the bar's own delay: even a hidden bar starts a thread and makes a lock between processes.
            quiet_until = time.monotonic() + QUIET_SECONDS
            while playing and time.monotonic() < quiet_until:
                playing = self._finish_turn()
            if playing and not self.result:
                with bar(None, "playing", progress, unit="turns", done=self.moment.turn) as advance:
                    while self._finish_turn():
                        advance()
        finally:
            self._refresh_watchers()

    def follow_human(self) -> None:
        """Stand after the last move of a human's unfinished turn, if there is such a turn."""
        self.moment = self.timeline.pending_turn or self.moment
        self._refresh_watchers()

    def reload(self, player: int | None = None, ai: "AILike | None" = None) -> None:
        """From the next turn, play a seat's script as it now is, or `ai`. With no seat, reload all edited scripts."""
        with STEPPING:
            if self.result:
                raise ArgumentError(f"The game is over. {_RETRY if self._faulted_turns() else _REPLAY}")
            turn = self.moment.turn + 1 if self.moment.step else self.moment.turn
            if player is not None:
                self._switch_scripts([forking.reloaded(self.record, turn, self.checked_seat(player), ai)])
            elif ai is None:
                self._switch_scripts(reloading.reload_edited(self.record, turn))
            else:
                raise ArgumentError("Say whose seat it is to take: reload(player, ai).")
        self._refresh_watchers()

    def retry(self, ai: "AILike | None" = None) -> None:
        """Go back to a fault, and play that turn again with reloaded scripts."""
        with STEPPING:
            if not (faults := self._faulted_turns()):
                advice = _REPLAY if self.result else "To change one in mid-game, use reload()."
                raise ArgumentError(f"No script has faulted. {advice}")
            self._switch_scripts(reloading.retry(self.record, faults, ai))
        self.step_turn()

    def _finish_turn(self) -> bool:
        """Move past a whole turn, and return whether there was one."""
        with STEPPING:
            if has_turn := self._ensure_turn():
                self.moment = Moment(self.moment.turn + 1)
            else:
                self.moment = self.timeline.pending_turn or self.moment
        return has_turn

    def _ensure_turn(self) -> bool:
        """Ask an AI for its turn if the record has run out. Return whether there is a whole turn to step through."""
        record = self.record
        if self.moment.turn == len(record.turns) and record.result is None and not record.waiting:
            record.play_turn()
        return self.moment.turn < len(record.turns)

    def _refresh_watchers(self) -> None:
        with STEPPING:
            for watcher in list(self.watchers):
                watcher.refresh()

    def _faulted_turns(self) -> list[int]:
        return [number for number, turn in enumerate(self.record.turns[: self.moment.turn]) if turn.fault]

    def _switch_scripts(self, changes: list[Intervention]) -> None:
        """Go on with new scripts, which all start at the same turn."""
        if changes:
            start = Moment(changes[0].turn)
            self.record.close()
            self.record = forking.branch(self.record, start, changes)
            self.timeline.follow(self.record)
            self.moment = min(self.moment, start)
