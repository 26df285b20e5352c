"""The A* lab's checks: each mistake on the teaching page is named, and sound searches pass and go on to run."""

from pathlib import Path

import nbformat
import numpy as np
import pytest

import powargrid_lab as pl

ROOT = Path(__file__).parents[3]
STYLES = Path(__file__).with_name("styles.py").read_text()
HELPERS = (ROOT / "solutions/searches.py").read_text().split("def path_cost")[0]
HEAPS = ["no_closed_set", "closed_set", "lazy_deletion", "decrease_key", "priority_queue", "no_heap"]
MANHATTAN = "return abs(tile[0] - goal[0]) + abs(tile[1] - goal[1])"

# The words by which each hint is known.
HINTS = {
    "pop": "popleft(), not pop()",
    "late mark": "not only when it is expanded",
    "no mark": "goes back to the start",
    "x first": "reads cost[x, y]",
    "shape": "height, width = cost.shape",
    "one step": "one step's cost",
    "steps": "counts steps",
    "tile first": "put the tile last",
    "<=": "<, not <=",
    "dearer replaces": "dearer way to a tile replaces",
    "h in g": "adds h into g",
    "first stays": "does not replace the first",
    "parent stays": "look at the parents",
    "no visit": "must call visit(tile)",
    "early visit": "as they enter the frontier",
    "no stop": "goes on after",
    "no h": "by g alone",
    "no g": "by h alone",
    "old h": "h of the neighbour",
    "weak h": "straight-line",
    "bold h": "can overestimate",
}

VISIT = "        visit(tile)\n"
CHEAPER = "total < g.get(near, np.inf)"
RECORD = "g[near], parent[near] = total, tile"
EDITS = {
    "pop": [("popleft()", "pop()")],
    "late mark": [("seen.add(near)", "pass"), (VISIT, "        visit(tile); seen.add(tile)\n")],
    "no mark": [("if path[-1] in done:", "if False:")],
    "x first": [("cost[y, x]", "cost[x, y]")],
    "shape": [("height, width =", "width, height =")],
    "one step": [("total + h(near, goal)", "price(cost, near)")],
    "steps": [("+ price(cost, near)", "+ 1")],
    "tile first": [
        ("_, tile = heappop", "tile, _ = heappop"),
        ("[(0, start)]", "[(start, 0)]"),
        ("(total + h(near, goal), near)", "(near, total)"),
    ],
    "<=": [("total < g.get", "total <= g.get")],
    "dearer replaces": [(CHEAPER, "True")],
    "h in g": [("+ price(cost, near)", "+ price(cost, near) + h(near, goal)"), ("total + h(near, goal)", "total")],
    "first stays": [(CHEAPER, "near not in g")],
    "parent stays": [(RECORD, "g[near] = total; parent.setdefault(near, tile)")],
    "no visit": [("visit(tile)", "pass")],
    "early visit": [("visit(tile)", "pass"), (RECORD, f"{RECORD}; visit(near)")],
    "no stop": [
        ("if tile == goal:", "if False:"),
        ("    return None", "    return path_to(goal, parent) if goal in parent else None"),
    ],
    "no h": [(MANHATTAN, "return 0")],
    "no g": [("total + h(near, goal)", "h(near, goal)")],
    "old h": [("total + h(near, goal)", "total + h(tile, goal)")],
    "weak h": [(MANHATTAN, "return np.hypot(tile[0] - goal[0], tile[1] - goal[1])")],
    "bold h": [("total + h(near, goal)", "total + 2 * h(near, goal)")],
}


def written(exercise, style, edits=()):
    source = HELPERS + STYLES.replace("from solutions.searches import neighbours, path_to", "")
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    if exercise == "dijkstra":
        source = source.replace(MANHATTAN, "return 0")
    names = {}
    exec(compile(source, "student.py", "exec"), names)
    return names[style]


def hints_in(feedback):
    assert feedback.status == "wrong"
    assert "is right" not in feedback.message
    return [mistake for mistake, words in HINTS.items() if words in feedback.message]


def cell(notebook, words):
    cells = nbformat.read(ROOT / f"notebooks/{notebook}.ipynb", as_version=4).cells
    return next(each.source for each in cells if each.cell_type == "code" and words in each.source)


@pytest.fixture(scope="module")
def boards():
    """The names that the lab's notebook has by the time of its exercises."""
    names = {"pl": pl}
    exec(cell("astar_lab", "rooms = "), names)
    return names


