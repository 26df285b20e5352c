"""The controller of a match with a human in it: the kernel's half of `web/play/play.js`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypedDict

import traitlets

from powargrid_lab.analysis.advice import telling_decision
from powargrid_lab.errors import ArgumentError
from powargrid_lab.views import assets
from powargrid_lab.views.scenes import hand_scene, scene
from powargrid_lab.views.scenes.records import Turn
from powargrid_lab.views.widgets.controller import Branch, Controller
from powargrid_lab.views.widgets.messages import ControllerRequest

STALE = "The match had moved on, so that did nothing."


class HintedMove(TypedDict):
    code: int
    words: str
    tile: tuple[int | None, int | None]


class Hint(TypedDict):
    """The turn that an AI would play in the human's place, and which of its decisions to show."""

    turn: Turn
    decision: int | None
    moves: list[HintedMove]


class PlayController(Controller):
    """A controller that also takes a human's moves. A match has one, however many views show it."""

    _esm = assets.module("play/play.js")
    _css = assets.read(*assets.VIEWER_STYLES, "viewer/questions.css", "play/play.css")

    _hand = traitlets.Dict().tag(sync=True)
    _advisers: "traitlets.List[str]" = traitlets.List().tag(sync=True)

    def __init__(
        self,
        branch: Branch,
        commands: Mapping[str, Callable[..., Any]],
        advisers: Sequence[str],
        lock: AbstractContextManager[object],
    ) -> None:
        """`commands` also has `act`, `undo`, `end`, `play` and `hint`. Nothing moves the match while `lock` is held."""
        self._lock = lock
        self._offered: object = None  # the `_position_key` for which `_hand` was made
        super().__init__([branch], commands)
        self._advisers = list(advisers)

    def refresh(self) -> None:
        with self.hold_sync():
            if self._offered != (key := self._position_key()):
                self._offered, self._edition = key, self._edition + 1
                version = self._hand.get("version", 0) + 1
                self._hand = {"version": version, **hand_scene.options(self._branches[0].timeline, self._reached())}
            super().refresh()

    def _position_key(self) -> object:
        """A value that changes whenever the position does. A human's moves are part of the set-up."""
        record = self._branches[0].timeline.record
        return record, record.setup, self._reached()

    def _serve(self, request: ControllerRequest) -> object:
        if request["type"] != "hand":
            return super()._serve(request)
        with self._lock:
            # A request names the version that its view was showing, and each version is acted on once at most.
            if request["version"] != self._hand["version"] or self._offered != self._position_key():
                return {"refusal": STALE}
            name = request["name"]
            if name == "act":
                return {"refusal": self._commands["act"](request["move"]).reason}
            if name == "hint":
                return self._hint(request["ai"])
            self._commands[name]()
            return {}

    def _hint(self, name: str) -> Hint:
        if name not in self._advisers:
            raise ArgumentError(f"There is no bundled AI called {name!r}.")
        advice = self._commands["hint"](name)
        played = advice.turns[0]
        accepted = [action for action in played.log.actions[:-1] if not action.reason]
        moves: list[HintedMove] = [
            {"code": code, "words": action.words, "tile": (action.x, action.y)}
            for code, action in zip(played.turn.codes[:-1], accepted, strict=True)
        ]
        return {"turn": scene.turn(advice, 0), "decision": telling_decision(advice), "moves": moves}
