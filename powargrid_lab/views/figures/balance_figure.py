"""The one figure of `balance`: each score and share with its interval."""

from collections.abc import Sequence
from html import escape

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from powargrid_lab.experiments import balancing as b
from powargrid_lab.experiments.balance_verdict import DECISIVE, FAIR
from powargrid_lab.views.bundles import Bundle
from powargrid_lab.views.figures.chart import BLUE, MUTED, Chart, blank, labels_for, row_height
from powargrid_lab.views.figures.picture import with_words

AIMS = {b.FIRST_SEAT: FAIR, b.DRAWS: (0, DECISIVE)}
AIM_COLOUR = "#d9efdc"


def balance_figure(table: pd.DataFrame, maps: Sequence[str], ai: str, weaker: str, ax: Axes | None) -> Figure:
    title = f"Balance of {maps[0] if len(maps) == 1 else f'{len(maps)} maps'}, as {ai} plays"
    if table.empty:
        return blank(ax, title)
    rounds, shares = table.loc[b.ROUNDS], table.drop(b.ROUNDS)
    names = {b.FIRST_SEAT: "first seat's score", b.DRAWS: "games drawn", b.ENDED: "games ended before the limit"}
    names |= {b.STRONGER: f"score against {weaker}"} | {name: f"score {name}" for name in b.TAKEN_AWAY}
    labels = labels_for(names[name] for name in shares.index)
    chart = Chart(ax, 5, row_height(labels) * len(labels), [max(labels, key=len) + "100% (stalled)"])
    chart.rows(labels)
    chart.ax.tick_params(axis="y", pad=8)  # room for a mark at 0%
    for place, row in enumerate(shares.itertuples()):
        top, bottom, colour = place - 0.5, place + 0.5, MUTED if row.note else BLUE
        if row.Index in AIMS:
            chart.ax.fill_betweenx([top + 0.1, bottom - 0.1], *AIMS[row.Index], color=AIM_COLOUR, linewidth=0)
        if row.Index not in (b.DRAWS, b.ENDED):
            chart.ax.vlines(0.5, top, bottom, color=MUTED, linewidth=0.8)
        if row.Index in (b.STRONGER, b.TAKEN_AWAY[0]):
            chart.ax.axhline(top, color=MUTED, linewidth=0.5, linestyle=":")
        chart.ax.hlines(place, row.low, row.high, color=colour, linewidth=2, gid="intervals")
        chart.ax.plot(row.estimate, place, "o", color=colour, markersize=6, clip_on=False, gid="estimates")
        chart.beside(place, f"{row.estimate:.0%} ({row.note})" if row.note else f"{row.estimate:.0%}")
    chart.ax.set_xlim(0, 1)
    chart.percent("x")
    note = (
        f"With 95% intervals. Green is fair and decisive. Its {rounds.games:,} games against itself last "
        f"{rounds.estimate:.0f} rounds on average ({rounds.low:.0f} to {rounds.high:.0f}). "
        "Without something, it plays its intact self: the further left, the more that thing is worth to it."
    )
    return chart.finish(title, note)


def report(verdict: str, figure: Figure, text: str) -> Bundle:
    """A notebook's output: the verdict as a list, and the figure below it."""
    items = "".join(f"<li>{escape(line)}</li>" for line in verdict.splitlines())
    return with_words(f"<ul>{items}</ul>", figure, "Balance", text)
