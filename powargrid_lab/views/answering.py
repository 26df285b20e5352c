"""A widget that answers requests from `web/kernel.js`."""

import traceback
from typing import Any

import anywidget

from powargrid_lab.copying import Live
from powargrid_lab.errors import PowargridError
from powargrid_lab.views.scene import Data


class Answering(Live, anywidget.AnyWidget):
    """Only the kernel writes its synced traits. The browser asks by message, and hears the answer or the error."""

    # ipywidgets 7 has this method, and IPython would call it in place of `_repr_mimebundle_`, which adds the stills.
    _ipython_display_ = None

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._answer)

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()  # a widget of its own, which ipywidgets would keep for ever
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> tuple[Data, Data]:
        """The data and the metadata. Pass both on: Colab finds its manager of custom widgets in the metadata."""
        if self.comm is None:
            return {"text/plain": repr(self)}, {}
        return super()._repr_mimebundle_(**options) or ({}, {})

    def _serve(self, request: Data) -> object:
        """Do what the browser asks, and return any answer."""
        raise NotImplementedError

    def _answer(self, _widget: object, request: Data, _buffers: object) -> None:
        value = error = None
        try:
            value = self._serve(request)
        except PowargridError as mistake:
            error = str(mistake)
        except (Exception, KeyboardInterrupt):
            error = traceback.format_exc()
        self.send({"type": "done", "id": request.get("id"), "value": value, "error": error})
