"""The base of every widget: its output in a notebook, and its answers to `web/common/kernel.js`."""

import traceback
from typing import Any, Generic, NamedTuple, TypeVar

import anywidget

from powargrid_lab.errors import PowargridError
from powargrid_lab.util.copying import Live
from powargrid_lab.views.bundles import Bundle, with_still
from powargrid_lab.views.widgets.messages import Request

# In an output's metadata, this asks `labextension/` to show the still, and how to revive it, when the widget has gone.
REVIVABLE = {"powargrid_lab": {"revivable": True}}

RequestT = TypeVar("RequestT", bound=Request)


class Asker(NamedTuple):
    """Which of a widget's views made a request, and its count of requests so far."""

    view: str | None = None
    serial: int | None = None


class Answering(Live, anywidget.AnyWidget, Generic[RequestT]):
    """A widget whose browser half sends requests, and gets an answer or an error for each.

    Only the kernel writes the synced traits.
    """

    # ipywidgets 7 has this method, and IPython would call it in place of `_repr_mimebundle_`, which adds the stills.
    _ipython_display_ = None
    _asker = Asker()  # whose request is being served

    def __init__(self, **traits: object) -> None:
        super().__init__(**traits)
        self.on_msg(self._answer)

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()  # a widget of its own, which ipywidgets would keep for ever
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        """The data and the metadata. Pass both on: Colab finds its manager of custom widgets in the metadata."""
        if self.comm is None:
            return with_still(self, ({}, {}), self._still())
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return with_still(self, (data, metadata | REVIVABLE), self._still())

    def _still(self) -> Bundle:
        """What shows wherever the widget cannot: in a reopened notebook, or on GitHub."""
        return {}, {}

    def _serve(self, request: RequestT) -> object:
        """Do what the browser asks, and return any answer."""
        raise NotImplementedError

    def _answer(self, _widget: object, request: RequestT, _buffers: object) -> None:
        value = error = None
        sender: Request = request
        self._asker = Asker(sender.get("view"), sender.get("serial"))
        try:
            value = self._serve(request)
        except PowargridError as mistake:
            error = str(mistake)
        except (Exception, KeyboardInterrupt):
            error = traceback.format_exc()
        self._asker = Asker()
        self.send({"type": "done", "id": request.get("id"), "value": value, "error": error})
