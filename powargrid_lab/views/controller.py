"""The live board: the kernel's half of `web/controller.js`."""

import traceback
from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import traitlets

from powargrid_lab.errors import ArgumentError, whole_number
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.views import assets, scene
from powargrid_lab.views.scene import Data


class Controller(anywidget.AnyWidget):
    """A match to step through, rewind and question. Get one from `Match.controller()`.

    `moment` is the `(turn, step)` on show. Read it, observe it, or set it to any moment that the
    match has reached; a bare number is the start of that turn.
    """

    _esm = assets.module("controller.js")
    _css = assets.read("viewer.css")

    # Only the kernel writes these. The browser asks by message, and turns travel by message.
    _setting = traitlets.Dict().tag(sync=True)
    _progress = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    moment: traitlets.TraitType[Moment, Any] = traitlets.TraitType(Moment(0))

    def __init__(
        self, timeline: Timeline, reached: Callable[[], Moment], advance: Mapping[str, Callable[[], object]]
    ) -> None:
        """`reached` tells how far the match has got. `advance` moves it on by an `action` or a `turn`."""
        self._timeline, self._reached, self._advance = timeline, reached, advance
        self._pushed: int | None = None
        self._asker: str | None = None
        super().__init__(_setting=scene.setting(timeline), _view={"moment": Moment(0), "by": None})
        self.on_msg(self._answer)
        self.refresh()

    def refresh(self) -> None:
        """Catch up with the match, and show its latest moment."""
        if self.comm is not None:
            reached = self._reached()
            with self.hold_sync():
                self._progress = scene.progress(self._timeline, reached)
                self.moment = reached

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()  # a widget of its own, which ipywidgets would keep for ever
        super().close()

    @traitlets.validate("moment")
    def _check_moment(self, proposal: Data) -> Moment:
        value, reached = proposal["value"], self._reached()
        turn, step = value if isinstance(value, tuple | list) and len(value) == 2 else (value, 0)
        try:
            turn = whole_number("The turn", turn, 0, reached.turn)
            last = reached.step if turn == reached.turn else self._timeline.turns[turn].steps - 1
            return Moment(turn, whole_number(f"The step of turn {turn}", step, 0, last))
        except ArgumentError as error:
            raise ArgumentError(f"{error} A moment is (turn, step); the match has reached {tuple(reached)}.") from None

    @traitlets.observe("moment")
    def _show_moment(self, change: Data) -> None:
        turn, step = change["new"]
        shown = turn if step else turn - 1
        # Sent unasked, because a kernel that is busy with a cell may not hear the browser ask.
        if self._asker is None and shown >= 0 and shown != self._pushed:
            self._send_turn(shown)
            self._pushed = shown
        self._view = {"moment": change["new"], "by": self._asker}

    def _answer(self, _widget: object, request: Data, _buffers: object) -> None:
        error = None
        try:
            if request["type"] == "turn":
                self._send_turn(request["number"])
            elif request["type"] == "advance":
                self._advance[request["unit"]]()
            else:
                self._follow(request["moment"], request["view"])
        except (Exception, KeyboardInterrupt):
            error = traceback.format_exc()
        self.send({"type": "done", "id": request.get("id"), "error": error})

    def _follow(self, moment: list[int], view: str) -> None:
        self._asker = view
        try:
            self.moment = moment
        finally:
            self._asker = None

    def _send_turn(self, number: int) -> None:
        self.send({"type": "turn", "turn": scene.turn(self._timeline, number)})

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Data, Data] | None:
        """The widget, and a still picture for wherever widgets cannot be shown."""
        from powargrid_lab.views.figures import still_bundle

        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        picture, size = still_bundle(self._timeline, self.moment)
        return data | picture, metadata | size

    def __repr__(self) -> str:
        return f"<Controller at turn {self.moment.turn}, step {self.moment.step}>"
