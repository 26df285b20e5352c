"""The plots of runs, sweeps and tunings show the numbers of the tables, and cope with odd runs."""

import copy
from dataclasses import replace
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from scipy import stats

import powargrid_lab as pl
from benchmarks.calibration import Board, tournament
from powargrid_lab.api.plotting import Plots
from powargrid_lab.experiments import statistics
from powargrid_lab.views.figures import chart, game_plots, score_plots, term_plots

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

QUIET = {"workers": 1, "progress": False}
SHORT = {"maps": "isle", "games": 2, "rules": {"round_limit": 1}, **QUIET}
each_plot = pytest.mark.parametrize("name", [name for name in vars(Plots) if not name.startswith("_")])

TUNABLE = """
require("params").declare {
  size = { default = 1, min = 0, max = 100, description = "" },
  brave = { default = true, description = "" },
  mood = { default = "calm", choices = { "calm", "$x^$" }, description = "" },
}
function turn() end
"""


@pytest.fixture(scope="module")
def runs():
    ais = {"plain": "skirmish", "bold": pl.AI("skirmish", enemy_cost=5), "wullie": "daft_wullie"}
    return pl.tournament(ais, ["isle", "pit"], games=4, **QUIET)


@pytest.fixture(scope="module")
def tunable(tmp_path_factory):
    path = tmp_path_factory.mktemp("plots") / "idle.lua"
    path.write_text(TUNABLE)
    return path


@pytest.fixture(scope="module")
def odd_runs(tunable, runs):
    broken = tunable.with_name("broken.lua")
    broken.write_text("function turn() error('oops') end")
    dozen = {f"_$x^$ {'a long name ' * 9}{number}": "random" for number in range(12)}
    return {
        "a dozen long names, all draws": pl.tournament(dozen, **SHORT),
        "all wins, by faults": pl.tournament([tunable, broken], **SHORT),
        "nothing finished": pl.Runs(runs.plan, runs.arena, only=[]),
    }


@pytest.fixture(scope="module")
def swept(tunable):
    return pl.sweep(tunable, {"size": [50, 0, 2]}, **{**SHORT, "maps": ["isle", "pit"]})


def parts(figure, gid):
    return figure.findobj(lambda artist: artist.get_gid() == gid)


def subtitle(figure):
    return parts(figure, "subtitle")[0].get_text().replace("\n", " ")


def words(figure):
    """All the text of a figure, once it has really been drawn."""
    figure.savefig(BytesIO(), format="png", dpi=40)
    return [text.get_text() for text in figure.findobj(Text)]


