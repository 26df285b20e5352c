"""What all statistical plots share: the frame, titles, legend, colours, and labels that fit."""

import textwrap
from collections.abc import Iterable, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from powargrid_lab.errors import ArgumentError
from powargrid_lab.views.figures.axes_board import THEME, Style
from powargrid_lab.views.figures.picture import PLAIN_TEXT, SCREEN_DPI, Picture, figure_of

INK, MUTED, FAINT = THEME["ink"], THEME["muted"], "#e6e8ec"
BLUE, ORANGE = THEME["sides"][:2]
COLOURS = [colour for number, colour in enumerate(THEME["sides"]) if number != 6]  # yellow is too pale for a line
LABEL_WIDTH = 30  # characters
CHARACTER = 0.068  # roughly the width of one, in inches
NO_MATCHES = "No match has finished."


class Chart:
    """The user's axes, or a new figure with about `width` by `height` inches to draw in beside its `labels`."""

    def __init__(self, ax: Axes | None, width: float, height: float, labels: Iterable[str] = ()) -> None:
        if ax is None:
            longest = max((len(line) for label in labels for line in label.split("\n")), default=0)
            size = (width + 0.9 + longest * CHARACTER, height + 1.2)
            ax = Picture(figsize=size, dpi=SCREEN_DPI, facecolor="white", layout="constrained").add_subplot()
        elif isinstance(ax, Axes):
            width = 0.9 * ax.get_window_extent().width / ax.figure.dpi
        else:
            raise ArgumentError(f"ax must be one matplotlib Axes, such as plt.subplots()[1], not {type(ax).__name__}.")
        self.ax, self.width = ax, width
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[["left", "bottom"]].set(color=MUTED, linewidth=0.6)
        ax.tick_params(which="both", labelsize=8.5, color=MUTED, labelcolor=INK, width=0.6)
        ax.set_axisbelow(True)
        ax.grid(False)

    def name_axes(self, x: str = "", y: str = "") -> None:
        self.ax.set_xlabel(x, size=9, color=INK, **PLAIN_TEXT)
        self.ax.set_ylabel(y, size=9, color=INK, **PLAIN_TEXT)

    def rows(self, labels: Sequence[str]) -> None:
        """Name the rows, which lie at 0, 1, … from the top."""
        self.ax.set_yticks(range(len(labels)), labels, linespacing=1, **PLAIN_TEXT)
        self.ax.set_ylim(len(labels) - 0.5, -0.5)
        self.ax.tick_params(axis="y", length=0)
        self.ax.spines["left"].set_visible(False)
        self.ax.grid(axis="x", color=FAINT)

    def percent(self, axis: str) -> None:
        getattr(self.ax, f"{axis}axis").set_major_formatter(PercentFormatter(1, decimals=0))

    def beside(self, row: float, text: str) -> None:
        """Write to the right of a row."""
        where: Style = {"xycoords": ("axes fraction", "data"), "xytext": (6, 0), "textcoords": "offset points"}
        self.ax.annotate(text, (1, row), va="center", size=8.5, color=MUTED, gid="value", **where, **PLAIN_TEXT)

    def legend(self, entries: Sequence[tuple[Artist, str]], below: bool = False) -> None:
        where: Style = {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "borderaxespad": 0}
        if below:
            where = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4.2, "ncols": len(entries)}
        # The names go in afterwards, as matplotlib would leave out one that starts with an underscore.
        handles = [handle for handle, _ in entries]
        legend = self.ax.legend(handles, ["-"] * len(entries), frameon=False, fontsize=8.5, borderpad=0, **where)
        for text, (_, name) in zip(legend.get_texts(), entries, strict=True):
            text.set(text=name, **PLAIN_TEXT)

    def finish(self, title: str, note: str) -> Figure:
        """Add the title and, below it, how to read the plot."""
        lines = textwrap.wrap(printable(note), max(30, int(self.width / 0.063)))
        where: Style = {"xycoords": "axes fraction", "xytext": (0, 6), "textcoords": "offset points", "va": "bottom"}
        self.ax.annotate("\n".join(lines), (0, 1), size=8.5, color=MUTED, gid="subtitle", **where, **PLAIN_TEXT)
        title = textwrap.fill(printable(title), max(24, int(self.width / 0.088)), max_lines=3, placeholder="…")
        self.ax.set_title(title, loc="left", size=10.5, weight="bold", y=1, pad=12 + 10.6 * len(lines), **PLAIN_TEXT)
        return figure_of(self.ax)


def blank(ax: Axes | None, title: str, why: str = NO_MATCHES) -> Figure:
    """A plot with nothing to show, which says why."""
    chart = Chart(ax, 5, 0.1)
    chart.ax.set_axis_off()
    return chart.finish(title, why)


def line_style(number: int) -> Style:
    """The colours in turn, and then again with other dashes."""
    lap, colour = divmod(number, len(COLOURS))
    return {"color": COLOURS[colour], "linestyle": ("-", "--", ":", "-.")[lap % 4]}


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def labels_for(values: Iterable[object], width: int = LABEL_WIDTH) -> list[str]:
    """Distinct names of at most two lines. A long one loses its middle, since variants differ at the end."""
    labels: list[str] = []
    for value in values:
        name = printable(f"{value:g}" if isinstance(value, float) else str(value)) or '""'
        if len(name) > width:
            lines = textwrap.wrap(name, width)
            name = "\n".join(lines) if len(lines) <= 2 else f"{name[: width - 1]}…\n{name[-width:]}"
        labels.append(f"{name} [{len(labels) + 1}]" if name in labels else name)
    return labels


def row_height(labels: Sequence[str]) -> float:
    """Inches for a row with room for any of these labels."""
    return 0.36 if any("\n" in label for label in labels) else 0.28
