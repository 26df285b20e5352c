"""A page for each student: results, errors, and a replay of a loss."""

import re
import unicodedata
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

import pandas as pd

from powargrid_lab import __version__
from powargrid_lab.api.runs import Runs
from powargrid_lab.errors import FileError
from powargrid_lab.experiments.plan import engine_version
from powargrid_lab.tools.grading.submissions import Submission
from powargrid_lab.util.files import replacing

MOST_ERRORS = 5
_FINGERPRINT = re.compile(rb"<!doctype html><!-- ([0-9a-f]{64}) -->")
_TEMPLATE = Template((Path(__file__).parent / "student.html").read_text(encoding="utf-8"))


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
    parts = {"summary": "This submission could not be played.", "results": "", "replay": ""}
    errors = [(submission.problem, "")] if submission.problem else []
    if runs is not None and len(results):
        parts["summary"] = f"Scored {results.score.mean():.1%} over {len(results)} games. A draw counts as half a win."
        parts["results"], parts["replay"] = _results(results), _replay(results, runs)
        faults = runs.matches.set_index("match_id").error[results.dropna(subset="fault").match_id].value_counts()
        errors = [(str(text), f"<p>In {count} games:</p>") for text, count in faults.head(MOST_ERRORS).items()]
    listed = "".join(f"{lead}<pre>{escape(text)}</pre>" for text, lead in errors)
    page = _TEMPLATE.substitute(
        parts,
        fingerprint=fingerprint,
        student=escape(submission.student),
        notes="".join(f"<p>{escape(note)}</p>" for note in submission.notes),
        version=__version__,
        errors=listed and f"<h2>Errors</h2>{listed}",
        command=escape(command),
    )
    with replacing(path) as file:
        file.write(page.encode(errors="replace"))


def _results(results: pd.DataFrame) -> str:
    table = results.groupby(["opponent", "map"], observed=True).score.mean().unstack()
    table.columns = table.columns.astype(str)
    table["all maps"] = table.mean(axis="columns")
    table = table.rename_axis(index=None, columns=None)
    return "<h2>Results</h2>" + table.to_html(float_format="{:.0%}".format, border=0)


def _replay(results: pd.DataFrame, runs: Runs) -> str:
    """A fault if there was one, or else a loss to the weakest opponent that won: it has the most to teach."""
    worst = results.assign(sound=results.fault.isna()).sort_values(["sound", "score", "opponent"]).iloc[0]
    what = {0: "A loss", 0.5: "No losses. A draw", 1: "No losses. A win"}[worst.score]
    title = escape(f"{what} against {worst.opponent} on {worst['map']}, as player {worst.player}")
    try:
        page = runs.match(worst.match_id).to_html()
    except FileError as error:
        return f"<h2>{title}</h2><p>{escape(str(error))}</p>"
    return f'<h2>{title}</h2><iframe title="Replay" allow="fullscreen" srcdoc="{escape(page or "")}"></iframe>'
