"""Exercises in guessing the cost that remains, and in what goes wrong when a search trusts the guess alone."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from powargrid_lab.search.paths import find_path
from powargrid_lab.tools.lessons.calling import Answer
from powargrid_lab.tools.lessons.feedback import NotDone, Wrong
from powargrid_lab.tools.lessons.puzzles import Puzzle, manhattan, puzzles, try_all
from powargrid_lab.tools.lessons.results import ROUNDING, as_number
from powargrid_lab.tools.lessons.sketch import Sketch

LARGEST_TRAP = 12

_ESTIMATE_MISTAKES: dict[str, Callable[..., float]] = {
    "It counts steps. What is the least that one step can cost on this board?": lambda _, tile, goal: manhattan(
        tile, goal
    ),
    "It prices a step at the mean, but the way may use only the cheapest tiles.": lambda cost, tile, goal: (
        manhattan(tile, goal) * cost[cost < math.inf].mean()
    ),
    "It measures a straight line, but steps go along rows and columns.": lambda cost, tile, goal: (
        math.dist(tile, goal) * cost.min()
    ),
}
_DIAGONAL_MISTAKES: dict[str, Callable[..., float]] = {
    "That is the Manhattan distance, but one diagonal step does the work of two straight ones.": lambda _, tile, goal: (
        manhattan(tile, goal)
    ),
    "It measures a straight line. How many steps can slant, and how many cannot?": lambda _, tile, goal: math.dist(
        tile, goal
    ),
    "It prices a diagonal step at 1, but that costs √2.": lambda _, tile, goal: max(
        abs(tile[0] - goal[0]), abs(tile[1] - goal[1])
    ),
}


def estimate(function: object) -> str:
    boards = puzzles((1, 1, 5), (3, 3, 20), (0.5, 1, 2))
    count = _heuristic(function, boards, False, _ESTIMATE_MISTAKES)
    return f"On all {count} boards it never overestimated, and was as bold as a guess from distance can be."


def diagonal_estimate(function: object) -> str:
    count = _heuristic(function, puzzles((1,)), True, _DIAGONAL_MISTAKES)
    return f"On all {count} boards it never overestimated, and on open ground it was exact."


def _heuristic(
    function: object, boards: list[Puzzle], diagonal: bool, mistakes: Mapping[str, Callable[..., float]]
) -> int:
    """A guess must lie between the truth and the cost on a board that has only the cheapest tile."""
    answer = Answer(function, "cost, tile, goal")

    def judge(puzzle: Puzzle, sketch: Sketch) -> None:
        best = puzzle.best(diagonal=diagonal)
        floor = find_path(np.full_like(puzzle.cost, puzzle.cost.min()), [puzzle.start], [puzzle.goal], diagonal).cost
        sketch.paths[f"a best path, cost {best.cost:.4g}"] = best.tiles
        guess = as_number(answer(puzzle.cost, puzzle.start, puzzle.goal))
        claim = f"From {puzzle.start} to {puzzle.goal} it guesses {guess:.10g}"
        if guess > best.cost + ROUNDING:
            raise Wrong(f"{claim}, but the way costs only {best.cost:.10g}. That is an overestimate.")
        if guess < floor - ROUNDING:
            raise Wrong(f"{claim}. That is safe but timid, since no way can cost less than {floor:.10g}.")

    try:
        return try_all(answer, judge, boards)
    except Wrong as fault:
        answer.name_mistake(fault, mistakes, [(board.cost, board.start, board.goal) for board in boards])
        raise


def trap(board: object) -> str:
    """The answer is a board on which greedy search, from corner to corner, pays twice the cost of the cheapest path."""
    puzzle = _checked_board(board)
    if (puzzle.cost == 1).all():
        raise NotDone("Change some of the board's costs, and run the cell again.")
    best, greedy = puzzle.best(), find_path(puzzle.cost, [puzzle.start], [puzzle.goal], weight=math.inf)
    paths = {f"your trap's victim, cost {greedy.cost:g}": greedy.tiles, f"a best path, cost {best.cost:g}": best.tiles}
    picture = Sketch(puzzle.cost, puzzle.start, puzzle.goal, dict(paths)).draw
    if not best.tiles:
        raise Wrong("No search can cross this board. Leave a way from the start to the goal.", picture)
    outcome = f"Greedy search pays {greedy.cost:g}, and the best path costs {best.cost:g}."
    if greedy.cost < 2 * best.cost:
        raise Wrong(f"{outcome} Make it pay at least double: it will take any step that leads nearer.", picture)
    return outcome


def _checked_board(board: object) -> Puzzle:
    try:
        cost = np.array(board, float)
    except (TypeError, ValueError):
        cost = np.empty(0)
    if cost.ndim != 2 or cost.size < 2 or max(cost.shape) > LARGEST_TRAP:
        raise Wrong(f"The board must be rows of numbers, all of one length, and at most {LARGEST_TRAP} each way.")
    if not (cost >= 1).all():
        raise Wrong("Every tile must cost at least 1. Rock is np.inf.")
    height, width = cost.shape
    return Puzzle(cost, (0, 0), (width - 1, height - 1))
