"""The live map editor: the kernel's half of `web/editor/editor.js`."""

from collections.abc import Callable, Mapping, Sequence

import ipywidgets

from powargrid_lab.util.copying import Live
from powargrid_lab.views import assets
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.scenes.editor_records import BalanceScene, EditorScene
from powargrid_lab.views.widgets.base import Answering
from powargrid_lab.views.widgets.controller import Controller
from powargrid_lab.views.widgets.messages import ActionRequest
from powargrid_lab.views.widgets.playing import PlayController

Actions = Mapping[str, Callable[..., object]]

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class EditorWidget(Answering[ActionRequest]):
    """The board and its tools. The browser calls `actions` by name, and begins with `scene`."""

    _esm = assets.module("editor/editor.js")
    _css = assets.read(*assets.VIEWER_STYLES, "editor/editor.css")

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions

    def _serve(self, request: ActionRequest) -> object:
        return self._actions[request["action"]](**request["arguments"])


class EditorPanel(Live, ipywidgets.VBox):
    """The editor, and under it games on its map."""

    children: tuple[ipywidgets.Widget, ...]

    def __init__(self, actions: Actions) -> None:
        self._editor = EditorWidget(actions)
        super().__init__([self._editor])

    def show(self, scene: EditorScene) -> None:
        if self._editor.comm is not None:
            self._editor.send({"type": "show", "scene": scene})

    def show_balance(self, scene: BalanceScene | None) -> None:
        if self._editor.comm is not None:
            self._editor.send({"type": "balance", "scene": scene})

    def watch(self, controllers: Sequence[Controller]) -> None:
        """Show these games in place of those before. One between AIs is shown from its start."""
        for controller in controllers:
            if not isinstance(controller, PlayController):
                controller.moment = 0
        earlier, self.children = self.children[1:], (self._editor, *controllers)
        for widget in earlier:
            # A match with a human has one controller, which another cell may be showing too.
            if not isinstance(widget, PlayController):
                widget.close()

    def _repr_mimebundle_(self, **options: object) -> Bundle:
        """The editor's bundle, pointed at this box. A box's own lacks Colab's metadata, and ipywidgets 7 has none."""
        data, metadata = self._editor._repr_mimebundle_(**options)
        if WIDGET_VIEW in data:
            data[WIDGET_VIEW] |= {"model_id": self.model_id}
        return data, metadata

    def close(self) -> None:
        if self.comm is not None:
            for widget in (*self.children, self.layout):
                widget.close()
        super().close()
