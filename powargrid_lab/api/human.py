"""The part of `Match` through which a human plays."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from powargrid_lab.analysis.advice import advise
from powargrid_lab.api.cursor import STEPPING, Cursor
from powargrid_lab.engine.moves import Move
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.forking import as_move
from powargrid_lab.play.timeline import Timeline
from powargrid_lab.players.ai import AILike, as_ai, bundled_ai, bundled_ais
from powargrid_lab.players.python.game import Answer

if TYPE_CHECKING:
    from powargrid_lab.api.hinting import Hint
    from powargrid_lab.views.widgets.controller import Branch, Controller


class Playable(Cursor):
    """A cursor that takes the moves of whichever human's turn it is."""

    @property
    def waiting(self) -> bool:
        """Whether it is a human's move: that of `state.mover`."""
        return self._moment == self._timeline.in_hand

    def act(self, move: Move | tuple[Any, ...] | str) -> Answer:
        """Make the human's move, such as `Move("build", 3, 4, "tower")`. `Move("end")` is `end_turn()`.

        The answer is true if it was made. If not, its `reason` says why, and nothing has changed.
        """
        move = as_move(move)
        with STEPPING:
            if refusal := self._why_not_waiting():
                return Answer(False, refusal)
            if move.action == "end":
                self.end_turn()
            elif refusal := self._record.add_move(move):
                return Answer(False, refusal)
            else:
                self._follow_hand()
        return Answer(True)

    def undo(self) -> bool:
        """Take back the human's last move of this turn. Returns whether there was one."""
        with STEPPING:
            if undone := self.waiting and self._record.undo():
                self._follow_hand()
        return undone

    def end_turn(self) -> Self:
        """End the human's turn, play on to the next human's turn or the end of the game, and return the match."""
        with STEPPING:
            self._require_waiting("There is no turn to end")
            self._record.add_move(Move("end"))
            return self.play()

    def hint(self, ai: AILike = "skirmish") -> "Hint":
        """What an AI would do with the rest of the human's turn, and why. The match does not change."""
        from powargrid_lab.api.hinting import Hint

        return Hint(self._advice(ai))

    def _advice(self, ai: AILike) -> Timeline:
        with STEPPING:
            self._require_waiting("A hint is for a human's turn")
            return advise(self._record, as_ai(ai))

    def _play_controller(self, branch: "Branch", commands: dict[str, Callable[..., Any]]) -> "Controller":
        """The one controller that takes the humans' moves, made anew only if it has been closed."""
        from powargrid_lab.views.widgets.playing import PlayController

        with STEPPING:
            for controller in self._controllers:
                if isinstance(controller, PlayController) and controller.comm is not None:
                    return controller
            commands = commands | {"act": self.act, "undo": self.undo, "end": self.end_turn, "play": self.play}
            commands["hint"] = lambda name: self._advice(bundled_ai(name))
            self._controllers.add(controller := PlayController(branch, commands, bundled_ais(), STEPPING))
            return controller

    def _follow_hand(self) -> None:
        self._moment = self._timeline.in_hand or self._moment
        self._announce()

    def _require_waiting(self, problem: str) -> None:
        if reason := self._why_not_waiting():
            raise ArgumentError(f"{problem}: {reason}.")

    def _why_not_waiting(self) -> str | None:
        if self.waiting:
            return None
        if self.result:
            return "the game is over"
        if not self._record.has_humans:
            return 'no seat is "human"'
        return "the match is not waiting for a human yet; play() takes it there"
