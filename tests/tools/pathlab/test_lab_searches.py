"""The lab's boards, and what it says about a search."""

import math

import numpy as np
import pytest
from matplotlib.figure import Figure

import powargrid_lab as pl


def rough(seed, shape=(9, 13)):
    rng = np.random.default_rng(seed)
    return np.where(rng.random(shape) < 0.2, np.inf, rng.uniform(0.5, 6, shape))


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_remaining_costs_gaps_and_overestimates_agree_with_find_path(seed, diagonal):
    cost = rough(seed)
    land = [(x, y) for y, x in np.argwhere(np.isfinite(cost)).tolist()]
    goals = [land[-1], land[40], land[-9]]
    lab = pl.PathLab(cost, starts=land[3], goals=goals, diagonal=diagonal, heuristic_weight=4, versus="dijkstra")
    truth = {tile: pl.find_path(cost, [tile], goals, diagonal=diagonal).cost for tile in land}
    assert {(x, y): lab.search.remaining[y, x] for x, y in land} == pytest.approx(truth)
    assert lab.search.optimal == pytest.approx(lab.other.cost)
    assert lab.search.gap == pytest.approx(lab.search.cost / truth[land[3]] - 1, abs=1e-9)

    def guess(x, y):
        offsets = [(abs(x - gx), abs(y - gy)) for gx, gy in goals]
        return 4 * cost.min() * min(dx + dy - diagonal * (2 - 2**0.5) * min(dx, dy) for dx, dy in offsets)

    assert lab.search.overestimates == [tile for tile in land if guess(*tile) > truth[tile] + 1e-6] != []
    assert lab.other.overestimates == []


def test_a_search_can_be_read_at_any_step():
    search = pl.PathLab(np.ones((5, 7)), starts=(1, 2), goals=(5, 2)).search
    early = search.after(1)
    assert (early.visited, early.path) == ([(1, 2)], [])
    assert early.parents == dict.fromkeys([(1, 1), (0, 2), (2, 2), (1, 3)], (1, 2))
    assert early.frontier == list(early.parents)
    assert (early.g[2, 2], early.h[2, 2], early.f[2, 0]) == (1, 3, 6)
    assert math.isnan(early.g[2, 3])
    assert search.visited == search.path == [(x, 2) for x in range(1, 6)]


@pytest.mark.parametrize(("half", "through"), [(1, False), (2, True)])
def test_it_shoots_through_once_the_detour_is_six_steps(half, through):
    lab = pl.PathLab("isle", starts=(5, 2), goals=(5, 8)).paint("enemy", [(5 + x, 5) for x in range(-half, half + 1)])
    assert ((5, 5) in lab.path) == through


def test_painting_and_moving_change_the_labs_position_alone():
    match = pl.Match("isle", ["skirmish", "skirmish"], seed=1)
    lab = pl.PathLab(match)
    first = lab.path
    lab.paint("own", [(2, 2), (2, 3), (6, 3)]).paint("rock", [(2, 1), (0, 0)])
    assert lab.starts == [(2, 1), (8, 1), (2, 2), (2, 3)]
    assert (lab.state.grid[0][0], lab.state.grid[1][2]) == ("#", ".")
    assert lab.state.each_player("power") == match.state.each_player("power")
    assert lab.move((2, 1), (6, 2)).starts == [(8, 1), (6, 2), (6, 3)]
    assert lab.paint("water", [(x, 4) for x in range(11)]).path == []
    assert "no path" in repr(lab)
    assert lab.paint("erase", (5, 4)).path[-1] in lab.goals
    assert lab.move(lab.path[-1], (5, 7)).goals == [(5, 7)]
    assert lab.reset().path == first
    assert len(match.pieces) == 4


def test_with_nowhere_to_shoot_from_there_is_no_path():
    lab = pl.PathLab("isle").paint("rock", [(x, y) for x in range(11) for y in range(6, 11)])
    assert (lab.goals, lab.path, lab.search.cost, lab.search.gap) == ([], [], math.inf, 0)


def test_lua_and_python_see_the_same_grid_even_beyond_the_size_of_any_game():
    lab = pl.PathLab(rough(0, (20, 150)), starts=(0, 0), goals=(149, 19)).paint("enemy", (7, 7))
    lab.cost_function = lambda grid: grid.cost + grid.x + 1000 * grid.enemy
    lab.heuristic = lambda grid, goals: abs(grid.y - goals[0].y)
    expected = lab.search
    lab.cost_function = """function cost(t)
      return Game.GetTile(t.x, t.y).cost + t.x + (require("ailib").isEnemy(t.owner) and 1000 or 0)
    end"""
    lab.heuristic = "return function(t, goals) return math.abs(t.y - goals[1].y) end"
    assert lab.search.costs[7, 7] == 1027
    np.testing.assert_array_equal(lab.search.costs, expected.costs)
    np.testing.assert_array_equal(lab.search.h, expected.h)


