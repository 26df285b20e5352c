import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import powargrid_lab as pl
from powargrid_lab.views.figures.regret_figure import regret_map


def labels(ax, gid="score"):
    return {tuple(round(v) for v in text.get_position()): text.get_text() for text in ax.texts if text.get_gid() == gid}


def framed(ax, gid):
    rings = [ring for each in ax.collections if each.get_gid() == gid for ring in each.get_paths()]
    return {tuple(np.round(ring.vertices[:4].mean(axis=0)).astype(int).tolist()) for ring in rings}


def test_weights_rescore_a_heatmap_and_frame_the_new_leader(scored):
    ax = scored.heatmap(weights={"$x^$": -2, "prize": 0}).axes[0]
    assert labels(ax) == {(2, 3): "20", (4, 4): "0", (6, 4): "80"}
    assert (framed(ax, "chosen"), framed(ax, "leader")) == ({(2, 3)}, {(6, 4)})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": {"prise": 2}}, "Did you mean 'prize'"),
        ({"weights": {"prize": float("nan")}}, "must be a number"),
        ({"weights": [2]}, "must be a dict"),
        ({"grid": "heat"}, "No script has drawn a grid"),
        ({"grid": "heat", "term": "prize"}, "goes only with"),
    ],
)
def test_bad_weights_and_grids_are_named(scored, options, message):
    with pytest.raises(pl.ArgumentError, match=message):
        scored.heatmap(**options)


def test_stills_show_what_a_script_drew(first_turn):
    match = first_turn("""function turn()
        Debug.grid("heat", {[Game.GetTile(5, 5)] = 7, [Game.GetTile(6, 6)] = -2})
        Game.Build("line", 2, 2)
        Debug.mark({x = 4, y = 4}, "$x^$")
        Debug.path({{x = 0, y = 0}, {x = 3, y = 0}})
    end""")
    grid, still = match.heatmap(grid="heat").axes[0], match.draw()
    assert (labels(grid), labels(grid, "note")) == ({(5, 5): "7", (6, 6): "−2"}, {})
    assert labels(still.axes[0], "note")[4, 3] == "$x^$"
    assert [line.get_xydata().tolist() for line in still.axes[0].lines] == [[[0, 0], [3, 0]], [[4, 4]]]
    assert still._repr_png_()[0].startswith(b"\x89PNG")
    assert not match.step().draw().axes[0].lines
    with pytest.raises(pl.ArgumentError, match="nearest is round=1"):
        match.heatmap(grid="heat", round=2)


def test_side_by_side_opens_where_the_games_part_and_leaves_the_fork_unplayed():
    played = pl.Match("pit", ["daft_wullie", "random"], seed=1).play()  # it opens with a run of lines
    fork = played.fork(1, move="end")
    both = pl.side_by_side(played, fork, names=("long", "short"))
    assert (both.parting, both.moment, len(fork.actions)) == ((0, 1), (0, 2), 1)
    both.moment = max(len(played.turns), len(fork.play().turns))
    assert [ax.get_title("left") for ax in both.draw().axes] == [
        f"long, round {played.result.rounds}",
        f"short, round {fork.result.rounds}",
    ]
    assert pl.side_by_side(played, played).parting is None
    with pytest.raises(pl.ArgumentError, match="on one board"):
        pl.side_by_side(played, pl.Match("isle", ["random", "random"]))


def test_the_regret_figure_marks_only_what_is_better_beyond_doubt():
    columns = "x y option score rank chosen win_rate low high gain gain_low gain_high games refused"
    rows = [
        (2, 2, None, 9, 1, True, 0.4, 0.3, 0.5, 0, 0, 0, 100, None),
        (3, 1, "$x^$", 5, 2, False, 0.45, 0.35, 0.55, 0.05, -0.05, 0.15, 100, None),
        (2, 0, None, 1, 3, False, 0.8, 0.7, 0.9, 0.4, 0.25, 0.55, 100, None),
        (None, None, "wait", 0, 4, False, *[np.nan] * 6, 0, "declined"),
    ]
    table, state = pd.DataFrame(rows, columns=columns.split()), pl.load_map("isle").start()
    figure = regret_map(table, state, "a test")
    scores, rates, _, intervals = figure.axes[0].child_axes
    assert figure.axes[0].texts[0].get_text() == "The scoring is wrong here: (2, 0), ranked 3, wins 80% to the AI's 40%"
    assert (labels(scores)[2, 0], labels(rates)[2, 0], framed(rates, "better")) == ("1", "80%\n70–90", {(2, 0)})
    spans = [list(line.get_xdata()) for line in intervals.lines if line.get_gid() == "interval"]
    assert spans == [[0.3, 0.5], [0.35, 0.55], [0.7, 0.9]]
    assert figure._repr_png_()[0].startswith(b"\x89PNG")
    for kept, verdict in (([0, 1], "No candidate is shown"), ([3], "The AI took none")):
        ax = Figure().add_subplot()
        assert regret_map(table.loc[kept], state, "a test", ax) is ax.figure
        assert ax.texts[0].get_text().startswith(verdict)


@pytest.mark.parametrize(("gain_low", "score", "rate"), [(-0.1, "9", "40%\n30–50"), (0.1, "5", "60%\n50–70")])
def test_both_regret_boards_show_the_same_candidate_of_a_tile(gain_low, score, rate):
    columns = "x y option score rank chosen win_rate low high gain gain_low gain_high games refused"
    rows = [
        (2, 2, "tower", 9, 1, True, 0.4, 0.3, 0.5, 0, 0, 0, 100, None),
        (2, 2, "cannon", 5, 2, False, 0.6, 0.5, 0.7, 0.2, gain_low, 0.3, 100, None),
    ]
    figure = regret_map(pd.DataFrame(rows, columns=columns.split()), pl.load_map("isle").start(), "a test")
    scores, rates, *_ = figure.axes[0].child_axes
    assert (labels(scores)[2, 2], labels(rates)[2, 2]) == (score, rate)
