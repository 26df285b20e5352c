"""The A* lab's verdict and its editors say only what is so."""

from browser.test_path_lab import LIGHT, Lab
from playwright.sync_api import expect

OPENING = (
    "import os\nimport powargrid_lab as pl\nos.environ['POWARGRID_WORKERS'] = '1'\n"
    "mine = pl.PathLab('isle', starts=[(5, 2)], goals=[(5, 8)])\nmine"
)
FLAT = "return function(tile) return 2 end"
AWKWARD = '--[[ """ \\n \\\n%time x\n!ls \u2028\n>>> 1\n... 2\nIn [1]: <b>é ]]\n' + FLAT + ' -- "'


def test_verdicts_statuses_and_the_way_into_a_cell(open_notebook, page):
    notebook = open_notebook(
        [
            OPENING,
            "mine.does_it_win(maps='isle', games=2);",
            "mine.paint('enemy', [(x, 5) for x in range(11)]);",
            "mine.cost_function = 'return function() return 9 end'",
            "",
        ]
    )
    notebook.run(stop=2)
    lab = Lab(notebook.cell(0))
    trial, verdict, summary = lab.part("lab-trial"), lab.part("lab-verdict"), lab.part("lab-summary")
    editor, status = lab.root.get_by_label("Cost function"), lab.part("lab-cost", "lab-status")

    def expect_verdict(name):
        expect(trial).to_have_attribute("data-verdict", name)

    # A slider, the board and typing each retire a verdict.
    expect_verdict("undecided")
    expect(lab.part("lab-caveat")).to_contain_text("without the starts and goals that you placed")
    lab.root.get_by_role("slider", name="Own tile").press("ArrowRight")
    expect_verdict("outdated")
    expect(lab.part("lab-scale")).to_be_hidden()
    notebook.run(1, 2)
    expect_verdict("undecided")
    notebook.run(2, 3)
    expect_verdict("outdated")
    assert lab.colour(5, 5) == LIGHT["ink"]  # the path, over an enemy's line
    notebook.run(1, 2)
    expect_verdict("undecided")
    lab.root.get_by_text("Write the cost function").click()
    editor.fill("function cost(tile) end")
    expect_verdict("outdated")
    expect(status).to_have_text("changed, not applied")

    # Text that fails is not played, and neither is the function before it.
    lab.button("Does it win?").click()
    expect(verdict).to_contain_text("Not played: the cost function above failed")
    expect(status).to_have_text("failed, so the default is used")
    expect(lab.part("lab-cost", "lab-problem")).to_contain_text("Is a `return` missing?")
    assert notebook.evaluate("[mine.trial.running, mine.trial.games]") == [False, 2]

    # Text that was never applied is what plays.
    editor.fill(FLAT)
    lab.button("Does it win?").click()
    expect(verdict).to_contain_text("cost in Lua")
    expect(status).to_have_text("in use")
    assert notebook.evaluate("[mine.cost_function, mine.trial.cancel()]") == [FLAT, None]
    expect(lab.button("Does it win?")).to_be_visible()

    lab.write_cost("function cost(t)\n  if t.y ~= 4 then return 1 end\n  if t.x == 5 then print('<i>', t) end\nend")
    expect(lab.part("lab-printed")).to_have_text("<i> (5, 4)")
    expect(lab.part("lab-caution")).to_contain_text("ends without a `return`")
    expect(summary).to_contain_text("no path")
    expect(lab.part("lab-key")).to_contain_text("blocked")
    assert lab.colour(3, 4) != LIGHT["land"]
    expect_verdict("outdated")

    # A cell does not cost the user what they were typing.
    editor.fill(AWKWARD)
    notebook.run(3, 4)
    expect(editor).to_have_value("return function() return 9 end")
    expect(lab.part("lab-printed")).to_be_hidden()
    lab.button("Bring back my text").click()

    # Pasted into a cell, the copy sets the very same text.
    lab.button("Copy for a cell").first.click()
    notebook.cell(4).locator(".cm-content").click()
    page.keyboard.press("Control+v")
    expect(notebook.cell(4)).to_contain_text("mine.cost_function")
    notebook.run(4)
    assert notebook.evaluate("mine.cost_function") == AWKWARD
    expect(status).to_have_text("in use")

    page.set_viewport_size({"width": 820, "height": 1000})
    page.wait_for_function("document.querySelector('.pg-lab').offsetWidth < 820")
    cut_off = """(root) => [...root.querySelectorAll("button, input, select")]
        .filter((control) => control.getBoundingClientRect().right > root.getBoundingClientRect().right)
        .map((control) => control.outerHTML)"""
    assert lab.root.evaluate(cut_off) == []

    lab.root.get_by_label("Heuristic", exact=True).fill(FLAT)
    notebook.restart()
    expect(lab.button("Does it win?")).to_be_disabled()
    lab.button("Copy for a cell").last.click()
    expect(lab.part("lab-heuristic", "lab-cell")).to_have_value(f'mine.heuristic = """\\\n{FLAT}"""')
