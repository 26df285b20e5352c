"""Which score terms decide an AI's choices, in the games that it wins and in those that it loses."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from powargrid_lab.experiments import evidence, statistics
from powargrid_lab.views.figures.chart import BLUE, FAINT, ORANGE, Chart, blank, labels_for, row_height

TIE = "(a tie)"
MAX_ROWS = 24
DECISION = ["match_id", "decision"]


def deciding_terms(decisions: pd.DataFrame, terms: pd.DataFrame) -> pd.DataFrame:
    """For each decision with a choice in it, the `term` that gave the chosen most of its lead over the runner-up.

    The runner-up is the best candidate below the chosen one, or below the last if several were chosen.
    Those above it were refused, which no term decided. One with the same tile and score, such as a
    weapon's second charge, is no rival.
    """
    chosen = decisions[decisions.chosen].sort_values("rank").drop_duplicates(DECISION, keep="last")
    rivals = decisions.merge(chosen, on=DECISION, suffixes=("", "_chosen"))
    twin = (rivals.x == rivals.x_chosen) & (rivals.y == rivals.y_chosen) & (rivals.score == rivals.score_chosen)
    rivals = rivals[(rivals["rank"] > rivals.rank_chosen) & ~twin.fillna(False)]
    runners_up = rivals.sort_values("rank").drop_duplicates(DECISION)
    chosen = chosen.merge(runners_up[DECISION])
    signed = pd.concat([chosen.assign(sign=1), runners_up.assign(sign=-1)])[[*DECISION, "candidate", "sign"]]
    parts = signed.merge(terms)
    leads = parts.assign(lead=parts.sign * parts.value).groupby([*DECISION, "term"], observed=True).lead.sum()
    leads = leads[leads.groupby(DECISION).transform("sum") > 1e-9]
    largest = leads.sort_values(ascending=False, kind="stable").reset_index().drop_duplicates(DECISION)
    decided = chosen[[*DECISION, "kind"]].merge(largest[[*DECISION, "term"]], how="left")
    return decided.assign(kind=decided.kind.astype(str), term=decided.term.astype(object).fillna(TIE))


def shares(decided: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """By `kind`, `term` and `outcome`: the share of choices decided, as a `score` over pairs with its interval."""
    choices = decided.merge(
        evidence.marked(results)[["match_id", "ai", "map", "pair", "game", "outcome", *evidence.MARKS]]
    )
    rows = choices.merge(decided[["kind", "term"]].drop_duplicates().rename(columns={"term": "each"}))
    rows = rows.assign(score=(rows.term == rows.each).astype(float), term=rows.each)
    pairs = rows.groupby(["kind", "term", "outcome", "pair", "ai", "map"], observed=True)
    how = {"score": "mean"} | dict.fromkeys(["game", *evidence.MARKS], "min")
    return statistics.scores(pairs.agg(how).reset_index(), ["kind", "term", "outcome"])


def deciders(decided: pd.DataFrame, results: pd.DataFrame, title: str, source: str, ax: Axes | None) -> Figure:
    """`results` has the AI's row of each match that `decided` was taken from, with its `outcome`."""
    if decided.empty:
        return blank(ax, title, f"It made no scored choice between candidates. {source}")
    table = shares(decided, results)
    counts = decided.groupby(["kind", "term"]).size().rename("choices").reset_index()
    counts["of_kind"] = counts.groupby("kind").choices.transform("sum")
    shown = counts.nlargest(MAX_ROWS, "choices").sort_values(["of_kind", "kind", "choices"], ascending=False)
    rows = list(zip(shown.kind, shown.term, strict=True))
    labels = labels_for(f"{kind}: {term}" for kind, term in rows)
    chart, key = Chart(ax, 5.6, row_height(labels) * len(rows) + 0.6, labels), []
    chart.rows(labels)
    for outcome, name, offset, colour, marker in (
        ("won", "wins", -0.16, BLUE, "o"),
        ("lost", "losses", 0.16, ORANGE, "D"),
    ):
        found = table.reindex([(*row, outcome) for row in rows])
        heights = [row + offset for row in range(len(rows))]
        chart.ax.hlines(heights, found.low, found.high, color=colour, linewidth=1.2)
        (dots,) = chart.ax.plot(found.score, heights, marker, color=colour, markersize=4.5, gid=outcome)
        key.append((dots, f"in {name} ({(results.outcome == outcome).sum():,} games)"))
    for row, (kind, _) in enumerate(rows):
        if row and kind != rows[row - 1][0]:
            chart.ax.axhline(row - 0.5, color=FAINT, linewidth=1.6)
    chart.ax.set_xlim(-0.015, 1.015)
    chart.percent("x")
    chart.name_axes(x="share of the choices of that kind")
    chart.legend(key, below=True)
    note = "The term that gave the chosen candidate most of its lead over the next, with 95% intervals."
    note += f" The {MAX_ROWS} commonest are shown." * (len(counts) > MAX_ROWS)
    return chart.finish(title, f"{note} {source}")
