"""The A* lab in JupyterLab."""

import re

from browser.viewer import Viewer
from playwright.sync_api import expect

from powargrid_lab.views.art import ART

LIGHT, DARK = ART["themes"]["light"], ART["themes"]["dark"]


class Lab(Viewer):
    def __init__(self, within):
        self.root = within.locator(".pg-lab")
        self.canvas = self.root.locator("canvas").first
        expect(self.canvas).to_be_visible()

    def drag(self, *tiles):
        self.hover(*tiles[0])
        mouse, box = self.root.page.mouse, self.canvas.bounding_box()
        mouse.down()
        for point in (self.point(*tile) for tile in tiles[1:]):
            mouse.move(box["x"] + point["x"], box["y"] + point["y"])
        mouse.up()

    def write_cost(self, source):
        editor = self.root.get_by_label("Cost function")
        editor.fill(source)
        editor.press("Control+Enter")


def test_sliders_painting_lua_and_does_it_win(open_notebook, page):
    notebook = open_notebook(
        [
            "import os\nimport powargrid_lab as pl\nos.environ['POWARGRID_WORKERS'] = '1'\n"
            "lab = pl.PathLab('isle', starts=[(5, 2)], goals=[(5, 8)])\nlab",
            "lab.set(cost_function=None, empty_cost=3, enemy_cost=21, forbidden=[]);",
        ]
    )
    notebook.run(stop=1)
    lab = Lab(notebook.cell(0))
    label, summary = lab.part("lab-label"), lab.part("lab-summary")
    expect(summary).to_contain_text("cost 18 · 6 steps")
    assert lab.colour(5, 5) == LIGHT["ink"]

    lab.root.get_by_role("slider", name="Empty tile").press("ArrowRight")
    expect(summary).to_contain_text("cost 21 · 6 steps")
    assert notebook.evaluate("lab.empty_cost") == 3.5

    # One quick stroke paints every tile on the way, and the path goes round them.
    lab.button("Rock").click()
    lab.drag((4, 5), (6, 5))
    expect(summary).to_contain_text("10 steps")
    assert notebook.evaluate("lab.state.grid[5]") == "~~..###..~~"
    assert lab.colour(5, 4.6) == LIGHT["rock"]

    # A goal that is dragged over a rock goes on to the far side.
    lab.button("Move").click()
    lab.drag((5, 8), (5, 5), (5, 4))
    expect(summary).to_contain_text("2 steps")
    assert notebook.evaluate("lab.goals") == [[5, 4]]

    lab.root.get_by_text("Write the cost function").click()
    lab.write_cost("return function(tile)\n  error('<b>oops</b>')\nend")
    expect(lab.part("lab-cost", "lab-problem")).to_have_text("cost.lua:2: <b>oops</b>")
    expect(lab.part("lab-bad")).to_have_text("2")
    expect(summary).to_contain_text("cost 7 · 2 steps")
    assert lab.colour(5, 3) == LIGHT["ink"]
    lab.write_cost("return function(tile) return 50 end")
    expect(summary).to_contain_text("cost 100 · 2 steps")
    expect(lab.part("lab-cost", "lab-problem")).to_be_hidden()

    exactly = lab.root.get_by_label("Jitter, exactly")
    exactly.fill("-1")
    exactly.press("Enter")
    expect(lab.part("lab-refusal")).to_contain_text("jitter must be a number from 0 to 100")
    expect(exactly).to_have_value("0.001")

    # So small a change takes far more games to judge than are played before the cancel.
    notebook.run(1)
    expect(label).to_have_text("A*, enemy cost 21")
    lab.button("Does it win?").click()
    expect(lab.part("lab-verdict")).to_contain_text(re.compile(r"so far \(\d+% to \d+%\)"))
    lab.button("Dijkstra").click()
    expect(label).to_contain_text("Dijkstra")
    expect(lab.part("lab-verdict")).to_contain_text("Games with earlier settings are still being played")
    lab.button("Cancel").click()
    expect(lab.part("lab-caveat")).to_contain_text("Cancelled. Undecided whether skirmish [advance: enemy cost 21]")
    assert notebook.evaluate("[lab.trial.running, lab.trial.games > 0]") == [False, True]


def test_scrubbing_two_searches_on_a_grid(open_notebook, page):
    notebook = open_notebook(
        [
            "import numpy as np\nimport powargrid_lab as pl\n"
            "lab = pl.PathLab(np.ones((9, 12)), starts=(2, 4), goals=(9, 4), layer='none')\nlab",
            "lab.show_search(lambda cost, start, goal, visit: [start, goal]);",
            "lab.close()",
        ]
    )
    notebook.run(stop=1)
    lab = Lab(notebook.cell(0))
    lab.root.get_by_label("Beside it").select_option("dijkstra")
    expect(lab.part("lab-label")).to_have_text(["A*", "Dijkstra"])
    total = notebook.evaluate("lab.other.expanded")

    lab.button("Start").last.click()
    for _ in range(2):
        lab.button("Next expansion").click()
    expect(lab.part("lab-count")).to_have_text(f"2 / {total}")
    expect(lab.part("lab-readout").first).to_have_text("(3, 4) cost 1 · g 1 · h 6 · f 7 · visit 2")
    assert lab.colour(6, 4) == LIGHT["land"]
    lab.hover(3, 5)
    expect(lab.part("lab-readout").first).to_have_text("(3, 5) cost 1 · g 2 · h 7 · f 9 · frontier")

    lab.root.get_by_label("Speed").select_option("4")
    lab.button("Play the search").click()
    expect(lab.part("lab-count")).to_have_text(f"{total} / {total}")
    assert lab.colour(6, 4) == LIGHT["ink"]

    notebook.run(1, 2)
    expect(lab.part("lab-pane", "lab-problem").last).to_contain_text("jumps from (2, 4) to (9, 4)")
    page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    expect(lab.root).to_have_attribute("data-theme", "dark")
    assert lab.colour(6, 0) == DARK["land"]
    expect(lab.part("lab-key")).not_to_contain_text("costly ground")
    notebook.evaluate("bool(lab.paint('enemy', (6, 0)))")
    expect(lab.part("lab-key")).to_contain_text("costly ground")
    notebook.run(2)
    expect(page.locator(".pg-lab")).to_have_count(0)
