"""The live board: the kernel's half of `web/controller/remote.js`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import anywidget
import traitlets

from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.errors import ArgumentError
from powargrid_lab.play.given_rows import fields_of
from powargrid_lab.play.locating import moment_of_row
from powargrid_lab.play.timeline import Moment, Timeline
from powargrid_lab.util.arguments import in_order, whole_number
from powargrid_lab.views import assets
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.scenes import chance_scene, field_scene, scene
from powargrid_lab.views.scenes.records import Progress, Setting
from powargrid_lab.views.widgets.base import Answering
from powargrid_lab.views.widgets.messages import ControllerRequest


class Branch(NamedTuple):
    """A match to show. `reached` tells how far it has got. With a `model`, its win chances are drawn."""

    timeline: Timeline
    reached: Callable[[], Moment]
    model: ChanceModel | None = None


class Lab(Protocol):
    """What a controller needs of the A* lab that it opens."""

    @property
    def widget(self) -> anywidget.AnyWidget: ...

    def close(self) -> None: ...


class Controller(Answering[ControllerRequest]):
    """A match to step through, rewind and question. Get one from `Match.controller()`.

    `moment` is the `(turn, step)` on show. Read it, observe it, or set it to any moment that the
    match has reached; a bare number is the start of that turn, and a row of a table is as in `Match.fork`.
    `lab` is the `PathLab` that a click on a route has opened, or None.
    """

    _esm = assets.module("controller/controller.js")
    _css = assets.read(*assets.VIEWER_STYLES, "viewer/questions.css")

    # `_settings` and `_progress` have an entry for each branch. Turns travel by message.
    # The annotations are quoted because traitlets 5.7, which Colab has, cannot subscript its types.
    _settings: "traitlets.List[Setting]" = traitlets.List().tag(sync=True)
    _progress: "traitlets.List[Progress]" = traitlets.List().tag(sync=True)
    _chances = traitlets.Dict(default_value=None, allow_none=True).tag(sync=True)  # of the first branch
    _view = traitlets.Dict().tag(sync=True)
    _live = traitlets.Bool().tag(sync=True)

    moment: "traitlets.TraitType[Moment, object]" = traitlets.TraitType(Moment(0))
    lab: Lab | None = None

    def __init__(self, branches: Sequence[Branch], commands: Mapping[str, Callable[..., Any]] | None = None) -> None:
        """`commands` move the match on by an `action` or a `turn`, `reload` or `retry` it, and open a `lab`."""
        self._branches, self._commands = branches, commands or {}
        self._records = [branch.timeline.record for branch in branches]
        self._edition = 0  # goes up when a reload or a human's move outdates the turns that the browser holds
        self._charted: tuple[int, int] | None = None  # the edition and the turn that `_chances` is for
        self._last_sent: tuple[int, int] | None = None
        self._following = False  # whether the moment is being set to where a view has already gone
        settings = [scene.setting(branch.timeline) for branch in branches]
        super().__init__(_settings=settings, _live=bool(commands))
        self.refresh()

    def refresh(self) -> None:
        """Catch up with the match, and show its latest moment."""
        if self.comm is None:
            return
        with self.hold_sync():
            if (records := [branch.timeline.record for branch in self._branches]) != self._records:
                self._records, self._edition = records, self._edition + 1
                self._settings = [scene.setting(branch.timeline) for branch in self._branches]
            self._progress = [scene.progress(timeline, reached()) for timeline, reached, _ in self._branches]
            self._chart()
            self.moment = self._reached()
            self._show_moment()

    def _chart(self) -> None:
        timeline, reached, model = self._branches[0]
        turns = reached().turn
        if model and self._charted != (self._edition, turns):
            self._chances = dict(chance_scene.chances(model, timeline.record, turns))
            self._charted = self._edition, turns

    def _reached(self) -> Moment:
        return max(branch.reached() for branch in self._branches)

    @traitlets.validate("moment")
    def _check_moment(self, proposal: Mapping[str, Any]) -> Moment:
        value, reached = proposal["value"], self._reached()
        if not isinstance(value, Moment) and (fields := fields_of(value)) is not None:
            first = self._branches[0]
            return moment_of_row(first.timeline, first.reached(), fields)
        turn, step = pair if (pair := in_order(value)) and len(pair) == 2 else (value, 0)
        try:
            turn = whole_number("The turn", turn, 0, reached.turn)
            steps = (played.steps for branch in self._branches for played in branch.timeline.turns[turn : turn + 1])
            last = reached.step if turn == reached.turn else max(steps) - 1
            return Moment(turn, whole_number(f"The step of turn {turn}", step, 0, last))
        except ArgumentError as error:
            raise ArgumentError(f"{error} A moment is (turn, step); the match has reached {tuple(reached)}.") from None

    @traitlets.observe("moment")
    def _show_moment(self, _change: object = None) -> None:
        turn, step = self.moment
        shown = turn if step else turn - 1
        # Sent unasked, because a kernel that is busy with a cell may not hear the browser ask.
        if not self._following and shown >= 0 and (self._edition, shown) != self._last_sent:
            for index, branch in enumerate(self._branches):
                self._send_turn(index, min(shown, len(branch.timeline.turns) - 1))
            self._last_sent = self._edition, shown
        cause = {"by": self._asker.view, "serial": self._asker.serial, "followed": self._following}
        self._view = {"moment": self.moment, "edition": self._edition} | cause

    def _serve(self, request: ControllerRequest) -> object:
        if request["type"] == "field":
            timeline, reached, _ = self._branches[request["branch"]]
            moment = min(Moment(*request["moment"]), reached())  # a move may have been undone since it asked
            return field_scene.hundredths(timeline.position(moment), request["name"], request["seat"]).tolist()
        if request["type"] == "lab":
            return self._open_lab(request["search"])
        edition = self._edition
        if request["type"] == "turn":
            self._send_turn(request["branch"], request["number"])
        elif request["type"] == "command":
            self._commands[request["name"]]()
        elif request["type"] == "view":
            self._follow(request["moment"])
        return self._edition != edition

    def _open_lab(self, search: list[int] | None) -> str | None:
        """Put a lab on a search in place of the last one, and return the id by which the browser finds its widget."""
        old, self.lab = self.lab, None if search is None else self._commands["lab"](search)
        if old is not None:
            old.close()
        return None if self.lab is None else str(self.lab.widget.model_id)

    def close(self) -> None:
        self._open_lab(None)
        super().close()

    def _follow(self, moment: list[int]) -> None:
        self._following = True
        try:
            self.moment = moment
        finally:
            self._show_moment()  # even if nothing changed or the moment was refused, so that the view ends up here
            self._following = False

    def _send_turn(self, branch: int, number: int) -> None:
        turn = scene.turn(self._branches[branch].timeline, number)
        self.send({"type": "turn", "edition": self._edition, "branch": branch, "turn": turn})

    def _still(self) -> Bundle:
        from powargrid_lab.views.figures.still import still_bundle

        return still_bundle(self._branches[0].timeline, self.moment)

    def __repr__(self) -> str:
        return f"<Controller at turn {self.moment.turn}, step {self.moment.step}>"
