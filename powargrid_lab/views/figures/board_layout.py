"""What surrounds a board in a figure: its axes, titles, colour bar, key and notes."""

import textwrap
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.patches import Patch
from matplotlib.transforms import offset_copy

from powargrid_lab.play.listing import printable
from powargrid_lab.views.figures.axes_board import THEME, AxesBoard, Style
from powargrid_lab.views.figures.picture import PLAIN_TEXT, checked_axes, figure_of, sheet
from powargrid_lab.views.scenes.records import Ground, Legend, Orders, Position, Setting


def board_axes(ax: Axes | None, ground: Ground) -> Axes:
    """The user's axes, or else new ones that fit the board and leave room for its titles and key."""
    if ax is None:
        columns, rows = len(ground["grid"][0]), len(ground["grid"])
        tile = min(0.38, 7.2 / columns, 6.4 / rows)  # inches, like the margins below
        left, right, top, bottom = 0.4, 1.0, 0.8, 0.6 + 0.1 * ground["seats"]
        width, height = left + columns * tile + right, top + rows * tile + bottom
        box = (left / width, bottom / height, columns * tile / width, rows * tile / height)
        return sheet(width, height).add_axes(box)
    return checked_axes(ax)


def add_titles(board: AxesBoard, title: str, subtitle: str) -> None:
    ax = board.ax
    ax.set_title(title, loc="left", size=10.5, weight="bold", y=1, pad=30, **PLAIN_TEXT)
    above = offset_copy(ax.transAxes, figure_of(ax), y=17, units="points")
    ax.text(0, 1, shorten(subtitle, 100), transform=above, size=8.5, color=THEME["muted"], gid="subtitle", **PLAIN_TEXT)


def add_colour_bar(ax: Axes, legend: Legend, label: str) -> None:
    colours = ScalarMappable(Normalize(0, 1), ListedColormap(legend["colours"]))
    bar = ax.figure.colorbar(colours, cax=ax.inset_axes((1.025, 0, 0.035, 1)))
    places, labels = zip(*legend["ticks"], strict=True)
    bar.set_ticks(places, labels=labels, size=8, **PLAIN_TEXT)
    bar.set_label(label + " (log scale)" * legend["log"], size=8.5, **PLAIN_TEXT)
    bar.ax.spines["outline"].set(color=THEME["muted"], linewidth=0.6)


def add_key(board: AxesBoard, handles: Sequence[Artist]) -> None:
    """The legend under the board, in as many columns as fit."""
    entry = 40 + 4.4 * max(len(str(handle.get_label())) for handle in handles)  # roughly, in points
    columns = max(1, int(board.tile * board.width / entry))
    style: Style = {"frameon": False, "fontsize": 8, "borderpad": 0, "columnspacing": 1.4, "handlelength": 1.8}
    legend = board.ax.legend(handles=handles, loc="upper left", bbox_to_anchor=(0, 0), ncols=columns, **style)
    for text in legend.get_texts():
        text.set(**PLAIN_TEXT)


def add_notes(board: AxesBoard, orders: Orders, more: Sequence[str] = ()) -> None:
    """A mission's briefing and objectives, under the key."""
    goals = [f"Player {seat}: {words}." for seat, words in orders["objectives"]]
    add_paragraphs(board, [*goals, *more], [orders["briefing"]])


def add_paragraphs(board: AxesBoard, plain: Sequence[str], muted: Sequence[str] = ()) -> None:
    """Text under the key, wrapped to the board's width."""
    letters = max(50, int(board.tile * board.width / 4.5))  # roughly, to a line
    above: Artist | None = board.ax.get_legend()
    for texts, colour in ((plain, THEME["ink"]), (muted, THEME["muted"])):
        if lines := [line for text in texts for line in textwrap.wrap(shorten(" ".join(text.split()), 600), letters)]:
            place: Style = {"xycoords": above, "xytext": (0, -7), "textcoords": "offset points", "va": "top"}
            style: Style = {"size": 8, "color": colour, "linespacing": 1.4, "gid": "orders", **PLAIN_TEXT}
            above = board.ax.annotate("\n".join(lines), (0, 0), **place, **style)


def standings(position: Position) -> list[str]:
    """For each seat, the words that follow its name in the key."""
    return [
        f": power {power}, income {income}" if alive else ": out"
        for power, income, alive in zip(position["power"], position["income"], position["alive"], strict=True)
    ]


def side_label(setting: Setting, seat: int, standing: str = "") -> str:
    """A seat's entry in the key."""
    teams = setting["teams"]
    team = f" (team {teams[seat]})" if len(set(teams)) < len(teams) else ""
    return f"{seat} {shorten(setting['labels'][seat])}{team}{standing}"


def side_swatch(setting: Setting, seat: int, standing: str = "") -> Artist:
    return Patch(color=THEME["sides"][seat], label=side_label(setting, seat, standing))


def seat_name(setting: Setting, seat: int) -> str:
    return f"{shorten(setting['labels'][seat])} (player {seat})"


def shorten(text: str, limit: int = 36) -> str:
    """Text on one line, short enough to leave room for the board."""
    text = printable(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"
