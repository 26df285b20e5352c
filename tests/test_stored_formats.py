"""What users stored with an earlier version opens whole. The files in fixtures/ must never be written again."""

from hashlib import sha256
from pathlib import Path

import pytest
from support import assert_same_tables

import powargrid_lab as pl

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_match_of_format_1_opens_and_its_scripts_still_play_it():
    match = pl.load(FIXTURES / "format_1/match.pgr")
    assert (match.result.winner, match.result.reason, match.result.rounds) == (1, "plants", 11)
    rows = {"actions": 108, "events": 104, "decisions": 339, "terms": 927, "searches": 38, "turns": 22, "pieces": 22}
    assert {table: len(getattr(match, table)) for table in rows} == rows
    assert (match.decisions.score.sum(), match.ais[0].params, match.rules.line_hp) == (15514, {"enemy_cost": 8}, 3)
    assert match.fork(0).play().actions.equals(match.actions)


def test_a_store_of_format_1_opens_and_its_logs_are_rebuilt():
    runs = pl.load(FIXTURES / "format_1/store")
    assert (runs.matches.rounds.tolist(), runs.matches.winner.tolist()) == ([8, 8, 8, 9], [0, 1, 0, 1])
    assert (len(runs.decisions), runs.decisions.score.sum(), len(runs.events)) == (357, 63400, 201)


@pytest.mark.parametrize("name", ["lax.pgr", "champion.pgr"])
def test_scripts_of_edition_1_play_as_they_did_to_the_instruction(name, tmp_path):
    """They read the clock, pass odd arguments, come near their budget and pass it."""
    match = pl.load(FIXTURES / "edition_1" / name)
    assert_same_tables(match.fork(0).play(), match)
    match.save(tmp_path / name)
    assert_same_tables(pl.load(tmp_path / name).fork(0).play(), match)


def test_a_store_of_edition_1_is_rebuilt_under_that_edition():
    runs = pl.load(FIXTURES / "edition_1/store")
    assert runs.matches.reason.tolist() == ["budget", "budget", "round_limit", "round_limit", "budget", "budget"]
    assert (len(runs.decisions), runs.decisions.score.sum(), len(runs.console)) == (298, 2948748, 110)
    assert sha256("\n".join(runs.console.text).encode()).hexdigest().startswith("12ff74a77c31")
