import re

import numpy as np
import pytest
from support import assert_same_tables

import powargrid_lab as pl
from powargrid_lab.util.bundled import ROOT


def spreader(game, haste=2.0):
    enemy = game.get_tiles("plant", 1 - game.me)
    route = game.find_path(np.where(game.enemy, 20, 1), enemy, jitter=0.01, purpose="advance")
    choice = game.decision("spread")
    for site in game.get_sites():
        choice.add(site, {"route": haste * (site in route.tiles), "whim": game.random.random()})
    choice.take_best(lambda site, _: game.build("line", *site))


class Counter:
    def __init__(self, word="a"):
        self.word, self.turns = word, 0

    def turn(self, game):
        self.turns += 1
        game.print(self.word, self.turns)


def test_a_function_is_an_ai_with_the_whole_log(tmp_path):
    match = pl.Match("isle", [pl.AI(spreader, haste=5), "daft_wullie"], seed=1).play()
    assert match.ais[0].label == "spreader(haste=5)"
    assert set(match.terms.term) >= {"route", "whim"}
    assert match.actions.loc[0, "source"].startswith("spreader:")
    assert match.decisions.loc[match.actions.loc[0, "candidate"], "chosen"]
    assert match.searches.purpose[0] == "advance"
    assert match.heatmap(kind="spread").axes
    assert_same_tables(match.fork(5).play(), match)
    match.save(tmp_path / "m.pgr")
    assert_same_tables(pl.load(tmp_path / "m.pgr"), match)


def test_what_ifs_work_on_a_python_agent():
    match = pl.Match("isle", [spreader, "random"], seed=1).play()
    worst = match.decisions.query("decision == 0").nlargest(1, "rank").iloc[0]
    forced = match.fork(decision=0, candidate=worst.candidate).step()
    assert forced.actions.loc[0, ["x", "y"]].tolist() == [worst.x, worst.y]
    moved = match.fork(1, move=("overcharge", 2, 1)).step_turn()
    assert moved.actions.action.tolist() == ["build", "overcharge", "build", "end"]


@pytest.mark.parametrize("agent", [Counter, Counter()], ids=["class", "object"])
def test_memory_lasts_for_one_match_and_survives_a_fork(agent):
    for _ in range(2):
        match = pl.Match("isle", [agent, agent], rules={"round_limit": 2}).play()
        assert match.console.text.tolist() == ["a 1", "a 1", "a 2", "a 2"]
    assert match.fork(2).play().console.text.tolist() == ["a 1", "a 1", "a 2", "a 2"]


def test_an_exception_is_a_fault_with_its_traceback():
    match = pl.Match("isle", [lambda game: game.get_tiles("plnat"), "random"]).play()
    assert match.result.reason == "script_error"
    assert "Did you mean 'plant'" in match.console.text[0]
    with pytest.raises(pl.AIError, match="Did you mean 'haste'"):
        pl.AI(spreader, hast=1)


def test_the_queries_are_luas(write):
    names = re.findall(r"Game\.(\w+)\((x, y)?\)", (ROOT / "docs/lua_reference.md").read_text(encoding="utf-8"))
    names = [
        (name, place)
        for name, place in names
        if name not in ("GetRules", "GetTile", "GetSites", "Charge", "Overcharge")
    ]
    calls = ", ".join(f"tostring(Game.{name}({place}))" for name, place in names)
    lua = (
        f"function turn() for y = 0, 11 do for x = 0, 10 do print({calls}, Game.GetBuildCost('line', x, y)) end end end"
    )

    def python(game):
        for y, x in np.ndindex(12, 11):
            methods = [(getattr(game, re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()), place) for name, place in names]
            game.print(
                *(method(x, y) if place else method() for method, place in methods), game.get_build_cost("line", x, y)
            )

    match = pl.Match("isle", ["skirmish", "skirmish"], seed=1).play()
    said = [match.fork((12, 0), ai=ai).step_turn().console.text for ai in (write("q.lua", lua), python)]
    assert len(names) >= 14
    assert [text.split() for text in said[0]] == [text.replace("None", "nil").lower().split() for text in said[1]]


def test_agents_defined_anywhere_play_on_workers():
    offset = 1.5
    runs = [
        pl.tournament(
            {"a": lambda game: spreader(game, offset), "b": "random"}, "isle", 4, workers=workers, progress=False
        )
        for workers in (1, 2)
    ]
    assert runs[0].decisions.equals(runs[1].decisions)
    assert len(runs[0].decisions) > 0


def test_the_forward_model():
    start = pl.load_map("isle").start()
    games = [start.copy() for _ in range(3)]
    steps = [game.playout(seed) for game, seed in zip(games, (1, 1, 2), strict=True)]
    assert all(game.result for game in games)
    assert (steps[0] == steps[1], games[0].memory == games[1].memory != games[2].memory, start.result) == (
        True,
        True,
        None,
    )
    start.playout(1, turns=9, overcharge=False)
    assert (start.round, start.mover, any(piece.overcharged for piece in start.pieces())) == (5, 1, False)
    assert all(start.encode(start.decode(action)) == action for action in start.legal_actions())


def test_monte_carlo_destroys_a_plant_that_is_in_its_sights():
    board = pl.Map.from_dict({"name": "x", "grid": ".....", "players": [{"plants": [[0, 0]]}, {"plants": [[4, 0]]}]})
    match = pl.Match(board, [pl.monte_carlo, Counter], seed=1).play()
    assert match.result.winner == 0


def test_a_human_seat_takes_moves_and_undo_and_the_match_replays():
    match = pl.Match("isle", ["human", "daft_wullie"], seed=1)
    record = match.cursor.record
    assert record.waiting
    assert record.add_move(pl.Move("build", 5, 5, "line")) == "no powered piece of yours is beside it"
    for y in (2, 3):
        assert record.add_move(pl.Move("build", 2, y, "line")) is None
    assert record.undo()
    assert len(record.draft().state.pieces()) == 5
    record.add_move(pl.Move("end"))
    assert match.step_turn().step_turn().actions.query("player == 0").action.tolist() == ["build", "end"]
    assert_same_tables(match.fork(0).step_turn().step_turn(), match)
