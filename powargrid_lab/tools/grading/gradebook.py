"""`grade`: every submission against one fixed ladder."""

import math
from csv import QUOTE_NONNUMERIC
from dataclasses import dataclass
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TypedDict

import pandas as pd

from powargrid_lab import __version__
from powargrid_lab.api.reporting import is_report
from powargrid_lab.api.runs import Runs
from powargrid_lab.api.studies import tournament
from powargrid_lab.engine.maps.map_files import SKIRMISH_MAPS
from powargrid_lab.errors import ArgumentError, FileError
from powargrid_lab.players.ai import AI
from powargrid_lab.players.brain import Brain
from powargrid_lab.players.ladder import LEVELS
from powargrid_lab.tools.grading import pages
from powargrid_lab.tools.grading.exports import GRADEBOOK, PAGES
from powargrid_lab.tools.grading.submissions import Submission, read_class, read_one
from powargrid_lab.util.arguments import file_path, flag, whole_number
from powargrid_lab.util.copying import Independent
from powargrid_lab.util.files import replacing, writing_to


class _RunOptions(TypedDict):
    """The arguments that all of a gradebook's tournaments share."""

    seed: int
    workers: int | None
    progress: bool


RUNGS = {rung.name: level for level, rung in LEVELS.items()}  # the levels, by the names of their columns
ONE_OF_EACH = 2 * len(RUNGS) * len(SKIRMISH_MAPS)  # games: every rung, on every map, from both seats
LEADERBOARD = "leaderboard.html"
_NO_RESULTS = pd.DataFrame(columns=["game"])
_FORMULA = r"(^|[;\r\n])(\s*[=+\-@])"  # in much of Europe, a spreadsheet starts a new cell at a semicolon
_TEXTS = ["student", "id", "file", "graded", "problem", "notes"]


@dataclass(frozen=True, repr=False)
class Gradebook(Independent):
    """`table` has a row for each submission. It and the pages are in `folder`. `ignored` lists stray files.

    `earlier` is where the gradebook that was there has been kept, if it was different.
    """

    table: pd.DataFrame
    folder: Path
    ignored: list[str]
    earlier: Path | None

    def __repr__(self) -> str:
        shown = self.table.drop(columns=[*_TEXTS[1:], "seed", "version", "page"])
        lines = [*shown.to_string(index=False, float_format="{:.3f}".format, na_rep="").splitlines(), ""]
        remarks = self.table.set_index("student")[["problem", "notes"]].stack().dropna()
        lines += [f"{student}: {remark[:300]}" for (student, _), remark in zip(remarks.index, remarks, strict=True)]
        lines += [f"Ignored: {', '.join(self.ignored)}"] if self.ignored else []
        lines += [f"The gradebook and the pages are in {self.folder}"]
        lines += [f"The gradebook that was there is now {self.earlier}"] if self.earlier else []
        return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def grade(
    path: str | PathLike[str],
    out: str | PathLike[str] | None = None,
    *,
    one: bool = False,
    games: int = ONE_OF_EACH,
    seed: int = 0,
    round_robin: bool = False,
    workers: int | None = None,
    progress: bool = True,
) -> Gradebook:
    """Play a folder of submissions against the ladder, and write `gradebook.csv` and a page for each student.

    With `one`, or if `path` is a file, it is a single submission. `games` is for each student, and is
    rounded up to cover every rung, map and seat alike. `out` is by default beside `path`, with `-grades`
    added. Grading again plays only what has changed.
    `round_robin` also plays everyone against everyone, for a class rating and `leaderboard.html`.
    """
    one, round_robin = flag("one", one), flag("round_robin", round_robin)
    source = Path(file_path(path, "submissions")).expanduser().resolve()
    if not source.exists():
        raise FileError(f"There is no file or folder {path}.")
    games = ONE_OF_EACH * math.ceil(whole_number("games", games, 1, 100_000) / ONE_OF_EACH)
    folder = source.parent / f"{source.name}-grades"
    if out is not None:
        folder = Path(file_path(out, "grades")).expanduser().resolve()
    if folder.is_relative_to(source):
        raise ArgumentError(f"Write the grades outside {source}, or they would be taken for a submission.")
    one = one or source.is_file()
    if one and len(pages.written(folder / PAGES)) > 1:
        raise ArgumentError(f"{folder} has the grades of a class. Write this one student's somewhere else.")
    submissions, ignored = ([read_one(source)], []) if one else read_class(source)

    ais = {_label(each): AI.of(Brain(each.script), _label(each)) for each in submissions if each.script}
    options: _RunOptions = {"seed": seed, "workers": workers, "progress": progress}
    ladder = {name: AI(level) for name, level in RUNGS.items()}
    each = 2 * games // ONE_OF_EACH
    runs = _finished(tournament(ais, None, each, against=ladder, store=folder / "ladder", **options)) if ais else None
    results = {} if runs is None else dict(list(runs.results.groupby("ai", observed=True)))

    settings = f" --games {games}" * (games != ONE_OF_EACH) + f" --seed {seed}" * (seed != 0)
    rows = []
    for submission in submissions:
        mine = results[_label(submission)] if submission.script else _NO_RESULTS
        page = f"{PAGES}/{pages.file_name(submission.student, submission.id)}"
        pages.write(folder / page, submission, mine, runs, f"powargrid grade --one YOUR_FILE_OR_FOLDER{settings}")
        rows.append(_row(submission, mine, runs) | {"seed": seed, "version": __version__, "page": page})
    table = pd.DataFrame(rows).astype(dict.fromkeys(_TEXTS[1:], "string"))
    if round_robin and len(ais) > 1:
        contest = _finished(tournament(ais, None, each, store=folder / "round_robin", **options))
        contest.report(folder / LEADERBOARD, title="Class leaderboard", private=True)
        in_order = contest.ratings()[["score", "elo", "low", "high"]].reindex(list(map(_label, submissions)))
        table = table.join(in_order.add_prefix("class_").reset_index(drop=True))
    else:
        with writing_to(folder / LEADERBOARD):
            if is_report(folder / LEADERBOARD):  # it would show an earlier state of the class
                (folder / LEADERBOARD).unlink()
    earlier = _write_csv(table, folder / GRADEBOOK)
    for stale in pages.written(folder / PAGES) - {folder / page for page in table.page}:
        with writing_to(stale):
            stale.unlink()
    return Gradebook(table, folder, ignored, earlier)


