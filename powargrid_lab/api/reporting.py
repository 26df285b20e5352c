"""`runs.report`: what goes on the page. `views/report.py` has the HTML."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
from matplotlib.figure import Figure

from powargrid_lab.errors import ArgumentError, FileError
from powargrid_lab.experiments import outcomes, selecting, tables
from powargrid_lab.experiments.provenance import PACKAGE, Provenance
from powargrid_lab.play.public_record import moves_only
from powargrid_lab.play.timeline import Timeline
from powargrid_lab.views import report
from powargrid_lab.views.page import page
from powargrid_lab.views.report import Html

if TYPE_CHECKING:
    from powargrid_lab.api.runs import Runs

STAMP = "powargrid report"
MAX_REPLAYS = 20
MAX_ROWS = 40  # of a figure; the standings have every AI
MAX_CURVES = 8
MAX_SEEDS = 4  # listed for each map
SAMPLE = 200  # matches behind a curve, or behind an AI's findings
RERUN = 10  # of those, the ones that are played again for their lines of Lua
MAX_EXPLAINED, FINDINGS = 8, 3  # AIs, and findings for each


def html(runs: "Runs", title: str, replays: object, private: bool) -> bytes:
    """The page's sections, in order. A `private` one may show nothing that an AI's code wrote or was written in."""
    chosen = _notable(runs) if replays is None else dict.fromkeys(selecting.match_ids(runs.matches, replays), "")
    if len(chosen) > MAX_REPLAYS:
        raise ArgumentError(f"A report holds at most {MAX_REPLAYS} replays, not {len(chosen):,}.")
    sections = [
        report.paragraph(_summary(runs)),
        report.section("Standings", *_standings(runs)),
        report.section("Errors", *([] if private else map(report.verbatim, runs.commonest_errors()))),
        report.section("Findings", *([] if private else _findings(runs))),
        report.section("Figures", report.figures(_figures(runs))),
        report.section("Replays", *_replays(runs, chosen, private)),
        report.section("How this was made", *_method(runs, private)),
    ]
    return report.document(title, sections, STAMP)


def is_report(path: Path) -> bool:
    """Whether there is a page here that `html` made."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f"<!-- {STAMP} -->".encode() in file.read(100)


def _summary(runs: "Runs") -> str:
    results, maps = runs.results, runs.matches["map"].unique().tolist()
    if results.empty:
        return "No match has finished."
    where = ", ".join(maps) if len(maps) <= 8 else f"{len(maps):,} maps"
    text = f"{len(runs):,} matches between {results.ai.nunique():,} AIs, on {where}."
    return text if runs.complete else f"{text} The run is unfinished: {runs.planned:,} were planned."


def _standings(runs: "Runs") -> Iterator[Html]:
    if not len(runs):
        return
    standings, ratings = runs.standings(), runs.ratings()
    shown = standings[["score"]].assign(
        **{"95% interval": [f"{row.low:.0%} to {row.high:.0%}" for row in standings.itertuples()]},
        Elo=ratings.elo.round().astype(int),
    )
    shown = shown.join(standings.filter(["games", "wins", "draws", "losses", "faults", "role"]))
    yield report.table(shown.rename_axis("AI"), {"score": ".1%", "Elo": "+,", "games": ","})
    notes = ["A draw counts as half a win. Where intervals overlap, the order may be chance."]
    if "role" in shown:
        notes.append("The entrants and the field met different opponents, so only their ratings can be compared.")
    if pooled := tables.mixed(runs.plan, runs.results):
        notes.append(f"This table pools several values of {' and '.join(pooled)}, which the figures show apart.")
    yield report.paragraph(" ".join(notes))


def findings(runs: "Runs", ai: str) -> Html:
    """An AI's first findings, and their figure. They quote its code."""
    explanation = runs.explain(ai, sample=SAMPLE, rerun=RERUN)
    return Html(explanation.html(FINDINGS) + report.figures([explanation.plot()]))


def _findings(runs: "Runs") -> Iterator[Html]:
    """For the entrants that did not win every game, from the weakest up. The first is unfolded."""
    if not len(runs):
        return
    scores = runs.standings().score.drop(tables.field(runs.plan), errors="ignore")
    beaten = scores[scores < 1].index[::-1]
    for place, ai in enumerate(beaten[:MAX_EXPLAINED]):
        yield report.folded(f"Why {ai} loses", findings(runs, ai), is_open=place == 0)
    if len(beaten) > MAX_EXPLAINED:
        yield report.paragraph(f"These are the {MAX_EXPLAINED} weakest. For any other, use runs.explain(ai).")


