import pytest
from support import assert_same_tables

import powargrid_lab as pl

COUNTER = """local P = require("params").declare {word = {default = "a"}}
turns = 0
function turn()
  turns = turns + 1
  Game.Charge(0, 0)
  print("%s", P.word, turns, math.random(1e6))
end"""


@pytest.fixture(scope="module")
def match():
    return pl.Match("isle", ["skirmish", "skirmish"], seed=1).play()


def said(match, player=0):
    return [text.split()[:3] for text in match.console.query("player == @player").text]


def test_a_fork_with_no_change_repeats_its_parent_exactly(match):
    for at in (0, 1, 7, 40, len(match.actions) - 1, len(match.actions)):
        fork = match.fork(at)
        assert len(fork.actions) == at
        assert_same_tables(fork.play(), match)
    changed = match.fork(20, seed=5).play()
    assert_same_tables(changed.fork(3).play(), changed)


def test_the_same_parameters_again_change_no_move(match):
    assert match.fork(2, params={"enemy_cost": 20}).play().actions.equals(match.actions)


@pytest.mark.parametrize("at", [0, 2, 4])
def test_a_move_is_made_instead_and_the_ai_thinks_on(at, tmp_path):
    match = pl.Match("isle", ["daft_wullie", "skirmish"], seed=1).play()  # his first turn is a long run of lines
    fork = match.fork(at, move=pl.Move("overcharge", 8, 1)).play()
    assert fork.actions[:at].astype(str).equals(match.actions[:at].astype(str))
    assert fork.actions.loc[at, ["action", "source", "ok"]].tolist() == ["overcharge", "what-if", True]
    assert fork.actions.action[at + 1] == "build"
    assert fork.result.reason == "plants"
    fork.save(tmp_path / "fork.pgr")
    assert_same_tables(pl.load(tmp_path / "fork.pgr").fork(0).play(), fork)


def test_a_move_can_end_the_turn(match):
    assert match.fork(1, move="end").step_turn().actions.action.tolist() == ["build", "end"]


def test_a_forced_candidate_is_tried_first(match):
    row = match.decisions.query("kind == 'substation' and rank == 3").iloc[0]
    fork = match.fork(decision=row.decision, candidate=row.candidate).step()
    assert fork.actions.iloc[-1][["piece", "x", "y"]].tolist() == ["substation", row.x, row.y]
    rows = fork.decisions.query("decision == @row.decision")
    assert set(rows.reason.dropna()) == {"a what-if chose another"}
    assert rows.score.equals(match.decisions.query("decision == @row.decision").score)


def test_new_parameters_keep_the_memory_and_a_new_script_starts_fresh(write):
    old, new = write("old.lua", COUNTER % "old"), write("new.lua", COUNTER % "new")
    match = pl.Match("isle", [old, old], seed=1, rules={"round_limit": 3}).play()
    assert said(match.fork((2, 1), params={"word": "b"}).play()) == [
        ["old", "a", "1"],
        ["old", "b", "2"],
        ["old", "b", "3"],
    ]
    fork = match.fork((2, 1), ai=new).play()
    assert said(fork) == [["old", "a", "1"], ["old", "a", "2"], ["new", "a", "1"]]
    assert [ai.label for ai in fork.ais] == ["new", "old"]
    assert said(match.fork((2, 0), params={"word": "b"}, player=1).play(), 1)[1] == ["old", "b", "2"]


def test_a_reseed_changes_only_the_future(match):
    forks = [match.fork(20, seed=seed).play() for seed in (1, 1, 2)]
    assert_same_tables(forks[0], forks[1])
    assert not forks[0].actions.equals(forks[2].actions)
    assert forks[2].actions[:20].astype(str).equals(match.actions[:20].astype(str))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"at": 0, "move": ("build", 5, 5, "line")}, "no powered piece"),
        ({"at": 0, "move": 5}, "must be like Move"),
        ({"at": 10**6}, "a row of match.actions"),
        ({"at": 0, "params": {"enemy_cots": 1}}, "Did you mean"),
        ({"seed": 1}, "game is over"),
        ({"decision": 0}, "go together"),
        ({"decision": 0, "candidate": 999}, "candidate must be"),
    ],
)
def test_a_bad_fork_is_named(match, options, message):
    with pytest.raises(pl.PowargridError, match=message):
        match.fork(**options)


def test_a_reload_plays_from_the_next_turn_and_the_match_still_replays(write, tmp_path):
    path = write("mine.lua", COUNTER % "old")
    match = pl.Match("isle", [pl.AI(path, word="b"), "daft_wullie"], 1, rules={"round_limit": 3}).step()
    path.write_text("function turn(")
    with pytest.raises(pl.ScriptError, match=r"mine\.lua:1:"):
        match.reload()
    match.step_turn().step_turn().step()
    path.write_text(COUNTER % "new")
    assert said(match.reload().play()) == [["old", "b", "1"], ["old", "b", "2"], ["new", "b", "1"]]
    match.save(tmp_path / "m.pgr")
    path.unlink()
    assert_same_tables(pl.load(tmp_path / "m.pgr").fork(0).play(), match)


def test_after_a_fault_the_turn_is_retried_with_the_mended_script(write):
    path = write("mine.lua", "function turn() assert(Game.GetRound() < 2) end")
    match = pl.Match("isle", [path, "daft_wullie"], seed=1).play()
    assert (match.result.reason, match.result.rounds) == ("script_error", 2)
    with pytest.raises(pl.ArgumentError, match="retry"):
        match.reload()
    path.write_text("function turn() print('mended') end")
    assert (match.retry().result, match.console.text.tolist(), len(match.turns)) == (None, ["mended"], 3)
    assert match.play().result.reason == "plants"
