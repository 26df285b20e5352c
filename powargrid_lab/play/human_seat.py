"""`HumanSeat`: taking a human's moves, one at a time."""

from powargrid_lab.engine.moves import Move
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.cursor import STEPPING, Cursor
from powargrid_lab.players.python.game import Answer


class HumanSeat:
    """The seat of whichever human is to move at a cursor."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor

    @property
    def waiting(self) -> bool:
        """Whether the cursor stands where a human is to move."""
        return self._cursor.moment == self._cursor.timeline.pending_turn

    def act(self, move: Move) -> Answer:
        """Make a move, or answer why it was refused."""
        with STEPPING:
            if refusal := self._why_not_waiting():
                return Answer(False, refusal)
            if move.action == "end":
                self.end_turn()
            elif refusal := self._cursor.record.add_move(move):
                return Answer(False, refusal)
            else:
                self._cursor.follow_human()
        return Answer(True)

    def undo(self) -> bool:
        """Take back this turn's last move, and return whether there was one."""
        with STEPPING:
            if undone := self.waiting and self._cursor.record.undo():
                self._cursor.follow_human()
        return undone

    def end_turn(self) -> None:
        """End the turn, and let the AIs play theirs."""
        with STEPPING:
            self.require_waiting("There is no turn to end")
            self._cursor.record.add_move(Move("end"))
            self._cursor.play()

    def require_waiting(self, problem: str) -> None:
        """Unless a human is to move, raise an ArgumentError that starts with `problem`."""
        if reason := self._why_not_waiting():
            raise ArgumentError(f"{problem}: {reason}.")

    def _why_not_waiting(self) -> str | None:
        if self.waiting:
            return None
        if self._cursor.result:
            return "the game is over"
        if not self._cursor.record.has_humans:
            return 'no seat is "human"'
        return "the match is not waiting for a human yet; play() takes it there"
