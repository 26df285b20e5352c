"""Zooming and panning boards, by mouse, buttons and fingers."""

import pytest
from browser.viewer import Viewer
from playwright.sync_api import expect

import powargrid_lab as pl
from powargrid_lab.views.art import ART

LIGHT = ART["themes"]["light"]
PHONE = {"is_mobile": True, "has_touch": True, "device_scale_factor": 2, "reduced_motion": "reduce"}


class Board(Viewer):
    """Places are in the window, and tiles are wherever the zoom has put them."""

    def __init__(self, root, canvas):
        self.root, self.canvas, self.page = root, canvas, root.page
        expect(canvas).to_be_visible()
        self._input = self.page.context.new_cdp_session(self.page)

    def measure(self, name):
        return float(self.canvas.get_attribute(f"data-{name}"))

    def point(self, x, y):
        whole = super().point(x, y)
        return {"x": whole["x"] - self.measure("hidden-x"), "y": whole["y"] - self.measure("hidden-y")}

    def place(self, x, y):
        box, point = self.canvas.bounding_box(), self.point(x, y)
        return box["x"] + point["x"], box["y"] + point["y"]

    def wheel_in(self, x, y, notches):
        self.page.mouse.move(*self.place(x, y))
        self.page.keyboard.down("Control")
        for _ in range(notches):
            self.page.mouse.wheel(0, -120)
        self.page.keyboard.up("Control")
        self.settle()

    def drag(self, start, end, button="left"):
        self.page.mouse.move(*start)
        self.page.mouse.down(button=button)
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up(button=button)

    def touch(self, *strokes):
        """Each stroke is one finger's start and end. They land one after another, as real fingers do."""

        def send(kind, places):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        for count in range(len(strokes)):
            send("touchStart", [start for start, _ in strokes[: count + 1]])
        for part in (0.25, 0.5, 0.75, 1):
            send("touchMove", [(x + (to_x - x) * part, y + (to_y - y) * part) for (x, y), (to_x, to_y) in strokes])
        send("touchEnd", [])
        self.settle()

    def spread(self, x, y):
        """A pinch that makes the board three times as large, about a tile."""
        x, y = self.place(x, y)
        self.touch(((x - 25, y), (x - 75, y)), ((x + 25, y), (x + 75, y)))

    def emulate_screen(self, width, height):
        """Playwright cannot resize a window that is in full screen."""
        metrics = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": False}
        self._input.send("Emulation.setDeviceMetricsOverride", metrics)
        self.page.wait_for_function("(width) => innerWidth === width", arg=width)
        self.settle()

    def settle(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.fixture(scope="module")
def largest(tmp_path_factory):
    """The page of a match on the largest board, which has water at (90, 70)."""
    rows = ["." * 128] * 128
    rows[70] = "." * 90 + "~" + "." * 37
    players = [{"plants": [site]} for site in ([88, 68], [120, 120])]
    field = pl.Map.from_dict({"name": "Field", "grid": "\n".join(rows), "players": players})
    path = tmp_path_factory.mktemp("zoom") / "game.html"
    pl.Match(field, ["daft_wullie"] * 2, seed=1, rules={"round_limit": 3}).play().to_html(path)
    return path.as_uri()


@pytest.fixture
def phone(chromium):
    context = chromium.new_context(viewport={"width": 390, "height": 700}, **PHONE)
    yield context.new_page()
    context.close()


def open_page(page, address):
    page.goto(address)
    return Board(page.locator(".pg-viewer"), page.locator("canvas"))


def test_the_mouse_zooms_about_the_pointer_and_a_drag_is_no_click(page, largest):
    page.set_viewport_size({"width": 1366, "height": 700})
    board = open_page(page, largest)
    whole, pointed = board.measure("tile"), board.place(90, 70)
    board.wheel_in(90, 70, notches=8)
    assert board.measure("tile") >= 8 * whole
    assert board.place(90, 70) == pytest.approx(pointed, abs=board.measure("tile") / 2)
    assert board.colour(90.4, 70.4) == LIGHT["water"]

    x, y = board.place(90, 70)
    board.drag((x, y), (x - 120, y + 60))
    assert board.place(90, 70) == pytest.approx((x - 120, y + 60), abs=1)
    page.mouse.move(0, 0)
    expect(board.part("tile")).to_have_count(0)
    board.root.focus()
    page.mouse.click(*board.place(88, 68))
    board.button("Zoom in").click()
    expect(board.part("tile")).to_contain_text("(88, 68)")

    zoomed = board.measure("tile")
    page.keyboard.press("ArrowRight")
    board.expect_moment(0, 1)
    board.canvas.hover()
    page.mouse.wheel(0, 100)
    page.wait_for_function("() => scrollY > 0")
    assert board.measure("tile") == zoomed

    board.button("Whole board").click()
    assert [board.measure(name) for name in ("tile", "hidden-x", "hidden-y")] == [whole, 0, 0]
    expect(board.button("Zoom out")).to_be_disabled()


def test_a_finger_scrolls_the_page_until_two_have_zoomed_the_board(phone, largest):
    board = open_page(phone, largest)
    whole = board.measure("tile")
    board.spread(70, 70)
    assert board.measure("tile") == pytest.approx(3 * whole, rel=0.3)
    x, y = board.place(70, 70)
    board.touch(((x, y), (x - 80, y - 40)))
    assert board.place(70, 70) == pytest.approx((x - 80, y - 40), abs=1)
    assert phone.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
    expect(board.part("tile")).to_have_count(0)

    board.button("Whole board").click()
    board.touch(((x, y), (x, y - 100)))
    phone.wait_for_function("() => scrollY > 0")


def test_painting_hits_the_right_tiles_when_zoomed_and_moving_the_board_paints_none(open_notebook, page):
    cells = [
        "import powargrid_lab as pl\neditor = pl.MapEditor(width=128, height=128)\neditor",
        "lab = pl.PathLab('isle', starts=[(5, 2)], goals=[(5, 8)])\nlab",
    ]
    notebook = open_notebook(cells)
    notebook.run(stop=1)
    root = notebook.cell(0).locator(".pg-editor")
    expect(root.get_by_label("Width", exact=True)).to_have_value("128")
    editor = Board(root, root.get_by_role("img", name="The map"))
    editor.button("Water").click()
    editor.canvas.hover()
    editor.wheel_in(70, 60, notches=5)
    editor.spread(70, 60)
    x, y = editor.place(70, 60)
    editor.drag((x, y), (x + 30, y), button="middle")
    page.keyboard.down("Shift")
    editor.drag((x, y), (x, y + 20))
    page.keyboard.up("Shift")
    assert editor.place(70, 60) == pytest.approx((x + 30, y + 20), abs=1)

    editor.drag(editor.place(69, 60), editor.place(71, 60))
    editor.touch((editor.place(69, 61), editor.place(71, 61)))
    editor.touch((editor.place(70, 59), editor.place(70, 59)))
    painted = {(70, 59), *((x, y) for x in (69, 70, 71) for y in (60, 61))}
    page.mouse.move(0, 0)
    while editor.colour(70.4, 59.4) != LIGHT["water"]:  # the last stroke has been answered
        editor.settle()
    grid = notebook.evaluate("editor.map.grid")
    assert {(x, y) for y, row in enumerate(grid) for x, ground in enumerate(row) if ground != "."} == painted

    notebook.run(start=1)
    root = notebook.cell(1).locator(".pg-lab")
    lab = Board(root, root.locator("canvas").first)
    lab.canvas.hover()
    before, whole = notebook.evaluate("[lab.state.grid, lab.starts, lab.goals]"), lab.measure("tile")
    lab.spread(5, 5)
    assert lab.measure("tile") > whole
    page.mouse.move(*lab.place(5, 4))
    expect(lab.part("lab-readout")).to_contain_text("(5, 4)")
    assert notebook.evaluate("[lab.state.grid, lab.starts, lab.goals]") == before


def expect_full_screen_to_fit_a_phone(board, buttons):
    """Upright and on its side, the board is large and each of the buttons is wholly in view."""
    board.button("Full screen").click()
    board.page.wait_for_function("() => document.fullscreenElement")
    for width, height in ((375, 667), (667, 375)):
        board.emulate_screen(width, height)
        box = board.canvas.bounding_box()
        assert min(box["width"], box["height"]) > 250
        expect(board.canvas).to_be_in_viewport(ratio=1)
        for label in ("Start", "Play", "Latest", "Full screen", "Zoom in", *buttons):
            expect(board.button(label)).to_be_in_viewport(ratio=0.99)


def test_full_screen_on_a_phone_shows_the_board_and_its_buttons(phone, largest):
    expect_full_screen_to_fit_a_phone(open_page(phone, largest), [])


def test_full_screen_on_a_phone_leaves_room_to_play(open_notebook):
    notebook = open_notebook(["import powargrid_lab as pl\npl.Match('isle', ['human', 'skirmish'], 1).controller()"])
    notebook.run()
    root = notebook.cell(0).locator(".pg-viewer")
    board = Board(root, root.locator("canvas"))
    expect_full_screen_to_fit_a_phone(board, ["Line", "Overcharge", "Hint", "Undo", "End turn"])
