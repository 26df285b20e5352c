import pytest

import powargrid_lab as pl
from powargrid_lab.experiments.plan_builder import load_maps, make_plan
from powargrid_lab.util import bundled

QUIET = {"workers": 1, "progress": False}


def test_compare_stops_as_soon_as_it_knows_whatever_the_workers(tmp_path):
    found = pl.compare("skirmish", "daft_wullie", maps=["isle", "pit"], store=tmp_path, **QUIET)
    assert (found.verdict, found.interval[1]) == ("better", 1)
    assert found.games == len(found.runs) == len(pl.load(tmp_path)) < 40
    assert found.score == found.runs.standings().score["skirmish"]
    assert repr(found).startswith("skirmish is better than daft_wullie, on ")
    assert repr(pl.compare("skirmish", "daft_wullie", maps=["isle", "pit"], workers=2, progress=False)) == repr(found)
    assert pl.compare("random", "daft_wullie", **QUIET).verdict == "worse"


def test_compare_stops_at_its_cap_or_when_told():
    assert pl.compare("skirmish", "daft_wullie", "isle", games=4, **QUIET).verdict == "undecided"
    assert pl.compare("random", "random", watch=lambda test: test.pairs == 3, **QUIET).games == 6


def test_identical_ais_are_equivalent():
    found = pl.compare("random", "random", margin=0.1, **QUIET)
    assert (found.verdict, found.score, found.elo) == ("equivalent", 0.5, 0)
    assert "the same moves in every game" in repr(found)


def test_without_jitter_compare_says_that_it_has_no_evidence(write):
    found = pl.compare(pl.AI("skirmish", jitter=0), write("idle.lua", "function turn() end"), "isle", **QUIET)
    assert (found.verdict, found.score, found.distinct_games) == ("undecided", 1, 2)
    assert "Only 2 of the games differ" in repr(found)


def test_a_game_that_comes_up_often_is_evidence_each_time(write):
    moody = write("moody.lua", "function turn() assert(math.random() < 0.8) end")
    short = {"maps": "isle", "rules": {"round_limit": 1}, **QUIET}
    idle = write("idle.lua", "function turn() end")
    found = pl.compare(idle, moody, **short)
    assert (found.verdict, found.distinct_games <= 4) == ("better", True)
    assert "Add jitter" not in repr(found)
    runs = pl.tournament([idle, moody], games=200, **short)
    assert runs.standings().low["idle"] > 0.5
    assert runs.ratings().low["idle"] > 0


def test_a_field_is_ranked_apart_from_the_entrants():
    runs = pl.tournament(["random", "daft_wullie"], "isle", 2, against=["skirmish"], **QUIET)
    table = runs.standings()
    assert table.role.tolist() == ["entrant", "entrant", "field"]
    assert table.score.idxmax() == table.index[-1] == "skirmish"
    assert "role" not in pl.tournament(["random"] * 3, "isle", 2, rules={"round_limit": 1}, **QUIET).standings()


@pytest.fixture
def patient(write):
    """Wins unless it waits too long, or too little."""
    return write(
        "patient.lua",
        """local P = require("params").declare {
          wait = {default = 1, min = 0, max = 10}, style = {default = "a", choices = {"a", "b"}} }
        function turn() assert(P.wait > 3 and P.wait < 8) end""",
    )


def test_a_sweep_meets_the_same_seeds_at_each_value_and_confirms_on_others(patient):
    values = {"plant_hp": [2, 3], "wait": [1, 5, 9]}
    sweep = pl.sweep(patient, values, against="random", maps=["isle", "pit"], games=4, fresh_games=40, **QUIET)
    assert sweep.table[["plant_hp", "wait"]].values.tolist() == [[hp, wait] for wait in (1, 5, 9) for hp in (2, 3)]
    assert sweep.table.faults.tolist() == [8, 8, 0, 0, 8, 8]
    assert (sweep.best["wait"], sweep.ai.params, len(sweep.by_map)) == (5, {"wait": 5}, 12)
    seeds = sweep.runs.results.groupby(["wait", "plant_hp"]).seed.apply(frozenset)
    assert seeds.nunique() == 1
    assert not seeds.iloc[0] & set(sweep.confirmation.runs.matches.seed)
    assert sweep.confirmation.interval[0] > 0.5
    assert len(sweep.confirmation.runs.matches) == 40


