import gc

import psutil
import pytest
from support import assert_same_tables

import powargrid_lab as pl
from powargrid_lab.players.lua.debugging import MAX_PAUSED

MAIN = """local helper = require "lib.helper"
local total = 0
function turn()
  local tile = Game.GetTile(2, 2)
  -- the sum grows each turn
  total = total + helper(3)
  Game.Build("line", tile.x, tile.y)
  print("total", total)
  assert(Game.GetRound() < 3, "too late")
end"""
HELPER = """return function(n)
  local double = 2 * n
  return double
end"""


@pytest.fixture
def match(write):
    write("lib/helper.lua", HELPER)
    return pl.Match("isle", [write("mine.lua", MAIN), "daft_wullie"], seed=1)


def place(debugger):
    return debugger.status, *debugger.stack[0][:2]


def process(debugger):
    return psutil.Process(debugger._paused._seat.box.pid)


def test_a_session_reads_the_script_and_leaves_the_match_alone(match):
    with match.step_turn().step_turn().debug() as debugger:
        assert (debugger.turn, debugger.round, place(debugger)) == (2, 2, ("start", "mine.lua", 4))
        debugger.break_at("mine.lua", 5).watch("total").resume()
        assert (place(debugger), debugger.watches) == (("breakpoint", "mine.lua", 6), {"total": "6"})
        debugger.step_in().step_over()
        assert (place(debugger), debugger.locals) == (("step", "lib/helper.lua", 3), {"n": "3", "double": "6"})
        assert debugger.select(1).upvalues["total"] == "6"
        assert debugger.evaluate("tile.x + total") == "8"
        assert (place(debugger.step_out()), debugger.watches) == (("step", "mine.lua", 7), {"total": "12"})
        assert '→   7    Game.Build("line"' in repr(debugger)
        assert (debugger.resume().status, debugger.console) == ("finished", ["total\t12"])
        assert debugger.step_in().locals == {}
        assert place(debugger.restart().resume()) == ("breakpoint", "mine.lua", 6)
        assert debugger.clear_break().unwatch("total").restart().resume().status == "finished"
    assert_same_tables(match.play(), pl.Match(match.map, match.ais, 1).play())


def test_which_turn_is_debugged(match):
    def found(**options):
        with match.debug(**options) as debugger:
            return debugger.turn, debugger.round, debugger.player

    assert (found(player=1), len(match.actions)) == ((1, 1, 1), 0)
    match.play()
    assert [found(), found(player=1), found(round=2)] == [(4, 3, 0), (3, 2, 1), (2, 2, 0)]
    for options, message in [({"turn": 9}, "ends with turn 4"), ({"turn": 1, "round": 1}, "either")]:
        with pytest.raises(pl.ArgumentError, match=message):
            found(**options)


def test_reloading_after_a_fault_keeps_breakpoints_on_their_lines(match, write, tmp_path):
    with match.play().debug() as debugger:
        assert place(debugger.resume()) == ("fault", "mine.lua", 9)
        debugger.break_at(tmp_path / "mine.lua", 8).break_at("lib.helper", 2)
        for file, line, message in [("mien.lua", 1, "Did you mean 'mine.lua'"), ("helper.lua", 5, "from 1 to 4")]:
            with pytest.raises(pl.ArgumentError, match=message):
                debugger.break_at(file, line)
        write("mine.lua", "function turn(")
        with pytest.raises(pl.ScriptError, match=r"mine\.lua:1:"):
            debugger.reload()
        assert debugger.evaluate("total") == "18"

        write("mine.lua", ("\ufeff-- mended\n" + MAIN.replace("< 3", "< 30")).replace("\n", "\r\n").encode())
        assert debugger.reload().breakpoints == [("lib/helper.lua", 2), ("mine.lua", 9)]
        assert '→   9    print("total"' in repr(debugger.resume().resume())
        assert debugger.resume().status == "finished"
    assert match.result.reason == "script_error"


def test_no_process_is_left_and_an_old_debugger_finds_its_place_again(match):
    first = match.debug().step_over().step_in()
    lost = process(first)
    others = [match.debug() for _ in range(MAX_PAUSED)]
    assert not lost.is_running()
    assert first.step_over().locals == {"n": "3", "double": "6"}

    processes = [process(first), process(others[-1])]
    assert all(each.is_running() for each in processes)
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(first._repr_mimebundle_()[0])
    first.close()
    del others
    gc.collect()
    assert not any(each.is_running() for each in processes)
    with pytest.raises(pl.ArgumentError, match="closed"):
        first.step_in()


@pytest.mark.parametrize("loops", [10_000, 100_000])
def test_a_profile_adds_up_and_quotes_its_lines(write, loops):
    source = f"""local function count()
      for i = 1, {loops} * Game.GetRound() do local _ = i end
    end
    function turn()
      count()
      for _ = 1, 20 do Game.GetTiles() end
    end"""
    match = pl.Match("isle", [write("mine.lua", source), "daft_wullie"], 1, rules={"round_limit": 2}).play()
    profile = match.profile(0)
    assert (profile.turn, profile.instructions) == (2, match.turns.instructions[2])
    assert profile.functions[["function", "line"]].values.tolist() == [["count", 1], ["turn", 4]]
    assert profile.lines.instructions[0] == pytest.approx(4 * loops, rel=0.01)
    assert profile.lines.code[0].startswith("for i = 1,")
    assert profile.functions.instructions.sum() == pytest.approx(profile.instructions, abs=2000, rel=0.02)
    assert "of the budget of 20,000,000" in repr(profile)
    with pytest.raises(pl.ArgumentError, match="nearest is turn 0"):
        match.profile(0, 1)


LOOP = """local function helper(x)
  return x + 1
end
local function body(n)
  for _ = 1, n do
    local a = 1 {padding}
    a = helper(a)
  end
end
function turn() {call} end"""


@pytest.mark.parametrize(
    ("call", "padding"),
    [("body({})", 0), ("body({})", 2), ("for _ = 1, {} / 50 do coroutine.wrap(body)(50) end", 0)],
)
def test_a_sampled_profile_has_the_shares_of_an_exact_one(first_turn, call, padding):
    def shares(loops):
        match = first_turn(LOOP.format(padding="a = 2 " * padding, call=call.format(loops)))
        return match.profile(0).lines.set_index("line").share

    exact, sampled = shares(5_000), shares(105_000)
    assert sampled.to_dict() == pytest.approx({line: exact.get(line, 0) for line in sampled.index}, abs=0.01)
    assert sampled[2] > 0.04


@pytest.mark.parametrize("work", ["Game.GetTiles()", 'local _ = table.concat(list, ",")', "table.sort(list)"])
def test_a_profile_is_repeatable_and_puts_a_librarys_work_on_the_line_that_asked(first_turn, work):
    match = first_turn(f"""function turn() local list = {{}} for i = 1, 500 do list[i] = i end
      for _ = 1, 200 do
        {work}
      end
      for _ = 1, 200000 do end
    end""")
    lines = match.profile(0).lines
    assert lines.equals(match.profile(0).lines)
    assert lines.instructions.sum() == pytest.approx(match.turns.instructions[0], rel=0.03)
    assert lines.set_index("line").instructions[5] == pytest.approx(200_000, rel=0.05)
    assert set(lines.line[:2]) == {3, 5}


def test_a_profile_finds_the_loop_that_used_up_the_budget(first_turn):
    match = first_turn("function turn()\n  while true do end\nend", budget=pl.Budget(instructions=300_000))
    worst = match.profile(0).lines.iloc[0]
    assert (worst.line, worst.of_budget >= 1) == (2, True)
