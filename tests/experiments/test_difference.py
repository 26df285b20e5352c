"""`runs.difference`, on real runs and on simulated ones whose truth is known."""

import pandas as pd
import pytest

import powargrid_lab as pl
from benchmarks.differences import WORLDS, World, measure, tournament
from powargrid_lab.experiments import paired, statistics

QUICK = {"maps": "isle", "workers": 1, "progress": False}


def difference(results):
    return paired.differences(paired.chosen_twins(results, None, "base"), ["ai"])


def texts(figure):
    return [label.get_text().replace("\n", " ") for label in figure.axes[0].get_yticklabels()]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """In one round nobody can win, so `quitter` scores 0 and the others ½."""
    quitter = tmp_path_factory.mktemp("ais") / "quitter.lua"
    quitter.write_text("function turn() error('no') end")
    ais = {"base": "random", "twin": "random", "quitter": quitter}
    rules = [{"round_limit": 1, "cannon_cost": cost} for cost in (30, 60)]
    return pl.tournament(ais, games=4, against={"field": "random"}, rules=rules, **QUICK)


@pytest.mark.parametrize("world", ["equal, in 20 variants", "60% and 50%, mostly by the seed's luck"])
def test_intervals_cover_the_truth_all_at_once(world):
    assert measure(WORLDS[world], trials=30).covered >= 0.9


def test_pairing_takes_out_the_luck_that_both_had():
    results = tournament(World(0.6, 0.5, shared=1, opponents=1, seeds=200), seed=0)
    row, apart = difference(results).iloc[0], statistics.scores(results, ["ai"])
    assert row.difference == pytest.approx(apart.score["0"] - apart.score["base"])
    assert row.verdict == "better"
    assert row.high - row.low < (apart.high - apart.low).min()


def test_seeds_count_only_where_they_matter():
    always = [difference(tournament(World(1, 0, seeds=seeds, few_games=True), 0)) for seeds in (1, 500)]
    pd.testing.assert_frame_equal(*(table[["low", "high", "verdict"]] for table in always))
    assert always[1].verdict.tolist() == ["undecided"]
    assert difference(tournament(World(1, 0.5, few_games=True), 0)).verdict.tolist() == ["better"]


def test_a_run_gives_a_row_for_each_ai_and_value(runs):
    table = runs.difference(["twin", "quitter"], "base")
    assert table[["difference", "score", "baseline", "games"]].values.tolist() == [[0, 0.5, 0.5, 8], [-0.5, 0, 0.5, 8]]
    assert runs.difference("base", "quitter").difference.tolist() == [0.5]
    assert runs.difference("twin", "base").high["twin"] < table.high["twin"]
    assert runs.difference("twin", "base", by="cannon_cost").index.tolist() == [("twin", 30), ("twin", 60)]


def test_only_games_with_a_twin_count(runs):
    cut_short = pl.Runs(runs.plan, runs.arena, only=list(range(1, 14)))
    assert cut_short.difference("twin", "base").games.tolist() == [3]
    round_robin = pl.tournament(dict.fromkeys("abc", "random"), games=2, rules={"round_limit": 1}, **QUICK)
    assert round_robin.difference("a", "b")[["games", "opponents"]].values.tolist() == [[2, 1]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("twni", "base"), "Did you mean 'twin'"),
        (("base", "base"), "is the baseline"),
        (("field", "base"), "no common opponent"),
        (("base", ["twin", "quitter"]), "one AI"),
        (([], "base"), "at least one"),
        (("twin", "base", "mpa"), "column of results"),
    ],
)
def test_bad_arguments_are_named(runs, arguments, message):
    with pytest.raises(pl.ArgumentError, match=message):
        runs.difference(*arguments)


def test_the_forest_plot_draws_the_table(runs):
    figure = runs.plot.differences()
    table = 100 * runs.difference(["twin", "quitter"], "base", by="cannon_cost")[["low", "high"]]
    (bars,) = figure.findobj(lambda artist: artist.get_gid() == "intervals")
    assert [x for bar in bars.get_segments() for x in bar[:, 0]] == pytest.approx(table.values.ravel().tolist())
    assert texts(figure) == [f"{ai} · cannon_cost={cost}" for ai in ("twin", "quitter") for cost in (30, 60)]


@pytest.mark.parametrize("name", ["ratings", "win_matrix", "map_bias", "seat_bias", "lengths", "economy", "built"])
def test_plots_name_the_variants_of_a_run_and_only_if_it_has_several(runs, name):
    def words(runs):
        found = getattr(runs.plot, name)().findobj(lambda artist: hasattr(artist, "get_text"))
        return " ".join(artist.get_text() for artist in found)

    said = words(runs)
    assert ("cannon_cost=30" in said, "cannon_cost=60" in said, "round_limit" in said) == (True, True, False)
    assert "cannon_cost" not in words(runs.where(cannon_cost=60))


def test_a_handicap_has_one_label_for_both_sides():
    runs = pl.tournament(["random"] * 2, games=2, plants=[(2, 2), (3, 2)], rules={"round_limit": 1}, **QUICK)
    assert texts(runs.plot.seat_bias()) == ["isle · plants=2 v 2", "isle · plants=3 v 2"]
    assert texts(runs.plot.lengths(by="plants")) == ["2", "3"]
