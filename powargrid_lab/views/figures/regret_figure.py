"""The regret map: an AI's scores and the measured win rates, on the board and in rows."""

from typing import Protocol

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from powargrid_lab.analysis.weighting import candidate_name
from powargrid_lab.engine.state import State
from powargrid_lab.play.listing import clipped
from powargrid_lab.views.figures.axes_board import THEME, AxesBoard, Style
from powargrid_lab.views.figures.chart import FAINT, INK, MUTED, Chart
from powargrid_lab.views.figures.picture import PLAIN_TEXT, checked_axes, figure_of, sheet
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.scenes.heat import Scale, heat, short
from powargrid_lab.views.scenes.records import HeatCells, Tile

WRONG = THEME["chalk"]
MARGIN, LEAST_SIDE = 1, 7  # tiles around the candidates
FULL_COLOUR_GAIN = 0.3


class Row(Protocol):
    """A row of a RegretMap's table: one candidate."""

    rank: int
    x: float  # missing for a candidate with no tile, like `y`
    y: float
    option: str
    score: float
    chosen: bool
    refused: str
    games: int
    win_rate: float
    low: float
    high: float
    gain: float
    gain_low: float
    gain_high: float


def verdict(table: pd.DataFrame) -> str:
    """What the measurements say of the scoring, in a sentence."""
    better = table[table.gain_low > 0]
    if len(better):
        best = next(better.nlargest(1, "gain").itertuples())
        rates = f"wins {best.win_rate:.0%} to the AI's {best.win_rate - best.gain:.0%}"
        return f"The scoring is wrong here: {_name(best)}, ranked {best.rank}, {rates}"
    if table.gain.isna().all():
        return "The AI took none of these, so there is no choice to measure against"
    return "No candidate is shown to be better than the AI's own choice"


def regret_map(table: pd.DataFrame, state: State, about: str, ax: Axes | None = None) -> Figure:
    """`table` is a RegretMap's, and `state` the position in which the decision was made."""
    rows: list[Row] = list(table.sort_values("rank").itertuples())
    window = _window([tile for row in rows if (tile := _tile(row))], state)
    boards = min(3.7, 3.9 * len(window[1]) / len(window[0])) if any(map(_tile, rows)) else 0  # inches high
    lower = 0.3 * len(rows)
    height = 0.75 + (boards + 0.75) * bool(boards) + lower + 0.75
    ax = sheet(9, height).add_axes((0, 0, 1, 1)) if ax is None else checked_axes(ax)
    ax.set_axis_off()
    top: Style = {"transform": ax.transAxes, "va": "top"} | PLAIN_TEXT
    ax.text(0.03, 1 - 0.05 / height, verdict(table), size=11, weight="bold", gid="verdict", **top)
    note = f"{about}. {table.games.max():,} games for each candidate; 95% intervals, joint for the gains."
    shown = _one_for_each_tile(rows)
    if len(shown) < sum(1 for row in rows if _tile(row)):
        note += (
            "\nWhere candidates share a tile, both boards show one that beats the AI's choice, or else its favourite."
        )
    ax.text(0.03, 1 - 0.3 / height, note, size=8.5, color=MUTED, **top)

    par = next((row.win_rate for row in rows if row.chosen and row.games), 0.5)
    points = heat({tile: row.score for tile, row in shown.items()})
    panels = [(0.05, "The AI's scores", points), (0.52, "Measured win rate", _rates(shown, par))] if boards else []
    for left, title, overlay in panels:
        inset = ax.inset_axes((left, 1 - (1.1 + boards) / height, 0.42, boards / height))
        inset.set_anchor("NE" if overlay is points else "NW")
        board = AxesBoard(inset, scene.ground(state), window)
        covered = (
            set() if overlay is points else {tile for tile, row in shown.items() if row.games}
        )  # by two lines of text
        board.draw([piece for piece in scene.pieces(state) if tuple(piece[:2]) not in covered], overlay)
        if overlay is not points:
            board.outline([tile for tile, row in shown.items() if row.gain_low > 0], "better")
        board.outline([tile for tile, row in shown.items() if row.chosen], "chosen", INK)
        inset.set_title(title, loc="left", size=9.5, color=INK, y=1, pad=17)
    scores, rates = (ax.inset_axes((left, 0.5 / height, 0.26, lower / height)) for left in (0.22, 0.52))
    _score_dots(Chart(scores, 0, 0), rows)
    _rate_intervals(Chart(rates, 0, 0), rows)
    return figure_of(ax)


