"""The figure that every picture is drawn on, and how a notebook shows it."""

from base64 import b64encode
from html import escape
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from powargrid_lab.errors import ArgumentError
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.figures.axes_board import Style

SCREEN_DPI = 100
# Names come from scripts and maps, so a `$` in one must not start a formula.
PLAIN_TEXT: Style = {"parse_math": False, "usetex": False}


class Picture(Figure):
    """A figure that a notebook can show without pyplot, and that pyplot never holds on to."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """Twice as many pixels as it is shown with, for projectors and dense screens."""
        file = BytesIO()
        self.savefig(file, format="png", dpi=2 * SCREEN_DPI, bbox_inches="tight", metadata={"Software": None})
        png = file.getvalue()
        return png, {"width": int.from_bytes(png[16:20]) // 2}


def bundle(picture: Figure) -> Bundle:
    """A `Picture` as a notebook's output."""
    assert isinstance(picture, Picture)
    png, size = picture._repr_png_()
    return {"image/png": b64encode(png).decode()}, {"image/png": size}


def with_words(html: str, picture: Figure, description: str, text: str) -> Bundle:
    """A notebook's output: some HTML above a `Picture`, or else `text`."""
    data, metadata = bundle(picture)
    source, width = f"data:image/png;base64,{data['image/png']}", metadata["image/png"]["width"]
    image = f'<img src="{source}" width="{width}" alt="{escape(description)}">'
    return {"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>{image}', "text/plain": text}, {}


def sheet(width: float, height: float) -> Figure:
    """An empty figure, in inches, on which axes are placed by hand."""
    figure = Picture(figsize=(width, height), dpi=SCREEN_DPI, facecolor="white")
    figure.set_layout_engine("none")  # whatever the user's matplotlib settings say
    return figure


def checked_axes(ax: object) -> Axes:
    """The axes that a user gave, or an error if they are something else."""
    if not isinstance(ax, Axes):
        raise ArgumentError(f"ax must be one matplotlib Axes, such as plt.subplots()[1], not {type(ax).__name__}.")
    return ax


def figure_of(ax: Axes) -> Figure:
    """The whole figure, also where `ax` is in a subfigure."""
    return ax.figure.figure
