"""Exercises in searching from the enemy's side."""

import math

from powargrid_lab.tools.lessons.calling import Answer
from powargrid_lab.tools.lessons.feedback import Wrong
from powargrid_lab.tools.lessons.puzzles import Puzzle, puzzles, try_all
from powargrid_lab.tools.lessons.results import as_tile, as_tiles
from powargrid_lab.tools.lessons.sketch import Sketch


def reach(function: object) -> str:
    answer = Answer(function, "cost, start, budget")

    def judge(puzzle: Puzzle, sketch: Sketch) -> None:
        price = {tile: puzzle.best(goal=tile).cost for tile in puzzle.tiles}
        budget = int(price[puzzle.goal]) if price[puzzle.goal] < math.inf else 4
        within = {tile for tile in price if price[tile] <= budget}
        sketch.goal, sketch.rings[f"within a budget of {budget}"] = None, within
        given = set(as_tiles(answer(puzzle.cost, puzzle.start, budget)))
        sketch.rings["your tiles"] = given
        if missed := sorted(within - given):
            raise Wrong(
                f"It leaves out {missed[0]}, which costs {price[missed[0]]:g} to reach. The budget is {budget}."
            )
        if extra := sorted(given - within):
            needed = price.get(extra[0], math.inf)
            why = f"costs {needed:g} to reach. The budget is {budget}" if needed < math.inf else "cannot be reached"
            raise Wrong(f"It includes {extra[0]}, which {why}.")

    return (
        f"It found the enemy's whole reach on all {try_all(answer, judge, puzzles((1,), (0, 1, 1), (1, 1, 3)))} boards."
    )


def bottleneck(function: object) -> str:
    answer = Answer(function, "cost, start, goal")

    def judge(puzzle: Puzzle, sketch: Sketch) -> None:
        if not (path := puzzle.best().tiles):
            return
        plugs = [tile for tile in path[1:-1] if not puzzle.with_cost(tile, math.inf).best().tiles]
        sketch.rings["closes every way"] = plugs
        given = answer(puzzle.cost, puzzle.start, puzzle.goal)
        if given is None:
            if plugs:
                raise Wrong(f"It found no bottleneck, but blocking {plugs[0]} closes every way to the goal.")
        elif (tile := as_tile(given)) not in plugs:
            sketch.rings["your tile"] = [tile]
            if tile in (puzzle.start, puzzle.goal) or tile not in puzzle.tiles:
                raise Wrong(f"It chose {tile}. The tile must be land, and neither the start nor the goal.")
            sketch.paths["the way round"] = puzzle.with_cost(tile, math.inf).best().tiles
            raise Wrong(
                f"With {tile} blocked, the enemy still gets through.{' No one tile will do here.' * (not plugs)}"
            )

    boards = [puzzle for puzzle in puzzles((1,), rock=0.3) if puzzle.best().tiles]
    return f"On all {try_all(answer, judge, boards)} boards it closed the way, or saw that no one tile can."
