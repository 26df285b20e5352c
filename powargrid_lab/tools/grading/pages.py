"""A page for each student: results, errors, findings, and a replay of a loss."""

import re
import unicodedata
from hashlib import sha256
from pathlib import Path

import pandas as pd

from powargrid_lab import __version__
from powargrid_lab.api import reporting
from powargrid_lab.api.runs import Runs
from powargrid_lab.errors import FileError
from powargrid_lab.experiments.plan import engine_version
from powargrid_lab.tools.grading.submissions import Submission
from powargrid_lab.util.files import replacing
from powargrid_lab.views import report
from powargrid_lab.views.report import Html

MOST_ERRORS = 5
_FINGERPRINT = re.compile(rb"<!doctype html><!-- ([0-9a-f]{64}) -->")


def file_name(student: str, id: str | None) -> str:
    """Safe on every system, and different for different students even where case does not count."""
    letters = re.sub(r"\W+", "_", unicodedata.normalize("NFC", student))
    return f"{letters[:50]}_{sha256(repr((student, id)).encode()).hexdigest()[:6]}.html"


def written(folder: Path) -> set[Path]:
    """The pages in a folder that `write` made, still under the names that it gave them."""
    return {path for path in folder.glob("*_" + "[0-9a-f]" * 6 + ".html") if _fingerprint(path)}


def _fingerprint(path: Path) -> str | None:
    with path.open("rb") as file:
        found = _FINGERPRINT.match(file.read(200))
    return found[1].decode() if found else None


def write(path: Path, submission: Submission, results: pd.DataFrame, runs: Runs | None, command: str) -> None:
    """`results` are the student's rows. A page that would come out the same is left alone."""
    about = vars(submission) | {"script": submission.script and submission.script.digest}
    facts = (about, results.game.tolist(), command, engine_version(), __version__)
    fingerprint = sha256(repr(facts).encode()).hexdigest()
    if path.is_file() and _fingerprint(path) == fingerprint:
        return
    played = runs if len(results) else None
    summary = "This submission could not be played."
    if played:
        summary = f"Scored {results.score.mean():.1%} over {len(results)} games. A draw counts as half a win."
    sections = [*map(report.paragraph, [summary, *submission.notes])]
    if submission.problem:
        sections.append(report.section("Errors", report.verbatim(submission.problem)))
    if played:
        sections += _about_the_games(results, played)
    same_games = report.paragraph(f"With version {__version__} of the workbench, this plays the same games:")
    sections.append(report.section("Check this yourself", same_games, report.verbatim(command)))
    with replacing(path) as file:
        file.write(report.document(submission.student, sections, fingerprint))


def _about_the_games(results: pd.DataFrame, runs: Runs) -> list[Html]:
    """The sections, in order. `runs` has the whole class's matches, of which only those in `results` may be shown."""
    return [_results(results), _errors(results, runs), _findings(results, runs), _replay(results, runs)]


def _results(results: pd.DataFrame) -> Html:
    table = results.groupby(["opponent", "map"], observed=True).score.mean().unstack()
    table.columns = table.columns.astype(str)
    table["all maps"] = table.mean(axis="columns")
    return report.section("Results", report.table(table, dict.fromkeys(table.columns, ".0%")))


def _errors(results: pd.DataFrame, runs: Runs) -> Html:
    faults = runs.matches.set_index("match_id").error[results.dropna(subset="fault").match_id].value_counts()
    parts = []
    for text, count in faults.head(MOST_ERRORS).items():
        parts += [report.paragraph(f"In {count} games:"), report.verbatim(str(text))]
    return report.section("Errors", *parts)


def _findings(results: pd.DataFrame, runs: Runs) -> Html:
    if results.score.min() == 1:
        return Html("")
    return report.section("What to look at first", reporting.findings(runs, results.ai.iloc[0]))


def _replay(results: pd.DataFrame, runs: Runs) -> Html:
    """A fault if there was one, or else a loss to the weakest opponent that won: it has the most to teach."""
    worst = results.assign(sound=results.fault.isna()).sort_values(["sound", "score", "opponent"]).iloc[0]
    what = {0: "A loss", 0.5: "No losses. A draw", 1: "No losses. A win"}[worst.score]
    caption = f"{what} against {worst.opponent} on {worst['map']}, as player {worst.player}"
    try:
        shown = report.replay(caption, runs.match(worst.match_id).to_html() or "")
    except FileError as error:
        shown = report.paragraph(f"{caption}. {error}")
    return report.section("Replay", shown)
