"""A real JupyterLab on loopback, and notebooks open in it."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

PATIENCE = 90  # seconds; a first match compiles the engine
EXTENSION = Path(__file__).parents[2] / "powargrid_lab/views/labextension"

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # every cell is in the page
}


@contextmanager
def serve(home):
    """Run JupyterLab on `home / "work"`, apart from the user's settings. Yields its URL and token."""
    for name, values in SETTINGS.items():
        file = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    (home / "work").mkdir()
    shutil.copytree(EXTENSION, home / "data/labextensions/powargrid_lab")  # an editable install's copy may be older
    folders = {f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")}
    environment = os.environ | folders | {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": secrets.token_hex()}
    environment["JUPYTER_PREFER_ENV_PATH"] = "0"
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", "--port=0", "--allow-root"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(command, cwd=home / "work", env=environment, stdout=log, stderr=log)
    try:
        yield _address(server, home)
    finally:
        server.terminate()
        server.wait(PATIENCE)


def _address(server, home):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        written = [text for file in (home / "runtime").glob("jpserver-*.json") if (text := file.read_text())]
        if written and "is running at" in (home / "server.log").read_text():
            info = json.loads(written[0])
            return info["url"], info["token"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'server.log').read_text()}")


class Notebook:
    """A notebook open in `page`, with a kernel of its own."""

    def __init__(self, page, address, folder, content):
        """`content` is a notebook's path, or a list of the sources of code cells."""
        if isinstance(content, list):
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in content])
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        else:
            notebook = nbformat.read(content, as_version=4)
        name = secrets.token_hex(4)
        nbformat.write(notebook, folder / f"{name}.ipynb")
        url, token = address
        self.page, self.sources = page, [cell.source for cell in notebook.cells]
        self.file = folder / f"{name}.ipynb"
        self._url = f"{url}lab/workspaces/{name}/tree/{name}.ipynb?token={token}"
        self.load()

    def load(self):
        """Load the page, or load it again. A kernel that is running is kept."""
        page = self.page
        page.goto(self._url)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
            timeout=PATIENCE * 1000,
        )
        self._panel = page.evaluate_handle("jupyterapp.shell.currentWidget")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def run(self, start=0, stop=None):
        """Run the cells from `start` up to `stop`, and fail if one raises."""
        for index in range(len(self.sources))[start:stop]:
            self._panel.evaluate(
                """(panel, index) => {
                    panel.content.activeCellIndex = index;
                    return jupyterapp.commands.execute("notebook:run-cell");
                }""",
                index,
            )
        assert self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []

    def evaluate(self, expression):
        """The value of a Python expression in the kernel, by way of JSON."""
        reply = self._panel.evaluate(
            """async (panel, value) => {
                const request = { code: "", silent: true, user_expressions: { value } };
                const reply = await panel.sessionContext.session.kernel.requestExecute(request).done;
                return reply.content.user_expressions.value;
            }""",
            f"__import__('json').dumps({expression}).encode().hex()",
        )
        assert reply["status"] == "ok", reply["evalue"]
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def start(self, code):
        """Have the kernel run some code, and do not wait for it."""
        request = "(panel, code) => void panel.sessionContext.session.kernel.requestExecute({ code, silent: true })"
        self._panel.evaluate(request, code)

    def save(self):
        self._panel.evaluate("(panel) => panel.context.save()")

    def restart(self):
        self._panel.evaluate("(panel) => panel.sessionContext.restartKernel()")

    def shut_down(self):
        self._panel.evaluate("(panel) => panel.sessionContext.shutdown()")
