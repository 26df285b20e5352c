"""The lab says what a function did, and a verdict belongs to the settings that earned it."""

import os
import time

import numpy as np
import pytest

import powargrid_lab as pl

on_both_boards = pytest.mark.parametrize("source", ["isle", np.ones((11, 11))], ids=["game", "grid"])


@on_both_boards
@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("cost_function", "function cost(tile) local price = 1 end"),
        ("cost_function", "function cost(tile) return tile.price end"),
        ("heuristic", "function heuristic(tile) local guess = 1 end"),
        ("heuristic", "function heuristic(tile) if tile.y < 7 then return 1 end end"),
        ("heuristic", "function heuristic(tile) return tile.y < 7 and 1 end"),
        ("cost_function", lambda position: None),
        ("heuristic", lambda position, goals: None),
    ],
)
def test_a_function_that_returns_nothing_is_refused(source, name, function):
    lab = pl.PathLab(source)
    with pytest.raises(pl.ScriptError, match="Is a `return` missing"):
        lab.set(**{name: function})
    assert getattr(lab, name) is None


@on_both_boards
def test_nil_blocks_a_tile_and_a_missing_return_is_pointed_out_too(source):
    meant = pl.PathLab(source, cost_function="function cost(t) if t.y ~= 5 then return 1 end return nil end")
    forgot = pl.PathLab(source, cost_function="function cost(t) if t.y ~= 5 then return 1 end end")
    assert np.isinf(meant.search.costs[5]).all()
    np.testing.assert_array_equal(forgot.search.costs, meant.search.costs)
    assert meant.search.warning is None
    assert ", 5), so they are blocked" in forgot.search.warning
    assert "without a `return`" in repr(forgot)
    (ax,) = forgot.draw().axes
    assert any("without a `return`" in text.get_text() for text in ax.texts)
    assert "blocked" in [text.get_text() for text in ax.get_legend().texts]


def test_a_sound_function_is_not_blamed_when_every_tile_is_forbidden():
    lab = pl.PathLab(np.ones((1, 2)), cost_function="return function() return 1 end", forbidden=[(0, 0), (1, 0)])
    assert lab.path == []


@on_both_boards
def test_what_the_functions_print_is_kept(source, capsys):
    lab = pl.PathLab(source, cost_function="function cost(t) if t.x == 5 and t.y == 4 then print(t) end return 1 end")
    assert lab.search.printed == lab.set(jitter=1).search.printed == ("(5, 4)",)
    with pytest.raises(pl.ScriptError, match=r"(?s)oops.*Printed before the error:\nbefore$"):
        lab.cost_function = "function cost(t) print('before') error('oops') end"
    lab.cost_function = lambda position: print("in Python") or np.ones(position.shape)
    assert set(lab.search.printed) == {"in Python"}
    assert "in Python" in capsys.readouterr().out
    assert lab.set(cost_function=None).search.printed == ()


@pytest.mark.parametrize("brushes", [[], ["rock"], ["enemy"], ["rock", "enemy", "rock"], ["forbidden"]])
def test_erasing_shows_the_ground_that_was_painted_over(brushes):
    lab = pl.PathLab([[1, 1, 1], [1, 5, np.inf]], starts=(0, 0), goals=(2, 0))
    for brush in brushes:
        lab.paint(brush, [(1, 1), (2, 1)])
    assert lab.paint("erase", [(1, 1), (2, 1)]).search.costs[1].tolist() == [1, 5, np.inf if brushes else 1]
    assert lab.paint("erase", [(1, 1), (2, 1)]).search.costs[1].tolist() == [1, 5, 1]


@pytest.mark.parametrize("brush", ["rock", "enemy", "forbidden"])
def test_erasing_in_a_game_gives_back_the_water(brush):
    lab, row = pl.PathLab("isle"), [(x, 5) for x in range(11)]
    grid, costs = lab.state.grid, lab.search.costs
    assert lab.paint(brush, row).paint("erase", row).state.grid == grid
    np.testing.assert_array_equal(lab.search.costs, costs)
    assert lab.paint("erase", row).state.grid[5] == "." * 11


@pytest.mark.parametrize(("middle", "named"), [(1, False), (np.inf, False), (5, True)])
def test_the_key_names_costly_ground_where_there_is_some(middle, named):
    (ax,) = pl.PathLab([[1, middle, 1], [1, 1, 1]]).draw().axes
    assert ("costly ground" in [text.get_text() for text in ax.get_legend().texts]) == named


def test_the_still_draws_the_path_over_the_pieces():
    lab = pl.PathLab("isle", starts=(5, 2), goals=(5, 8)).paint("enemy", [(x, 5) for x in range(11)])
    (ax,) = lab.draw().axes
    (path,) = (line for line in ax.lines if line.get_gid() == "path")
    assert path.zorder > max(each.zorder for each in ax.collections if len(each.get_paths()))


@pytest.mark.parametrize(
    "change",
    [
        lambda lab: lab.set(enemy_cost=4),
        lambda lab: lab.set(cost_function="return function() return 1 end"),
        lambda lab: lab.paint("forbidden", (5, 5)),
        lambda lab: lab.paint("rock", (5, 5)),
        lambda lab: lab.move((2, 1), (3, 3)),
    ],
)
def test_a_change_retires_the_verdict_but_a_look_or_a_refusal_does_not(change):
    lab = pl.PathLab("isle")
    lab.does_it_win(games=2, workers=1)
    lab.set(layer="g", step=2).set(versus="greedy")
    with pytest.raises(pl.ScriptError):
        lab.cost_function = "oops"
    assert (lab.trial.outdated, lab.trial.caveat) == (False, None)
    change(lab)
    assert lab.trial.outdated
    assert "earlier settings" in repr(lab.trial)


def test_the_games_use_the_python_that_is_on_show_and_say_what_they_leave_out():
    prices = {"all": 1}
    lab = pl.PathLab("isle", jitter=0, cost_function=lambda position: np.full(position.shape, prices["all"]))
    lab.paint("rock", (5, 5))
    prices["all"] = 7
    trial = lab.does_it_win(games=2, workers=1, background=True)
    prices["all"] = -1
    assert lab.search.costs[4, 5] == 7
    assert "faulted" not in repr(trial.wait())
    assert "without the terrain and pieces that you changed." in trial.caveat


def test_cancel_ends_a_python_cost_function_that_loops(tmp_path):
    kernel, sign = os.getpid(), str(tmp_path / "looping")

    def cost(position):
        if os.getpid() != kernel:
            open(sign, "w").close()
            while True:
                time.sleep(0.1)
        return np.ones(position.shape)

    trial = pl.PathLab("isle", cost_function=cost).does_it_win(workers=2, background=True)
    while trial.running and not os.path.exists(sign):
        time.sleep(0.05)
    trial.cancel()
    assert trial.wait().games == 0
    assert trial.text.startswith("Cancelled.")