def _tile(row: Row) -> Tile | None:
    return None if pd.isna(row.x) else (int(row.x), int(row.y))


def _name(row: Row) -> str:
    return candidate_name(_tile(row), None if pd.isna(row.option) else clipped(row.option, 16))


def _colour(row: Row) -> str:
    return WRONG if row.gain_low > 0 else INK if row.chosen else MUTED


def _window(tiles: list[tuple[int, int]], state: State) -> tuple[range, range]:
    def around(values: list[int], size: int) -> range:
        low, high = min(values, default=0), max(values, default=size - 1)
        length = min(size, max(LEAST_SIDE, high - low + 1 + 2 * MARGIN))
        start = max(0, min((low + high + 1 - length) // 2, size - length))
        return range(start, start + length)

    return around([x for x, _ in tiles], state.width), around([y for _, y in tiles], state.height)


def _one_for_each_tile(rows: list[Row]) -> dict[Tile, Row]:
    """The candidates for the boards. The best of several noisy rates runs high, so it must be better beyond doubt."""
    by_merit = sorted(rows, key=lambda row: (row.gain if row.gain_low > 0 else 0, row.chosen, row.games, -row.rank))
    return {tile: row for row in by_merit if (tile := _tile(row))}


def _rates(shown: dict[Tile, Row], par: float) -> HeatCells:
    """Green where a candidate wins more often than the AI's choice, which is `par`, and purple where less."""
    measured = {tile: row for tile, row in shown.items() if row.games}
    reach = max([FULL_COLOUR_GAIN, *(abs(row.win_rate - par) for row in measured.values())])
    scale = Scale([-reach, reach])
    cells = {
        tile: (*scale.paint(scale.place(row.win_rate - par)), label)
        for tile, row in measured.items()
        for label in [f"{row.win_rate:.0%}\n{100 * row.low:.0f}–{100 * row.high:.0f}"]
    }
    return {"cells": [(*tile, *look) for tile, look in cells.items()]}


def _score_dots(chart: Chart, rows: list[Row]) -> None:
    chart.rows([f"{row.rank}. {_name(row)}" for row in rows])
    for place, row in enumerate(rows):
        chart.ax.plot(row.score, place, "s", markersize=6, color=_colour(row), gid="score")
        chart.ax.annotate(short(row.score), (row.score, place), (7, 0), textcoords="offset points", va="center", size=8)
    chart.ax.margins(x=0.25)
    chart.ax.locator_params(axis="x", nbins=5)
    for label, row in zip(chart.ax.get_yticklabels(), rows, strict=True):
        label.set(color=_colour(row), weight="normal" if _colour(row) == MUTED else "bold")
    chart.name_axes("the AI's score")


def _rate_intervals(chart: Chart, rows: list[Row]) -> None:
    chart.rows([""] * len(rows))
    chart.percent("x")
    chart.ax.set_xlim(0, 1)
    chart.name_axes("win rate")
    own = next((row for row in rows if row.chosen and row.games), None)
    if own:
        chart.ax.axvspan(own.low, own.high, color=FAINT, zorder=0)
    for place, row in enumerate(rows):
        if not row.games:
            words = clipped(f"not played: {row.refused}", 76)
            chart.ax.text(0.01, place, words, va="center", size=8.5, color=MUTED, **PLAIN_TEXT)
            continue
        style: Style = {"color": _colour(row), "clip_on": False}
        chart.ax.plot([row.low, row.high], [place, place], linewidth=2, gid="interval", **style)
        chart.ax.plot(row.win_rate, place, "o", markersize=6, gid="rate", **style)
        gain = f"{100 * row.gain:+.0f} ({100 * row.gain_low:+.0f} to {100 * row.gain_high:+.0f})".replace("-", "−")
        chart.beside(place, f"{row.win_rate:.0%}  " + ("the AI's choice" if row is own else gain if own else ""))
        chart.ax.texts[-1].set(color=_colour(row), weight="bold" if row.gain_low > 0 else "normal")
