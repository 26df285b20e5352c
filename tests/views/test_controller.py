"""The kernel's half of the controller. tests/browser has both halves together."""

import gc
import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from ipywidgets.widgets import widget

import powargrid_lab as pl


def open_widgets():
    return set(widget._instances if hasattr(widget, "_instances") else widget.Widget.widgets)  # ipywidgets 8, or 7


@pytest.fixture
def match():
    return pl.Match("isle", ["daft_wullie", "daft_wullie"], seed=1)


def test_it_opens_at_the_matchs_moment_and_follows_it(match):
    first = match.step_turn().step().controller()
    assert first.moment == (1, 1)
    second = match.controller()
    first.moment = 0
    assert (first.moment, second.moment) == ((0, 0), (1, 1))
    match.play()
    assert first.moment == second.moment == (len(match.turns), 0)


def test_rewinding_leaves_the_match_alone_and_can_be_observed(played):
    controller, seen, before = played.controller(), [], played.actions
    controller.observe(lambda change: seen.append(change.new), "moment")
    controller.moment = (2, 0)
    assert [(moment.turn, moment.step) for moment in seen] == [(2, 0)]
    assert played.actions.equals(before)


@pytest.mark.parametrize("moment", [2, (1, 2), (0, 99), -1, "start", (1, 0, 0), None])
def test_it_refuses_a_moment_that_has_not_come(match, moment):
    controller = match.step_turn().step().controller()
    with pytest.raises(pl.ArgumentError, match=r"the match has reached \(1, 1\)"):
        controller.moment = moment
    assert controller.moment == (1, 1)


def test_no_turn_is_kept_in_the_synced_state(played):
    state = played.controller().get_state()
    assert len(json.dumps({key: value for key, value in state.items() if key not in ("_esm", "_css")})) < 4000


def test_a_closed_controller_lets_go_of_everything():
    match, before = pl.Match("isle", ["random", "random"], seed=1), open_widgets()
    controller = match.controller()
    controller.close()
    match.step()
    assert open_widgets() == before
    remains = weakref.ref(controller)
    del controller
    gc.collect()
    assert remains() is None


def test_clicks_that_arrive_while_a_cell_plays_do_not_change_the_game(match):
    alone = pl.Match(match.map, match.ais, match.seed).play()
    controller = match.controller()
    with ThreadPoolExecutor(1) as clicks:
        steps = [clicks.submit(match.step) for _ in range(40)]
        match.play()
    assert all(step.result() is match for step in steps)
    assert match.actions.equals(alone.actions)
    assert controller.moment == (len(alone.turns), 0)