def _label(submission: Submission) -> str:
    """The name that a submission plays under, which is never a rung's."""
    return f"{submission.student} (a student)" if submission.student in RUNGS else submission.student


def _finished(runs: Runs) -> Runs:
    if not runs.complete:  # a gradebook from some of the games would be unfair
        raise KeyboardInterrupt("Grading was interrupted. Run it again to go on from here.")
    return runs


def _row(submission: Submission, results: pd.DataFrame, runs: Runs | None) -> dict[str, object]:
    scores, faults, problem = dict.fromkeys(RUNGS, 0.0), [], submission.problem
    if runs is not None and submission.script:
        scores = results.groupby("opponent", observed=True).score.mean().to_dict()
        faults = results.dropna(subset="fault").match_id.tolist()
        problem = runs.matches.error[faults[0]] if faults else None
    row: dict[str, object] = {"student": submission.student, "id": submission.id}
    row["score"] = round(sum(scores.values()) / len(scores), 6)
    row |= {f"v_{rung}": scores[rung] for rung in RUNGS}
    row |= {"games": len(results), "faults": len(faults), "problem": problem and problem.splitlines()[0]}
    return row | {"notes": " ".join(submission.notes) or None, "file": submission.file, "graded": submission.graded}


def _write_csv(table: pd.DataFrame, path: Path) -> Path | None:
    """With a byte order mark for Excel, and an apostrophe before text that a spreadsheet would run as a formula.

    A different gradebook that is there may have marks typed into it. It is kept, and its new place returned.
    """
    safe = table.assign(**{name: table[name].str.replace(_FORMULA, r"\1'\2", regex=True) for name in _TEXTS})
    data, kept = safe.to_csv(index=False, quoting=QUOTE_NONNUMERIC).encode("utf-8-sig", "replace"), None
    with writing_to(path):
        old = path.read_bytes() if path.is_file() else data
    if old != data:
        kept = next(free for n in count(1) if not (free := path.parent / f"earlier/gradebook_{n}.csv").exists())
        with replacing(kept, like=path) as file:
            file.write(old)
    with replacing(path) as file:
        file.write(data)
    return kept
