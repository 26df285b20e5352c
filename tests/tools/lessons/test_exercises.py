"""Every solution is accepted, and the mistakes that students tend to make are not."""

import importlib
import inspect
from pathlib import Path

import numpy as np
import pytest

import powargrid_lab as pl
from powargrid_lab.tools.lessons.checking import EXERCISES
from powargrid_lab.tools.lessons.games import LUA
from solutions import costs, defence, experiments, heuristics, searches, tactics

SOLUTIONS = Path(searches.__file__).parent


def solution(name):
    if (script := SOLUTIONS / f"{name}.lua").exists():
        return script
    modules = (importlib.import_module(f"solutions.{path.stem}") for path in SOLUTIONS.glob("*.py"))
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def edited(module, name, old, new):
    """A solution with one mistake put in."""
    source, names = inspect.getsource(module), {}
    assert old in source
    exec(compile(source.replace(old, new), "student.py", "exec"), names)
    return names[name]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_is_accepted(name):
    feedback = pl.check(name, solution(name))
    assert feedback.status == "correct", feedback
    assert feedback.draw() is None


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("bfs", "in steps if", "in steps[::-1] if"),
        ("bfs", "return path[::-1]", "return reversed(path)"),
        ("bfs", "return None", "return []"),
        ("dijkstra", "return path[::-1]", "return np.array(path[::-1])"),
        ("dijkstra", "total < g.get((x, y), np.inf)", "(x, y) not in g"),  # right, since a tile has one price
        ("astar", "(total + h, h, ", "(total + h, -h, "),
        ("astar", "if tile in done:", "if False:"),
    ],
)
def test_other_ties_and_other_styles_are_accepted(name, old, new):
    assert pl.check(name, edited(searches, name, old, new))


MISTAKES = [
    (searches, "path_cost", "in path[1:]", "in path", "start is never entered"),
    (searches, "path_cost", "sum(cost[y, x]", "sum(cost[x, y]", "y comes first"),
    (searches, "path_cost", "in path[1:]", "in path[:-1]", "not the one that it leaves"),
    (searches, "path_cost", "sum(cost[y, x]", "sum(1", "counts steps"),
    (searches, "bfs", "popleft()", "pop()", "newest tile"),
    (searches, "bfs", "path[::-1]", "path", "backwards"),
    (searches, "bfs", "path[::-1]", "path[-2::-1]", "Both ends"),
    (searches, "bfs", " and cost[y, x] < np.inf", "", "cannot be reached"),
    (searches, "bfs", "0 <= x < width", "-width <= x < width", None),
    (searches, "bfs", "(x - 1, y)]", "(x - 1, y), (x + 1, y + 1)]", "a step is one tile"),
    (searches, "bfs", "if near not in parent", "if True", "Does a loop never end"),
    (searches, "bfs", "        visit(tile)\n", "", "call visit"),
    (searches, "bfs", "    return None", "    return [start]", "should return None"),
    (searches, "bfs", "        visit(tile)\n", "        visit(tile); cost[tile[::-1]] = np.inf\n", "changes cost"),
    (searches, "dijkstra", "g[tile] + cost[y, x]", "g[tile] + 1", "whole cost"),
    (searches, "dijkstra", "(total, (x, y))", "(cost[y, x], (x, y))", "one step's cost"),
    (searches, "astar", "total + h, h", "total, h", "where g + h is"),
    (searches, "astar", "total + h, h", "h, h", "one that costs"),
    (searches, "astar", "total + h, h", "total + 2 * h, h", "one that costs"),
    (searches, "astar", "total < g.get((x, y), np.inf)", "(x, y) not in g", "one that costs"),
    (heuristics, "estimate", "cost.min()", "1", "least that one step can cost"),
    (heuristics, "estimate", "cost.min()", "max(1, cost.min())", "overestimate"),
    (heuristics, "estimate", "cost.min()", "cost[cost < 99].mean()", "overestimate"),
    (heuristics, "estimate", "cost.min()", "0", "timid"),
    (heuristics, "diagonal_estimate", "2**0.5", "2", "overestimate"),
    (heuristics, "diagonal_estimate", "short * 2**0.5 + (long - short)", "(short**2 + long**2) ** 0.5", "timid"),
    (heuristics, "trap", "99", "2", "at least double"),
    (heuristics, "trap", "[1, 1, 1, 99, 1]", "[1, 1e999, 1e999, 1e999, 1e999]", "Leave a way"),
    (tactics, "tower_hits", "<= 2", "< 2", "2 apart"),
    (tactics, "tower_hits", "abs(", "(", "apart"),
    (tactics, "goes_around", "(enemy_cost - empty_cost)", "enemy_cost", "instead of an empty one"),
    (tactics, "goes_around", "thickness * ", "", "going around costs"),
    (tactics, "best_site", "sum(value", "sum(1", "in all"),
    (tactics, "best_site", "max(sites", "max(worth", "not one of the sites"),
    (tactics, "surprise", "max(scores.values())", "0", "subtract the highest"),
    (tactics, "surprise", "exp, log", "exp, log2 as log", "natural logarithm"),
    (tactics, "surprise", "scores[chosen] - top", "0", "has a chance of"),
    (defence, "reach", "spent + cost[y, x]", "spent + cost[x, y]", "y comes first"),
    (defence, "bottleneck", "blocked[y, x]", "blocked[x, y]", "y comes first"),
    (heuristics, "estimate", "cost.min()", "cost[cost < 99].mean()", "at the mean"),
    (heuristics, "diagonal_estimate", "2**0.5", "2", "Manhattan"),
    (heuristics, "diagonal_estimate", "2**0.5", "1", "costs √2"),
    (defence, "reach", "total <= budget", "total < budget", "leaves out"),
    (defence, "reach", "total <= budget", "spent <= budget", "includes"),
    (defence, "bottleneck", "cost.copy()", "cost", "changes cost"),
    (defence, "bottleneck", "[1:-1]", "[1:]", "neither the start nor the goal"),
    (defence, "bottleneck", "if not pl.find_path(blocked, [start], [goal]).tiles", "if True", "still gets through"),
    (experiments, "pair_score", "winner == seat", "winner == 0", "as player 1"),
    (experiments, "pair_score", "0.5 if", "0 if", "worth 0.5"),
    (experiments, "tuned", "plants_wanted=6", "plants_wanted=0", "The aim is"),
]


