"""Tournaments on maps with more than two seats, and whose each row of their tables is."""

import pandas as pd
import pytest

import powargrid_lab as pl
from powargrid_lab.experiments import evidence
from powargrid_lab.play.rows import COLUMNS

QUIET = {"workers": 1, "progress": False}
TALKER = """
local scoring = require "scoring"
function turn()
  print("seat " .. Game.GetMe())
  local choice = scoring.decision("nothing")
  choice:add({ x = 1, y = 1 }, { seat = Game.GetMe() + 1 })
  choice:takeBest(function() return true end)
end
"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seats")
    (folder / "talker.lua").write_text(TALKER)
    ais, maps = {"a": folder / "talker.lua", "b": folder / "talker.lua"}, ["crossroads", "crossroads_teams"]
    return pl.tournament(ais, maps, 6, rules={"round_limit": 2}, store=folder / "store", **QUIET)


def test_each_pair_gives_each_ai_every_seat_and_three_pairs_give_every_seating(runs):
    mine = runs.results.query("ai == 'a'")
    assert mine[mine["map"] == "crossroads"].seats.tolist() == ["0+3", "1+2", "0+2", "1+3", "0+1", "2+3"]
    assert mine[mine["map"] == "crossroads_teams"].seats.tolist() == ["0+2", "1+3"] * 3
    for row in mine.itertuples():
        seats = [str(seat) for seat, ai in enumerate(runs.match(row.match_id).ais) if ai.label == "a"]
        assert "+".join(seats) == row.seats
    pd.testing.assert_frame_equal(pl.load(runs.arena.store.path).results, runs.results)


def test_games_that_differ_by_their_seating_do_not_show_that_seeds_matter(runs):
    one = runs.results.query("ai == 'a' and map == 'crossroads'")
    one = one.assign(game=one.seats.astype(str))
    twice = pd.concat([one, one.assign(seed=one.seed + 1, pair=one.pair + 100)])
    assert evidence.marked(twice)._witness.nunique() == 6


def test_every_table_says_whose_each_row_is(runs):
    assert all("ai" in runs.table(name, 0) for name in COLUMNS)
    seats = runs.results.set_index(["match_id", "ai"]).seats
    terms = runs.terms.assign(player=runs.terms.value.astype(int) - 1)
    for table in (runs.turns, runs.pieces, runs.console, runs.actions, runs.decisions, terms):
        assert len(table)
        assert all(str(row.player) in seats[row.match_id, row.ai] for row in table.itertuples())
    assert runs.table("terms", 1, ["ai"]).columns.tolist() == ["match_id", "ai"]


def test_the_ai_with_the_only_seats_left_has_won(write):
    quitter, idle = write("quitter.lua", "function turn() error('no') end"), write("idle.lua", "function turn() end")
    runs = pl.tournament([quitter, idle], "crossroads", 6, rules={"round_limit": 2}, **QUIET)
    assert runs.standings()[["score", "faults"]].T.to_dict("list") == {"idle": [1, 0], "quitter": [0, 6]}
    assert set(runs.matches.reason) == {"round_limit"}


def test_the_last_seat_standing_wins_for_its_ai(write):
    last = write("last.lua", "function turn() if Game.GetMe() ~= 3 then error('no') end end")
    results = pl.tournament({"a": last, "b": last}, "crossroads", 6, **QUIET).results
    assert (results.score == 1).tolist() == results.seats.str.contains("3").tolist()


def test_a_handicap_and_a_comparison_follow_the_seats(write):
    idle, options = write("idle.lua", "function turn() end"), {"rules": {"round_limit": 1}, **QUIET}
    found = pl.compare(pl.AI(idle, name="rich"), idle, "crossroads", 6, plants=(3, 2), **options)
    assert found.runs.turns.groupby("ai", observed=True).plants.agg(set).to_dict() == {"rich": {3}, "idle": {2}}
    assert found.verdict == "undecided"