def test_tuning_finds_the_good_range_and_confirms_it(patient):
    tuned = pl.tune(patient, against="random", maps="isle", games=2, trials=15, **QUIET)
    assert 3 < tuned.best["wait"] < 8
    assert tuned.table.loc[0, ["wait", "style", "score"]].tolist() == [1, "a", 0]
    assert len(tuned.table) == 15
    assert tuned.confirmation.score > 0.9
    assert len(tuned.confirmation.runs.matches) == 400
    assert not set(tuned.runs.matches.seed) & set(tuned.confirmation.runs.matches.seed)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pl.sweep("skirmish", {"enemy_cots": [1]}), "Did you mean 'enemy_cost'"),
        (lambda: pl.sweep("skirmish", {"enemy_cost": []}), "no values"),
        (lambda: pl.sweep("skirmish", {"enemy_cost": [-1]}), "at least 0"),
        (lambda: pl.sweep("skirmish", {}), "one or two"),
        (lambda: pl.sweep("skirmish", {"enemy_cost": [5]}, fresh_games=0), "fresh_games"),
        (lambda: pl.tune("skirmish", fresh_games=0), "fresh_games"),
        (lambda: pl.tune("random"), "no parameters to tune"),
        (lambda: pl.tune("skirmish", {"enemy_cost": (9, 1)}), "needs a range"),
        (lambda: pl.compare("random", "random", margin=5), "margin must be"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(pl.PowargridError, match=message):
        call()


def test_a_sweep_of_rules_in_self_play_names_no_winner_and_its_variants_can_be_told_apart():
    found = pl.sweep("random", {"cannon_cost": [30, 60]}, maps="isle", games=4, workers=1, progress=False)
    assert (found.confirmation, len(found.runs)) == (None, 8)
    assert "no value is best" in repr(found)
    assert "pools several values of cannon_cost" in repr(found.runs)
    dear = found.runs.where(cannon_cost=60)
    assert (dear.matches.cannon_cost.tolist(), dear.complete) == ([60] * 4, True)
    assert "pools" not in repr(dear)
    assert set(dear.turns.match_id) == set(dear.matches.match_id)
    with pytest.raises(pl.ArgumentError, match="Choose from: 30, 60"):
        found.runs.where(cannon_cost=45)


def test_a_comparison_shows_the_error_that_decided_it(write):
    found = pl.compare(write("torn.lua", "function turn("), "random", workers=1, progress=False)
    assert f"{found.games} × torn.lua:1:" in repr(found)


def test_files_of_the_same_name_are_labelled_by_their_folders(write):
    names = ("v1/bot.lua", "v2/bot.lua", "old/v2/bot/main.lua", "mine/random.lua")
    first, second, third, mine = (write(name, "function turn() end") for name in names)
    runs = pl.tournament([first, pl.AI(second)], "isle", 2, against=[first], rules={"round_limit": 1}, **QUIET)
    assert list(runs.results.ai.cat.categories) == ["v1/bot", "v2/bot", "v1/bot #2"]

    def labels(*ais):
        return list(make_plan(ais, None, "isle", 2, 0).entrants)

    assert labels(second, third)[1] == "old/v2/bot"
    assert labels("random", mine) == ["random", "mine/random"]
    assert labels(first, first) == ["bot", "bot #2"]
    assert labels(pl.AI(first, name="new"), second) == ["new", "bot"]
    isles = [write(f"{folder}/isle.toml", (bundled.MAPS / "isle.toml").read_text()) for folder in "ab"]
    assert list(load_maps([*isles, "isle"])) == ["a/isle", "b/isle", "isle"]