@pytest.mark.parametrize(("module", "name", "old", "new", "why"), MISTAKES, ids=[row[1] for row in MISTAKES])
def test_a_typical_mistake_is_rejected_with_a_reason_and_a_board(module, name, old, new, why):
    feedback = pl.check(name, edited(module, name, old, new))
    assert feedback.status == "wrong"
    assert why is None or why in feedback.message
    assert feedback.draw().axes


@pytest.mark.parametrize(
    ("module", "name", "old", "new", "unfitting"),
    [
        (searches, "path_cost", "sum(cost[y, x]", "sum(2 * cost[y, x]", "start is never entered"),
        (heuristics, "estimate", "abs(", "(", "least that one step"),
        (tactics, "goes_around", "thickness * ", "", "instead of an empty one"),
        (tactics, "surprise", "exp, log", "exp, log2 as log", "subtract the highest"),
    ],
)
def test_the_hint_for_another_mistake_is_not_given(module, name, old, new, unfitting):
    feedback = pl.check(name, edited(module, name, old, new))
    assert feedback.status == "wrong"
    assert unfitting not in feedback.message


def test_the_board_shown_is_small_and_the_call_shown_repeats_the_failure():
    dijkstra = edited(searches, "dijkstra", "g[tile] + cost[y, x]", "g[tile] + 1")
    feedback = pl.check("dijkstra", dijkstra)
    cost, start, goal, _ = eval(feedback.details.splitlines()[1], {"np": np, "dijkstra": lambda *given: given})
    assert cost.size <= 6
    assert (cost != cost.min()).sum() == 1
    path = dijkstra(cost, start, goal, id)
    assert searches.path_cost(cost, path) > pl.find_path(cost, [start], [goal]).cost


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("[1]", "[0]", "mine.lua:"),
        ("tower_range", "cannon_range", "12 rounds"),
        ("e(tile.x, tile.y", "e(tile.y, tile.x", "refused"),
    ],
)
def test_each_bug_of_the_broken_script_matters(write, old, new, why):
    feedback = pl.check("mend", write("mine.lua", solution("mend").read_text().replace(old, new)))
    assert feedback.status == "wrong"
    assert why in repr(feedback)
    assert feedback.draw().axes


def test_an_ai_that_walks_up_to_the_plant_is_stopped_by_water():
    assert "On Ditch" in pl.check("siege", "daft_wullie").message


@pytest.mark.parametrize(
    ("name", "answer"),
    [("siege", LUA / "idle.lua"), ("mend", LUA / "broken.lua"), ("tuned", "skirmish"), ("trap", np.ones((4, 5)))],
)
def test_what_is_handed_out_is_not_done_rather_than_wrong(name, answer):
    assert pl.check(name, answer).status == "not done"


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("nonsense", [None, "nonsense", lambda *_: "nonsense", lambda *_: [[None]]])
def test_nonsense_is_wrong_and_does_not_raise(name, nonsense):
    assert pl.check(name, nonsense).status == "wrong"


def test_the_cost_function_of_lesson_3_plans_no_advance_until_it_has_its_plants():
    assert not pl.PathLab("isle", cost_function=costs.mine).path
    hasty = edited(costs, "mine", "PLANTS_FIRST = 12", "PLANTS_FIRST = 2")
    assert pl.PathLab("isle", cost_function=hasty).path == pl.PathLab("isle").path
