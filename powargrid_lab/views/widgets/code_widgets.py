"""The widgets that show Lua beside the board: the kernel's halves of `web/review/` and `web/debugger/`."""

from collections.abc import Callable, Mapping, Sequence

import traitlets

from powargrid_lab.views import assets
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.scenes.pause_scene import PauseData, SourceFile
from powargrid_lab.views.scenes.records import Setting
from powargrid_lab.views.widgets.base import Answering
from powargrid_lab.views.widgets.controller import Branch, Controller
from powargrid_lab.views.widgets.messages import DebuggerRequest


class ReviewWidget(Controller):
    """A list of findings above a viewer of the match."""

    _esm = assets.module("review/review.js")
    _css = assets.read(*assets.VIEWER_STYLES, "viewer/questions.css", "common/source.css")

    _review = traitlets.Dict().tag(sync=True)
    _opened = traitlets.Dict().tag(sync=True)

    def __init__(self, branch: Branch, title: str, findings: Sequence[Mapping[str, object]], note: str) -> None:
        super().__init__([branch])
        self._review = {"title": title, "findings": findings, "note": note}

    def open_finding(self, number: int) -> None:
        with self.hold_sync():
            self.moment = self._review["findings"][number - 1]["moment"]
            self._opened = {"number": number, "times": self._opened.get("times", 0) + 1}  # so that it always changes

    def _still(self) -> Bundle:
        return {}, {}  # a review's still is its text


class DebuggerWidget(Answering[DebuggerRequest]):
    """Shows whatever it is given, and passes each of the user's commands to the callback of that name."""

    _esm = assets.module("debugger/debugger.js")
    _css = assets.read(*assets.VIEWER_STYLES, "viewer/questions.css", "common/source.css")

    _setting = traitlets.Dict().tag(sync=True)
    _source = traitlets.Dict().tag(sync=True)
    _pause = traitlets.Dict().tag(sync=True)

    def __init__(self, commands: Mapping[str, Callable[..., object]]) -> None:
        self._commands = commands
        super().__init__()

    def show(self, setting: Setting, source: SourceFile, pause: PauseData) -> None:
        """Only the parts that have changed are sent."""
        with self.hold_sync():
            self._setting, self._source, self._pause = dict(setting), dict(source), dict(pause)

    def _serve(self, request: DebuggerRequest) -> object:
        answer = self._commands[request["name"]](*request["details"])
        return answer if isinstance(answer, str) else None