def _figures(runs: "Runs") -> Iterator[Figure]:
    """Those that can be read at this run's size. None of them runs a script or shows a script's words."""
    if not len(runs):
        return
    plot, results = runs.plot, runs.results
    variants = tables.variant_labels(runs.plan, results).nunique()
    ais, maps = results.ai.nunique() * variants, results["map"].nunique() * variants
    if ais <= MAX_ROWS:
        yield plot.ratings()
        yield plot.win_matrix()
    if variants < maps <= MAX_ROWS and ais <= MAX_ROWS:
        yield plot.map_bias()
    if maps <= MAX_ROWS:
        yield plot.seat_bias()
        yield plot.lengths()
    if ais <= MAX_CURVES:
        yield plot.economy(sample=SAMPLE)


def _notable(runs: "Runs") -> dict[int, str]:
    """Up to three matches, each with the reason for showing it."""
    if not len(runs):
        return {}
    results, elo = runs.results, runs.ratings().elo
    results["lead"] = elo[results.ai].to_numpy() - elo[results.opponent].to_numpy()
    best = results[results.ai == elo.index[0]]
    rival = best[best.lead == best.lead.min()]
    typical = rival[rival.score == rival.score.max()].sort_values("rounds", kind="stable")
    faulted = results.match_id.isin(results.dropna(subset="fault").match_id)
    candidates = {
        "The leader and its nearest rival": typical.iloc[len(typical) // 2 :],
        "The biggest upset": results[(results.score == 1) & (results.lead < 0) & ~faulted].nsmallest(1, "lead"),
        "A fault": results[faulted],
    }
    chosen: dict[int, str] = {}
    for why, rows in candidates.items():
        if len(rows):
            chosen.setdefault(int(rows.match_id.iloc[0]), why)
    return chosen


def _replays(runs: "Runs", chosen: dict[int, str], private: bool) -> Iterator[Html]:
    if chosen and private:
        yield report.paragraph("These show the moves alone. Whatever the AIs scored, drew or printed is left out.")
    for match_id, why in chosen.items():
        yield _replay(runs, match_id, why, private)


def _replay(runs: "Runs", match_id: int, why: str, private: bool) -> Html:
    ((_, setup, moves),) = runs.arena.stored(runs.plan, [match_id])
    record, note = moves_only(outcomes.rebuild(setup, moves, with_log=False)), ""
    if not private:
        try:
            record = outcomes.rebuild(setup, moves)
        except FileError:
            note = " Only its moves are shown, since its scripts now play differently."
    row = runs.matches.set_index("match_id").loc[match_id]
    outcome = "drawn" if pd.isna(row.winner) else f"won by {row[f'ai_{row.winner}']}"
    variant = tables.variant_labels(runs.plan, runs.results)[runs.results.match_id == match_id].iloc[0]
    where = f"{row['map']} with {variant}" if variant else row["map"]
    caption = f"{row.ai_0} v {row.ai_1} on {where}, {outcome} in round {row.rounds} (match {match_id}).{note}"
    timeline = Timeline(record)
    return report.replay(f"{why}: {caption}" if why else caption, page(timeline, timeline.end, runs.chance_model))


def _method(runs: "Runs", private: bool) -> Iterator[Html]:
    """A private page leaves out the calls, which name files and parameters."""
    history: Sequence[Provenance] = runs.provenance
    if not history:
        yield report.paragraph("The store does not record its call, its date or the versions that played it.")
    elif len(history) > 1:
        yield report.paragraph(f"This store has had {len(history)} runs. Each kept the earlier matches that it could.")
    for made in history:
        software = ", ".join(f"{name} {version}" for name, version in made.versions.items() if name != PACKAGE)
        when = made.date.replace("T", " at ").replace("+00:00", " UTC")
        yield report.paragraph(f"Run on {when} by {PACKAGE} {made.versions[PACKAGE]}, on {made.system}: {software}.")
        if made.call and not private:
            yield report.verbatim(made.call)
    if runs.complete and len(runs) < len(runs.plan):
        yield report.paragraph(f"This page covers {len(runs):,} of the {len(runs.plan):,} matches in the run's plan.")
    if not len(runs):
        return
    yield report.paragraph(f"The run's seed is {runs.plan.seed}. The seeds of its matches follow from that:")
    lines = []
    for name, seeds in runs.matches.groupby("map", observed=True).seed.unique().head(MAX_ROWS).items():
        more = f" and {len(seeds) - MAX_SEEDS:,} more" if len(seeds) > MAX_SEEDS else ""
        lines.append(f"{name}: {', '.join(map(str, seeds[:MAX_SEEDS]))}{more}")
    yield report.verbatim("\n".join(lines))
