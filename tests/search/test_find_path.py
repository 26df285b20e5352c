from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import lil_array
from scipy.sparse.csgraph import dijkstra

import powargrid_lab as pl
from powargrid_lab.search.moving_ai import read_map
from powargrid_lab.search.searcher import Searcher

BENCHMARKS = Path(__file__).parents[3] / "shared" / "movingai"
COSTS = {
    "all one": lambda rng, shape: np.ones(shape),
    "nearly all one": lambda rng, shape: rng.choice([1, 0, 0.5, 2, 1.5], shape, p=[0.98, *[0.005] * 4]),
    "whole": lambda rng, shape: rng.integers(1, 5, shape).astype(float),
    "below one": lambda rng, shape: rng.uniform(0.01, 1, shape),
    "with zeros": lambda rng, shape: rng.integers(0, 3, shape).astype(float),
    "far apart": lambda rng, shape: 10 ** rng.uniform(-6, 9, shape),
    "nearly equal": lambda rng, shape: rng.choice([1, 3, 20], shape) + rng.uniform(0, 0.001, shape),
}


def step_cost(cost, here, there):
    """What a step costs by the documented rules: infinite if it is not allowed."""
    (x, y), (u, v) = here, there
    if x != u and y != v:
        return np.inf if np.inf in (cost[y, u], cost[v, x]) else cost[v, u] * 2**0.5
    return cost[v, u]


def scipy_costs(cost, starts, diagonal):
    height, width = cost.shape
    graph = lil_array((cost.size, cost.size))
    for y, x, dy, dx in np.ndindex(height, width, 3, 3):
        u, v = x + dx - 1, y + dy - 1
        beside = 0 <= u < width and 0 <= v < height and 0 < abs(u - x) + abs(v - y) <= 1 + diagonal
        if beside and (step := step_cost(cost, (x, y), (u, v))) < np.inf:
            graph[y * width + x, v * width + u] = step or 1e-300
    return dijkstra(graph.tocsr(), indices=[y * width + x for x, y in starts], min_only=True).reshape(cost.shape)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("kind", COSTS)
def test_it_agrees_with_scipys_dijkstra(kind, diagonal):
    rng, unreachable = np.random.default_rng(0), 0
    for _ in range(25):
        shape = tuple(rng.integers(1, 18, 2))
        cost = np.where(rng.random(shape) < rng.choice([0, 0.4]), np.inf, COSTS[kind](rng, shape))
        starts, goals = ([tuple(t) for t in rng.integers(0, shape[::-1], (rng.choice([1, 1, 6]), 2))] for _ in "sg")
        reference = scipy_costs(cost, starts, diagonal)
        best = min(reference[y, x] for x, y in goals)
        unreachable += best == np.inf
        for weight in (0, 1, 3, np.inf):
            path = pl.find_path(cost, starts, goals, diagonal, weight=weight)
            assert path.cost == pytest.approx(best) if weight <= 1 else path.cost >= best * (1 - 1e-9) - 1e-12
            assert (path.tiles == []) == (path.cost == np.inf) == (best == np.inf)
            if path.tiles:
                assert (path.tiles[0] in starts, path.tiles[-1] in goals) == (True, True)
                assert sum(step_cost(cost, *step) for step in pairwise(path.tiles)) == pytest.approx(path.cost)
    assert unreachable


@pytest.mark.parametrize("walls", [0, 0.1, 0.3, 0.45])
def test_on_a_grid_of_ones_it_takes_the_steps_that_a_traced_search_shows(walls):
    rng = np.random.default_rng(2)
    for largest in [4] * 100 + [30] * 100 + [300] * 10:
        height, width = rng.integers(1, largest, 2).tolist()
        cost = np.where(rng.random((height, width)) < walls, np.inf, 1)
        start, goal = rng.integers(0, cost.size, (2, 1))
        searcher = Searcher(width, height)
        shown = searcher.run(cost.ravel(), start, goal, trace=True)
        path = pl.find_path(cost, [divmod(start[0], width)[::-1]], [divmod(goal[0], width)[::-1]])
        assert [y * width + x for x, y in path.tiles] == shown.tolist()
        assert (path.cost, path.expanded) == (searcher.cost, searcher.expanded)


