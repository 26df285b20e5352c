import sys

import powargrid_lab as pl
from powargrid_lab.util.code_cache import Folder


def test_a_sound_installation_passes():
    checkup = pl.doctor()
    assert checkup, checkup
    assert "Lua sandbox: played a match" in repr(checkup)


def test_a_missing_library_comes_with_its_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    checkup = pl.doctor()
    assert not checkup
    assert "pip install --upgrade anywidget" in repr(checkup)


def test_a_widget_that_cannot_be_built_is_found(monkeypatch):
    monkeypatch.setattr("anywidget.AnyWidget.on_msg", None, raising=False)
    assert [check.name for check in pl.doctor().checks if not check.ok] == ["widgets"]


def test_a_broken_lupa_is_named(monkeypatch, write):
    monkeypatch.setenv("PYTHONPATH", str(write("lupa.py", "raise ImportError('built for another Python')").parent))
    assert [(check.name, "another Python" in check.detail) for check in pl.doctor().checks] == [("lupa", True)]


def test_a_cache_that_cannot_be_written_is_named_and_stops_nothing(monkeypatch, write, tmp_path):
    unwritable, spare = Folder(write("home", "a file") / "cache", "1"), Folder(tmp_path / "spare", "1")
    monkeypatch.setattr("powargrid_lab.util.jit.FOLDERS", [unwritable, spare])
    checkup = pl.doctor()
    assert checkup, checkup
    assert f"kept in {spare.path}. Cannot write {unwritable.path}" in repr(checkup)
    monkeypatch.setattr("powargrid_lab.util.jit.FOLDERS", [unwritable])
    (failure,) = (check for check in pl.doctor().checks if not check.ok)
    assert "NUMBA_CACHE_DIR" in failure.detail
