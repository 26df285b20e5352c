import numpy as np
import pytest

import powargrid_lab as pl
from powargrid_lab.players.lua import debugging, probes
from powargrid_lab.players.search_change import SearchChange

MAIN = """local helper = require "helper"
local total = 0
function turn()
  local tile = Game.GetTile(2, 2)
  total = total + helper(3)
  Game.Build("line", tile.x, tile.y)
  local later = coroutine.wrap(function() coroutine.yield(1) end)
  later()
  assert(Game.GetRound() < 3, "too late")
end"""
HELPER = """return function(n)
  local sum = 0
  for i = 1, 1000 * n do sum = sum + 1 end
  return sum
end"""


@pytest.fixture
def record(write):
    write("helper.lua", HELPER)
    return pl.Match("isle", [write("mine.lua", MAIN), "random"], seed=1).play().cursor.record


def paused(record, turn):
    return debugging.PausedTurn(record.lua_seat(0, turn), record.turns[:turn])


def place(debugger):
    return debugger.pause.reason, *debugger.pause.stack[0][:2]


def test_stepping_in_over_and_out(record):
    debugger, places = paused(record, 0), []
    for how in ("over", "in", "over", "out", "over", "over"):
        places.append(place(debugger))
        debugger.go(how, [])
    files_and_lines = [
        ("mine.lua", 4),
        ("mine.lua", 5),
        ("helper.lua", 2),
        ("helper.lua", 3),
        ("mine.lua", 6),
        ("mine.lua", 7),
    ]
    assert [each[1:] for each in places] == files_and_lines
    assert len(debugger.pause.state.pieces()) == 5
    debugger.go("over", [])
    assert place(debugger) == ("step", "mine.lua", 9)
    debugger.go("continue", [])
    assert (debugger.pause.reason, debugger.pause.turn.codes) == ("finished", record.turns[0].codes[:-1])


def test_a_breakpoint_in_a_module_shows_the_stack_and_its_variables(record):
    debugger = paused(record, 2)
    debugger.go("continue", [("helper.lua", 4)])
    inner, outer = debugger.pause.stack
    assert (place(debugger), inner.function) == (("breakpoint", "helper.lua", 4), "helper")
    assert inner.locals == {"n": "3", "sum": "3000"}
    assert outer.locals == {"tile": "tile (2, 2) line of 0, hp 2"}
    assert outer.upvalues == {"total": "3000", "helper": "function at helper.lua:1"}
    assert debugger.evaluate("{sum / n, a = {'b'}}, Game.GetRound()", 0) == '{1000, a = {"b"}}, 2'
    assert debugger.evaluate("tile.x", 1) == "2"
    assert debugger.evaluate("tile.x", 0).startswith("error: ")
    assert debugger.evaluate("(function() while true do end end)()", 0) == "error: it takes too long"
    assert debugger.evaluate("Game.Overcharge(2, 1)", 0) == 'false, "the debugger cannot act"'


def test_a_fault_pauses_where_it_happened(record):
    debugger = paused(record, 4)
    debugger.go("continue", [])
    assert place(debugger) == ("fault", "mine.lua", 9)
    assert "too late" in debugger.pause.turn.log().console[-1].text
    assert debugger.evaluate("total", 0) == "9000"


def test_a_profile_counts_lines_and_the_hosts_work(record):
    used = record.turns[2].instructions
    rows = debugging.profile(record.lua_seat(0, 2), record.turns[:2], used)
    by_line = {row[:2]: row[4] for row in rows}
    assert by_line["helper.lua", 3] == pytest.approx(6000, abs=10)
    assert by_line["mine.lua", 6] > 1000
    assert sum(by_line.values()) == pytest.approx(used, abs=2500)


def test_scripts_draw_marks_paths_and_grids(first_turn):
    drawn = first_turn("""function turn()
        Debug.mark({x = 1, y = 2}, "here")
        Debug:path({{x = 0, y = 0}, Game.GetTile(3, 0)}, "plan")
        Debug.grid("own", function(tile) return tile.owner == 0 and tile.x / 4 end)
        Debug.grid("some", {[Game.GetTile(5, 5)] = 7, [Game.GetTile(6, 6)] = math.huge})
    end""").drawings
    assert drawn[["kind", "name", "x", "y"]].values.tolist() == [
        ["mark", "here", 1, 2],
        ["path", "plan", 0, 0],
        ["path", "plan", 3, 0],
        ["grid", "own", 2, 1],
        ["grid", "own", 8, 1],
        ["grid", "some", 5, 5],
    ]
    assert drawn.value.dropna().tolist() == [0.5, 2, 7]


@pytest.fixture
def with_python():
    return lambda cost: pl.AI("skirmish").with_change(SearchChange("advance", words="python"), {"cost": cost})


def test_python_costs_play_as_the_same_costs_in_lua_do(with_python, tmp_path):
    ai = with_python(lambda position: np.select([position.own, position.enemy], [1, 8], 3))
    match = pl.Match("pit", [ai, "skirmish"], seed=1).play()
    assert match.actions.equals(pl.Match("pit", [pl.AI("skirmish", enemy_cost=8), "skirmish"], seed=1).play().actions)
    match.save(tmp_path / "m.pgr")
    with pytest.raises(pl.AIError, match="Python code was not stored"):
        pl.load(tmp_path / "m.pgr").fork(0).play()


def test_results_of_python_code_are_reused_only_under_a_version(with_python, tmp_path):
    def files_after(ai):
        runs = pl.tournament([ai, "random"], "isle", 2, store=tmp_path / "runs", workers=2, progress=False)
        assert len(pl.load(tmp_path / "runs").decisions) == len(runs.decisions) > 0
        return len(runs.arena.store.summaries)

    ai = with_python(lambda position: np.ones(position.shape))
    assert [files_after(each) for each in (ai, ai, pl.AI(ai, version=1), pl.AI(ai, version=1))] == [2, 4, 6, 6]


@pytest.mark.parametrize(
    ("cost", "message"),
    [
        (lambda position: 1 / 0, "ZeroDivisionError"),
        (lambda position: None, r"shape \(11, 11\)"),
        (lambda position: 2 - position.x, r"cost of tile \(3, 0\) is -1"),
    ],
)
def test_a_bad_python_cost_is_a_script_error(with_python, cost, message):
    with pytest.raises(pl.ScriptError, match=message):
        probes.searches(with_python(cost), pl.load_map("isle").start(), 0, pl.Budget())
