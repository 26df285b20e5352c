"""What all widgets share: saving and reopening, a kernel that goes, and the notebook's own keys."""

import nbformat
from browser.viewer import Viewer
from playwright.sync_api import expect

START = """import powargrid_lab as pl
def new(first="daft_wullie"):
    return pl.Match("isle", [first, "random"], seed=1)
match = new("skirmish").step_turn().step_turn()"""
WIDGETS = {
    "controller": "controller = match.controller(); controller",
    "play": "new('human').controller()",
    "side by side": "pl.side_by_side(new('random').step_turn(), new().step_turn())",
    "review": "new().step_turn().review(0)",
    "debugger": "match.debug(0)",
    "lab": "pl.PathLab(match)",
    "editor": "pl.MapEditor()",
}
COUNT = len(WIDGETS)


def open_all_widgets(open_notebook):
    notebook = open_notebook([START, *WIDGETS.values(), "'the last cell'"])
    notebook.run(0, -1)
    expect_all_alive(notebook.page)
    return notebook


def expect_all_alive(page):
    expect(page.locator(".pg-viewer:not(.pg-stopped):visible")).to_have_count(COUNT)
    expect(page.locator(".pg-still:visible")).to_have_count(0)


def expect_all_stopped(page):
    expect(page.locator(".pg-stopped > .pg-unanswered:visible", has_text="run this cell again")).to_have_count(COUNT)
    expect(page.locator(".pg-viewer button:enabled")).to_have_text(["Copy for a cell", "Bring back my text"] * 2)


def expect_all_still(page):
    expect(page.get_by_text("To bring it to life, run this cell").locator("visible=true")).to_have_count(COUNT)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(COUNT - 1)
    expect(page.locator(".pg-still pre:visible")).to_contain_text("Review of")
    assert page.locator(".pg-still img").evaluate_all("(images) => images.every((image) => image.naturalWidth > 100)")


def test_every_widget_through_a_reload_a_restart_and_reopening(open_notebook, page):
    notebook = open_all_widgets(open_notebook)
    notebook.save()
    saved = nbformat.read(notebook.file, as_version=4)
    assert "widgets" not in saved.metadata
    assert notebook.file.read_text().count("iVBORw0KGgo") == COUNT - 1  # how a PNG begins: each is there once

    notebook.load()
    expect_all_alive(page)
    notebook.restart()
    expect_all_stopped(page)

    notebook.load()
    expect(page.get_by_text("model not found")).to_have_count(COUNT)  # so the notebook is trusted
    expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)
    expect_all_still(page)
    notebook.run(0, -1)
    expect_all_alive(page)
    notebook.shut_down()
    expect_all_stopped(page)

    saved.cells[0].source += "  # edited elsewhere, and so not trusted"
    nbformat.write(saved, notebook.file)
    notebook.load()
    expect_all_still(page)
    expect(page.locator(".jp-RenderedImage")).to_have_count(COUNT - 1)


