"""What users stored with an earlier version opens whole. The files in fixtures/ must never be written again."""

from hashlib import sha256
from pathlib import Path

import pytest
from support import assert_same_tables

import powargrid_lab as pl
from powargrid_lab.engine import stored_rules
from powargrid_lab.engine.rules import RULE_NAMES

FIXTURES = Path(__file__).parent / "fixtures"
OTHER_DEFAULTS = {"tower_range": 5, "cannon_damage": 3, "surcharge_percent": 35, "line_hp": 1, "round_limit": 7}


def change_defaults(monkeypatch):
    for name, value in OTHER_DEFAULTS.items():
        monkeypatch.setattr(pl.Rules, name, value)


@pytest.fixture(params=["today's defaults", "other defaults"])
def any_defaults(request, monkeypatch):
    if request.param == "other defaults":
        change_defaults(monkeypatch)


def test_a_match_of_format_1_opens_and_its_scripts_still_play_it(any_defaults):
    match = pl.load(FIXTURES / "format_1/match.pgr")
    assert (match.result.winner, match.result.reason, match.result.rounds) == (1, "plants", 11)
    rows = {"actions": 108, "events": 104, "decisions": 339, "terms": 927, "searches": 38, "turns": 22, "pieces": 22}
    assert {table: len(getattr(match, table)) for table in rows} == rows
    assert (match.decisions.score.sum(), match.ais[0].params, match.rules.line_hp) == (15514, {"enemy_cost": 8}, 3)
    assert (match.rules.tower_range, match.rules.round_limit, match.map.rules) == (2, 100, pl.Rules())
    assert match.fork(0).play().actions.equals(match.actions)


def test_a_store_of_format_1_opens_and_its_logs_are_rebuilt(any_defaults):
    runs = pl.load(FIXTURES / "format_1/store")
    assert (runs.matches.rounds.tolist(), runs.matches.winner.tolist()) == ([8, 8, 8, 9], [0, 1, 0, 1])
    assert (len(runs.decisions), runs.decisions.score.sum(), len(runs.events)) == (357, 63400, 201)


@pytest.mark.parametrize("name", ["lax.pgr", "champion.pgr"])
def test_scripts_of_edition_1_play_as_they_did_to_the_instruction(name, tmp_path, any_defaults):
    """They read the clock, pass odd arguments, come near their budget and pass it."""
    match = pl.load(FIXTURES / "edition_1" / name)
    assert_same_tables(match.fork(0).play(), match)
    match.save(tmp_path / name)
    assert_same_tables(pl.load(tmp_path / name).fork(0).play(), match)


def test_a_store_of_edition_1_is_rebuilt_under_that_edition(any_defaults):
    runs = pl.load(FIXTURES / "edition_1/store")
    assert runs.matches.reason.tolist() == ["budget", "budget", "round_limit", "round_limit", "budget", "budget"]
    assert (len(runs.decisions), runs.decisions.score.sum(), len(runs.console)) == (298, 2948748, 110)
    assert sha256("\n".join(runs.console.text).encode()).hexdigest().startswith("12ff74a77c31")


def test_every_rule_has_a_value_for_files_that_are_older_than_it():
    assert sorted([*stored_rules.FORMAT_1.named(), *stored_rules.ADDED_SINCE.named()]) == sorted(RULE_NAMES)


def pit_with(**rules):
    return pl.Map.from_dict(pl.load_map("pit").to_dict() | {"rules": rules})


def test_a_saved_match_keeps_its_rules_when_the_defaults_change(tmp_path, monkeypatch):
    board, ais = pit_with(line_hp=3, tower_cost=35), ["skirmish", "daft_wullie"]
    match = pl.Match(board, ais, seed=1, rules={"tower_cost": 25, "round_limit": 12}).play()
    rules = match.rules
    match.save(tmp_path / "match.pgr")
    change_defaults(monkeypatch)

    loaded = pl.load(tmp_path / "match.pgr")
    assert (loaded.rules, loaded.map) == (rules, board)
    assert (rules.line_hp, rules.tower_cost) == (3, 25)
    assert loaded.fork(0).play().actions.equals(match.actions)
    assert pl.Match(loaded.map, ais, seed=1, rules=loaded.rules).play().actions.equals(match.actions)
    fresh = pl.Match(loaded.map, ais, seed=1).rules
    assert (fresh.surcharge_percent, fresh.line_hp) == (35, 3)


def test_a_store_keeps_its_rules_and_reuses_no_match_under_others(tmp_path, monkeypatch):
    def run(rules):
        ais, board = ["skirmish", "daft_wullie"], pit_with(line_hp=3)
        return pl.tournament(ais, board, games=2, rules=rules, store=tmp_path, workers=1, progress=False)

    variants = [{"round_limit": 12}, {"round_limit": 12, "tower_range": 1}]
    runs = run(variants)
    matches, actions, rules = runs.matches, runs.actions, runs.match(0).rules
    change_defaults(monkeypatch)

    loaded = pl.load(tmp_path)
    assert loaded.matches.equals(matches)
    assert loaded.actions.equals(actions)
    assert loaded.match(0).rules == rules
    assert len(run(rules).arena.store.summaries) == 4
    again = run(variants)
    assert (len(again.arena.store.summaries), again.match(0).rules.surcharge_percent) == (8, 35)
