import re
from io import BytesIO

import nbformat
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.text import Text
from nbclient import NotebookClient

import powargrid_lab as pl
from powargrid_lab.views.art import ART

LIGHT = ART["themes"]["light"]


def parts(figure, gid):
    return figure.findobj(lambda artist: artist.get_gid() == gid)


def scores(figure):
    return {tuple(round(value) for value in text.get_position()): text.get_text() for text in parts(figure, "score")}


def subtitle(figure):
    return parts(figure, "subtitle")[0].get_text()


def colours_at(figure, points):
    file = BytesIO()
    figure.savefig(file, format="png", dpi=figure.dpi)
    file.seek(0)
    pixels = imread(file)
    return [to_hex(pixels[int(len(pixels) - y), int(x)]) for x, y in figure.axes[0].transData.transform(points)]


def test_the_still_has_each_plant_in_its_owners_colour():
    match = pl.Match("pass", ["random", "random"], seed=1)
    plants = match.pieces
    shown = colours_at(match.draw(), np.column_stack([plants.x - 0.27, plants.y + 0.12]))
    assert shown == [LIGHT["sides"][player] for player in plants.player]


def test_a_heatmap_shows_each_tiles_best_score_the_choice_and_the_path(scored):
    figure = scored.heatmap()
    assert scores(figure) == {(2, 3): "2000", (4, 4): "5", (6, 4): "−40"}
    assert subtitle(figure) == "round 1, decision 0: 5 candidates, 1 with no tile"
    (frame,) = parts(figure, "chosen")[0].get_paths()
    assert tuple(frame.vertices[:4].mean(axis=0)) == pytest.approx((2, 3))
    (path,) = parts(figure, "path")
    assert path.get_xydata()[[0, -1]].tolist() == [[2, 1], [5, 5]]


def test_a_heatmap_shows_the_position_as_it_was_scored(scored):
    line, tower_to_be = colours_at(scored.heatmap(), [(2, 2), (2.17, 2.85)])
    assert (line, tower_to_be) == (LIGHT["sides"][0], ART["heat"]["positive"][-1])


def test_a_term_can_be_shown_alone(scored):
    assert scores(scored.heatmap(term="$x^$")) == {(2, 3): "−10", (4, 4): "0", (6, 4): "−40"}


def test_an_empty_decision_says_so(scored):
    assert subtitle(scored.heatmap(kind="empty")).endswith("no candidates")


def test_names_are_never_read_as_formulas(scored):
    for figure, name in ((scored.draw(), "$field^$"), (scored.heatmap(term="$x^$"), "$wide^$")):
        figure.savefig(BytesIO(), format="pdf")
        words = " ".join(text.get_text() for text in figure.findobj(Text))
        assert name in words
        assert "0 _$ai^$" in words


def test_filters_pick_a_decision_of_the_table(played):
    table = played.decisions
    for row in table.drop_duplicates("kind").itertuples():
        figure = played.heatmap(kind=row.kind, round=row.round, player=row.player)
        number = int(re.search(r"decision (\d+)", subtitle(figure))[1])
        rows = table[table.decision == number]
        assert set(zip(rows.kind, rows["round"], rows.player, strict=True)) == {(row.kind, row.round, row.player)}
        assert set(scores(figure)) == set(rows[["x", "y"]].dropna().itertuples(index=False, name=None))


def test_it_draws_on_the_axes_given(played):
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert played.draw(left) is played.heatmap(ax=right) is figure
    assert played.map.name in left.get_title("left")
    assert "player" in right.get_title("left")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "emty"}, "Did you mean 'empty'"),
        ({"term": "price"}, "Did you mean 'prize'"),
        ({"kind": ["empty"]}, "Unknown kind"),
        ({"decision": 2}, "from 0 to 1, not 2"),
        ({"round": 9}, "The nearest is round=1"),
        ({"player": 1}, "The nearest is player=0"),
        ({"player": "me"}, "player must be a whole number"),
        ({"decision": 1, "term": "prize"}, "no decision numbered 1 with that term"),
        ({"ax": "left"}, "ax must be one matplotlib Axes"),
    ],
)
def test_bad_arguments_name_the_nearest_choice(scored, arguments, message):
    with pytest.raises(pl.ArgumentError, match=message):
        scored.heatmap(**arguments)


def test_a_heatmap_needs_a_decision():
    with pytest.raises(pl.ArgumentError, match="Step or play the match first"):
        pl.Match("isle", ["random", "random"]).heatmap()


def test_a_cell_shows_each_picture_once_with_or_without_pyplot(played, tmp_path):
    played.save(tmp_path / "game.pgr")
    shown = ["match", "match.draw()", "match.heatmap()"]
    sources = [
        "import sys, powargrid_lab as pl; match = pl.load('game.pgr')",
        *shown,
        "assert 'matplotlib.pyplot' not in sys.modules; import matplotlib.pyplot as plt; plt.close(plt.figure())",
        *shown,
        "match.heatmap(); assert plt.get_fignums() == []",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    NotebookClient(notebook).execute(cwd=tmp_path)
    for cell in notebook.cells:
        expected = [{"image/png", "text/plain"}] if cell.source in shown else []
        assert [set(output.get("data", ())) for output in cell.outputs] == expected
    assert notebook.cells[1].outputs[0].data["text/plain"] == repr(played)
