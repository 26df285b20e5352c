"""`find_path` beside pyastar2d, with four neighbours, on four kinds of board."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyastar2d

import powargrid_lab as pl
from benchmarks.timing import Row, one_core, rates

SIZES = ((20, 14), (64, 64), (128, 128), (512, 512))
Problem = tuple[np.ndarray, np.ndarray, tuple[int, int], tuple[int, int]]


def weighted(width: int, height: int, rng: np.random.Generator) -> np.ndarray:
    return rng.uniform(1, 10, (height, width)).astype(np.float32)


def maze(width: int, height: int, rng: np.random.Generator) -> np.ndarray:
    """Corridors one tile wide, dug by a random depth-first walk."""
    cost, trail = np.full((height, width), np.inf, np.float32), [(0, 0)]
    cost[0, 0] = 1
    while trail:
        y, x = trail[-1]
        nearby = ((y, x + 2), (y + 2, x), (y, x - 2), (y - 2, x))
        if undug := [(v, u) for v, u in nearby if 0 <= v < height and 0 <= u < width and cost[v, u] > 1]:
            v, u = undug[int(rng.random() * len(undug))]
            cost[v, u] = cost[(v + y) // 2, (u + x) // 2] = 1
            trail.append((v, u))
        else:
            trail.pop()
    return cost


def weighted_maze(width: int, height: int, rng: np.random.Generator) -> np.ndarray:
    return weighted(width, height, rng) * maze(width, height, rng)


def scattered_walls(width: int, height: int, rng: np.random.Generator) -> np.ndarray:
    """A fifth of the tiles are blocked, but for one way along the edges."""
    cost = np.where(rng.random((height, width)) < 0.2, np.inf, 1).astype(np.float32)
    cost[0], cost[:, -2] = 1, 1
    return cost


def ours(problems: list[Problem]) -> int:
    for cost, _, start, goal in problems:
        len(pl.find_path(cost, [start], [goal]).tiles)
    return len(problems)


def peers(problems: list[Problem]) -> int:
    for _, cost, start, goal in problems:
        len(pyastar2d.astar_path(cost, start[::-1], goal[::-1]))
    return len(problems)


def run() -> Iterator[Row]:
    """Many different boards, corner to corner, so that no processor learns one search by heart."""
    one_core()
    rng = np.random.default_rng(0)
    for make in (weighted, maze, scattered_walls, weighted_maze):
        for width, height in SIZES:
            boards = [make(width, height, rng) for _ in range(max(4, 2**18 // (width * height)))]
            problems = [(board.astype(float), board, (0, 0), (width - 2, height - 2)) for board in boards]
            mine, peer = rates(partial(ours, problems), partial(peers, problems), seconds=0.3)
            what = f"`find_path`, {make.__name__.replace('_', ' ')} {width}×{height}"
            yield what, f"{1e6 / mine:,.0f} µs", f"pyastar2d, {1e6 / peer:,.0f} µs", f"{mine / peer:.1f}×"
