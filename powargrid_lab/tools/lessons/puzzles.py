"""Small boards to try an answer on, and the hunt for the smallest on which it fails."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from powargrid_lab.search.astar import Floats
from powargrid_lab.search.paths import Path, find_path
from powargrid_lab.tools.lessons.calling import Answer, BadIndex, Stuck
from powargrid_lab.tools.lessons.feedback import Wrong
from powargrid_lab.tools.lessons.results import Tile
from powargrid_lab.tools.lessons.sketch import Sketch

SIZES = [(2, 1), (1, 2), (3, 1), (2, 2), (3, 2), (2, 3), (4, 3), (3, 4), (5, 4), (6, 5), (8, 6)]
MOST_SHRINKING = 300  # calls
OFTEN = 0.1  # a share of the boards


def manhattan(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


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

    def squared(self) -> "Puzzle":
        """The puzzle on a square board, where it does no harm to take the width for the height."""
        height, width = self.cost.shape
        side = max(height, width)
        return replace(self, cost=np.pad(self.cost, ((0, side - height), (0, side - width)), mode="wrap"))

    def mirrored(self) -> "Puzzle":
        """The puzzle on a board where `cost[x, y]` is the same as `cost[y, x]`."""
        square = self.squared().cost
        cost = np.triu(square) + np.triu(square, 1).T
        for x, y in (self.start, self.goal):
            cost[y, x] = cost[x, y] = self.cost[y, x]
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


def try_all(answer: Answer, judge: Judge, boards: Sequence[Puzzle]) -> int:
    """Count the boards, or raise the fault on the simplest that fails. `judge` raises, and may add to the sketch."""
    for puzzle in boards:
        if fault := _fault(answer, judge, puzzle):
            fault = _shrunk(answer, judge, puzzle, fault)
            if not isinstance(fault, Stuck):
                fault.hint = _mixed_axes(answer, judge, boards, fault)
            raise fault
    return len(boards)


def _mixed_axes(answer: Answer, judge: Judge, boards: Sequence[Puzzle], fault: Wrong) -> str:
    """A hint, if the answer goes wrong only where the order of x and y matters."""

    def faults(changed: Callable[[Puzzle], Puzzle]) -> Iterator[Wrong]:
        for puzzle in map(changed, boards[::2]):
            if puzzle.best().tiles and (found := _fault(answer, judge, puzzle)):
                yield found
                if isinstance(found, Stuck):
                    return

    if any(faults(Puzzle.mirrored)):
        if isinstance(fault, BadIndex) and not any(isinstance(each, BadIndex) for each in faults(Puzzle.mirrored)):
            return "It mixes up rows and columns. In an array y comes first, both in an index and in the shape."
        return ""
    is_often = len(list(faults(lambda puzzle: puzzle))) >= OFTEN * len(boards[::2])
    if not is_often:
        return ""
    if any(faults(Puzzle.squared)):
        return "It reads cost[x, y], but y comes first: the tile (x, y) costs cost[y, x]."
    return "It takes the width for the height. The rows come first: height, width = cost.shape."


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
