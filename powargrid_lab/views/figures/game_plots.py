"""How games go: how long they last, how the sides grow, and where on the map things happen."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from powargrid_lab.engine.state import State
from powargrid_lab.experiments.statistics import Z
from powargrid_lab.views.figures.axes_board import AxesBoard
from powargrid_lab.views.figures.board_layout import add_colour_bar, add_titles, board_axes, shorten
from powargrid_lab.views.figures.chart import BLUE, FAINT, INK, ORANGE, Chart, blank, labels_for, line_style
from powargrid_lab.views.figures.picture import figure_of
from powargrid_lab.views.scenes import scene
from powargrid_lab.views.scenes.heat import Scale, short
from powargrid_lab.views.scenes.records import Heat

ENDINGS = {"decisive": BLUE, "drawn": "#a9b0bb", "ended by a fault": ORANGE}
MAX_BARS = 60
MIN_PAIRS = 5  # for a band
MIN_STILL_PLAYING = 0.1  # of a line's games; past that it would follow a few odd ones


def lengths(games: pd.DataFrame, by: str, ax: Axes | None) -> Figure:
    """`games` has `rounds`, an `ending` from `ENDINGS`, and the `group` whose row it belongs in."""
    title = "How long games last"
    if games.empty:
        return blank(ax, title)
    groups = list(games.groupby("group", observed=True, dropna=False))
    labels, longest = labels_for(name for name, _ in groups), int(games.rounds.max())
    chart = Chart(ax, 5.6, max(1.6, min(0.6, 7 / len(groups)) * len(groups), 0.3 * len(groups)), labels)
    chart.rows(labels)
    step = -(-longest // MAX_BARS)
    edges = np.arange(0.5, longest + step, step)
    for row, (_, group) in enumerate(groups):
        floor, scale = np.full(len(edges) - 1, row + 0.4), 0.8 / np.histogram(group.rounds, edges)[0].max()
        chart.ax.axhline(row + 0.4, color=FAINT, linewidth=0.8, zorder=0)
        for ending, colour in ENDINGS.items():
            top = floor - scale * np.histogram(group.rounds[group.ending == ending], edges)[0]
            chart.ax.stairs(top, edges, baseline=floor, fill=True, color=colour, linewidth=0, gid=ending)
            floor = top
        chart.ax.vlines(group.rounds.median(), row - 0.45, row + 0.4, color=INK, linewidth=1)
        chart.beside(row, f"median {group.rounds.median():g}")
    chart.ax.set_xlim(0, edges[-1] + 0.5)
    chart.ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    chart.name_axes(x="rounds", y="" if by in ("map", "ai") else by)
    chart.legend([(Patch(color=ENDINGS[name]), name) for name in ENDINGS if name in set(games.ending)], below=True)
    return chart.finish(title, "Each row is a histogram on a scale of its own. The line is the median.")


def course(turns: pd.DataFrame) -> pd.DataFrame:
    """The mean `value` in each `round`, from `low` to `high`, in the games of one group that lasted so long.

    As for scores, the unit is the `pair`, and pairs with the same `moves` (the witnesses of `evidence`) count as one.
    """
    pairs = turns.groupby(["round", "pair"]).agg(value=("value", "mean"), moves=("moves", "sum"))
    table = pairs.groupby("round").agg(mean=("value", "mean"), spread=("value", "std"), pairs=("moves", "nunique"))
    freedom = table.pairs.where(table.pairs >= MIN_PAIRS) - 1
    student = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    error = student * table.spread / np.sqrt(table.pairs)
    playing = turns.groupby("round").size()
    table = table.assign(low=table["mean"] - error, high=table["mean"] + error)
    return table.loc[playing >= MIN_STILL_PLAYING * playing.max(), ["mean", "low", "high"]]


def over_time(turns: pd.DataFrame, title: str, unit: str, by: str, source: str, ax: Axes | None) -> Figure:
    """A line for each `group` of `turns`, whose other columns are as for `course`."""
    if turns.empty:
        return blank(ax, title)
    groups = list(turns.groupby("group", observed=True, dropna=False))
    labels = labels_for(name if by in ("ai", "map", "outcome") else f"{by} {name}" for name, _ in groups)
    chart, key = Chart(ax, 5.6, max(2.9, 0.3 * min(len(groups), 40)), [f"{label}     " for label in labels]), []
    for number, (_, group) in enumerate(groups):
        table, style = course(group), line_style(number)
        chart.ax.plot(table.index, table["mean"], marker="o" * (len(table) < 3), gid="mean", **style)
        shade = min(0.18, 0.8 / len(groups))
        chart.ax.fill_between(table.index, table.low, table.high, color=style["color"], alpha=shade, linewidth=0)
        key.append((Line2D([], [], **style), labels[number]))
    chart.ax.set_ylim(bottom=0)
    chart.ax.set_xlim(left=0)
    chart.ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    chart.ax.grid(axis="y", color=FAINT)
    chart.name_axes("round", unit)
    chart.legend(key)
    note = "The mean of the games still going, with its 95% interval, until nine in ten are over."
    return chart.finish(title, f"{note} {source}")


def places(tiles: pd.DataFrame, matches: int, start: State, title: str, source: str, ax: Axes | None) -> Figure:
    """How often each `x` and `y` occurs in a match, on the board as it starts."""
    ground = scene.ground(start)
    board = AxesBoard(board_axes(ax, ground), ground)
    rates = 100 * tiles[["x", "y"]].value_counts() / matches
    overlay: Heat | None = None
    if len(rates):
        scale = Scale([0, round(rates.max()) or 1])  # linear, so that the busy tiles stand out
        cells = [
            (x, y, *scale.paint(min(1, scale.place(rate))), short(round(rate, int(rate < 1))))
            for (x, y), rate in rates.items()
        ]
        overlay = {"cells": cells, "legend": scale.legend()}
    board.draw(scene.pieces(start), overlay)
    if overlay:
        add_colour_bar(board.ax, overlay["legend"], "times in 100 matches")
    add_titles(board, shorten(title, 70), source if overlay else f"There were none. {source}")
    return figure_of(board.ax)
