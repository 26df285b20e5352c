"""Small boards to try an answer on, and the hunt for the smallest on which it fails."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from powargrid_lab.lessons.calling import Answer, Stuck
from powargrid_lab.lessons.feedback import Wrong
from powargrid_lab.lessons.results import Tile
from powargrid_lab.lessons.sketch import Sketch
from powargrid_lab.search.astar import Floats
from powargrid_lab.search.paths import Path, find_path

SIZES = [(2, 1), (1, 2), (3, 1), (2, 2), (3, 2), (2, 3), (4, 3), (3, 4), (5, 4), (6, 5), (8, 6)]
MOST_SHRINKING = 300  # calls


@dataclass(frozen=True, eq=False)
class Puzzle:
    """`cost[y, x]` is the cost of entering a tile, and `inf` is rock. The start and the goal are never rock."""

    cost: Floats
    start: Tile
    goal: Tile

    @property
    def tiles(self) -> list[Tile]:
        """Those that are not rock."""
        return [(x, y) for y, x in np.argwhere(np.isfinite(self.cost)).tolist()]

    def best(self, start: Tile | None = None, goal: Tile | None = None, diagonal: bool = False) -> Path:
        """A cheapest path, by default between the puzzle's own ends."""
        return find_path(self.cost, [start or self.start], [goal or self.goal], diagonal)

    def with_cost(self, tile: Tile, price: float) -> "Puzzle":
        cost = self.cost.copy()
        cost[tile[::-1]] = price
        return replace(self, cost=cost)

    def simpler(self) -> Iterator["Puzzle"]:
        """The puzzle with a row or a column less, or with one tile made plain."""
        for axis in (0, 1):  # of a tile, so 0 takes out a column
            for line in range(self.cost.shape[1 - axis]):
                if line not in (self.start[axis], self.goal[axis]):
                    start, goal = (_closed_up(tile, axis, line) for tile in (self.start, self.goal))
                    yield Puzzle(np.delete(self.cost, line, 1 - axis), start, goal)
        plain = self.cost.min()
        for y, x in np.argwhere(self.cost != plain).tolist():
            yield self.with_cost((x, y), plain)


Judge = Callable[[Puzzle, Sketch], None]


def _closed_up(tile: Tile, axis: int, line: int) -> Tile:
    x, y = tile
    return (x, y - (y > line)) if axis else (x - (x > line), y)


def puzzles(*palettes: Sequence[float], rock: float = 0.2) -> list[Puzzle]:
    """The same boards every time, smallest first. Each takes its costs from one of the palettes."""
    chance, made = random.Random(0), []
    for width, height in SIZES:
        tiles = [(x, y) for y in range(height) for x in range(width)]
        for _ in range(min(2 * len(tiles), 40)):
            palette, (start, goal) = chance.choice(palettes), chance.sample(tiles, 2)
            prices = [
                np.inf if t not in (start, goal) and chance.random() < rock else chance.choice(palette) for t in tiles
            ]
            made.append(Puzzle(np.array(prices, float).reshape(height, width), start, goal))
    return [*made, Puzzle(np.full((2, 2), float(palettes[0][0])), (1, 0), (1, 0))]


def try_all(answer: Answer, judge: Judge, boards: Iterable[Puzzle]) -> int:
    """Count the boards, or raise the fault on the simplest that fails. `judge` raises, and may add to the sketch."""
    count = 0
    for puzzle in boards:
        count += 1
        if fault := _fault(answer, judge, puzzle):
            raise _shrunk(answer, judge, puzzle, fault)
    return count


def _shrunk(answer: Answer, judge: Judge, puzzle: Puzzle, fault: Wrong) -> Wrong:
    options = puzzle.simpler()
    for _ in range(MOST_SHRINKING):
        if isinstance(fault, Stuck) or (option := next(options, None)) is None:
            break
        if smaller := _fault(answer, judge, option):
            fault, options = smaller, option.simpler()
    return fault


def _fault(answer: Answer, judge: Judge, puzzle: Puzzle) -> Wrong | None:
    sketch = Sketch(puzzle.cost, puzzle.start, puzzle.goal)
    try:
        judge(puzzle, sketch)
    except Wrong as fault:
        fault.picture, fault.details = sketch.draw, answer.latest_call()
        return fault
    return None
