"""The debugger, reloading, the review and two branches, in JupyterLab."""

from browser.viewer import Viewer
from playwright.sync_api import expect

SCRIPT = """local helper = require "helper"
function turn()
  local word = "<img src=x>"
  local x = helper(Game.GetRound())
  Game.Build("line", x, 2)
  print(word)
  assert(Game.GetRound() < 2, "too late")
end
"""
HELPER = "return function(n)\n  return n + 1\nend\n"
MENDED = SCRIPT.replace("< 2", "< 200").replace("<img src=x>", "mended")


def test_debugging_editing_and_reloading(open_notebook, page, write):
    write("helper.lua", HELPER)
    path = write("mine.lua", SCRIPT)
    start = f"import powargrid_lab as pl\nmatch = pl.Match('isle', [{str(path)!r}, 'daft_wullie'], seed=1).play()"
    notebook = open_notebook([f"{start}\ndebugger = match.debug()\ndebugger", "match.controller()", "debugger.close()"])
    notebook.run(stop=2)
    debugger, viewer = Viewer(notebook.cell(0)), Viewer(notebook.cell(1))
    current = debugger.root.locator(".pg-lua-row[aria-current]")

    def variable(name):
        return debugger.root.locator(f"[data-name='{name}'] .pg-lua-value")

    # A breakpoint, a step, a local, a watch and the console.
    debugger.button("Breakpoint at line 4").click()
    debugger.button("Continue").click()
    expect(current).to_have_attribute("data-line", "4")
    expect(variable("word")).to_have_text('"<img src=x>"')
    debugger.button("Step in").click()
    expect(current).to_contain_text("return n + 1")
    expect(debugger.part("call", "source")).to_have_text(["helper.lua:2", "mine.lua:4"])
    debugger.press("o")
    expect(variable("x")).to_have_text("3")
    debugger.root.get_by_label("Watch", exact=True).fill("Game.GetPiece(x, 2)")
    page.keyboard.press("Enter")
    debugger.button("Step over").click()
    expect(variable("Game.GetPiece(x, 2)")).to_have_text('"line"')
    expect(debugger.part("caption")).to_contain_text("build line at (3, 2)")
    debugger.root.get_by_label("Evaluate").fill("x * 7")
    page.keyboard.press("Enter")
    expect(debugger.part("answer")).to_have_text("21")
    debugger.button("Continue").click()
    expect(debugger.part("pause-status")).to_contain_text("too late")
    expect(debugger.root.locator("img")).to_have_count(0)

    # A broken edit shows its error, and a good one is debugged with the breakpoint kept.
    path.write_text("function turn(")
    for widget, label in ((debugger, "Reload script"), (viewer, "Reload and retry")):
        widget.button(label).click()
        expect(widget.part("problem")).to_contain_text("mine.lua:1:")
    path.write_text("-- a new first line\n" + MENDED)
    debugger.button("Reload script").click()
    expect(debugger.button("Breakpoint at line 5")).to_have_attribute("aria-pressed", "true")
    debugger.button("Continue").click()
    expect(variable("word")).to_have_text('"mended"')

    # The controller drops the faulted turn that it holds.
    expect(viewer.part("caption")).to_contain_text("script error")
    viewer.button("Reload and retry").click()
    expect(viewer.part("message", "text")).to_have_text(["<img src=x>", "mended"])
    expect(viewer.part("status")).to_contain_text("daft_wullie to move")
    viewer.button("Reload").click()
    expect(viewer.part("reloaded")).to_have_text("No script has changed.")
    path.write_text(MENDED.replace("mended", "again"))
    viewer.button("Reload").click()
    expect(viewer.part("reloaded")).to_contain_text("Reloaded")
    for turn in (4, 5):
        viewer.press("PageDown")
        viewer.expect_moment(turn)
    expect(viewer.part("message", "text").last).to_have_text("again")
    notebook.evaluate("match.reload(1, 'random') and None")
    expect(viewer.part("players")).to_contain_text("random")

    notebook.run(2)
    expect(page.locator(".pg-debugger")).to_have_count(0)


def test_a_review_two_branches_and_a_silent_kernel(open_notebook, page, write):
    path = write("mine.lua", "function turn()\n  Game.Charge(Game.GetRound(), 4)\n  assert(Game.GetRound() < 3)\nend")
    notebook = open_notebook(
        [
            f"import powargrid_lab as pl\nmatch = pl.Match('isle', [{str(path)!r}, 'daft_wullie'], seed=1).play()\n"
            "review = match.review(0)\nreview",
            "both = pl.side_by_side(match, match.fork((2, 0), move=('build', 2, 2, 'tower'), ai='daft_wullie'))\nboth",
        ]
    )
    notebook.run()
    review, current = Viewer(notebook.cell(0)), notebook.cell(0).locator(".pg-lua-row[aria-current]")
    review.expect_moment(4, 1)
    expect(current).to_contain_text("assert")
    review.part("finding").filter(has_text="charge was refused").click()
    review.expect_moment(0, 1)
    expect(current).to_contain_text("Game.Charge")
    expect(review.part("tile")).to_contain_text("(1, 4)")
    notebook.evaluate("review.show(1) and None")
    review.expect_moment(4, 1)

    both = notebook.cell(1).locator(".pg-viewer")
    expect(both).to_have_attribute("data-moment", "2,1")
    expect(both.locator(".pg-said")).to_contain_text(["charge at (2, 4) refused", "build tower at (2, 2)"])
    for _ in range(4):
        both.press("PageDown")
    expect(both.locator(".pg-status")).to_contain_text(["script error", "Round 4"])
    both.get_by_role("button", name="Where they part").click()
    expect(both).to_have_attribute("data-moment", "2,1")

    notebook.evaluate("both.on_msg(both._answer, remove=True)")
    both.press("PageDown")
    expect(both.locator(".pg-unanswered")).to_contain_text("The kernel has not answered")
    notebook.evaluate("both.on_msg(both._answer)")
    both.press("PageUp")
    expect(both.locator(".pg-unanswered")).to_be_hidden()
