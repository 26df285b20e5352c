"""A run's report, the record of how it was made, and playing it again."""

import gzip
import html
import re
from base64 import b64decode
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

import powargrid_lab as pl
from powargrid_lab.api import reporting

FIXTURES = Path(__file__).parent.parent / "fixtures"
QUIET = {"workers": 1, "progress": False}
SHORT = {"maps": "isle", "games": 2, "rules": {"round_limit": 3}, **QUIET}
MARKUP = '"></iframe></title><b>$x'
SECRETIVE = """
local scoring = require "scoring" -- SECRET_comment
function turn()
  print("SECRET_console")
  local choice = scoring.decision("SECRET_kind")
  choice:add({ x = 1, y = 1 }, { SECRET_term = 1 }, "SECRET_option")
  choice:takeBest(function() return false, "SECRET_reason" end)
  Game.Build("SECRET_piece", 0, 1)
  error("SECRET_error")
end
"""


def all_text(path):
    """A page's text, with all that its replays have packed away."""
    text = html.unescape(path.read_text(encoding="utf-8"))
    packed = re.findall(r'"(H4sI[\w+/=]+)"', text)
    return re.sub(r"[\w+/=]{200,}", "", text) + "".join(gzip.decompress(b64decode(each)).decode() for each in packed)


@pytest.fixture
def no_figures(monkeypatch):
    monkeypatch.setattr(reporting, "MAX_ROWS", 0)
    monkeypatch.setattr(reporting, "MAX_CURVES", 0)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    script = tmp_path_factory.mktemp("ais") / "SECRET_file.lua"
    script.write_text(SECRETIVE)
    return pl.tournament({MARKUP: script, "other": "random"}, seed=7, **SHORT)


def test_a_report_has_the_run_and_its_making_and_keeps_text_as_text(runs, tmp_path):
    runs.report(tmp_path / "report.html", title=MARKUP)
    page, text = (tmp_path / "report.html").read_text(encoding="utf-8"), all_text(tmp_path / "report.html")
    assert "<b>" not in page
    assert page.count("<img") == 6  # five of the run, and one of the loser's findings
    assert len(page) < 1_000_000
    for wanted in ("100.0%", f"numpy {np.__version__}", "seed=7", str(runs.matches.seed[0]), MARKUP):
        assert wanted in text
    assert {f"SECRET_{part}" for part in ("console", "kind", "term", "error", "file")} <= set(re.findall(r"\w+", text))


def test_a_private_report_has_the_moves_and_nothing_of_the_code(runs, tmp_path, no_figures):
    runs.report(tmp_path / "report.html", replays=[0, 1], private=True)
    text = all_text(tmp_path / "report.html")
    assert ("SECRET" in text, ".lua:" in text) == (False, False)
    assert text.count("out of the game: script error") == 2
    assert text.count('"text":"build ') >= len(runs.actions.query("ok and action == 'build'")) > 0


def test_empty_and_old_runs_have_reports_and_bad_choices_are_refused(runs, tmp_path, no_figures):
    pl.Runs(runs.plan, runs.arena, only=[]).report(path := tmp_path / "report.html")
    assert "No match has finished" in all_text(path)
    pl.load(FIXTURES / "format_1/store").report(path, replays=[])
    assert "does not record its call" in all_text(path)
    with pytest.raises(pl.ArgumentError, match="no match 9"):
        runs.report(path, replays=9)


def test_a_store_records_each_call_that_changed_it(tmp_path):
    ais = [pl.AI("daft_wullie", enemy_cost=5), "random"]
    first = pl.tournament(ais, store=tmp_path, **SHORT).provenance
    assert first[0].call == (
        "pl.tournament(ais=[pl.AI('daft_wullie', enemy_cost=5), 'random'], maps='isle', games=2, "
        "rules={'round_limit': 3})"
    )
    assert datetime.now(UTC) - datetime.fromisoformat(first[0].date) < timedelta(hours=1)
    assert {"powargrid_lab", "python", "lupa", "numba"} <= set(first[0].versions)
    assert pl.tournament(ais, store=tmp_path, **SHORT).provenance == first
    pl.compare(*ais, store=tmp_path, **SHORT)
    assert [made.call.partition("(")[0] for made in pl.load(tmp_path).provenance] == ["pl.tournament", "pl.compare"]


@pytest.mark.parametrize("store", ["format_1/store", "edition_1/store"])
def test_old_stores_play_again_as_they_did(store):
    runs, files = pl.load(FIXTURES / store), set((FIXTURES / store).rglob("*"))
    found = runs.reproduce(**QUIET)
    assert (bool(found), found.played, found.changes) == (True, len(runs), None)
    assert set((FIXTURES / store).rglob("*")) == files


def test_python_agents_must_be_handed_back_and_other_play_is_found_out(tmp_path):
    def idle(game):
        pass

    assert pl.tournament([idle, "random", "daft_wullie"], store=tmp_path, **SHORT).reproduce(**QUIET)
    runs = pl.load(tmp_path)
    with pytest.raises(pl.AIError, match=r"idle cannot play again.*agents=\{'idle'"):
        runs.reproduce(**QUIET)
    assert runs.where(ai="random", opponent="daft_wullie").reproduce(**QUIET).played == 2
    assert "all 6 matches went as before" in repr(runs.reproduce({"idle": idle}, **QUIET))

    runs.arena.store.history[0].versions["numpy"] = "0.1"
    found = runs.reproduce({"idle": lambda game: 1 / 0}, **QUIET)
    assert not found
    assert found.differences[["match_id", "turn", "winner_now"]].values.tolist() == [
        [0, 0, 1],
        [1, 1, 0],
        [2, 0, 1],
        [3, 1, 0],
    ]
    assert f"numpy 0.1 → {np.__version__}" in repr(found)
