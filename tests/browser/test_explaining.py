"""Cards, heatmaps and the debugger say only what is true."""

from browser.viewer import Viewer
from playwright.sync_api import expect

CHOOSER = """local scoring = require "scoring"
function turn()
  local choice = scoring.decision("site")
  choice:add(nil, { rest = 60 }, "wait")
  choice:add({ x = 1, y = 1 }, { prize = 50, danger = -55 })
  choice:add({ x = 3, y = 1 }, { prize = 0.1, cover = 0.2, danger = -0.3 })
  choice:add({ x = 5, y = 1 }, { cover = 60 })
  choice:takeBest()
end
"""
COUNTER = """local LIMIT, count = 5, 0
local function bump() count = count + 1 end
function turn()
  local list = {}
  if Game.GetRound() > 0 then
    bump()
  end
  print(#list)
end
"""


def test_cards_and_keys_with_and_without_weights(first_turn, page, tmp_path):
    match = first_turn(CHOOSER)
    match.to_html(tmp_path / "game.html")
    page.goto((tmp_path / "game.html").as_uri())
    viewer = Viewer(page)
    viewer.press("End")
    viewer.pick(0)
    expect(viewer.part("ranked", "score")).to_have_text(["60", "60", "0", "−5"])
    expect(viewer.part("off-board")).to_have_text("chosen: wait (no tile), score 60")
    expect(viewer.part("acted")).to_have_count(1)
    viewer.hover(5, 1)
    expect(viewer.part("verdict")).to_have_text("Not chosen: an equal one was listed first")

    viewer.root.get_by_label("Weight of prize").fill("1.1")
    viewer.hover(1, 1)
    expect(viewer.part("total", "score")).to_have_text("0")
    keys = ["chosen: wait (no tile), score 60", "would lead: wait (no tile), score 60"]
    expect(viewer.part("off-board")).to_have_text(keys)
    assert [text.get_text() for text in match.heatmap(weights={"prize": 1.1}).axes[0].get_legend().texts][2:] == keys
    viewer.root.get_by_label("Weight of prize").fill("3")
    viewer.hover(1, 1)
    expect(viewer.part("verdict")).to_have_text("Not chosen with the AI's own weights")
    expect(viewer.part("why")).to_have_text("With these weights it would outscore wait.")

    page.set_viewport_size({"width": 400, "height": 1400})
    for entry in viewer.part("off-board").all():
        expect(entry).to_be_in_viewport(ratio=0.99)
    assert viewer.part("ramp").bounding_box()["width"] > 200

    for weights, labels in ((None, {"−5", "0", "60"}), ({"prize": 1.1}, {"0", "0.01", "60"})):
        texts = match.heatmap(weights=weights).axes[0].texts
        assert {text.get_text() for text in texts if text.get_gid() == "score"} == labels


def test_the_debugger_and_a_reload_with_nothing_to_read(open_notebook, page, write):
    ais = f"[{str(write('mine.lua', COUNTER))!r}, idler]"
    start = f"import powargrid_lab as pl\ndef idler(game): pass\nmatch = pl.Match('isle', {ais}, seed=1).step_turn()"
    notebook = open_notebook([f"{start}\nmatch.debug(player=0)", "match.controller()"])
    notebook.run()
    debugger = Viewer(notebook.cell(0))

    def enter(box, text):
        debugger.root.get_by_label(box, exact=True).fill(text)
        page.keyboard.press("Enter")

    def variable(name):
        return debugger.root.locator(f"[data-name='{name}'] .pg-lua-value")

    for name, value in (("LIMIT", "5"), ("count", "1")):
        enter("Watch", name)
        expect(variable(name)).to_have_text(value)
    debugger.button("Breakpoint at line 7").click()
    expect(debugger.root.locator(".pg-lua-gutter[aria-pressed=true]")).to_have_text("8")
    debugger.button("Continue").click()
    expect(debugger.root.locator(".pg-lua-row[aria-current]")).to_have_attribute("data-line", "8")
    enter("Evaluate", "list[1] = LIMIT; bump()")
    expect(variable("list")).to_have_text("{5}")
    expect(variable("count")).to_have_text("3")

    viewer = Viewer(notebook.cell(1))
    viewer.button("Reload").click()
    expect(viewer.part("reloaded")).to_have_text("Nothing was reloaded. No file or cell to read for idler.")
