"""The live A* lab: the kernel's half of `web/lab/lab.js`."""

from collections.abc import Callable, Mapping

import numpy as np

from powargrid_lab.views import assets
from powargrid_lab.views.scenes.lab_records import LabScene
from powargrid_lab.views.scenes.records import Ground
from powargrid_lab.views.widgets.base import Answering
from powargrid_lab.views.widgets.messages import ActionRequest


class LabWidget(Answering[ActionRequest]):
    """Everything travels by message, since a trace in a synced trait would be saved with the notebook."""

    _esm = assets.module("lab/lab.js")
    _css = assets.read(*assets.VIEWER_STYLES, "lab/lab.css", "lab/trials.css")

    def __init__(self, scene: Callable[[], LabScene], actions: Mapping[str, Callable[..., object]]) -> None:
        """`scene` gives all the parts to draw. The browser calls `actions` by name."""
        super().__init__()
        self._scene, self._actions = scene, actions
        self._ground: Ground | None = None

    def show(self, parts: LabScene) -> None:
        """Replace those parts of the scene. The arrays of the panes go as binary buffers."""
        if self.comm is None:
            return
        sent: dict[str, object] = dict(parts)
        buffers: list[memoryview] = []
        if "ground" in parts:
            if parts["ground"] == self._ground:
                del sent["ground"]
            else:
                self._ground = parts["ground"]

        def packed(value: object) -> object:
            if not isinstance(value, np.ndarray):
                return value
            buffers.append(value.data)
            return {"buffer": len(buffers) - 1, "dtype": value.dtype.name}

        if "panes" in parts:
            sent["panes"] = [{name: packed(value) for name, value in pane.items()} for pane in parts["panes"]]
        self.send({"type": "show", "parts": sent}, buffers)

    def _serve(self, request: ActionRequest) -> None:
        if request["action"] == "hello":
            self._ground = None
            self.show(self._scene())
        else:
            self._actions[request["action"]](**request["arguments"])
