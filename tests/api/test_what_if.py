import pandas as pd
import pytest
from support import MAPS

import powargrid_lab as pl

# It scores burning out its only plant above keeping quiet, which wins against `random`.
MISGUIDED = """
function turn()
  if Game.GetRound() > 1 then return end
  local choice = require("scoring").decision("opening")
  choice:add({x = 2, y = 1}, {greed = 10, care = 0}, "burn")
  choice:add({x = 2, y = 2}, {greed = 1, care = 2}, "wait")
  choice:add({x = 5, y = 5}, {greed = 2}, "reach")
  choice:takeBest(function(tile, option)
    if option == "burn" then return Game.Overcharge(tile.x, tile.y) end
    return Game.Build("line", tile.x, tile.y)
  end)
end
"""


@pytest.fixture
def misguided(write):
    return pl.Match("isle", [write("m.lua", MISGUIDED), "random"], seed=1, plants=(1, 2)).play()


def test_why_not_sets_a_candidates_terms_against_the_chosen_ones(misguided):
    found = misguided.why_not(0, (2, 2))
    assert found.table.to_dict("index") == {
        "greed": {"chosen": 10, "this": 1, "difference": -9},
        "care": {"chosen": 0, "this": 2, "difference": 2},
    }
    assert "lost most on greed" in found.answer
    assert misguided.why_not(0, 0).answer == "burn at (2, 1) was chosen."
    assert "never scored: m.lua:3" in repr(misguided.why_not(0, (9, 9)))


def test_a_regret_map_shows_where_the_scoring_is_wrong(misguided):
    table = pl.RegretMap(misguided, 0, games=30, workers=1, progress=False).table
    burn, wait, reach = table.itertuples()
    assert (burn.chosen, burn.gain, burn.games) == (True, 0, 30)
    assert wait.low > burn.high
    assert wait.gain == pytest.approx(wait.win_rate - burn.win_rate)
    assert 0 < wait.gain_low < wait.gain <= wait.gain_high
    assert (reach.games, reach.refused) == (0, "no powered piece of yours is beside it")
    pd.testing.assert_frame_equal(pl.RegretMap(misguided, 0, games=30, workers=2, progress=False).table, table)


def test_a_regret_map_with_nothing_to_play(misguided):
    assert pl.RegretMap(misguided.fork(decision=0, candidate=1).play(), 0, [2], 2, workers=1).table.games.tolist() == [
        2,
        0,
    ]


def test_an_ai_does_not_differ_from_itself():
    assert pl.diff("skirmish", pl.AI("skirmish", enemy_cost=20)).empty


@pytest.mark.parametrize(
    ("base", "params", "cause", "column", "expected"),
    [
        ("skirmish", {"relay_score": 100}, "term", "term", "relay"),
        ("skirmish", {"standoff_score": 50}, "term", "term", "standoff"),
        ("daft_wullie", {"enemy_cost": 3}, "route", "kind", "advance"),  # his route changes none of his scores
        ("skirmish", {"max_claims": 1}, "passed_over", "detail", "enough claims for one turn"),
    ],
)
def test_a_diff_names_what_is_responsible(base, params, cause, column, expected):
    matches = [pl.Match(name, [base, base], seed=1, rules={"round_limit": 20}).play() for name in MAPS]
    rows = pl.diff(base, pl.AI(base, **params), matches)
    assert (rows["first"] != rows["second"]).all()
    assert ((rows.cause == cause) & (rows[column] == expected)).mean() > 0.75


def test_a_diff_takes_a_tournaments_positions_and_reports_faults(write):
    runs = pl.tournament(["daft_wullie", "random"], "isle", 2, workers=1, progress=False)
    rows = pl.diff("daft_wullie", write("bad.lua", "function turn() error('no') end"), runs, player=1)
    assert rows[["match_id", "turn", "second", "detail"]].values.tolist() == [
        [i, 1, "fault", "bad.lua:1: no"] for i in (0, 1)
    ]


def test_a_regret_map_shows_itself_as_a_picture(misguided):
    regret = pl.RegretMap(misguided, 0, games=2, workers=1, progress=False)
    assert "m, round 1, decision 0: opening. 2 games" in regret.plot().axes[0].texts[1].get_text()
    assert list(regret._repr_mimebundle_()[0]) == ["image/png"]
