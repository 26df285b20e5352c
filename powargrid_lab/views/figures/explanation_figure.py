"""The one figure of `explain`: when an AI's games are lost, and where its power goes."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from powargrid_lab.views.figures.chart import BLUE, COLOURS, FAINT, MUTED, Chart
from powargrid_lab.views.figures.picture import checked_axes, figure_of, sheet


def explanation_figure(course: pd.DataFrame, spending: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """`course` and `spending` are an Explanation's."""
    ax = sheet(9.4, 2.7).add_axes((0, 0, 1, 1)) if ax is None else checked_axes(ax)
    ax.set_axis_off()
    _course(Chart(ax.inset_axes((0.05, 0.16, 0.29, 0.62)), 0, 0), course)
    _spending(Chart(ax.inset_axes((0.51, 0.16, 0.37, 0.62)), 0, 0), spending)
    return figure_of(ax)


def _course(chart: Chart, course: pd.DataFrame) -> None:
    chart.percent("y")
    chart.ax.set_ylim(0, 1)
    chart.ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    chart.ax.grid(axis="y", color=FAINT)
    chart.ax.margins(x=0)
    chart.name_axes("round")
    if course.chance.isna().all():
        chart.ax.step(course.index, course.lost, where="post", color=BLUE, clip_on=False)
        chart.finish("When its games are lost", "The share that it has lost by each round.")
        return
    chart.ax.fill_between(course.index, course.low, course.high, color=BLUE, alpha=0.15, linewidth=0)
    chart.ax.plot(course.index, course.chance, color=BLUE, clip_on=False)
    chart.finish("Its win chance", "Mean, and middle half of the games.")


def _spending(chart: Chart, spending: pd.DataFrame) -> None:
    shares = spending.div(spending.sum(axis="columns"), axis="index").fillna(0)
    chart.rows([f"{phase}: it" if side == "it" else side for phase, side in spending.index])
    places = np.arange(len(shares)) + np.where(np.arange(len(shares)) % 2, -0.1, 0.1)  # each phase's two are a pair
    chart.ax.set_yticks(places, [label.get_text() for label in chart.ax.get_yticklabels()])
    colours = [*COLOURS[: len(shares.columns) - 1], MUTED]
    starts = shares.cumsum(axis="columns") - shares
    for use, colour in zip(shares, colours, strict=True):
        chart.ax.barh(places, shares[use], 0.7, starts[use], color=colour, edgecolor="white", linewidth=0.5)
    for place, total in zip(places, spending.sum(axis="columns"), strict=True):
        chart.beside(place, f"{total:,.0f}")
    chart.ax.set_xlim(0, 1)
    chart.percent("x")
    chart.legend([(Patch(color=colour), use) for use, colour in zip(shares, colours, strict=True)])
    if legend := chart.ax.get_legend():
        legend.set_bbox_to_anchor((1.15, 1))
    chart.finish("Where its power goes", "Beside each bar is the power for each game.")
