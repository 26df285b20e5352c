"""The controller in JupyterLab."""

import pytest
from browser.viewer import Viewer
from playwright.sync_api import expect

from powargrid_lab.util import bundled
from powargrid_lab.views.art import ART


def rows(notebook, frame):
    return notebook.evaluate(f"__import__('json').loads({frame}.to_json(orient='records'))")


def numbers(locator):
    return [float(text.replace("−", "-")) for text in locator.all_inner_texts()]


def test_the_tour(open_notebook, page):
    tour = open_notebook(bundled.NOTEBOOKS / "01_tour.ipynb")
    index = tour.sources.index("match.controller()")
    tour.run(stop=index + 1)
    viewer, turn = Viewer(tour.cell(index)), tour.evaluate("len(match.turns)")
    viewer.expect_moment(turn)

    # Stepping past the end plays on.
    viewer.button("Next turn").click()
    viewer.expect_moment(turn + 1)
    assert tour.evaluate("len(match.turns)") == turn + 1
    assert numbers(viewer.part("power")) == tour.evaluate("match.state.each_player('power')")
    for plant in rows(tour, "match.pieces.query('piece == \"plant\"')"):
        assert viewer.colour(plant["x"] - 0.27, plant["y"] + 0.12) == ART["themes"]["light"]["sides"][plant["player"]]
    before = tour.evaluate("len(match.actions)")
    viewer.button("Next action").click()
    viewer.expect_moment(turn + 1, 1)
    (action,) = rows(tour, "match.actions")[before:]
    expect(viewer.part("caption")).to_contain_text(f"at ({action['x']}, {action['y']})")

    # Rewinding moves only the view.
    viewer.button("Back an action").click()
    viewer.expect_moment(turn + 1)
    viewer.button("Back a turn").click()
    viewer.expect_moment(turn)
    for key, moment in [("Home", (0, 0)), ("ArrowRight", (0, 1)), ("Shift+ArrowRight", (1, 0)), ("PageUp", (0, 0))]:
        page.keyboard.press(key)
        viewer.expect_moment(*moment)
    assert tour.evaluate("len(match.actions)") == before + 1

    # The rest of the tour plays to the end, and the controller follows.
    tour.run(start=index + 1)
    viewer.expect_moment(tour.evaluate("len(match.turns)"))
    expect(viewer.part("status")).to_contain_text(f"in round {tour.evaluate('match.result.rounds')}")
    heatmap = next(i for i, source in enumerate(tour.sources) if source.startswith("match.heatmap("))
    expect(tour.cell(heatmap).locator(".jp-OutputArea img")).to_have_count(1)

    # A heatmap, and a tile of it, say what the tables say.
    table = rows(tour, "match.decisions.dropna(subset='x').sort_values('rank')")
    passed_over = next(row for row in table if not row["chosen"])
    decision, x, y = (passed_over[name] for name in ("decision", "x", "y"))
    viewer.press("Home", *["PageDown"] * (passed_over["turn"] + 1))
    viewer.expect_moment(passed_over["turn"] + 1)
    viewer.pick(decision)
    expect(viewer.part("inspector")).to_contain_text(f"Decision {decision}: {passed_over['kind']}")
    expect(viewer.part("legend")).to_be_visible()
    viewer.hover(x, y)
    expect(viewer.part("inspector")).to_contain_text(f"Not chosen: {passed_over['reason']}")
    here = [row for row in table if (row["decision"], row["x"], row["y"]) == (decision, x, y)]
    assert numbers(viewer.part("candidate", "score")) == pytest.approx([row["score"] for row in here], rel=1e-5)
    terms = rows(tour, f"match.terms.query('decision == {decision} and candidate == {here[0]['candidate']}')")
    shown = viewer.part("candidate").first
    names, values = shown.locator(".pg-term .pg-name").all_inner_texts(), numbers(shown.locator(".pg-value"))
    expected = dict.fromkeys(names, 0) | {row["term"]: row["value"] for row in terms}
    assert dict(zip(names, values, strict=True)) == pytest.approx(expected, rel=1e-3)


def test_python_and_two_views_share_one_controller(open_notebook, page):
    notebook = open_notebook(
        [
            "import powargrid_lab as pl\n"
            "match = pl.Match('isle', ['daft_wullie', 'daft_wullie'], seed=1, rules={'round_limit': 3})\n"
            "controller = match.controller()\n"
            "controller",
            "controller",
            "controller.moment = (1, 2)",
            "controller.observe(lambda change: 1 / 0, 'moment')",
            "controller.close()",
        ]
    )
    notebook.run(stop=2)
    first, second = Viewer(notebook.cell(0)), Viewer(notebook.cell(1))
    first.press(*["PageDown"] * 3)
    first.expect_moment(3)
    second.expect_moment(3)
    first.press("PageUp")
    second.expect_moment(2)
    assert notebook.evaluate("[controller.moment, len(match.turns)]") == [[2, 0], 3]
    notebook.run(2, 3)
    first.expect_moment(1, 2)

    # Autoplay carries on past the end of what has been played.
    first.root.get_by_label("Speed").select_option("8")
    first.button("Play").click()
    expect(first.part("status")).to_contain_text("in round 3")
    expect(first.button("Play")).to_be_visible()
    assert notebook.evaluate("match.result is not None")

    notebook.run(3, 4)
    first.press("Home")
    expect(first.part("problem")).to_contain_text("ZeroDivisionError")

    page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    expect(first.root).to_have_attribute("data-theme", "dark")
    assert first.colour(5, 5) == ART["themes"]["dark"]["land"]

    notebook.run(4)
    expect(page.locator(".pg-viewer")).to_have_count(0)
