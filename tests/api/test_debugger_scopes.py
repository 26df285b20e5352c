"""What the debugger's expressions can see and change, and where its breakpoints go."""

from pathlib import Path

import pytest

import powargrid_lab as pl
from powargrid_lab.players.lua import bytecode
from powargrid_lab.players.lua.compiler import compile_lua

SCOPES = """local UNUSED, count, shadowed = 5, 0, "file"
local helper = require "helper"
do local inBlock = 1 end
local function bump() count = count + 1 return count end
local function make()
  local shadowed, outer = "outer", 2
  return function()
    return helper()
  end
end
function turn()
  local list, n = {1}, 1
  bump()
  make()()
  print(n, #list, bump(), best)
end
local late = 9
function other() best = 1 end"""
HELPER = "local SECRET = 7\nreturn function()\n  local best = 1\n  return best\nend"
UNSEEN = "error: {} is a local that cannot be seen from here"


@pytest.fixture
def debugger(write):
    write("helper.lua", HELPER)
    with pl.Match("isle", [write("mine.lua", SCOPES), "daft_wullie"], 1).debug(round=3, player=0) as debugger:
        yield debugger


def test_expressions_see_file_level_locals_or_say_that_they_cannot(debugger):
    def values(names):
        return [debugger.evaluate(name) for name in names.split()]

    assert values("UNUSED count shadowed best nothing") == ["5", "4", '"file"', "nil", "nil"]
    assert set(debugger.upvalues) == {"bump", "make"}
    for name in ("late", "inBlock", "list", "SECRET"):
        assert values(name) == [UNSEEN.format(name)]
    debugger.break_at("helper", 4).resume()
    assert values("SECRET count") == ["7", UNSEEN.format("count")]
    debugger.select(len(debugger.stack) - 1)
    assert values("UNUSED count n") == ["5", "5", "1"]
    debugger.restart().break_at("mine.lua", 8).resume()
    assert values("count shadowed outer") == ["5", UNSEEN.format("shadowed"), UNSEEN.format("outer")]
    assert debugger.clear_break().watch("count").resume().watches == {"count": "6"}
    assert debugger.status == "finished"


def test_locals_and_watches_follow_the_console(debugger):
    debugger.step_over().watch("count").watch("#list").watch("n = 3")
    assert debugger.watches["n = 3"].startswith("error: ")
    debugger.unwatch("n = 3")
    assert debugger.evaluate("table.insert(list, 2), bump(), count") == "nil, 5, 5"
    assert (debugger.locals["list"], debugger.watches) == ("{1, 2}", {"count": "5", "#list": "2"})
    assert debugger.evaluate("n, count, best = 7, 20, 'set'") == "done"
    assert (debugger.locals["n"], debugger.watches["count"]) == ("7", "20")
    assert debugger.evaluate("late = 1") == UNSEEN.format("late")
    assert debugger.resume().console == ["7\t2\t22\tset"]
    assert debugger.restart().resume().console == ["1\t1\t6\tnil"]


def test_earlier_turns_take_the_same_instructions_under_the_debugger(write):
    source = """local times, unused = {}, 1
    function turn()
      local calls = 0
      while os.clock() == (times[#times] or 0) do calls = (function() return calls + 1 end)() end
      times[#times + 1] = os.clock()
      seen = (seen or "") .. calls .. " "
      print(seen)
    end"""
    match = pl.Match("isle", [write("mine.lua", source), "daft_wullie"], 1, rules={"round_limit": 4}).play()
    with match.debug(round=4, player=0) as debugger:
        assert debugger.evaluate("seen") == f'"{match.console.query("player == 0").text.iloc[2]}"'
        assert debugger.evaluate("unused") == "1"


BRANCHES = """-- a heading
local function sign(n)
  if n > 1 then
    n = 1
  else
    n = -1
  end
  --[[ a long
  comment ]]
  return n
end

function turn()
  for i = 1, 2 do
    sign(i)
  end
  table.sort({2, 1}, function(a, b)
    return a < b
  end)
  while Game.GetRound() < 0 do
  end
end
-- the last line"""
MOVES = {1: 3, 2: 3, 5: 6, 7: 10, 8: 10, 9: 10, 11: 10, 12: 14, 13: 14, 16: 17, 19: 18, 21: 22, 23: 22}


def test_a_breakpoint_on_any_line_fires_where_it_is_shown(write):
    with pl.Match("isle", [write("mine.lua", BRANCHES), "daft_wullie"], 1).debug() as debugger:
        went = {line: debugger.clear_break().break_at("mine.lua", line).breakpoints[0][1] for line in range(1, 24)}
        assert went == {line: MOVES.get(line, line) for line in went}
        for line in went:
            debugger.break_at("mine.lua", line)
        fired = set()
        while debugger.resume().status == "breakpoint":
            fired.add(debugger.stack[0].line)
        assert fired == set(went.values())
        assert ("mine.lua", 10) not in debugger.clear_break("mine.lua", 11).breakpoints


def test_compiled_lua_is_read_and_written_without_loss():
    files = list(Path(pl.__file__).parent.rglob("*.lua"))
    assert files
    for file in files:
        chunk, _ = compile_lua(file.read_bytes(), b"@file.lua")
        assert bytecode.rewritten(chunk, bytecode.read(chunk)) == chunk