@pytest.mark.parametrize(
    ("exercise", "style", "edits"),
    [
        *(("bfs", style, []) for style in ("parents", "whole_paths", "rings")),
        *((exercise, style, []) for exercise in ("dijkstra", "astar") for style in HEAPS),
        ("dijkstra", "closed_set", EDITS["<="]),
        ("dijkstra", "no_closed_set", EDITS["first stays"]),  # a tile has one price, so the first way is the cheapest
        ("astar", "closed_set", EDITS["<="]),
        ("astar", "no_closed_set", [("total + h(near, goal)", "total + cost.min() * h(near, goal)")]),
    ],
)
def test_a_sound_search_passes_and_then_runs_in_the_next_cell(boards, exercise, style, edits):
    search = written(exercise, style, edits)
    feedback = pl.check(exercise, search)
    assert feedback, feedback
    mine = eval(cell("astar_lab", f".show_search({exercise})"), boards | {exercise: search}).other
    assert (mine.problem, mine.gap) == (None, 0)


@pytest.mark.parametrize(
    ("exercise", "mistake", "style"),
    [
        (exercise, mistake, style)
        for exercise, mistake, styles in [
            ("bfs", "pop", ["parents", "whole_paths"]),
            ("bfs", "late mark", ["parents"]),
            ("bfs", "no mark", ["whole_paths"]),
            ("bfs", "x first", ["parents"]),
            ("bfs", "shape", ["parents"]),
            ("bfs", "no visit", ["parents"]),
            ("dijkstra", "x first", ["no_closed_set", "lazy_deletion"]),
            ("dijkstra", "one step", HEAPS),
            ("dijkstra", "steps", ["closed_set"]),
            ("dijkstra", "tile first", ["no_closed_set"]),
            ("dijkstra", "<=", ["no_closed_set", "priority_queue"]),
            ("dijkstra", "dearer replaces", ["closed_set"]),
            ("astar", "x first", ["closed_set"]),
            ("astar", "<=", ["no_closed_set"]),
            ("astar", "h in g", HEAPS),
            ("astar", "first stays", ["no_closed_set", "closed_set", "priority_queue"]),
            ("astar", "parent stays", ["closed_set"]),
            ("astar", "no visit", ["closed_set"]),
            ("astar", "early visit", ["closed_set"]),
            ("astar", "no stop", ["closed_set"]),
            ("astar", "steps", ["closed_set"]),
            ("astar", "no h", ["closed_set"]),
            ("astar", "no g", ["closed_set"]),
            ("astar", "old h", ["no_closed_set"]),
            ("astar", "weak h", ["no_closed_set"]),
            ("astar", "bold h", ["no_closed_set", "closed_set"]),
        ]
        for style in styles
    ],
)
def test_a_mistake_gets_its_own_hint_and_no_other(exercise, mistake, style):
    feedback = pl.check(exercise, written(exercise, style, EDITS[mistake]))
    assert hints_in(feedback) == [mistake], feedback


@pytest.mark.parametrize(
    ("mistake", "edits"),
    [
        ("x first", [("return cost[y, x]", "return cost[x, y]")]),
        ("h in g", [(RECORD, "g[near], parent[near] = total + h(near, goal), tile")]),
        ("h in g", [("+ price(cost, near)", "+ price(cost, near) + h(near, goal)")]),
        ("h in g", [("_, tile = heappop", "f, tile = heappop"), ("total = g[tile]", "total = f")]),
    ],
)
def test_a_mistake_is_known_however_it_is_spelt(mistake, edits):
    feedback = pl.check("astar", written("astar", "no_closed_set", edits))
    assert hints_in(feedback) == [mistake], feedback


def test_an_unknown_mistake_is_not_passed_off_as_a_known_one():
    feedback = pl.check("astar", written("astar", "closed_set", [("total + h(near, goal)", "total - h(near, goal)")]))
    assert hints_in(feedback) == []
    assert "lowest g + h" in feedback.message


def test_an_overestimate_is_wrong_though_it_keeps_the_best_path_on_the_labs_board(boards):
    bold = written("astar", "closed_set", EDITS["bold h"])
    assert pl.PathLab(boards["swamp"], **boards["ends"]).show_search(bold).other.gap == 0
    assert "may be lost" in pl.check("astar", bold).message


def test_a_visit_that_the_lab_would_refuse_is_wrong():
    search = written("bfs", "parents", [(VISIT, "        visit(tile); visit((-1, 0))\n")])
    assert "off the board" in pl.check("bfs", search).message
    assert pl.PathLab(np.ones((3, 3)), starts=(0, 0), goals=(2, 2)).show_search(search).other.problem
