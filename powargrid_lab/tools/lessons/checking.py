"""`check`: try a student's answer to one of the course's exercises."""

from collections.abc import Callable

from powargrid_lab.errors import ArgumentError, unknown
from powargrid_lab.tools.lessons import defence, games, heuristics, searches, tactics
from powargrid_lab.tools.lessons.feedback import Feedback, NotDone, Wrong

EXERCISES: dict[str, Callable[[object], str]] = {
    exercise.__name__: exercise
    for exercise in (
        *(searches.path_cost, searches.bfs, searches.dijkstra, searches.astar),
        *(heuristics.estimate, heuristics.diagonal_estimate, heuristics.trap),
        *(tactics.tower_hits, tactics.goes_around, tactics.best_site, tactics.surprise),
        *(defence.reach, defence.bottleneck),
        *(games.siege, games.mend, games.pair_score, games.tuned),
    )
}


def check(exercise: str, answer: object) -> Feedback:
    """Try an answer to one of the notebooks' exercises: `check("bfs", my_bfs)`.

    A wrong answer does not raise. The result says why it is wrong, and a notebook draws the smallest board
    found on which it fails. The result is true if the answer is correct, and its `status` is `"correct"`,
    `"wrong"` or `"not done"`.
    """
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise ArgumentError(unknown("exercise", exercise, EXERCISES))
    try:
        return Feedback("correct", EXERCISES[exercise](answer))
    except NotDone as advice:
        return Feedback("not done", f"This exercise is not done yet. {advice}")
    except Wrong as fault:
        return Feedback("wrong", str(fault), fault.details, fault.picture)
