"""The statistics, on simulated games whose truth is known."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.calibration import ALWAYS_WON, WORLDS, Board, coverage, measure, simulate, tournament
from powargrid_lab.experiments import evidence, statistics
from powargrid_lab.experiments.sequential import SequentialTest, elo


@pytest.mark.parametrize(("truth", "least_right"), [("equal", 0.95), (("60%", "70%", "80%", "100%"), 0.9)])
def test_the_sequential_test_keeps_its_error_rates(truth, least_right):
    right, covered, _ = np.mean([measure(world, trials=50) for world in WORLDS if world.startswith(truth)], axis=0)
    assert right >= least_right
    assert covered >= 0.93


@pytest.mark.parametrize(
    ("score", "margin", "verdict", "most_pairs"),
    [(1, None, "better", 10), (0, None, "worse", 10), (0.5, None, "undecided", 300), (0.5, 0.05, "equivalent", 80)],
)
def test_one_sided_records_stop_with_finite_answers(score, margin, verdict, most_pairs):
    test = SequentialTest(margin)
    while not test.done and test.pairs < 1000:
        test.add(score, test.pairs)
    assert (test.verdict, test.score) == (verdict, score)
    assert test.pairs <= most_pairs
    assert test.interval[0] <= score <= test.interval[1]
    assert np.isfinite(elo(test.score, 2 * test.pairs))


def test_one_game_repeated_is_no_evidence():
    test = SequentialTest()
    while not test.done:
        test.add(1, "the same moves")
    assert (test.verdict, test.score, test.only_repeats) == ("undecided", 1, True)
    assert test.interval[0] < 0.1


def simulated_results(elos, pairs, rng, distinct=True):
    rows = []
    for a, b in ((a, b) for a in elos for b in elos if a < b):
        for won in rng.random(2 * pairs) < 1 / (1 + 10 ** ((elos[b] - elos[a]) / 400)):
            game = len(rows) // 2
            both = (game // 2, "m", str(game if distinct else game % 2), None)
            rows += [(a, b, float(won), *both), (b, a, 1.0 - won, *both)]
    return pd.DataFrame(rows, columns=["ai", "opponent", "score", "pair", "map", "game", "fault"])


def test_ratings_and_scores_cover_the_truth():
    rng, elos, rated, scored = np.random.default_rng(0), {"a": 100, "b": 0, "c": -100}, [], []
    for _ in range(150):
        results = simulated_results(elos, 40, rng)
        rated += [row.low <= elos[row.Index] <= row.high for row in statistics.ratings(results).itertuples()]
        row = statistics.scores(results, ["ai", "opponent"]).loc["a", "b"]
        scored.append(row.low <= 1 / (1 + 10**-0.25) <= row.high)
    assert 0.92 <= np.mean(rated) < 1
    assert np.mean(scored) >= 0.9


def test_ratings_are_finite_for_the_unbeaten_and_do_not_depend_on_order():
    results = simulated_results({"a": 9000, "b": 50, "c": 0}, 30, np.random.default_rng(1))
    ratings = statistics.ratings(results)
    assert np.isfinite(ratings[["elo", "low", "high"]]).all(axis=None)
    assert ratings.low["a"] > ratings.high["b"]
    pd.testing.assert_frame_equal(statistics.ratings(results.sample(frac=1, random_state=0)), ratings)


@pytest.mark.parametrize(
    "world", ["60%, in only four different games", "70%, with one map always won", "80%, with every win the same game"]
)
def test_where_seeds_matter_repeated_games_are_evidence(world):
    assert measure(world, trials=20).right == 1
    assert min(coverage(world, trials=10)) >= 0.9
    results = tournament(WORLDS[world], seed=0)
    score, rating = statistics.standings(results).loc["a"], statistics.ratings(results).loc["a"]
    assert score.high - score.low < 0.23
    assert rating.high - rating.low < 110


@pytest.mark.parametrize("maps", [1, 4, 6, 20])
def test_with_no_randomness_more_seeds_are_no_more_evidence(maps):
    once = SequentialTest()
    for board in range(maps):
        once.add(1, "the same moves", board)
    repeated = simulate([ALWAYS_WON] * maps, seed=0)
    assert repeated.interval[0] <= once.interval[0]
    assert repeated.verdict == ("better" if maps == 20 else "undecided")

    results = tournament([ALWAYS_WON] * maps, seed=0)
    for table in (statistics.standings, statistics.ratings):
        pd.testing.assert_frame_equal(
            table(results)[["low", "high"]], table(results[results.pair < maps])[["low", "high"]]
        )


def test_a_table_and_a_sequential_test_count_the_same_evidence():
    results = tournament([ALWAYS_WON, Board(0.8, 0.8, 1, 1), ALWAYS_WON], seed=0).query("ai == 'a'")
    tally = evidence.Tally()
    for (_, board), games in results.groupby(["pair", "map"]).game:
        tally.add(board, tuple(games))
    assert evidence.marked(results).groupby("pair")._witness.sum().nunique() == tally.count == 52


def test_games_that_differ_by_their_rules_do_not_show_that_seeds_matter():
    plain = tournament([ALWAYS_WON], seed=0).assign(cannon_cost=30)
    dear = plain.assign(cannon_cost=60, game=plain.game + 100, pair=plain.pair + 100)
    assert statistics.standings(pd.concat([plain, dear])).low["a"] < 0.5


def test_the_same_moves_with_another_result_show_that_seeds_matter():
    results = tournament([Board(0.8, 0.8)], seed=0).assign(game="the same moves")
    assert statistics.standings(results).low["a"] > 0.6
    test = SequentialTest()
    for score in results.query("ai == 'a'").groupby("pair").score.mean():
        test.add(score, "the same moves")
    assert test.verdict == "better"


def test_one_seeds_luck_against_many_opponents_counts_once():
    one = tournament([Board(0.7, 0.7)], seed=0).query("ai == 'a'")
    many = pd.concat([one.assign(opponent=n, game=one.game + 4 * n, pair=one.pair + 100 * n) for n in range(6)])
    alone, together = (statistics.standings(results).loc["a", ["low", "high"]] for results in (one, many))
    assert together.tolist() == pytest.approx(alone.tolist())


def test_equal_cells_are_rarely_marked_however_many_there_are():
    tables = [tournament([Board(0.5, 0.5)] * 30, seed).query("ai == 'a'") for seed in range(30)]
    assert sum(statistics.uneven(results, ["map"]).any() for results in tables) <= 4
    assert sum(statistics.uneven(results, ["map"], claims=1).any() for results in tables) > 15
    assert statistics.uneven(tournament([Board(0.85, 0.85)] * 30, 0), ["ai", "map"]).all()


def test_repeated_games_do_not_narrow_an_interval():
    row = statistics.standings(simulated_results({"a": 9000, "b": 0}, 500, np.random.default_rng(0), False)).loc["a"]
    assert (row.score, row.games, row.distinct) == (1, 1000, 2)
    assert row.low < 0.5