def names(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def tile_labels(figure):
    return {tuple(map(round, text.get_position())): float(text.get_text()) for text in parts(figure, "score")}


@each_plot
def test_each_plot_draws_on_the_axes_given_and_nowhere_else(runs, name):
    figure = Figure(figsize=(12, 5))
    left, right = figure.subplots(1, 2)
    assert getattr(runs.plot, name)(right) is figure
    assert right.has_data()
    assert right.get_title("left") in words(figure)
    assert not left.has_data()
    with pytest.raises(pl.ArgumentError, match="ax must be one matplotlib Axes"):
        getattr(runs.plot, name)([left, right])


@each_plot
def test_each_plot_copes_with_odd_runs(odd_runs, name):
    for case, odd in odd_runs.items():
        figure = getattr(odd.plot, name)()
        assert "nan" not in " ".join(words(figure)).split(), case
        assert ("no match" in subtitle(figure).lower()) == (len(odd) == 0 or (name == "terms" and "draws" in case))


def test_the_win_matrix_has_each_rows_score_against_each_column(runs):
    figure, order = runs.plot.win_matrix(), list(runs.ratings().index)
    assert names(figure.axes[0].yaxis) == names(figure.axes[0].xaxis) == order
    expected = runs.results.pivot_table("score", "ai", "opponent", observed=True).loc[order, order]
    np.testing.assert_allclose(parts(figure, "cells")[0].get_array().filled(np.nan).reshape(3, 3), expected)


def test_map_bias_has_each_ais_score_on_each_map(runs):
    expected = runs.results.pivot_table("score", "ai", "map", observed=True).loc[runs.ratings().index]
    np.testing.assert_allclose(parts(runs.plot.map_bias(), "cells")[0].get_array().reshape(3, 2), expected)


def test_ratings_are_drawn_with_their_intervals_and_faults(runs, odd_runs):
    figure, table = runs.plot.ratings(), runs.ratings()
    (dots,) = parts(figure, "estimates")
    np.testing.assert_allclose(dots.get_xdata(), table.elo)
    np.testing.assert_allclose(np.array(parts(figure, "intervals")[0].get_segments())[..., 0], table[["low", "high"]])
    assert "(faulted in 2)" in parts(odd_runs["all wins, by faults"].plot.ratings(), "value")[1].get_text()


@pytest.mark.parametrize(
    ("ai", "query"),
    [
        (None, "rounds > 0"),
        ("bold", "ai == 'bold' or opponent == 'bold'"),
        (["plain", "bold"], "ai != 'wullie' != opponent"),
    ],
)
def test_seat_bias_is_the_first_movers_score(runs, ai, query):
    first = runs.results.astype({"ai": str, "opponent": str}).query("player == 0").query(query)
    expected = [*first.groupby("map", observed=True).score.mean(), first.score.mean()]
    figure = runs.plot.seat_bias(ai=ai)
    np.testing.assert_allclose(parts(figure, "estimates")[0].get_xdata(), expected)
    assert parts(figure, "value")[-1].get_text().endswith(f"of {len(first)}")


def test_lengths_give_the_medians_and_the_endings(runs, odd_runs):
    medians = runs.matches.groupby("map", observed=True).rounds.median()
    assert [text.get_text() for text in parts(runs.plot.lengths(), "value")] == [f"median {m:g}" for m in medians]
    assert "ended by a fault" in words(odd_runs["all wins, by faults"].plot.lengths())
    assert "drawn" in words(odd_runs["a dozen long names, all draws"].plot.lengths(by="ai"))


def test_curves_follow_the_ai_through_both_seats(runs):
    second = runs.turns.merge(runs.results, on=["match_id", "player", "ai"]).query("round == 2")
    for figure, measure in ((runs.plot.territory(), "tiles"), (runs.plot.economy(measure="spent"), "spent")):
        drawn = [dict(line.get_xydata())[2] for line in parts(figure, "mean")]
        assert drawn == pytest.approx(second.groupby("ai", observed=True)[measure].mean().tolist())
    assert {"won", "lost"} <= set(words(runs.plot.economy(by="outcome")))


def test_a_team_is_one_side():
    seats = [{"plants": [[x, y]], "team": team} for x, y, team in ((0, 0, 5), (0, 8, 5), (8, 4, 1))]
    board = pl.Map.from_dict({"name": "two on one", "grid": ".........\n" * 9, "players": seats})
    played = pl.tournament(["random", "random"], **{**SHORT, "maps": board})
    plants = [line.get_ydata()[0] for line in parts(played.plot.economy(measure="plants", by="player"), "mean")]
    assert plants == [2, 1]


def test_a_band_is_the_interval_of_the_mean_over_distinct_pairs():
    values = np.random.default_rng(0).normal(size=(8, 2))
    turns = pd.DataFrame({"round": 1, "pair": np.arange(16) // 2, "value": values.ravel(), "moves": np.arange(16)})
    expected = stats.ttest_1samp(values.mean(axis=1), 0).confidence_interval()
    assert game_plots.course(turns).loc[1, ["low", "high"]].tolist() == pytest.approx(expected, abs=0.01)
    assert game_plots.course(turns.assign(moves=7)).low.isna().all()


def test_places_count_the_chosen_pieces_of_the_chosen_side(runs):
    mine = runs.results.query("ai == 'plain' and map == 'pit'")[["match_id", "player"]]
    built = runs.table("actions", mine.match_id).merge(mine).query("action == 'build' and ok and piece == 'cannon'")
    lost = runs.events.merge(mine).query("event == 'destroyed' and cause == 'damage'")
    figures = runs.plot.built(map="pit", ai="plain", piece="cannon"), runs.plot.destroyed(map="pit", ai="plain")
    for figure, rows in zip(figures, (built, lost), strict=True):
        assert len(rows) > 0
        assert tile_labels(figure) == (100 * rows[["x", "y"]].value_counts() / len(mine)).round().to_dict()


def test_a_sample_reads_only_whole_pairs_and_the_columns_needed_and_says_so(runs):
    spied, asked = copy.copy(runs), []
    spied.table = lambda *arguments: asked.append(arguments) or runs.table(*arguments)
    assert subtitle(spied.plot.territory(sample=7)).endswith("From a sample of 6 of 24 matches.")
    ((table, ids, columns),) = asked
    assert (table, len(ids), len({match_id // 2 for match_id in ids})) == ("turns", 6, 3)
    assert columns == ["player", "round", "tiles"]
    assert subtitle(runs.plot.territory(sample=None)).endswith("From all 24 matches.")


@pytest.mark.parametrize(
    ("candidates", "expected"),
    [
        ([(True, 1, {"big": 900, "edge": 5}), (False, 2, {"big": 900, "edge": 1})], ["edge"]),
        ([(True, 1, {"a": 5}), (False, 2, {"a": 9, "fine": -20})], ["fine"]),
        ([(False, 1, {"refused": 99}), (True, 2, {"a": 5}), (False, 3, {"a": 1})], ["a"]),
        ([(True, 1, {"a": 99}), (True, 2, {"b": 5}), (False, 3, {"b": 1}), (False, 4, {"c": -50})], ["b"]),
        ([(True, 1, {"a": 5}), (False, 2, {"b": 5})], [term_plots.TIE]),
        ([(True, None, {"a": 5}), (False, None, {"a": 5})], [term_plots.TIE]),
        ([(True, 1, {"a": 5}), (False, 1, {"a": 5}), (False, 2, {"a": 1})], ["a"]),
        ([(True, 1, {"a": 5})], []),
        ([(False, 1, {"a": 5}), (False, 2, {"a": 1})], []),
    ],
    ids=["gap", "penalty", "refused", "several", "tie", "no tiles", "twin", "alone", "none chosen"],
)
def test_the_deciding_term_gives_most_of_the_lead_over_the_runner_up(candidates, expected):
    where = {"match_id": 3, "decision": 0}
    rows = [(n, n + 1, chosen, x, x, sum(terms.values())) for n, (chosen, x, terms) in enumerate(candidates)]
    decisions = pd.DataFrame(rows, columns=["candidate", "rank", "chosen", "x", "y", "score"])
    decisions = decisions.astype({"x": "Int64", "y": "Int64"}).assign(kind="pick", **where)
    values = [(n, *term) for n, (*_, terms) in enumerate(candidates) for term in terms.items()]
    terms = pd.DataFrame(values, columns=["candidate", "term", "value"]).assign(**where)
    assert term_plots.deciding_terms(decisions, terms).term.tolist() == expected


def test_the_terms_of_one_kind_share_out_its_choices_in_wins_and_in_losses(runs):
    figure = runs.plot.terms(ai="bold", kind="weapon", opponent="plain")
    assert all(name.startswith("weapon: ") for name in names(figure.axes[0].yaxis))
    assert [sum(parts(figure, outcome)[0].get_xdata()) for outcome in ("won", "lost")] == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("economy", {"measure": "incom"}, "Did you mean 'income'"),
        ("territory", {"by": "opponents"}, "Did you mean 'opponent'"),
        ("territory", {"sample": 0}, "sample must be a whole number"),
        ("lengths", {"ai": ["plain", "bald"]}, "Did you mean 'bold'"),
        ("built", {"map": "marsh"}, "Choose from: isle, pit"),
        ("destroyed", {"piece": "canon"}, "Did you mean 'cannon'"),
        ("destroyed", {"player": 2}, "player must be a whole number"),
        ("terms", {"kind": "weapons", "sample": 4}, "Did you mean 'weapon'"),
    ],
)
def test_bad_arguments_name_the_nearest_choice(runs, name, arguments, message):
    with pytest.raises(pl.ArgumentError, match=message):
        getattr(runs.plot, name)(**arguments)


def test_long_labels_fit_and_stay_distinct():
    labels = chart.labels_for([f"{'a' * 50}{middle}{'b' * 50}{end}" for middle, end in ("11", "12", "22")])
    assert len(set(labels)) == 3
    assert max(len(line) for label in labels for line in label.split("\n")) < 36


def test_a_sweep_has_a_curve_for_each_map_in_order_of_value(swept):
    scores = {"score": [0.2, 0.4, 0.6], "low": 0.1, "high": 0.9}
    figure = Figure()
    assert replace(swept, table=swept.table.assign(**scores)).plot(figure.subplots()) is figure
    assert parts(figure, "all")[0].get_xydata().tolist() == [[0, 0.4], [2, 0.6], [50, 0.2]]
    assert len(parts(figure, "map")) == 2
    assert parts(figure, "fresh")[0].get_xydata().tolist() == [[2, swept.confirmation.score]]
    assert {"isle", "pit", "size (log scale)"} <= set(words(figure))


def test_a_sweep_shows_other_measures_and_single_maps(swept):
    figure = swept.plot(measure="rounds", map="pit")
    assert list(parts(figure, "all")[0].get_ydata()) == [1, 1, 1]
    assert parts(figure, "fresh") == parts(figure, "map") == []
    for arguments, message in (({"measure": "round"}, "'rounds'"), ({"map": "pot"}, "'pit'")):
        with pytest.raises(pl.ArgumentError, match=f"Did you mean {message}"):
            swept.plot(**arguments)


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ({"mood": ["calm", "$x^$"]}, ["calm", "$x^$"]),
        ({"brave": [True, False]}, ["True", "False"]),
        ({"size": [7]}, ["7"]),
        ({"charge_costs": [(20, 40), (5, 5)]}, ["(20, 40)", "(5, 5)"]),
    ],
    ids=str,
)
def test_a_sweep_may_be_over_text_booleans_or_one_value(tunable, values, shown):
    figure = pl.sweep(tunable, values, **SHORT).plot()
    assert set(shown) <= set(words(figure))
    assert names(figure.axes[0].xaxis) == shown


def test_two_settings_make_a_surface(tunable):
    found = pl.sweep(tunable, {"size": [3, 1, 2], "brave": [False, True]}, **SHORT)
    table = found.table.assign(score=found.table["size"] / 10 + found.table.brave / 2)
    figure = replace(found, table=table).plot()
    assert (names(figure.axes[0].xaxis), names(figure.axes[0].yaxis)) == (["1", "2", "3"], ["True", "False"])
    np.testing.assert_allclose(parts(figure, "cells")[0].get_array().ravel(), [0.6, 0.7, 0.8, 0.1, 0.2, 0.3])
    assert parts(figure, "best")[0].get_xy() == (1.5, -0.5)
    assert "share of games drawn" in words(found.plot(measure="draws"))
    assert subtitle(replace(found, table=table[:0], confirmation=None).plot()) == chart.NO_MATCHES


def test_an_interrupted_sweep_shows_what_it_has(swept):
    def cut_to(count):
        return replace(swept, table=swept.table[:count], by_map=swept.by_map[:count], confirmation=None).plot()

    assert subtitle(cut_to(0)) == chart.NO_MATCHES
    assert parts(cut_to(1), "all")[0].get_ydata().tolist() == [0.5]


def test_a_tuning_shows_its_trials_in_order_or_by_a_parameter(tunable):
    found = pl.tune(tunable, trials=4, **SHORT)
    for parameter in (None, "size", "brave", "mood"):
        figure = found.plot(parameter=parameter)
        assert (parameter or "trial") in " ".join(words(figure))
        assert [y for dots in parts(figure, "trials") for y in dots.get_ydata()] == found.table.score.tolist()
        assert len(parts(figure, "fresh")) == 1
    by_size = parts(found.plot(parameter="size"), "trials")
    assert [x for dots in by_size for x in dots.get_xdata()] == found.table["size"].tolist()
    assert subtitle(replace(found, table=found.table[:0]).plot()) == "No trial has finished."
    with pytest.raises(pl.ArgumentError, match="Did you mean 'size'"):
        found.plot(parameter="sise")


def test_against_a_field_the_matrix_is_entrants_by_field(tunable):
    played = pl.tournament(dict.fromkeys("abc", tunable), against=dict.fromkeys("xy", tunable), **SHORT)
    matrix = played.plot.win_matrix()
    assert (names(matrix.axes[0].yaxis), names(matrix.axes[0].xaxis)) == (list("abc"), list("xy"))
    assert parts(matrix, "cells")[0].get_array().count() == 6
    assert names(played.plot.map_bias().axes[0].yaxis) == list("abc")


def test_bold_cells_allow_for_how_many_there_are():
    results = tournament([Board(0.5, 0.5)] * 18 + [Board(0.9, 0.9)], seed=2)
    single = statistics.scores(results, ["ai", "map"]).query("low > 0.5 or high < 0.5")
    figure = score_plots.map_bias(results.assign(_variant="").astype({"_variant": "category"}), [], None)
    assert len(single) > 2
    assert [text.get_position()[0] for text in parts(figure, "score") if text.get_weight() == "bold"] == [18, 18]


@pytest.mark.parametrize("name", ["low", "games", "map"])
def test_a_parameter_named_like_a_result_is_plotted_by_its_own_values(write, name):
    script = write("named.lua", TUNABLE.replace("size", name))
    curve = parts(pl.sweep(script, {name: [7, 9]}, **SHORT).plot(map="isle"), "all")[0]
    assert list(curve.get_xdata()) == [7, 9]
    surface = pl.sweep(script, {name: [7, 9], "brave": [False, True]}, **SHORT).plot()
    assert names(surface.axes[0].xaxis) == ["7", "9"]
    trials = parts(pl.tune(script, {name: (7, 9)}, trials=2, **SHORT).plot(parameter=name), "trials")
    as_it_was, tried = (dots.get_xdata()[0] for dots in trials)
    assert (as_it_was, 7 <= tried <= 9) == (1, True)
