"""Smoke tests beyond JupyterLab's notebooks and Chromium: Notebook 7, JupyterLab's viewer of HTML, and Firefox."""

import importlib.util
import shutil
import socket

import nbformat
import pytest
from browser.needs import give_up
from browser.viewer import Viewer
from playwright.sync_api import expect

import powargrid_lab as pl
from powargrid_lab.views.art import ART

FIREFOX_NAMES = ("firefox-esr", "firefox")
LIGHT = ART["themes"]["light"]

COLOUR_OF_TILE = """
const [x, y] = arguments, canvas = document.querySelector("canvas");
const { origin, tile, hiddenX, hiddenY } = canvas.dataset;
const [left, top] = [[x, hiddenX], [y, hiddenY]].map(([at, hidden]) => Number(origin) + (at + 0.5) * tile - hidden);
return [...canvas.getContext("2d").getImageData(left * devicePixelRatio, top * devicePixelRatio, 1, 1).data];
"""


@pytest.fixture(scope="module")
def match():
    return pl.Match("isle", ["skirmish", "daft_wullie"], seed=1).play()


@pytest.fixture
def firefox(tmp_path):
    """The system's Firefox, which Playwright cannot drive, under Mozilla's own driver."""
    path = next(filter(None, map(shutil.which, FIREFOX_NAMES)), None)
    if path is None or not importlib.util.find_spec("marionette_driver"):
        give_up(f"This test needs marionette_driver, and one of {', '.join(FIREFOX_NAMES)} on PATH.")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = str(tmp_path / "firefox.log")
    driver = Marionette(bin=path, port=port, headless=True, gecko_log=log, workspace=str(tmp_path))
    try:
        driver.start_session()
        driver.timeout.implicit = 30
        yield driver
    finally:
        driver.cleanup()


def test_the_page_steps_and_zooms_in_firefox(firefox, match, tmp_path):
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element("css selector", selector)

    def colour(x, y):
        return "#" + bytes(firefox.execute_script(COLOUR_OF_TILE, [x, y])[:3]).hex()

    match.to_html(tmp_path / "game.html")
    firefox.navigate((tmp_path / "game.html").as_uri())
    viewer = find(".pg-viewer[data-moment='0,0']")
    assert not find("#still").is_displayed()
    find("[aria-label='Next action']").click()
    find("[data-moment='0,1']")
    viewer.send_keys(Keys.END)
    find(f"[data-moment='{len(match.turns)},0']")
    assert "skirmish (player 0) wins" in find(".pg-status").text

    whole = float(find("canvas[data-tile]").get_attribute("data-tile"))
    find("[aria-label='Zoom in']").click()
    assert float(find("canvas").get_attribute("data-tile")) > whole
    line = match.pieces.query("piece == 'line' and distance > 0 and 3 <= x <= 7 and 3 <= y <= 7").iloc[0]
    assert colour(int(line.x), int(line.y)) == LIGHT["sides"][line.player]


def test_the_controller_drives_its_match_in_notebook_7(jupyterlab, page):
    """Once installed, Notebook 7 is served beside JupyterLab."""
    if not importlib.util.find_spec("notebook"):
        give_up("This test needs the package notebook, version 7.")
    (url, token), folder = jupyterlab
    sources = [
        "import powargrid_lab as pl\nmatch = pl.Match('isle', ['skirmish', 'daft_wullie'], seed=1)\nmatch.controller()",
        "f'{len(match.turns)} turn played'",
        "%%lua_ai mine\n-- a remark",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "seven.ipynb")
    page.goto(f"{url}notebooks/seven.ipynb?token={token}")
    expect(page.locator("body")).to_have_attribute("data-notebook", "notebooks")
    expect(page.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute("data-status", "idle")

    def run(index):
        cell = page.locator(".jp-Notebook .jp-Cell").nth(index)
        cell.locator(".cm-content").press("Control+Enter")
        return cell

    viewer = Viewer(run(0))
    viewer.expect_moment(0)
    assert viewer.colour(0.4, 5.4) == LIGHT["water"]
    viewer.press("Shift+ArrowRight")
    viewer.expect_moment(1)
    expect(run(1).locator(".jp-OutputArea")).to_contain_text("1 turn played")
    expect(page.locator(".cm-line span", has_text="-- a remark")).to_have_css("font-style", "italic")


def test_jupyterlab_shows_a_pages_still_until_it_is_trusted(jupyterlab, page, match):
    (url, token), folder = jupyterlab
    match.to_html(folder / "untrusted.html")
    page.goto(f"{url}lab/workspaces/untrusted/tree/untrusted.html?token={token}")
    inside = page.frame_locator(".jp-HTMLViewer iframe")
    still = inside.get_by_role("img", name="The last position of skirmish v daft_wullie on Isle")
    expect(still).to_be_visible()
    assert still.bounding_box()["height"] > 400

    page.get_by_role("button", name=inside.locator("#still b").last.inner_text()).click()
    viewer = Viewer(inside)
    expect(still).to_be_hidden()
    viewer.button("Next action").click()
    viewer.expect_moment(0, 1)
