import sys

import powargrid_lab as pl


def test_a_sound_installation_passes():
    checkup = pl.doctor()
    assert checkup, checkup
    assert "Lua sandbox: played a match" in repr(checkup)


def test_a_missing_library_comes_with_its_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    checkup = pl.doctor()
    assert not checkup
    assert "pip install --upgrade anywidget" in repr(checkup)
