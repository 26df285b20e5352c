"""What a student is told about an answer."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LOOKS = {"correct": ("Correct.", "#1a9850"), "wrong": ("Not yet.", "#d73027"), "not done": ("Over to you.", "#8a94a3")}


class NotDone(Exception):
    """The exercise is as it was handed out."""


class Wrong(Exception):
    """Why an answer fails. `picture` draws where, and `details` is code or output, to be shown as it is.

    The message says what happened. `hint` says why, and is set only once the mistake is known.
    """

    def __init__(self, message: str, picture: "Callable[[], Figure] | None" = None, details: str = "") -> None:
        super().__init__(message)
        self.picture, self.details = picture, details
        self.hint = ""

    def __str__(self) -> str:
        message = super().__str__()
        if not self.hint:
            return message
        return f"{message.rstrip('. ')}. {self.hint}"


@dataclass(frozen=True, repr=False)
class Feedback:
    """The outcome of `check`. It is true if the answer is correct, and a notebook shows it with its board."""

    status: Literal["correct", "wrong", "not done"]
    message: str
    details: str = ""
    picture: "Callable[[], Figure] | None" = None

    def __bool__(self) -> bool:
        return self.status == "correct"

    def draw(self) -> "Figure | None":
        """The board on which the answer fails, as a matplotlib figure; None if there is no such board."""
        return self.picture() if self.picture else None

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}\n{self.details}".strip()

    def _repr_html_(self) -> str:
        from powargrid_lab.views.figures.picture import Picture

        heading, colour = _LOOKS[self.status]
        parts = [f"<p><b>{heading}</b> {escape(self.message)}</p>"]
        if isinstance(figure := self.draw(), Picture):
            png, size = figure._repr_png_()
            source = f"data:image/png;base64,{b64encode(png).decode()}"
            parts.append(f'<img alt="The board on which it fails" width="{size["width"]}" src="{source}">')
        if self.details:
            parts.append(f'<pre style="white-space: pre-wrap">{escape(self.details)}</pre>')
        return f'<div style="border-left: 4px solid {colour}; padding: 4px 12px">{"".join(parts)}</div>'
