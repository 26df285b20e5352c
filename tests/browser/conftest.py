"""Chromium and JupyterLab for the tests of widgets and pages."""

import shutil

import pytest
from browser.jupyter import Notebook, serve
from browser.needs import give_up
from browser.viewer import Viewer
from playwright.sync_api import expect, sync_playwright

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        give_up(f"Browser tests need one of {', '.join(CHROMIUM_NAMES)} on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(chromium):
    """A fresh tab. Animations are off, so that a step's picture is there at once."""
    context = chromium.new_context(viewport={"width": 1400, "height": 1000}, reduced_motion="reduce")
    yield context.new_page()
    context.close()


@pytest.fixture
def export(page, tmp_path):
    """Opens a match's page. The test fails if the page asks for anything else, or throws."""
    path, requests, errors = tmp_path / "game.html", [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def export(match):
        match.to_html(path)
        page.goto(path.as_uri())
        return Viewer(page)

    yield export
    assert (requests, errors) == ([path.as_uri()], [])


@pytest.fixture(scope="session")
def jupyterlab(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with serve(home) as address:
        yield address, home / "work"


@pytest.fixture
def open_notebook(jupyterlab, page):
    """`open_notebook(["first cell", "second cell"])`, or a notebook's path, gives a `Notebook` yet to be run."""
    for theme in jupyterlab[1].parent.glob("config/**/themes.jupyterlab-settings"):
        theme.unlink()  # the server is shared, and remembers a test's change of theme
    opened = []

    def open_notebook(content):
        opened.append(Notebook(page, *jupyterlab, content))
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        notebook.shut_down()
