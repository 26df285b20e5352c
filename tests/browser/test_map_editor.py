"""The map editor in JupyterLab, and a mission's board."""

from browser.viewer import Viewer
from playwright.sync_api import expect

import powargrid_lab as pl
from powargrid_lab.views.art import ART

LIGHT = ART["themes"]["light"]


class Editor(Viewer):
    def __init__(self, within):
        self.root = within.locator(".pg-editor")
        self.canvas = self.root.get_by_role("img", name="The map")
        expect(self.field("Width")).not_to_have_value("")

    def field(self, label):
        return self.root.get_by_label(label, exact=True)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def paint(self, brush, first, last=None):
        self.button(brush).click()
        self.canvas.drag_to(self.canvas, source_position=self.point(*first), target_position=self.point(*last or first))


def test_a_verdict_on_balance_never_stays_beside_a_changed_map(open_notebook):
    short = 'pl.Map.from_dict(pl.load_map("pit").to_dict() | {"name": "<i>Pit</i>", "rules": {"round_limit": 2}})'
    shorten = "from powargrid_lab.experiments import balancing\nbalancing.DEFAULT_GAMES = 4"
    notebook = open_notebook([f"import powargrid_lab as pl\neditor = pl.MapEditor({short})\neditor", shorten])
    notebook.run(0, 1)
    editor = Editor(notebook.cell(0))
    panel, ask = editor.part("editor-balance"), editor.button("Is it balanced?")

    for stop in (lambda: editor.button("Cancel").click(), lambda: editor.enter("Width", "30")):
        ask.click()
        expect(panel).to_contain_text("games…")
        stop()
        expect(panel).to_be_hidden()

    notebook.run(1)
    ask.click()
    expect(panel).to_contain_text("The game is drawish", timeout=90_000)
    expect(panel.get_by_role("img")).to_be_visible()
    editor.button("Undo").click()
    expect(panel).to_be_hidden()

    editor.enter("Players", "3")
    editor.button("Player 2").click()
    editor.paint("Plant site", (0, 0))
    ask.click()
    expect(panel).to_contain_text("<i>Pit</i> has 3 teams")
    editor.paint("Erase", (0, 0))
    expect(panel).to_be_hidden()
    expect(ask).to_be_disabled()


def test_draw_save_and_play_a_map(open_notebook, jupyterlab, page):
    taken = jupyterlab[1] / "b_ford_b.toml"
    taken.write_text("# someone else's")
    notebook = open_notebook(["import powargrid_lab as pl\neditor = pl.MapEditor(width=9, height=5)\neditor"])
    notebook.run()
    editor = Editor(notebook.cell(0))
    problems = editor.part("editor-problems")

    editor.paint("Water", (4, 0), (4, 4))
    expect(problems).to_contain_text("Player 0 has no way over land")
    editor.button("Undo").click()
    expect(problems).to_be_hidden()
    editor.press("Control+Shift+z")
    expect(problems).to_be_visible()
    editor.press("Control+z")
    expect(problems).to_be_hidden()
    editor.field("Mirror").select_option("half turn")
    editor.paint("Water", (4, 0), (4, 1))
    editor.paint("Plant site", (0, 0))
    editor.field("Mirror").select_option("off")
    editor.paint("Forbidden", (0, 4), (1, 4))
    editor.button("Player 1").click()
    editor.paint("Structure", (6, 0), (7, 0))
    editor.root.get_by_text("Seats and objectives").click()
    editor.enter("Destroy of player 0", "wal")
    expect(problems).to_contain_text("Did you mean 'wall'")
    expect(editor.button("Save")).to_be_disabled()
    editor.enter("Destroy of player 0", "wall")
    editor.enter("Width", "500")
    expect(editor.field("Width")).to_have_value("9")
    editor.enter("Name", "<b>Ford</b>")
    expect(editor.field("File")).to_have_attribute("placeholder", taken.name)

    editor.button("Save").click()
    expect(editor.part("editor-said")).to_contain_text("exists already")
    assert taken.read_text() == "# someone else's"
    editor.button("Replace it").click()
    expect(editor.part("editor-said")).to_contain_text("Saved as")
    saved = pl.load_map(taken)
    assert saved.grid == ("....~....", "....~....", ".........", "....~....", "....~....")
    assert [seat.plants for seat in saved.seats] == [((1, 2), (0, 0)), ((7, 2), (8, 4))]
    assert (saved.structures, saved.seats[0].forbidden) == ((("wall", 1, 10, ((6, 0), (7, 0))),), ((0, 4), (1, 4)))

    editor.button("Watch AIs play").click()
    game = Viewer(notebook.cell(0).locator(".widget-vbox > :nth-child(2)"))
    expect(game.part("title")).to_contain_text("<b>Ford</b>")
    expect(game.part("objectives")).to_have_text("0destroy the wall: 10/10 hp")
    assert game.colour(5.75, -0.33) == LIGHT["sides"][1]
    assert game.colour(0, 4) != game.colour(2, 4) == LIGHT["land"]
    game.hover(6, 0)
    expect(game.part("inspector")).to_contain_text("wall, 10/10 hp")
    game.press("End")
    expect(game.part("status")).to_contain_text("round")
    assert notebook.evaluate("editor.match.result is not None and editor.match.map == editor.map")
