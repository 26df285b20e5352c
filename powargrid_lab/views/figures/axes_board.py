"""A board on matplotlib axes, in the manner of `web/board/board.js`. Tile `(x, y)` is centred on that point."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MultipleLocator
from numpy.typing import NDArray

from powargrid_lab.engine.names import DIRECTIONS
from powargrid_lab.play.listing import printable
from powargrid_lab.views.art import ART, mix
from powargrid_lab.views.scenes.records import Drawing, Ground, HeatCell, HeatCells, Path, Piece

THEME = ART["themes"]["light"]
DETAIL_FROM, LABELS_FROM = 7, 15  # points to a tile
LONGEST_NOTE = 16
TERRAIN = {role: THEME[role] for role in ("water", "wave", "rock", "peak", "facet")}
TINT = mix(THEME["land"], THEME["spark"], 0.6)
CORNER = np.reshape(ART["options"]["corner"], (-1, 2))

Style = dict[str, Any]  # keyword arguments for matplotlib
Palette = dict[str, str]  # a colour for each role that a part of a shape can have
Points = NDArray[np.float64]


class AxesBoard:
    """Draws the ground when made, and then whatever it is asked to, from the bottom up."""

    def __init__(self, ax: Axes, ground: Ground, window: tuple[range, range] | None = None) -> None:
        """`window` is the columns and rows to show, by default all."""
        self.ax, self.ground = ax, ground
        self.width, self.height = len(ground["grid"][0]), len(ground["grid"])
        self._polygons: list[tuple[Points, str, str]] = []
        self._columns, self._rows = window or (range(self.width), range(self.height))
        box = ax.get_window_extent()
        self.tile = min(box.width / len(self._columns), box.height / len(self._rows)) * 72 / ax.figure.dpi  # in points
        self._frame()
        self._terrain()

    def draw(
        self,
        pieces: Sequence[Piece],
        heat: HeatCells | None = None,
        paths: Sequence[Path] = (),
        chosen: Sequence[tuple[int, int]] = (),
        corners: Sequence[tuple[int, int, str]] = (),
    ) -> None:
        """`corners` are the colours of the options that lead on tiles."""
        cells = heat["cells"] if heat else []
        labelled = {(x, y) for x, y, *_ in cells} if self.tile >= LABELS_FROM else set()
        for x, y, colour, _, _ in cells:
            self._box(x - 0.48, y - 0.48, 0.96, 0.96, colour)
        for x, y, colour in corners:
            self._polygons.append((CORNER + np.array([x, y]), colour, THEME["outline"]))
        self._wires([piece for piece in pieces if piece[3] != "structure"])
        self._flush(2)
        for number, path in enumerate(paths):
            self._path(path["tiles"], number)
        self._structures(pieces, labelled)
        for piece in pieces:
            if piece[3] != "structure":
                self._piece(piece, (piece[0], piece[1]) in labelled)
        self._flush(4)
        if labelled:
            self._labels(cells, {(x, y) for x, y, *_ in pieces})
        self.outline(chosen, "chosen", THEME["ink"])

    def outline(
        self, tiles: Sequence[tuple[int, int]], gid: str, colour: str = THEME["chalk"], size: float = 1.04
    ) -> None:
        """Put a frame around each of the tiles that is on the board."""
        shown = [(x, y) for x, y in tiles if x in self._columns and y in self._rows]
        rings = [_corners(x - size / 2, y - size / 2, size, size) for x, y in shown]
        for edge, width in ((THEME["paper"], 0.14), (colour, 0.075)):
            style: Style = {"facecolors": "none", "edgecolors": edge, "linewidths": max(self.tile, 12) * width}
            self.ax.add_collection(PolyCollection(rings, zorder=7, clip_on=False, gid=gid, **style))

    def tint(self, tiles: Collection[tuple[int, int]]) -> None:
        """Colour the ground of some tiles. Call it before `draw`."""
        for x, y in tiles:
            self._box(x - 0.5, y - 0.5, 1, 1, TINT)

    def sketch(self, drawings: Sequence[Drawing]) -> None:
        """A script's marks, as rings, and its paths, as lines that end in a dot; each with its name."""
        size, ends = max(self.tile, 12), {drawing["tiles"][-1]: drawing["name"] for drawing in drawings}
        halo = [withStroke(linewidth=size * 0.13, foreground=THEME["paper"])]
        style: Style = {"color": THEME["chalk"], "zorder": 7.5, "path_effects": halo, "gid": "drawing"}
        for tiles in (drawing["tiles"] for drawing in drawings if drawing["kind"] == "path"):
            dot: Style = {"marker": "o", "markersize": size * 0.18, "markevery": [-1]}
            xs, ys = zip(*tiles, strict=True)
            self.ax.add_line(Line2D(xs, ys, linewidth=size * 0.07, **dot, **style))
        if marks := {drawing["tiles"][0] for drawing in drawings if drawing["kind"] == "mark"}:
            ring: Style = {"marker": "o", "markersize": size * 0.92, "mfc": "none", "mew": size * 0.07}
            xs, ys = zip(*sorted(marks), strict=True)
            self.ax.add_line(Line2D(xs, ys, linestyle="none", **ring, **style))
        for (x, y), name in ends.items() if self.tile >= LABELS_FROM else ():
            note = name if len(name) <= LONGEST_NOTE else name[: LONGEST_NOTE - 1] + "…"
            self._text(x, y + (-0.62 if y else 0.62), printable(note), 0.3, THEME["chalk"], THEME["paper"], "note")

    def _frame(self) -> None:
        ax, columns, rows = self.ax, self._columns, self._rows
        ax.set(xlim=(columns[0] - 0.5, columns[-1] + 0.5), ylim=(rows[-1] + 0.5, rows[0] - 0.5))
        ax.set(aspect="equal", facecolor=THEME["land"])
        every = next((step for step in (1, 2, 5, 10, 20) if step * self.tile >= (14 if step <= 2 else 24)), 50)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(MultipleLocator(every))
        ax.xaxis.tick_top()
        ax.tick_params(length=0, labelsize=7.5, labelcolor=THEME["muted"])
        ax.grid(False)
        for spine in ax.spines.values():
            spine.set(color=THEME["muted"], linewidth=0.6)

    def _terrain(self) -> None:
        for y, row in enumerate(self.ground["grid"]):
            for x, symbol in enumerate(row):
                if terrain := {"~": "water", "#": "rock"}.get(symbol):
                    self._box(x - 0.5, y - 0.5, 1, 1, TERRAIN[terrain], TERRAIN[terrain])
                    if self.tile >= DETAIL_FROM:
                        self._shape(terrain, x, y, TERRAIN)
        for x, y, seats in self.ground.get("forbidden", ()):
            for seat in seats:
                stripes = mix(THEME["sides"][seat], THEME["land"], ART["forbiddenFade"])
                self._shape("forbidden", x, y, {"side": stripes}, quarter_turns=seat)
        self._flush(1)
        lines = [[(x - 0.5, -0.5), (x - 0.5, self.height - 0.5)] for x in range(1, self.width)]
        lines += [[(-0.5, y - 0.5), (self.width - 0.5, y - 0.5)] for y in range(1, self.height)]
        self.ax.add_collection(LineCollection(lines, colors=THEME["grid"], linewidths=self.tile / 45, zorder=0.5))

    def _wires(self, pieces: Sequence[Piece]) -> None:
        owners = {(x, y): player for x, y, player, *_ in pieces}
        layers = {"outline": "casing", "side": "core"} if self.tile >= DETAIL_FROM else {"side": "coarse"}
        for role, layer in layers.items():
            thickness = ART["wire"][layer]
            for x, y, player, *_, powered in pieces:
                colour = _palette(player, powered)[role]
                if owners.get((x + 1, y)) == player:
                    self._box(x, y - thickness / 2, 1, thickness, colour)
                if owners.get((x, y + 1)) == player:
                    self._box(x - thickness / 2, y, thickness, 1, colour)

    def _piece(self, piece: Piece, under_score: bool) -> None:
        y: float  # a piece under a score is lifted
        x, y, player, kind, hp, charges, direction, overcharged, powered = piece
        palette, size, full = _palette(player, powered), 1.0, self.ground["hp"][kind]
        if self.tile < DETAIL_FROM and kind == "line":
            self._box(x - 0.35, y - 0.35, 0.7, 0.7, palette["side"])
            return
        plain = kind == "line" and (hp == full or under_score)
        if under_score and not plain:
            size, y = ART["underScore"]["scale"], y - ART["underScore"]["lift"]
        if overcharged:
            self._shape("overcharge", x, y, palette, size)
        self._shape(kind, x, y, palette, size, DIRECTIONS.index(direction or "north"))
        if not plain and self.tile >= DETAIL_FROM:
            top = "topForLine" if kind == "line" else "topFacingSouth" if direction == "south" else "top"
            self._health(x, y + ART["healthBar"][top] * size, hp, full, palette, size)
        for across, down in ART["chargeSpots"][:charges]:
            self._shape("charge", x + across * size, y + down * size, palette, size)
        if kind == "plant" and self.ground["seats"] > 2 and self.tile >= LABELS_FROM:
            self._text(x - 0.32 * size, y - 0.33 * size, str(player), 0.34 * size, THEME["ink"], THEME["paper"])

    def _structures(self, pieces: Sequence[Piece], labelled: Collection[tuple[int, int]]) -> None:
        """Each that still stands is one block, with one name and one bar."""
        art = ART["structure"]
        parts = {(x, y): (player, hp) for x, y, player, kind, hp, *_ in pieces if kind == "structure"}
        for structure in (each for each in self.ground.get("structures", ()) if each["tiles"][0] in parts):
            player, hp = parts[structure["tiles"][0]]
            palette = _palette(player, True)
            for role, size in (("outline", art["casing"]), ("side", art["core"])):
                for x, y, across, down in structure["slabs"]:
                    self._box(x - size / 2, y - size / 2, size + across, size + down, palette[role])
            if self.tile < DETAIL_FROM:
                continue
            for x, y in structure["tiles"]:
                self._shape("structure", x, y, {"mortar": mix(palette["side"], palette["outline"], art["mortar"])})
            middle, y, width = structure["plate"]
            self._health(middle, y + art["barTop"], hp, structure["hp"], palette, 1, min(width, 3))
            if self.tile >= LABELS_FROM and not any(tile in labelled for tile in structure["tiles"]):
                self._text(middle, y - art["nameLift"], structure["name"], art["nameSize"], "white", palette["outline"])

    def _health(
        self, x: float, top: float, hp: int, full: int, palette: Palette, size: float, stretch: int = 1
    ) -> None:
        bar = ART["healthBar"]
        left, width, height = bar["left"] * size * stretch, bar["width"] * size * stretch, bar["height"] * size
        self._box(x + left, top, width, height, palette["outline"], palette["outline"])
        pips, pip = (hp, width / full) if full <= bar["maxPips"] else (1, width * hp / full)
        for i in range(pips):
            self._box(x + left + i * pip, top, pip, height, palette["health"], palette["outline"])

    def _path(self, tiles: Sequence[tuple[int, int]], number: int) -> None:
        xs, ys = zip(*tiles, strict=True)
        size = max(self.tile, 12)
        halo = withStroke(linewidth=size * 0.13, foreground=THEME["paper"])
        self.ax.add_line(Line2D(xs, ys, zorder=3, gid="path", path_effects=[halo], **path_style(number, size)))
        self.ax.add_line(Line2D(xs[-1:], ys[-1:], marker="o", markersize=size * 0.2, color=THEME["ink"], zorder=3))

    def _labels(self, cells: Sequence[HeatCell], occupied: Collection[tuple[int, int]]) -> None:
        for x, y, colour, dark, label in cells:
            size, ink = min(0.3, 1.2 / max(map(len, label.split("\n")))), "white" if dark else THEME["ink"]
            self._text(
                x,
                y + (ART["underScore"]["drop"] if (x, y) in occupied and "\n" not in label else 0.02),
                label,
                size,
                ink,
                colour,
                gid="score",
            )

    def _text(self, x: float, y: float, text: str, size: float, colour: str, halo: str, gid: str | None = None) -> None:
        if round(x) not in self._columns or round(y) not in self._rows:
            return
        effects = [withStroke(linewidth=self.tile * 0.11, foreground=halo)]
        style: Style = {"ha": "center", "va": "center" if "\n" in text else "center_baseline", "weight": "bold"}
        style |= {"usetex": False, "parse_math": False}
        self.ax.text(x, y, text, size=size * self.tile, color=colour, path_effects=effects, zorder=8, gid=gid, **style)

    def _shape(self, name: str, x: float, y: float, palette: Palette, size: float = 1, quarter_turns: int = 0) -> None:
        for part, points in zip(ART["shapes"][name], _outlines(name, quarter_turns), strict=True):
            edge = palette["outline"] if part.get("edge") else "none"
            self._polygons.append((points * size + (x, y), palette[part["fill"]], edge))

    def _box(self, left: float, top: float, width: float, height: float, fill: str, edge: str = "none") -> None:
        self._polygons.append((_corners(left, top, width, height), fill, edge))

    def _flush(self, zorder: float) -> None:
        """Add the polygons gathered so far as one artist, which is far quicker than one each."""
        if self._polygons:
            points, fills, edges = zip(*self._polygons, strict=True)
            style: Style = {"linewidths": self.tile * ART["outline"], "joinstyle": "round", "zorder": zorder}
            self.ax.add_collection(PolyCollection(points, facecolors=fills, edgecolors=edges, **style))
            self._polygons = []


