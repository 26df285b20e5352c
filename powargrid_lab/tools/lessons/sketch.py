"""The small board that goes with a wrong answer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from powargrid_lab.engine.rules import Rules
from powargrid_lab.search.astar import Floats
from powargrid_lab.tools.lessons.results import Tile

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

YOURS, RIGHT, ROUGH, START, GOAL = "#d73027", "#1a9850", "#8a6238", "#1c86e0", "#d6299b"


@dataclass
class Sketch:
    """`cost` is the ground. In `paths` and `rings` the key is a label; one that starts with "your" is drawn red."""

    cost: Floats
    start: Tile | None = None
    goal: Tile | None = None
    paths: dict[str, Sequence[Tile]] = field(default_factory=dict)
    rings: dict[str, Collection[Tile]] = field(default_factory=dict)
    pieces: Mapping[Tile, tuple[int, str]] = field(default_factory=dict)  # the owner and the kind
    notes: Mapping[Tile, float] = field(default_factory=dict)  # numbers to write on tiles, where all cost 1

    def draw(self) -> "Figure":
        from powargrid_lab.views.figures.axes_board import AxesBoard
        from powargrid_lab.views.figures.picture import sheet

        rows, columns = self.cost.shape
        tile, margin = min(0.55, 6 / columns, 4.5 / rows), 0.3  # inches
        width, height = columns * tile + 2 * margin, rows * tile + 2 * margin
        figure = sheet(width, height)
        ax = figure.add_axes((margin / width, margin / height, columns * tile / width, rows * tile / height))
        grid = ["".join(row) for row in np.where(np.isfinite(self.cost), ".", "#")]
        full = Rules().hit_points()
        board = AxesBoard(ax, {"grid": grid, "hp": full, "seats": 2})
        pieces = self.pieces.items()
        board.draw([(*at, owner, kind, full[kind], 0, None, False, True) for at, (owner, kind) in pieces])
        self._costs(ax, board.tile)
        self._marks(ax, board.tile)
        if ax.get_legend_handles_labels()[0]:
            ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9, markerscale=0.4)
        return figure

    def _costs(self, ax: "Axes", size: float) -> None:
        from matplotlib.patches import Rectangle

        prices = {(x, y): price for (y, x), price in np.ndenumerate(self.cost) if price < np.inf}
        low, high = min(prices.values()), max(prices.values())
        for (x, y), price in prices.items():
            share = (price - low) / (high - low or 1)
            ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=ROUGH, alpha=0.4 * share, zorder=1.5))
        for (x, y), number in (self.notes if low == high == 1 else prices).items():
            ax.text(x - 0.45, y - 0.44, f"{number:g}", size=size * 0.24, va="top", zorder=9)

    def _marks(self, ax: "Axes", size: float) -> None:
        style: dict[str, Any] = {"scalex": False, "scaley": False, "zorder": 6}
        for label, tiles in self.paths.items():
            colour, shift = (YOURS, 0.07) if label.startswith("your") else (RIGHT, -0.07)
            if tiles:
                dashes = "-" if colour == YOURS else "--"
                ax.plot(*(np.array(tiles) + shift).T, dashes, color=colour, linewidth=2.4, label=label, **style)
        for label, ringed in self.rings.items():
            colour, marker = (YOURS, "o") if label.startswith("your") else (RIGHT, "s")
            if ringed:
                look: dict[str, Any] = {"markersize": size * 0.7, "mfc": "none", "mec": colour, "mew": 2}
                ax.plot(*np.array(list(ringed)).T, marker, label=label, **look, **style)
        for label, tile, marker, colour in (("start", self.start, "o", START), ("goal", self.goal, "D", GOAL)):
            if tile is not None:
                ax.plot(*tile, marker, markersize=size * 0.36, color=colour, mec="white", label=label, **style)
