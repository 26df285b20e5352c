import pytest

import powargrid_lab as pl

SCRIPT = """
    local scoring = require "scoring"
    function turn()
      local choice = scoring.decision('say "where"')
      choice:add({x = 2, y = 2}, {near = 5, odd = false})
      choice:add({x = 5, y = 5}, {near = 1, bonus = 99.5}, "far")
      choice:add({x = 8, y = 2}, {near = 5}, {name = "twin"})
      choice:add(nil, {})
      choice:%s(function(tile) return Game.Build("line", tile.x, tile.y) end, 1)
    end
"""


def test_every_candidate_is_a_row_with_its_fate(first_turn):
    match = first_turn(SCRIPT % "takeAll")
    rows = match.decisions
    assert rows.score.tolist() == [5, 100.5, 5, 0]
    assert rows["rank"].tolist() == [2, 1, 3, 4]
    assert rows.chosen.tolist() == [True, False, True, False]
    assert rows.reason.dropna().tolist() == ["no powered piece of yours is beside it", "below the minimum score"]
    assert rows.option.dropna().tolist() == ["far", "twin"]
    assert rows.x.isna().tolist() == [False, False, False, True]
    assert (set(rows.kind), set(rows.source)) == ({'say "where"'}, {"mine.lua:3"})
    assert match.terms.values.tolist() == [
        [0, 0, "near", 5],
        [0, 1, "bonus", 99.5],
        [0, 1, "near", 1],
        [0, 2, "near", 5],
    ]


def test_actions_link_to_their_candidate_and_line_even_from_a_tail_call(first_turn):
    actions = first_turn(SCRIPT % "takeAll").actions
    assert actions[["decision", "candidate", "source"]][:3].values.tolist() == [[0, c, "mine.lua:8"] for c in (1, 0, 2)]
    assert actions.decision.isna().iloc[3]


def test_take_best_stops_at_the_first_that_works(first_turn):
    rows = first_turn(SCRIPT % "takeBest").decisions
    assert rows.chosen.tolist() == [True, False, False, False]
    assert rows.reason[2] == "a better one was chosen"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("add(nil, {a = 0/0})", "finite number"),
        ("add(nil, {a = math.huge})", "finite number, not inf"),
        ("add(nil, {a = '5'})", "not a string"),
        ("add(nil, {5})", "must be text"),
        ("add(nil, 5)", "table of terms"),
        ("add({x = 50, y = 0}, {})", "tile of the board"),
    ],
)
def test_a_bad_candidate_is_a_script_error_that_leaves_the_log_readable(first_turn, call, message):
    match = first_turn(f"function turn() local c = require('scoring').decision('k') c:add(nil, {{a = 1}}) c:{call} end")
    assert match.result.reason == "script_error"
    assert message in match.console.text[0]
    assert "mine.lua:1" in match.console.text[0]
    assert match.decisions.reason.tolist() == ["never tried"]


def test_parameters_reach_the_script_and_describe_themselves(write):
    path = write(
        "p.lua",
        """local P = require("params").declare {
          n = {default = 2, min = 0, max = 9, whole = true, description = "How many"},
          on = {default = true}, style = {default = "a", choices = {"a", "bé"}} }
        function turn() print(P.n, P.on, P.style) end""",
    )
    ai = pl.AI(path, on=False, style="bé")
    assert pl.Match("isle", [ai, path]).step_turn().step_turn().console.text.tolist() == ["2\tfalse\tbé", "2\ttrue\ta"]
    assert (ai.parameters["n"].max, ai.parameters["n"].description) == (9, "How many")
    assert ai.label == "p(on=False, style=bé)"
    assert pl.AI(ai, n=3.0).params == {"on": False, "style": "bé", "n": 3}


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"enemy_cots": 8}, "Did you mean 'enemy_cost'"),
        ({"enemy_cost": -1}, "at least 0"),
        ({"enemy_cost": "8"}, "must be a number"),
        ({"enemy_cost": True}, "must be a number"),
        ({"enemy_cost": float("nan")}, "finite number"),
        ({"max_claims": 1.5}, "whole number"),
        ({"stance": "atack"}, "Did you mean 'attack'"),
    ],
)
def test_a_bad_parameter_is_named(params, message):
    with pytest.raises(pl.AIError, match=message):
        pl.AI("skirmish", **params)