def path_style(number: int, tile: float) -> Style:
    """How the path of that number looks, on the board or in a legend, where a tile is `tile` points."""
    thickness = 0.075
    dashes = [length / thickness for length in ART["dashes"][number]]
    return {"color": THEME["ink"], "linewidth": tile * thickness, "dashes": dashes, "dash_capstyle": "round"}


@cache
def _palette(player: int, powered: bool) -> Palette:
    colours = {role: THEME[role] for role in ("outline", "detail", "spark", "health")} | {
        "side": THEME["sides"][player]
    }
    return {role: mix(colour, THEME["land"], 0 if powered else ART["cutOffFade"]) for role, colour in colours.items()}


@cache
def _outlines(name: str, quarter_turns: int) -> list[Points]:
    outlines = []
    for part in ART["shapes"][name]:
        if "circle" in part:
            x, y, radius = part["circle"]
            points = complex(x, y) + radius * np.exp(2j * np.pi * np.arange(32) / 32)
        else:
            points = np.array(part["points"][::2]) + 1j * np.array(part["points"][1::2])
        points = points * 1j**quarter_turns / 100
        outlines.append(np.column_stack([points.real, points.imag]))
    return outlines


def _corners(left: float, top: float, width: float, height: float) -> Points:
    return np.array([(left, top), (left + width, top), (left + width, top + height), (left, top + height)])
