"""What users stored with an earlier version opens whole. The files in fixtures/ must never be written again."""

from pathlib import Path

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
