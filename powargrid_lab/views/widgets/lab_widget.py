"""The live A* lab: the kernel's half of `web/lab/lab.js`."""

from collections.abc import Callable, Mapping

import numpy as np

from powargrid_lab.views import assets
from powargrid_lab.views.scenes.scene import Data
from powargrid_lab.views.widgets.base import Answering


class LabWidget(Answering):
    """Everything travels by message, since a trace in a synced trait would be saved with the notebook."""

    _esm = assets.module("lab/lab.js")
    _css = assets.read("viewer/viewer.css", "lab/lab.css")

    def __init__(self, scene: Callable[[], Data], actions: Mapping[str, Callable[..., object]]) -> None:
        """`scene` gives all the parts to draw. The browser calls `actions` by name."""
        super().__init__()
        self._scene, self._actions = scene, actions
        self._ground: Data | None = None

    def show(self, parts: Data) -> None:
        """Replace those parts of the scene. The arrays of the panes go as binary buffers."""
        if self.comm is None:
            return
        parts, buffers = dict(parts), list[memoryview]()
        if "ground" in parts:
            if parts["ground"] == self._ground:
                del parts["ground"]
            else:
                self._ground = parts["ground"]

        def packed(value: object) -> object:
            if not isinstance(value, np.ndarray):
                return value
            buffers.append(value.data)
            return {"buffer": len(buffers) - 1, "dtype": value.dtype.name}

        if "panes" in parts:
            parts["panes"] = [{name: packed(value) for name, value in pane.items()} for pane in parts["panes"]]
        self.send({"type": "show", "parts": parts}, buffers)

    def _serve(self, request: Data) -> None:
        if request["action"] == "hello":
            self._ground = None
            self.show(self._scene())
        else:
            self._actions[request["action"]](**request["arguments"])
