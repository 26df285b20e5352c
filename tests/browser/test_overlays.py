"""Fields, options and the buttons of decisions, in the exported page and in human play."""

import pytest
from browser.viewer import Viewer
from playwright.sync_api import expect

import powargrid_lab as pl
from powargrid_lab.play.options import offers
from powargrid_lab.search.fields.table import FIELDS
from powargrid_lab.views.art import ART
from powargrid_lab.views.scenes import field_scene
from powargrid_lab.views.scenes.heat import heat

SHOPPER = """
local scoring, fields = require "scoring", require "fields"
function turn()
  for bought = 1, 2 do
    local choice = scoring.decision("buy")
    local x, y = fields.get("x"), fields.get("y")
    choice:add(nil, { worth = -500 }, "wait")
    choice:addGrid(x + 1, { worth = 100 - 10 * x + y }, "plant")
    choice:addGrid(x * 0, { worth = 1 }, "nowhere")
    for turn, facing in ipairs { "north", "east", "south", "west" } do
      choice:addGrid(x + 1, { worth = 10 * bought * x - y, facing = -turn }, "cannon " .. facing)
    end
    choice:takeBest()
    Game.Build("line", bought, 0)
  end
  scoring.decision("buy"):takeBest()
end
"""


@pytest.fixture
def shopped(write):
    seats = [{"plants": [[0, 0]]}, {"plants": [[9, 9]]}]
    board = pl.Map.from_dict({"name": "Field", "grid": "...........\n" * 11, "players": seats})
    return pl.Match(board, [write("shopper.lua", SHOPPER), "random"], seed=1).step_turn().step_turn()


def choose(viewer, menu, value):
    viewer.root.get_by_label(menu, exact=True).select_option(value)


def expect_field(viewer, state, name, seat, tile):
    """The tile has the engine's value in the inspector, and matplotlib's colour on the canvas."""
    viewer.hover(*tile)
    value = pl.Position(state).field(name, seat)[tile[::-1]]
    expect(viewer.part("why")).to_have_text(f"{name}: {round(value, 2):g}".replace("-", "−"))
    cells = heat(field_scene.by_tile(state, name, seat), field_scene.key(name))["cells"]
    assert viewer.colour(tile[0], tile[1] - 0.35) == next(cell[2] for cell in cells if cell[:2] == tile)


def test_a_field_follows_the_moment_and_the_side(export, shopped):
    viewer = export(shopped)
    choose(viewer, "Field", "reach")
    expect(viewer.part("meaning")).to_contain_text(FIELDS["reach"].description)
    for moment in [(0, 0), (0, 1), (0, 2), (1, 0)]:
        viewer.expect_moment(*moment)
        expect_field(viewer, shopped.fork(moment).state, "reach", 0, (6, 2))
        viewer.press("ArrowRight")
    viewer.press("End")
    choose(viewer, "Field", "territory")
    choose(viewer, "Field for", "1")
    expect_field(viewer, shopped.state, "territory", 1, (3, 2))
    choose(viewer, "Field", "")
    expect(viewer.part("field-key")).to_be_hidden()
    assert viewer.colour(3, 1.65) == ART["themes"]["light"]["land"]


def test_a_page_that_holds_fewer_fields_says_so(export, shopped, monkeypatch):
    monkeypatch.setattr(field_scene, "MOST_VALUES_BY_ACTION", 0)
    monkeypatch.setattr(field_scene, "MOST_VALUES_BY_TURN", 2 * len(FIELDS) * 2 * 121)
    viewer = export(shopped)
    choose(viewer, "Field", "reach")
    viewer.press("ArrowRight")
    expect(viewer.part("meaning")).to_contain_text("Shown as at the start of this turn.")
    expect_field(viewer, shopped.fork((0, 0)).state, "reach", 0, (6, 2))
    viewer.press("PageDown")
    expect(viewer.part("meaning")).to_contain_text("no fields for this turn")
    assert viewer.colour(6, 1.65) == ART["themes"]["light"]["land"]


def test_hundreds_of_candidates_are_labelled_marked_and_narrowed(export, shopped):
    viewer = export(shopped)
    viewer.press("PageDown")
    expect(viewer.part("chip")).to_have_text(["buy: plant0,10", "cannon north10,0", "buynone"])
    viewer.pick(0)
    expect(viewer.part("leading")).to_have_text(["plant", "cannon"])
    assert [viewer.colour(x - 0.39, 4.61) for x in (1, 9)] == [ART["options"]["pieces"][p] for p in ("plant", "cannon")]
    expect(viewer.part("inspector")).to_contain_text("and 566 more")
    viewer.hover(9, 5)
    expect(viewer.part("ranked", "score")).to_have_text(["84", "83", "82", "81", "15"])
    expect(viewer.root.locator(".pg-ranked[open]")).to_have_count(1)

    choose(viewer, "Option", "plant")
    expect(viewer.part("total", "score")).to_have_text("15")
    expect(viewer.part("tick").last).to_have_text("110")
    viewer.pick(1)
    expect(viewer.part("off-board")).to_have_text("chosen: cannon north at (10, 0), score 199")
    choose(viewer, "Option", "cannon")
    expect(viewer.part("leading")).to_have_text(["cannon north"])


def test_a_human_sees_a_field_change_with_each_move(open_notebook):
    start = (
        'import powargrid_lab as pl\nmatch = pl.Match("isle", ["random", "human"], seed=1).play()\nmatch.controller()'
    )
    notebook = open_notebook([start])
    notebook.run()
    viewer, match = Viewer(notebook.cell(0)), pl.Match("isle", ["random", "human"], seed=1).play()
    choose(viewer, "Field", "territory")
    before = match.state
    offer = next(each for each in offers(before) if each[0] == "line")
    match.act(("build", *offer[1:3], "line"))
    values = [field_scene.by_tile(state, "territory", 1) for state in (before, match.state)]
    priced = {each[1:3] for state in (before, match.state) for each in offers(state)} | {offer[1:3]}
    free = pl.Position(match.state).empty
    tile = next(at for at in values[0] if values[0][at] != values[1][at] and at not in priced and free[at[::-1]])
    expect_field(viewer, before, "territory", 1, tile)
    viewer.canvas.click(position=viewer.point(*offer[1:3]))
    expect_field(viewer, match.state, "territory", 1, tile)
    viewer.root.get_by_role("button", name="Undo").click()
    expect_field(viewer, before, "territory", 1, tile)
