"""What the play widget previews, forecasts and offers is what happens, and the editor loses nothing."""

from browser.test_map_editor import Editor
from browser.test_playing import Player
from playwright.sync_api import expect

import powargrid_lab as pl

IMPORT = "import powargrid_lab as pl\n"
ISLE = IMPORT + "match = pl.Match('isle', ['human', 'daft_wullie'], seed=1)\nmatch.controller()"
SIEGE = """
def seat(x, tower, **rest):
    return {"plants": [[x, 0]], "pieces": [{"piece": "tower", "at": [tower, 0], "charges": 1}], **rest}
board = pl.Map.from_dict({
    "name": "Siege",
    "grid": "............\\n............",
    "players": [{"plants": [[0, 0]], "protect": "gate", "survive": 9}, seat(7, 6), {"plants": [[8, 0]], "team": 2}],
    "structures": [{"name": "gate", "owner": 0, "hp": HP, "tiles": [[4, 0]]}],
})
pl.Match(board, ["human"] * 3, rules={"plant_output": 1}).controller()
"""


def test_previews_buttons_hints_and_forecasts(open_notebook, page):
    second_mover = "pl.Match('isle', ['daft_wullie', 'human'], seed=1).controller()"
    notebook = open_notebook([ISLE, SIEGE.replace("HP", "2"), SIEGE.replace("HP", "1"), second_mover])
    notebook.run()
    player, siege, doomed, second = (Player(notebook.cell(index)) for index in range(4))
    expect(player.part("goal")).to_contain_text("destroy every enemy plant")

    # A refusal gives way to the next tool's help.
    player.click(5, 5)
    expect(player.part("help")).to_be_hidden()
    player.press("5")
    expect(player.part("note")).to_be_empty()
    expect(player.part("help")).to_be_visible()

    # The pointer aims east and R turns south. Neither a move to the next tile nor the click turns it back.
    player.click(2, 2)
    player.hover(5, 2)
    player.press("r", "Enter")
    expect(player.part("note")).to_contain_text("before you end the turn")
    player.click(4, 2)
    player.expect_power(30)
    assert notebook.evaluate("match.actions.direction.tolist()") == ["south"]
    player.press("z")
    player.expect_power(70)

    # A hint outlasts its moves, and says when the player has left it.
    hinted = notebook.evaluate("match.hint().moves")
    player.press("h")
    expect(player.part("advised")).to_have_count(len(hinted))
    notebook.evaluate(f"bool(match.act(pl.Move(*{hinted[0]})))")
    expect(player.root.locator("s.pg-advised")).to_have_count(1)
    expect(player.part("advised")).to_have_count(len(hinted))
    notebook.evaluate("bool(match.act(pl.Move('overcharge', 2, 1)))")
    expect(player.part("advice")).to_contain_text("Before your other moves")

    # Skipping twice, by click or by key, ends no turn, and the buttons stay where they are.
    player.press("ArrowLeft")
    expect(player.button("End turn")).to_be_disabled()
    skip = player.button("Skip to now")
    skip.hover()
    places = [player.button(name).bounding_box() for name in ("Skip to now", "End turn", "Latest")]
    player.press("Enter")
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        expect(skip).to_be_disabled()
    assert [player.button(name).bounding_box() for name in ("Skip to now", "End turn", "Latest")] == places
    assert notebook.evaluate("match.state.round") == 1
    player.button("End turn").click()
    expect(player.part("status")).to_contain_text("Round 2")
    expect(player.part("advice")).to_be_empty()

    # Starting a match has a button of its own.
    second.button("Play on").click()
    expect(second.part("who")).to_contain_text("power")
    expect(second.button("Play on")).to_be_hidden()

    # Others' damage is theirs, and objectives follow the position on show.
    expect(siege.part("forecast")).to_have_text("If you end now: 1 damage taken, 1 damage among your enemies.")
    expect(siege.part("objectives")).to_have_text("0protect the gate: 2/2 hp; survive round 9: 9 to go")
    siege.button("End turn").click()
    expect(siege.part("objectives")).to_contain_text("1/2 hp")
    siege.press("Home")
    expect(siege.part("objectives")).to_contain_text("2/2 hp")

    expect(doomed.part("forecast")).to_have_text("Ending the turn now puts you out: the gate is destroyed.")
    doomed.button("End turn").click()
    expect(doomed.part("objectives")).to_have_text("0protect the gate: destroyed; survive round 9: failed")
    expect(doomed.part("caption")).to_contain_text("the gate is destroyed")

    # In a narrow notebook, no panel comes between the board and the tools.
    page.set_viewport_size({"width": 820, "height": 1000})
    page.wait_for_function("document.querySelector('.pg-playing').offsetWidth < 620")
    tops = [player.part(name).bounding_box()["y"] for name in ("stage", "tools", "side")]
    assert tops == sorted(tops)


def test_the_editor_keeps_files_games_and_drawings(open_notebook, jupyterlab):
    file = jupyterlab[1] / "second_draft.toml"
    draft = pl.MapEditor(width=9, height=5)
    draft.set(name="Elsewhere")
    draft.paint("structure", [(4, 4)])
    draft.save(file)
    notebook = open_notebook([IMPORT + f"editor = pl.MapEditor({file.name!r})\neditor"])
    notebook.run()
    editor = Editor(notebook.cell(0))

    # A drawing outlives a second run of its cell, and is saved to the file that was opened.
    editor.paint("Water", (4, 0))
    expect(editor.part("editor-unsaved")).to_be_visible()
    notebook.run()
    editor.button("Bring them here").click()
    expect(editor.part("editor-recovery")).to_be_hidden()
    expect(editor.field("File")).to_have_value(file.name)
    editor.button("Save").click()
    expect(editor.part("editor-said")).to_contain_text("Saved as")
    expect(editor.part("editor-unsaved")).to_be_hidden()
    assert pl.load_map(file).grid[0] == "....~...."
    assert not file.with_name("elsewhere.toml").exists()

    editor.root.get_by_text("Seats and objectives").click()
    editor.enter("Destroy of player 0", "wall")
    expect(editor.part("editor-problems")).to_contain_text("its own team's wall")

    # A human's game stays, and can be finished, after the AIs have played.
    editor.button("Play it yourself").click()
    game = Player(notebook.cell(0).locator(".widget-vbox > :has(.pg-playing)"))
    game.click(2, 2)
    game.expect_power(25)
    editor.button("Watch AIs play").click()
    expect(notebook.cell(0).locator(".pg-viewer")).to_have_count(3)
    game.expect_power(25)
    game.click(3, 2)
    game.expect_power(14)
    notebook.evaluate("[editor.matches[1].act(pl.Move('overcharge', 1, 2)).reason]")
    notebook.evaluate("[editor.matches[1].end_turn().waiting for _ in range(3)]")
    expect(game.part("forecast")).to_have_text("Ending the turn now loses the game: your last plant is destroyed.")
    game.button("End turn").click()
    expect(game.part("result")).to_contain_text("You lose")
    expect(game.part("result")).to_contain_text("your last plant is destroyed")
