"""The graph of win chances, in the exported page and in JupyterLab."""

from browser.viewer import Viewer
from playwright.sync_api import expect

import powargrid_lab as pl


def test_the_graph_draws_the_table_and_a_click_goes_to_its_turn(export):
    match = pl.Match("isle", ["skirmish", "skirmish"], seed=1).play()
    viewer, first = export(match), match.chances.query("team == 0").chance.tolist()
    points = viewer.part("chance-plot").locator("polyline").get_attribute("points").split()
    places, depths = zip(*(map(float, point.split(",")) for point in points), strict=True)
    assert [1000 - depth for depth in depths[1:-1]] == [round(1000 * chance) for chance in first]
    assert places[5] == (match.actions.turn < 5).sum() / len(match.actions)

    width = viewer.part("chance-plot").bounding_box()["width"]
    viewer.part("chance-plot").click(position={"x": places[5] * width, "y": 10})
    viewer.expect_moment(5)
    expect(viewer.part("chance").first).to_have_text(f"{int(round(1000 * first[4]) / 10 + 0.5)}%")
    viewer.button("Latest").click()
    expect(viewer.part("chance").nth(match.result.winner)).to_have_text("100%")


def test_a_game_under_other_rules_has_no_graph_and_says_why(export):
    viewer = export(pl.Match("isle", seed=1, rules={"tower_range": 3}).step_turn())
    expect(viewer.part("chance-words")).to_have_text("Win chances do not apply to this game.")
    assert "tower_range is 3" in viewer.part("chance-words").get_attribute("title")
    expect(viewer.part("chance-plot")).to_be_hidden()


def test_the_controllers_graph_grows_with_the_match(open_notebook):
    notebook = open_notebook(
        ["import powargrid_lab as pl\nview = pl.Match('isle', seed=1).step_turn().step_turn().controller()\nview"]
    )
    notebook.run()
    viewer = Viewer(notebook.cell(0))
    viewer.button("Next turn").click()
    expect(viewer.part("chance-words")).to_contain_text("before turn 3")
    viewer.part("chance-plot").click(position={"x": 1, "y": 10})
    viewer.expect_moment(0)
