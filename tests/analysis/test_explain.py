import copy

import pytest

import powargrid_lab as pl
from benchmarks.explain import FIRST, FLAWS, confident_findings_in_self_play, explained
from powargrid_lab.experiments.studying import rebuilt

QUICK = {"workers": 1, "progress": False}
CLUMSY = """local P = require("params").declare { charge_x = { default = 0, min = 0, max = 9, whole = true } }
function turn()
  Game.Build("line", 50, 50) -- <b>$x^$
end"""


def lost_hiker(game):
    game.find_path([[float("inf")] * game.shape[1]] * game.shape[0], [(0, 0)], purpose="home")


@pytest.fixture(scope="module")
def thrifty():
    """An AI that never builds a plant, because of a parameter."""
    ai = pl.AI("skirmish", name="mine", max_plants=0)
    return pl.tournament([ai, "skirmish"], games=8, **QUICK).explain("mine", rerun=4)


@pytest.mark.parametrize("flaw", [FLAWS[0], FLAWS[4]], ids=lambda flaw: flaw.name)
def test_a_planted_flaw_is_among_the_first_findings(flaw):
    assert flaw.place_in(explained(flaw, games=2)) <= FIRST


def test_a_sound_ai_against_itself_has_no_confident_finding():
    assert confident_findings_in_self_play("skirmish", games=4, rerun=0) == []


def test_findings_are_ranked_by_cost_and_spending_is_only_an_association(thrifty):
    table = thrifty.table
    assert table.cost.is_monotonic_decreasing
    assert table.cost.between(0, 1).all()
    plants = table[table.text.str.contains("less of its power went on plants")].iloc[0]
    assert (plants.association, plants.confident, plants.parameter) == (True, True, "max_plants")
    opening = thrifty.spending.loc["rounds 1–6"].plants
    assert opening["it"] < opening["opponents"] / 2
    assert thrifty.course.chance.iloc[-1] < 0.3 < thrifty.course.chance.iloc[0]
    assert len(repr(thrifty).splitlines()) <= 36
    assert copy.deepcopy(thrifty).table.equals(table)


def test_a_finding_s_comparison_plays_the_default_against_the_value(thrifty):
    number = thrifty.table.query("parameter == 'max_plants'").index[0]
    default = f"max_plants={pl.AI('skirmish').parameters['max_plants'].default}"
    assert f".test({number}) plays {default} against 0" in " ".join(repr(thrifty).split())
    found = thrifty.test(number, games=2, **QUICK)
    assert found.index.tolist() == [default]
    assert found.difference.iloc[0] > 0


def test_an_example_opens_at_its_moment_and_a_script_s_text_stays_text(write):
    runs = pl.tournament([write("mine.lua", CLUMSY), "daft_wullie"], ["pit"], 2, **QUICK)
    why = runs.explain("mine")
    row = why.table.query("kind == 'refused'").iloc[0]
    assert (row.source, row.association) == ("mine.lua:3", False)
    last = why.match(row.name).actions.iloc[-1]
    assert (last.turn, last.x, last.ok) == (row.turn, 50, False)
    page = why._repr_mimebundle_()[0]["text/html"]
    assert ("&lt;b&gt;$x^$" in page, page.count("<img")) == (True, 1)
    with pytest.raises(pl.ArgumentError, match="points at no parameter"):
        why.test(row.name)
    with pytest.raises(pl.ArgumentError, match="finding must be"):
        why.match(0)
    with pytest.raises(pl.ArgumentError, match="takes one AI"):
        runs.explain(["mine", "daft_wullie"])
    with pytest.raises(pl.ArgumentError, match="mine"):
        runs.explain("mien")


def test_a_python_ai_is_explained_even_once_its_code_is_gone(tmp_path):
    runs = pl.tournament([pl.AI(lost_hiker, version=1), "daft_wullie"], ["pit"], 2, store=tmp_path / "store", **QUICK)
    assert 'the search "home" found no route' in runs.explain("lost_hiker").table.text.tolist()
    loaded = pl.load(tmp_path / "store").explain("lost_hiker")
    assert {"no_route", "wasted_power"} <= set(loaded.table.kind)
    assert loaded.match(1).state.round == loaded.table["round"][1]


def test_games_that_now_go_differently_are_explained_from_their_moves(write):
    runs = pl.tournament([write("mine.lua", CLUMSY), "daft_wullie"], ["pit"], 2, **QUICK)
    moves = next(runs.arena.stored(runs.plan, [0]))[2]
    other = pl.tournament(["random", "daft_wullie"], ["pit"], 2, **QUICK).match(0).cursor.record.setup
    record, has_log = rebuilt(other, moves, with_log=True)
    assert ([turn.codes for turn in record.turns], has_log) == (moves.codes, False)
    assert "refused" not in runs.explain("mine", rerun=0).table.kind.tolist()


@pytest.mark.parametrize("setting", [{"maps": ["pit"], "rules": {"tower_range": 3}}, {"maps": ["crossroads"]}])
def test_without_win_chances_it_says_so_and_gives_the_rest(write, setting):
    why = pl.tournament([write("mine.lua", CLUMSY), "skirmish"], games=2, **setting, **QUICK).explain("mine")
    assert "Win chances do not apply" in " ".join(repr(why).split())
    assert why.table.cost.isna().all()
    assert {"refused", "wasted_power"} <= set(why.table.kind[:FIRST])
    assert why.course.lost.iloc[-1] > 0
    assert why.plot()._repr_png_()[0].startswith(b"\x89PNG")


def test_an_ai_that_fails_at_once_or_never_loses_is_explained(write):
    runs = pl.tournament([write("mine.lua", "function turn() error('oops') end"), "skirmish"], ["pit"], 2, **QUICK)
    first = runs.explain("mine").table.loc[1]
    assert (first.kind, first.text, first.source, first.confident) == ("fault", "oops", "mine.lua:1", True)
    winner = runs.explain("skirmish")
    assert "It lost none" in winner._repr_mimebundle_()[0]["text/html"]
    assert not winner.table.cost.any()


def test_a_report_has_findings_unless_it_is_private(write, tmp_path):
    runs = pl.tournament([write("mine.lua", CLUMSY), "daft_wullie"], ["pit"], 2, **QUICK)
    for private in (False, True):
        runs.report(tmp_path / "report.html", replays=[], private=private)
        page = (tmp_path / "report.html").read_text(encoding="utf-8")
        assert ("Why mine loses" in page, "Game.Build(" in page) == (not private, not private)
