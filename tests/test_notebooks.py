"""Every notebook runs from a clean kernel, and is committed with still outputs.

Run this file as a script to execute the notebooks in place: all of them, or those named after it.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def execute(path):
    """The notebook with fresh outputs. A widget leaves only its still picture."""
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:
        NotebookClient(notebook, timeout=180, record_timing=False, store_widget_state=False).execute(cwd=folder)
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec, "language_info": {"name": "python"}}
    for output in outputs(notebook):
        output.get("data", {}).pop(WIDGET, None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = without_progress_bars(cell.outputs)
    return notebook


def without_progress_bars(shown):
    """A bar appears only if the machine is slow, so it is no part of a lesson's output."""
    for output in shown:
        if output.get("name") == "stdout":
            output.text = re.sub(r"^\n$|\r[^\r\n]*\n?", "", output.text)
    return [output for output in shown if output.get("text") != ""]


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def pictures(cell):
    return sum("image/png" in output.get("data", {}) for output in cell.get("outputs", []))


@each_notebook
@pytest.mark.notebooks
def test_it_runs_without_warnings_and_draws_where_the_committed_copy_does(path):
    fresh, committed = execute(path), nbformat.read(path, as_version=4)
    assert [output.text for output in outputs(fresh) if output.get("name") == "stderr"] == []
    assert [pictures(cell) for cell in fresh.cells] == [pictures(cell) for cell in committed.cells]


@each_notebook
def test_it_is_committed_run_in_order_and_without_widgets(path):
    notebook = nbformat.read(path, as_version=4)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert "widgets" not in notebook.metadata
    assert not any(WIDGET in output.get("data", {}) for output in outputs(notebook))


if __name__ == "__main__":
    for name in sys.argv[1:] or NOTEBOOKS:
        nbformat.write(execute(name), name)
        print(f"Executed {name}")
