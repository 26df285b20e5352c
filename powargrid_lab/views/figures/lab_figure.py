"""The A* lab as a still picture, in the manner of `web/lab/drawing.js`."""

import json
import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import TypedDict

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from matplotlib.transforms import offset_copy
from numpy.typing import NDArray

from powargrid_lab.errors import ArgumentError
from powargrid_lab.views.assets import read
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.figures import picture
from powargrid_lab.views.figures.axes_board import DETAIL_FROM, LABELS_FROM, THEME, AxesBoard, Style
from powargrid_lab.views.figures.picture import PLAIN_TEXT
from powargrid_lab.views.scenes.heat import short
from powargrid_lab.views.scenes.lab_records import LabStill, StillPane


class Wash(TypedDict):
    """A colour that is laid over tiles."""

    colour: str
    alpha: Sequence[float]  # for the lowest value and the highest


class LabColours(TypedDict):
    visited: Wash
    value: Wash
    rough: Wash
    blocked: Wash
    frontier: Wash
    reach: Wash
    warning: str
    start: str
    goal: str


COLOURS: LabColours = json.loads(read("lab/art.json"))
MOST_SHAPES = 128 * 128  # the terrain of a larger board is one image

Grid = NDArray[np.float64]


def still(scene: LabStill, ax: object = None) -> Figure:
    """Each pane on axes of its own: new ones, or as many as are given."""
    axes = _new_axes(scene) if ax is None else list(np.ravel(np.array(ax, object)))
    if not axes or not all(isinstance(each, Axes) for each in axes):
        raise ArgumentError(f"ax must be one matplotlib Axes or two, not {type(ax).__name__}.")
    for each, pane in zip(axes, scene["panes"], strict=False):
        _Pane(each, scene, pane).draw()
    return picture.figure_of(axes[0])


def bundle(scene: LabStill) -> Bundle:
    """The still picture as a notebook's output: its data and its metadata, by MIME type."""
    return picture.bundle(still(scene))


def _new_axes(scene: LabStill) -> list[Axes]:
    (rows, columns), count = scene["panes"][0]["cost"].shape, len(scene["panes"])
    tile = min(0.36, (7.2 if count == 1 else 4.9) / columns, 5 / rows)  # inches, like the margins
    slot, margin = max(columns * tile, 3.6) + 0.5, 0.9
    width, height = count * slot + 0.4, rows * tile + 2 * margin
    figure = picture.sheet(width, height)
    size = (columns * tile / width, rows * tile / height)
    return [figure.add_axes(((0.4 + index * slot) / width, margin / height, *size)) for index in range(count)]


