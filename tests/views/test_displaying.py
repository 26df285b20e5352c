"""What IPython makes of each widget. `make test-oldest` runs this with Colab's ipywidgets and traitlets."""

import sys
from types import SimpleNamespace

import pytest
from IPython.core.formatters import DisplayFormatter

import powargrid_lab as pl

VIEW = "application/vnd.jupyter.widget-view+json"


def match(first="daft_wullie"):
    return pl.Match("isle", [first, "random"], seed=1)


WIDGETS = {
    "controller": lambda: match().controller(),
    "human seat": lambda: match("human").controller(),
    "debugger": lambda: match().step_turn().debug(0),
    "review": lambda: match().play().review(0),
    "lab": lambda: pl.PathLab(match()),
    "editor": lambda: pl.MapEditor(),
}


@pytest.fixture
def colab(monkeypatch):
    """The part of Colab that anywidget asks for the address of its widget manager."""
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="manager.js")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)


@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget_is_shown_with_its_still_and_what_colab_needs(name, colab):
    data, metadata = DisplayFormatter().format(WIDGETS[name]())
    assert data[VIEW]["model_id"]
    assert ("image/png" in data) == (name != "review")
    assert metadata[VIEW]["colab"]["custom_widget_manager"]["url"] == "manager.js"


def test_a_closed_controller_is_shown_with_no_widget(capsys):
    controller = match().controller()
    controller.close()
    assert VIEW not in DisplayFormatter().format(controller)[0]
    assert not capsys.readouterr().err  # where IPython reports an error in formatting