def test_widgets_take_only_their_own_keys(open_notebook, page):
    notebook = open_all_widgets(open_notebook)
    page.evaluate("""() => {
        window.commands = [];
        jupyterapp.commands.commandExecuted.connect((_, { id }) => commands.push(id));
    }""")

    def expect_only_command(name):
        page.wait_for_function("(name) => commands.includes(name)", arg=name)
        assert page.evaluate("commands.splice(0).filter((id) => /^(notebook|docmanager):/.test(id))") == [name]

    board = Viewer(notebook.cell(1))
    board.canvas.click(position=board.point(2, 2))
    page.mouse.move(0, 0)
    expect(board.part("inspector")).not_to_contain_text("(2, 2)")
    board.canvas.click(position=board.point(2, 2))
    page.mouse.move(0, 0)
    expect(board.part("inspector")).to_contain_text("(2, 2)")

    board.part("speed").focus()
    board.part("speed").select_option("2")
    page.keyboard.press("Shift+ArrowLeft")
    board.expect_moment(1)
    board.part("speed").focus()
    page.keyboard.press("ArrowDown")
    expect(board.part("speed")).to_have_value("4")
    page.keyboard.press("Shift+ArrowRight")
    board.expect_moment(2)
    page.keyboard.press("PageUp")
    board.pick(0)
    slider = board.part("weights").get_by_role("slider").first
    expect(slider).to_have_value("1")
    moment = board.root.get_attribute("data-moment")
    slider.press("ArrowRight")
    expect(slider).to_have_value("1.1")
    expect(board.root).to_have_attribute("data-moment", moment)
    board.button("Reset").click()
    page.keyboard.press("End")
    board.expect_moment(2)

    own_keys = {"play": ["c", "r", "z", "Escape"], "debugger": ["r"], "lab": ["ArrowRight"], "editor": ["Control+z"]}
    for index, name in enumerate(WIDGETS, start=1):
        notebook.cell(index).locator("canvas").first.click(position={"x": 3, "y": 3})
        for key in [*own_keys.get(name, ["ArrowLeft", "ArrowDown"]), "Control+s"]:
            page.keyboard.press(key)
        expect_only_command("docmanager:save")
        page.keyboard.press("Shift+Enter")
        expect_only_command("notebook:run-cell-and-select-next")


def test_the_board_and_the_kernel_agree_after_crossed_messages(open_notebook):
    gate = """import pathlib, time
def hold():
    while not pathlib.Path(f"go{id(match)}").exists():
        time.sleep(0.01)
    pathlib.Path(f"go{id(match)}").unlink()"""
    notebook = open_notebook([START, gate, WIDGETS["controller"]])
    notebook.run()
    board, go = Viewer(notebook.cell(2)), notebook.file.with_name(f"go{notebook.evaluate('id(match)')}")

    def press_while_busy(*keys, then="pass"):
        notebook.start(f"hold(); {then}")
        board.press(*keys)
        go.touch()
        return notebook.evaluate("controller.moment")

    assert press_while_busy("ArrowRight", "Home") == [0, 0]
    board.expect_moment(0)
    assert press_while_busy("PageDown", then="match.step_turn()") == [1, 0]
    board.expect_moment(1)
    assert press_while_busy("End", "PageDown", "PageDown") == [5, 0]
    board.expect_moment(5)

    notebook.evaluate("controller.observe(lambda _: setattr(controller, 'moment', 2), 'moment')")
    board.press("Home")
    board.expect_moment(2)


def test_a_lua_cell_is_coloured_and_numbered_as_its_errors_count(open_notebook, page):
    notebook = open_notebook(["import powargrid_lab", "%%lua_ai mine\n-- a remark\n\nlocal x = = 1", "x = 1 -- 2"])
    lua, python = notebook.cell(1), notebook.cell(2)
    remark = lua.locator(".cm-line span", has_text="-- a remark")
    expect(remark).to_have_css("font-style", "italic")
    expect(lua.locator(".cm-lineNumbers .cm-gutterElement:visible")).to_have_text(["1", "2", "3", "4"])
    expect(python.locator(".cm-lineNumbers")).to_have_count(0)

    python.locator(".cm-content").click()
    page.keyboard.press("Home")
    page.keyboard.insert_text("%%lua_ai other\n")
    expect(python.locator(".cm-line span", has_text="-- 2")).to_have_css("font-style", "italic")
    expect(python.locator(".cm-lineNumbers")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(python.locator(".cm-lineNumbers")).to_have_count(0)
    expect(python.locator(".cm-line span", has_text="-- 2")).to_have_count(0)

    notebook.run(0, 1)
    lua.locator(".cm-content").press("Control+Enter")
    expect(lua.locator(".jp-OutputArea")).to_contain_text(":4:")
    notebook.restart()
    expect(remark).to_have_css("font-style", "italic")