class _Pane:
    def __init__(self, ax: Axes, scene: LabStill, pane: StillPane) -> None:
        self.ax, self.scene, self.pane, self.shape = ax, scene, pane, pane["cost"].shape
        self.key: list[Artist] = []
        ground, (height, width) = scene["ground"], self.shape
        is_large = height * width > MOST_SHAPES
        self.board = AxesBoard(ax, ground | {"grid": ["." * width] * height} if is_large else ground)
        if is_large:
            symbols = np.frombuffer("".join(ground["grid"]).encode(), np.uint8).reshape(self.shape)
            self._wash({"colour": THEME["rock"], "alpha": (1, 1)}, np.where(symbols == ord("."), np.nan, 0))

    def draw(self) -> None:
        pane, board, size = self.pane, self.scene["board"], max(self.board.tile, 13)
        self._colours()
        for player, colour in enumerate(THEME["sides"]):  # a painted line is usually cut off, and so pale
            if cut_off := [piece[:2] for piece in board["pieces"] if piece[2] == player and not piece[-1]]:
                self._wash({"colour": colour, "alpha": (0.6, 0.6)}, self._on(cut_off))
        self.board.draw(board["pieces"])
        self._arrows()
        if pane["path"]:
            halo = withStroke(linewidth=size * 0.24, foreground=THEME["paper"])
            style: Style = {"color": THEME["ink"], "linewidth": size * 0.13, "path_effects": [halo], "zorder": 4.5}
            self.ax.add_line(Line2D(*zip(*pane["path"], strict=True), gid="path", **style))
        for kind, marker, colour, numbers, placed in (
            ("start", "o", COLOURS["start"], pane["starts"], board["placed"]["starts"]),
            ("goal", "D", COLOURS["goal"], pane["goals"], board["placed"]["goals"]),
        ):
            tiles = [divmod(number, self.shape[1])[::-1] for number in numbers.tolist()]
            if placed or len(tiles) == 1:
                self._marks(kind, tiles, marker, size * 0.52, colour, THEME["paper"], zorder=6)
            elif kind == "goal":
                self._marks("goals", tiles, marker, self.board.tile * 0.28, "none", colour, zorder=2.5)
                self._marks("goal reached", pane["path"][-1:], marker, size * 0.42, colour, THEME["paper"])
        self._marks("forbidden", board["forbidden"], "x", self.board.tile * 0.6, "none", COLOURS["warning"])
        patch = math.ceil(DETAIL_FROM / self.board.tile)  # small tiles share a mark
        corners = {(x // patch, y // patch): (x + 0.32, y - 0.32) for x, y in reversed(pane["over"])}
        self._marks("overestimate", [*corners.values()], "^", size * 0.2, COLOURS["warning"], "none")
        self._captions()

    def _colours(self) -> None:
        pane, board, layer = self.pane, self.scene["board"], self.scene["look"]["layer"]
        if pane["values"] is not None:
            values = np.where(np.isfinite(pane["values"]), pane["values"], np.nan)
            if not np.isnan(values).all():
                span = f"{layer}, {short(np.nanmin(values))} to {short(np.nanmax(values))}"
                both = np.array([each["values"] for each in self.scene["panes"]])  # they share one scale
                self._wash(COLOURS["value"], _shares(values, both), span)
                self._numbers((x, y, values[y, x]) for y, x in np.argwhere(~np.isnan(values)))
        elif not board["game"]:
            paint, shares = COLOURS["rough"], _shares(pane["cost"], pane["cost"])
            self._wash(paint, shares)
            if (shares > 0).any():
                self.key.append(Patch(facecolor=paint["colour"], alpha=paint["alpha"][1], label="costly ground"))
        blocked = np.full(self.shape, np.nan)
        blocked.flat[pane["blocked"]] = 1
        self._wash(COLOURS["blocked"], blocked, "blocked")
        if layer == "search" and not board["reach"]:
            self._wash(COLOURS["visited"], pane["order"], "visited")
            self._wash(COLOURS["frontier"], self._on(pane["frontier"]), "frontier")
        elif pane["values"] is not None and pane["step"] is not None:
            self._marks(
                "frontier", pane["frontier"], "s", self.board.tile * 0.88, "none", COLOURS["frontier"]["colour"]
            )
        if board["reach"]:
            for dangerous, label in ((False, "enemy's reach"), (True, "could hit a plant")):
                tiles = [(x, y) for x, y, _, danger in board["reach"] if danger == dangerous]
                self._wash(COLOURS["reach"], self._on(tiles) * dangerous, label)
            if pane["values"] is None:
                self._numbers([row[:3] for row in board["reach"]])

    def _on(self, tiles: Sequence[tuple[int, int]]) -> Grid:
        shares = np.full(self.shape, np.nan)
        for x, y in tiles:
            shares[y, x] = 1
        return shares

    def _wash(self, paint: Wash, shares: Grid, label: str | None = None) -> None:
        """Tint each tile by its share, from 0 to 1. NaN leaves it alone."""
        if np.isnan(shares).all():
            return
        (low, high), (height, width) = paint["alpha"], self.shape
        image = np.empty((height, width, 4), np.float32)
        image[:] = to_rgba(paint["colour"])
        image[..., 3] = np.nan_to_num(low + (high - low) * shares)
        self.ax.imshow(image, extent=(-0.5, width - 0.5, height - 0.5, -0.5), interpolation="nearest", zorder=1.5)
        if label:
            self.key.append(
                Patch(facecolor=paint["colour"], alpha=low + (high - low) * np.nanmean(shares), label=label)
            )

    def _numbers(self, cells: Iterable[tuple[int, int, float]]) -> None:
        if self.board.tile >= LABELS_FROM:
            style: Style = {"ha": "center", "va": "center", "size": self.board.tile * 0.28, "color": THEME["ink"]}
            halo = [withStroke(linewidth=1.2, foreground=THEME["paper"], alpha=0.7)]
            for x, y, value in cells:
                self.ax.text(x, y + 0.3, short(round(value, 2)), zorder=8, path_effects=halo, gid="value", **style)

    def _arrows(self) -> None:
        if self.pane["parents"] and self.board.tile >= DETAIL_FROM:
            tiles, parents = (np.array(list(each)) for each in zip(*self.pane["parents"].items(), strict=True))
            style: Style = {"angles": "xy", "scale_units": "xy", "units": "xy", "scale": 2.4, "width": 0.045}
            self.ax.quiver(*tiles.T, *(parents - tiles).T, pivot="middle", color=THEME["muted"], zorder=2.2, **style)

    def _marks(
        self,
        label: str,
        points: Sequence[tuple[float, float]],
        marker: str,
        size: float,
        fill: str,
        edge: str,
        zorder: float = 5,
    ) -> None:
        if points:
            style: Style = {"marker": marker, "markerfacecolor": fill, "markeredgecolor": edge, "linestyle": "none"}
            xs, ys = zip(*points, strict=True)
            self.ax.add_line(Line2D(xs, ys, markersize=size, zorder=zorder, clip_on=False, gid=label, **style))
            self.key.append(Line2D([], [], markersize=6, label=label, **style))

    def _captions(self) -> None:
        ax, pane = self.ax, self.pane
        figure = ax.figure
        room = max(self.board.tile * self.board.width, 250)  # in points
        title = textwrap.shorten(pane["label"], int(room / 6), placeholder="…")
        ax.set_title(title, loc="left", size=10.5, weight="bold", y=1, pad=30, **PLAIN_TEXT)
        status = (
            pane["summary"] if pane["step"] is None else f"after {pane['step']:,} of {pane['expanded']:,} expansions"
        )
        above = offset_copy(ax.transAxes, figure.figure, y=17, units="points")
        ax.text(0, 1, status, transform=above, size=8.5, color=THEME["muted"], gid="subtitle", **PLAIN_TEXT)
        style: Style = {"frameon": False, "fontsize": 8, "borderpad": 0, "columnspacing": 1.2, "handlelength": 1.1}
        columns = max(1, int(room / 68))
        ax.legend(handles=self.key, loc="upper left", bbox_to_anchor=(0, 0), ncols=columns, **style)
        if problem := pane["problem"] or pane["warning"]:
            below = offset_copy(ax.transAxes, figure.figure, y=-32, units="points")
            text = "\n".join(textwrap.fill(line, int(room / 4.6)) for line in problem[:400].splitlines())
            ax.text(0, 0, text, transform=below, size=8.5, va="top", color=COLOURS["warning"], **PLAIN_TEXT)


def _shares(values: Grid, among: Grid) -> Grid:
    """Where each finite value lies from the least to the greatest. Those a mere jitter apart look alike."""
    finite = among[np.isfinite(among)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 1)
    return np.where(np.isfinite(values), (values - low) / max(high - low, high / 4, 1e-300), np.nan)
