from dataclasses import replace

import numpy as np
import pytest

import powargrid_lab as pl


@pytest.fixture(scope="module")
def match():
    return pl.Match("marsh", ["skirmish", "skirmish"], seed=1).play()


@pytest.fixture(scope="module")
def second(match):
    return match.decisions.query("kind == 'plant' and rank == 2").iloc[0]


def test_a_row_of_actions_is_the_moment_before_it_whatever_its_label(match):
    actions = match.actions
    for number in (0, 4, 31, len(actions) - 1):
        table = actions.loc[[number]]
        forms = [table, table.iloc[0], next(table.itertuples()), table.reset_index().iloc[0], table.iloc[0].to_dict()]
        assert [len(match.fork(row).actions) for row in forms] == [number] * len(forms)


def test_of_actions_that_are_alike_the_label_tells_which(first_turn):
    match = first_turn("function turn() for _ = 1, 3 do Game.Charge(0, 0) end end")
    assert len(match.fork(match.actions.iloc[2]).actions) == 2
    with pytest.raises(pl.ArgumentError, match="Several actions"):
        match.fork(match.actions.iloc[2].to_dict())


def test_a_row_of_events_is_the_moment_before_it(match):
    event = match.events.query("event == 'destroyed'").iloc[0]
    fork = match.fork(event)
    assert "destroyed" not in set(fork.events.event)
    assert "destroyed" in set(fork.step().events.event)
    assert pl.PathLab(match, event).state.round == event["round"]
    with match.debug(event) as debugger:
        assert debugger.turn == event.turn
    controller = match.controller()
    controller.moment = event
    assert match.fork(controller.moment).actions.equals(match.fork(event).actions)
    controller.close()


def test_a_fault_is_forked_from_the_start_of_its_turn(first_turn):
    match = first_turn("function turn() Game.Charge(0, 0) error('no') end")
    assert match.fork(match.events.query("event == 'fault'"), ai="random").step_turn().result is None


def test_a_row_of_decisions_names_its_decision_and_candidate(match, second):
    expected = match.fork(decision=second.decision, candidate=second.candidate).step().actions
    for options in ({"decision": second}, {"candidate": second}, {"decision": second.decision, "candidate": second}):
        assert match.fork(**options).step().actions.equals(expected)
    assert len(match.fork(second).actions) == len(expected) - 1
    answers = {match.why_not(second.decision, where).answer for where in (second.candidate, second, second[["x", "y"]])}
    assert answers == {match.why_not(second).answer, match.why_not(second, np.array([second.x, second.y])).answer}
    assert len(answers) == 1
    titles = [[text.get_text() for text in match.heatmap(given).axes[0].texts] for given in (second, second.decision)]
    assert titles[0] == titles[1]
    rows = match.decisions.query("decision == @second.decision and rank <= 2")
    regret = pl.RegretMap(match, second, rows, games=1, workers=1, progress=False)
    assert (regret.decision, set(regret.table.candidate)) == (second.decision, set(rows.candidate))


def test_a_row_of_actions_is_a_move(match):
    row = match.actions.iloc[0]
    assert match.fork(0, move=row).step().actions.loc[0, ["x", "y", "source"]].tolist() == [row.x, row.y, "what-if"]
    assert pl.Match("marsh", ["human", "random"]).act(row)


def test_a_row_that_does_not_fit_is_refused(match, second):
    other = pl.Match("isle", ["skirmish", "skirmish"], seed=1).play()
    for call, message in [
        (lambda: match.fork(other.actions.iloc[0]), "not from this match"),
        (lambda: match.fork(other.events.query("event == 'hit'").iloc[0]), "not from this match"),
        (lambda: other.fork(decision=second), "not from this match"),
        (lambda: match.fork(decision=second.decision + 1, candidate=second), "This row is of decision"),
        (lambda: match.fork(match.actions), "One row is needed"),
        (lambda: match.fork(match.pieces.iloc[0]), "has no turn"),
        (lambda: match.heatmap(match.actions.query("action == 'end'").iloc[0]), "has no decision"),
        (lambda: match.why_not(second.decision), "Give a tile"),
        (lambda: match.why_not(second, (0, 99)), "y must be"),
        (lambda: match.heatmap(second, weights={"price": True}), "must be a number"),
    ]:
        with pytest.raises(pl.ArgumentError, match=message):
            call()


def test_a_fork_says_when_the_script_refuses_its_candidate(first_turn):
    match = first_turn("""
        function turn()
          local choice = require("scoring").decision("line")
          choice:add({x = 2, y = 2}, {near = 2})
          choice:add({x = 5, y = 5}, {near = 1})
          choice:takeBest(function(tile) return Game.Build("line", tile.x, tile.y) end)
        end
    """)
    table = pl.RegretMap(match, 0, [1], games=1, workers=1, progress=False).table
    with pytest.raises(pl.ArgumentError, match="refused candidate 1") as raised:
        match.fork(decision=0, candidate=1)
    assert table.set_index("candidate").refused[1] in str(raised.value)


def test_a_fork_says_when_its_move_is_not_made(first_turn):
    isle = pl.load_map("isle")
    seat = replace(isle.seats[0], opening=((1, pl.Move("build", 2, 2, "line")),))
    match = pl.Match(replace(isle, seats=(seat, isle.seats[1])), ["random", "random"], seed=1).step_turn()
    with pytest.raises(pl.ArgumentError, match="opening"):
        match.fork(0, move=("build", 2, 2, "tower"))
    assert match.fork(1, move="end").step_turn().actions.action.tolist() == ["build", "end"]


@pytest.mark.parametrize("options", [{}, {"seed": 2}, {"move": "end"}])
def test_a_forks_player_is_never_ignored(match, options):
    with pytest.raises(pl.ArgumentError, match="player= says whom"):
        match.fork(0, player=1, **options)
