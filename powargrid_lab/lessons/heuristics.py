"""Exercises in guessing the cost that remains, and in what goes wrong when a search trusts the guess alone."""

import math
from typing import Any

import numpy as np

from powargrid_lab.lessons.calling import Answer
from powargrid_lab.lessons.feedback import NotDone, Wrong
from powargrid_lab.lessons.puzzles import Puzzle, puzzles, try_all
from powargrid_lab.lessons.results import as_number
from powargrid_lab.lessons.sketch import Sketch
from powargrid_lab.search.paths import find_path

ROUNDING = 1e-9
LARGEST_TRAP = 12


def estimate(function: Any) -> str:
    boards = puzzles((1, 1, 5), (3, 3, 20), (0.5, 1, 2))
    count = _heuristic(function, boards, False, "What is the least that one step can cost on this board?")
    return f"On all {count} boards it never overestimated, and was as bold as a guess from distance can be."


def diagonal_estimate(function: Any) -> str:
    count = _heuristic(function, puzzles((1,)), True, "How many steps can be slanted, and how many must be straight?")
    return f"On all {count} boards it never overestimated, and on open ground it was exact."


def _heuristic(function: Any, boards: list[Puzzle], diagonal: bool, hint: str) -> int:
    """A guess must lie between the truth and the cost on a board that has only the cheapest tile."""
    answer = Answer(function, "cost, tile, goal")

    def judge(puzzle: Puzzle, sketch: Sketch) -> None:
        best = puzzle.best(diagonal=diagonal)
        floor = find_path(np.full_like(puzzle.cost, puzzle.cost.min()), [puzzle.start], [puzzle.goal], diagonal).cost
        sketch.paths[f"a best path, cost {best.cost:.4g}"] = best.tiles
        guess = as_number(answer(puzzle.cost, puzzle.start, puzzle.goal))
        claim = f"From {puzzle.start} to {puzzle.goal} it guesses {guess:.10g}"
        if guess > best.cost + ROUNDING:
            raise Wrong(f"{claim}, but the way costs only {best.cost:.10g}. That is an overestimate. {hint}")
        if guess < floor - ROUNDING:
            raise Wrong(f"{claim}. That is safe but timid, since no way can cost less than {floor:.10g}. {hint}")

    return try_all(answer, judge, boards)


def trap(board: Any) -> str:
    """The answer is a board on which greedy search, from corner to corner, pays twice what it need."""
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


def _checked_board(board: Any) -> Puzzle:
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