def test_an_admissible_but_uneven_heuristic_still_finds_the_best_path():
    rng = np.random.default_rng(1)
    for _ in range(30):
        cost = rng.uniform(1, 9, (12, 12))
        remaining = scipy_costs(cost, [(11, 11)], False) - cost + cost[11, 11]
        path = pl.find_path(cost, [(0, 0)], [(11, 11)], heuristic=remaining.clip(0) * rng.integers(0, 2, cost.shape))
        assert path.cost == pytest.approx(remaining[0, 0])


def test_the_heuristic_saves_work_and_a_huge_frontier_fits():
    cost = np.ones((40, 40))
    assert [pl.find_path(cost, [(0, 0)], [(39, 39)], weight=w).expanded for w in (1, 0)] == [79, 1600]
    assert pl.find_path(cost, [(x, y) for x in range(39) for y in range(40)], [(39, 39)]).cost == 1


def test_tiles_act_as_a_list_and_outlast_the_next_search():
    cost = np.broadcast_to(1, (3, 1))
    tiles = pl.find_path(cost, np.array([[0, 0]]), [(0.0, 2.0)]).tiles
    pl.find_path(cost, [(0, 2)], [(0, 0)])
    assert tiles == [(0, 0), (0, 1), (0, 2)]
    assert (tiles[1:], np.array(tiles)[:, 1].tolist()) == ([(0, 1), (0, 2)], [0, 1, 2])
    assert pl.find_path(cost, [], [(0, 0)]).cost == pl.find_path(cost, [(0, 0)], []).cost == np.inf


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1, -1]], [(0, 0)], [(0, 0)]), r"tile \(1, 0\) is -1"),
        (([[1, -np.inf]], [(0, 0)], [(0, 0)]), r"tile \(1, 0\) is -inf"),
        (([[1], [np.nan]], [(0, 0)], [(0, 0)]), r"tile \(0, 1\) is nan"),
        (([1, 2], [], []), "2-D"),
        (([[1], [1, 2]], [], []), "rectangular"),
        (([[1, 1]], [(0, 1)], []), r"\(0, 1\) in starts is not a tile of the 2×1"),
        (([[1, 1]], [], [(0.5, 0)]), "in goals is not a tile"),
        (([[1, 1]], (0, 0), []), r"a list of \(x, y\)"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(pl.ArgumentError, match=message):
        pl.find_path(*arguments)


@pytest.mark.parametrize("name", ["arena.map", "lak304d.map"])
def test_it_gives_the_published_lengths_of_the_moving_ai_benchmarks(name):
    if not (BENCHMARKS / name).exists():
        pytest.skip(f"Moving AI's {name} and {name}.scen are not in {BENCHMARKS}.")
    cost = read_map(BENCHMARKS / name)
    problems = np.loadtxt(BENCHMARKS / f"{name}.scen", skiprows=1, usecols=range(4, 9))
    found = [pl.find_path(cost, [row[:2]], [row[2:4]], diagonal=True).cost for row in problems]
    assert found == pytest.approx(problems[:, 4].tolist(), rel=1e-5)


def test_reading_a_moving_ai_map(write):
    text = "type octile\nheight 2\nwidth 3\nmap\n.G@\nTO.\n"
    saved = ("\ufeff" + text.replace("\n", " \r\n\r\n")).encode()
    assert np.isfinite(read_map(write("a.map", saved))).tolist() == [[True, True, False], [False, False, True]]
    for old, new, message in (("TO.", "TO", "row y=1"), ("G", "x", r"'x' at \(1, 0\)"), ("map\n", "", "four lines")):
        with pytest.raises(pl.MapError, match=message):
            read_map(write("b.map", text.replace(old, new)))
