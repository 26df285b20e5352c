"""From a route in the controller to the A* lab, its fields and its tuning."""

from browser.test_path_lab import Lab
from browser.viewer import Viewer
from playwright.sync_api import expect

OPENING = (
    "import os\nimport powargrid_lab as pl\nos.environ['POWARGRID_WORKERS'] = '1'\n"
    "match = pl.Match('marsh', ['daft_wullie', 'skirmish'], seed=1).play()\n"
    "pl.Position(match.state).field('threat')\n"
    "controller = match.controller()\ncontroller.moment = (2, 1)\ncontroller"
)
SMALL_TUNING = (
    "controller.lab.tune(['keep_to_territory'], trials=2, maps='isle', games=2, fresh_maps='pit', fresh_games=2);"
)


def test_a_click_on_a_route_opens_it_with_fields_to_mix_in_and_tune(open_notebook, page):
    notebook = open_notebook([OPENING, SMALL_TUNING])
    notebook.run(stop=1)
    cell = notebook.cell(0)
    viewer = Viewer(cell)
    path = notebook.evaluate("pl.PathLab(match, search=(2, 0)).path")
    expect(viewer.part("route")).to_have_text("advance")
    viewer.canvas.click(position=viewer.point(*path[-3]))
    lab = Lab(cell)
    expect(lab.part("name")).to_have_text("Marsh, round 2: advance, by daft_wullie (player 0)")
    assert notebook.evaluate("controller.lab.path") == path

    lab.root.get_by_role("slider", name="Keep to territory").press("End")
    expect(lab.part("lab-label")).to_have_text("A*, keep to territory 100")

    lab.button("Tune").click()
    expect(lab.button("Tune")).to_be_hidden()
    lab.button("Cancel").click()
    expect(lab.part("lab-verdict")).to_contain_text("Cancelled.")
    notebook.run(1)
    expect(lab.part("lab-verdict")).to_contain_text("on fresh seeds and maps it scored")
    lab.button("Use these").click()
    best = notebook.evaluate("controller.lab.trial.result.best['keep_to_territory']")
    expect(lab.root.get_by_label("Keep to territory, exactly")).to_have_value(f"{best:g}")
    expect(lab.part("lab-scale")).to_be_visible()

    cell.get_by_role("button", name="Close").click()
    expect(page.locator(".pg-lab")).to_have_count(0)
    assert notebook.evaluate("controller.lab") is None
    cell.locator(".pg-route").click()
    expect(Lab(cell).part("lab-label")).to_have_text("A*")