def test_a_moving_ai_map_opens_with_ends_far_apart(write):
    lab = pl.PathLab(write("hook.map", "type octile\nheight 3\nwidth 4\nmap\n....\n@@@.\n.@..\n"))
    assert lab.path == [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (2, 2)]


@pytest.mark.parametrize("source", ["isle", np.ones((11, 11))], ids=["game", "grid"])
@pytest.mark.parametrize(
    ("name", "function", "message"),
    [
        ("cost_function", "function cost(tile", r"^cost\.lua:1: "),
        ("cost_function", "function cost(tile)\n return tile.a.b\nend", r"^cost\.lua:2: attempt to index"),
        ("cost_function", "speed = 1", "must return a function"),
        ("cost_function", "return function(t) return 2 - t.x end", r"^the cost of tile \(3, 0\)"),
        ("cost_function", "while true do end", "budget"),
        ("heuristic", "return function(t) return 0 / 0 end", r"heuristic of tile \(0, 0\)"),
        ("cost_function", lambda position: 1 / 0, "ZeroDivisionError"),
        ("cost_function", lambda position: np.where(position.y == 2, np.nan, 1), r"tile \(0, 2\) is nan"),
        ("heuristic", lambda position, goals: 3, r"shape \(11, 11\)"),
    ],
)
def test_a_broken_function_is_refused_and_the_last_good_search_stays(source, name, function, message):
    lab = pl.PathLab(source)
    before = lab.search
    with pytest.raises(pl.ScriptError, match=message):
        lab.set(jitter=1, **{name: function})
    assert (lab.search, getattr(lab, name)) == (before, None)
    assert lab.jitter < 1


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda lab: setattr(lab, "enemy_cots", 8), "Did you mean 'enemy_cost'"),
        (lambda lab: lab.set(enemy_cost=-1), "from 0 to 1000"),
        (lambda lab: lab.set(jitter=math.nan), "jitter must be a number"),
        (lambda lab: lab.set(cost_function=3), "Lua source, a Python function or None"),
        (lambda lab: lab.set(goals=[(0, 5)]), r"\(0, 5\), which is blocked"),
        (lambda lab: lab.set(starts=[(11, 0)]), "x in starts"),
        (lambda lab: lab.set(starts=[]), "at least one"),
        (lambda lab: lab.set(forbidden="3,4"), r"list of \(x, y\)"),
        (lambda lab: lab.set(versus="dijkstar"), "Did you mean 'dijkstra'"),
        (lambda lab: lab.set(versus={"cost": 1}), "cost_function"),
        (lambda lab: lab.set(layer="q"), "Unknown layer"),
        (lambda lab: lab.set(diagonal=True), "no diagonal steps"),
        (lambda lab: lab.paint("lava", (1, 1)), "Unknown brush"),
        (lambda lab: lab.move((5, 2), (5, 3)), "Nothing on"),
        (lambda lab: lab.draw(ax=3), "matplotlib Axes"),
        (lambda lab: pl.PathLab("isle", at=3), "needs a Match"),
        (lambda lab: pl.PathLab([1, 2]), "2-D array"),
        (lambda lab: pl.PathLab([[1, -2]]), r"tile \(1, 0\) is -2"),
        (lambda lab: pl.PathLab([[math.inf]]), "Every tile"),
        (lambda lab: pl.PathLab([[1, 1]], defender=True), "needs a match or a map"),
    ],
)
def test_bad_input_says_what_is_wrong(mistake, message):
    with pytest.raises(pl.ArgumentError, match=message):
        mistake(pl.PathLab("isle"))


def test_the_still_draws_the_paths_and_values_that_python_reads():
    lab = pl.PathLab("pit", versus={"cost_function": lambda position: 1 + position.y}, layer="cost", arrows=True)
    axes = Figure(figsize=(12, 6)).subplots(1, 2)
    lab.draw(axes)
    for ax, search in zip(axes, (lab.search, lab.other), strict=True):
        (line,) = (line for line in ax.lines if line.get_gid() == "path")
        assert [tuple(point) for point in line.get_xydata()] == search.path
        numbers = [float(text.get_text()) for text in ax.texts if text.get_gid() == "value"]
        assert numbers == pytest.approx(search.costs[np.isfinite(search.costs)], abs=0.01)
    assert lab.path != lab.other.path
    data, _ = lab.set(step=3, defender=True)._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)
    lab.close()
