"""`Episode`: a match that a learning agent plays one action at a time."""

from powargrid_lab.engine.state import State
from powargrid_lab.play.record import Record
from powargrid_lab.play.setup import Setup
from powargrid_lab.players.log import LogWriter
from powargrid_lab.players.protocol import Turn


class Episode:
    """A match in which the moves of the human seats come from outside, and the AIs play in between.

    `record` has the finished turns, and `state` the position in mid-turn.
    """

    def __init__(self, setup: Setup, start: State) -> None:
        self.record, self.state = Record(setup, start), start.copy()
        self._next_turn()

    def act(self, action: object) -> str | None:
        """Take one of the engine's actions, and return why it is refused, if it is."""
        move = self.state.decode(action)
        if move.action != "end":
            return self._writer.act(*move)
        self.record.append(Turn(self.state.mover, self._writer.finish(None), self._writer.pack()))
        self._next_turn()
        return None

    def _next_turn(self) -> None:
        record = self.record
        while not record.result and not record.waiting:
            record.play_turn()
        self.state.become(record.state)
        if not record.result:
            self._writer = LogWriter(self.state)
            self._writer.open_with(record.setup.map.seats[self.state.mover].opening)
