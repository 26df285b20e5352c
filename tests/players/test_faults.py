"""A script that goes wrong is out, says where, and harms nothing else."""

import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest
from support import assert_same_tables

import powargrid_lab as pl
from powargrid_lab.players.lua.process import MAX_PROCESSES, POOL

LOOP = "function() while true do end end"
HOG = "function() local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1000) .. i end end"
SMALL = pl.Budget(instructions=3_000_000, megabytes=16)

FAULTS = {
    "raising": ("error('boom')", "script_error"),
    "raising a table": ("error({})", "script_error"),
    "raising what cannot be shown": (f"error(setmetatable({{}}, {{__tostring = {LOOP}}}))", "script_error"),
    "yielding": ("coroutine.yield()", "script_error"),
    "overwriting Game": ("Game = nil Game.GetMe()", "script_error"),
    "a loop": ("while true do end", "budget"),
    "a loop in pcall": (f"while true do pcall({LOOP}) end", "budget"),
    "a loop in xpcall and its handler": (f"xpcall({LOOP}, {LOOP})", "budget"),
    "a loop in a handler": (f"xpcall(error, {LOOP})", "budget"),
    "a loop in a coroutine": (f"coroutine.resume(coroutine.create({LOOP}))", "budget"),
    "a loop in a wrapped coroutine": (f"pcall(coroutine.wrap({LOOP}))", "budget"),
    "many short coroutines": (
        "for i = 1, 5000 do coroutine.wrap(function() for j = 1, 900 do end end)() end",
        "budget",
    ),
    "a loop in load's reader": (f"load({LOOP})", "budget"),
    "a loop in a metamethod": (f"local _ = setmetatable({{}}, {{__index = {LOOP}}}).x", "budget"),
    "a loop in a comparator": (f"table.sort({{3, 2, 1}}, {LOOP})", "budget"),
    "a loop in a cost function": (f"require('paths').find {{to = {{}}, costs = {LOOP}}}", "budget"),
    "endless tail calls": ("local function f() return f() end f()", "budget"),
    "a flood of prints": ("while true do print(('x'):rep(5000)) end", "budget"),
    "a flood of actions": ("while true do Game.Charge(0, 0) end", "budget"),
    "a flood of searches": ("while true do require('paths').find {to = {{x = 5, y = 5}}} end", "budget"),
    "a flood of candidates": ("local c = require('scoring').decision('k') while 1 do c:add(nil, {}) end", "budget"),
    "a huge string": ("local s = ('x'):rep(1e9)", "memory"),
    "a huger string": ("local s = ('x'):rep(2^40)", "memory"),
    "a doubling string": ("local s = 'x' while true do s = s .. s end", "memory"),
    "a huge table": (f"({HOG})()", "memory"),
    "a huge table in pcall": (f"pcall({HOG})", "memory"),
    "a huge table in a coroutine": (f"coroutine.resume(coroutine.create({HOG}))", "memory"),
    "memory running out around the host's answers": (
        "local t = {('x'):rep(7e6), ('y'):rep(4e6), ('z'):rep(2e6)} "
        "for i = 1, 1e9 do t[#t + 1] = {('x'):rep(20000) .. i, Game.Build('castle' .. i, 0, 0)} end",
        "memory",
    ),
}


@pytest.mark.parametrize(("body", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_fault_puts_the_player_out_with_its_line(first_turn, body, reason):
    match = first_turn(f"function turn()\n  Game.Build('line', 2, 2)\n  ;{body}\nend", budget=SMALL)
    assert (match.result.winner, match.result.reason, match.result.rounds) == (1, reason, 1)
    last = match.console.iloc[-1]
    assert last.level == "error"
    assert "mine.lua:3" in last.text
    assert "stack traceback" in last.text
    assert len(match.console) <= 1002
    assert match.actions.ok.iloc[0]
    assert "end" not in set(match.actions.action)
    assert match.events.query("event == 'fault'").cause.tolist() == [reason]


@pytest.mark.parametrize(
    ("source", "reason", "message"),
    [
        ("function turn()\n  if then\nend", "script_error", "mine.lua:2: unexpected symbol"),
        ("x = 1", "script_error", "mine.lua must define a global function turn()"),
        ("\nwhile true do end", "budget", "mine.lua:1: the script used up its budget of 20000000"),
        ("local function f() return 1 + f() end\nturn = f", "script_error", "mine.lua:1: stack overflow"),
        ("\x1bLuaR", "script_error", "binary chunk"),
    ],
)
def test_faults_under_the_default_budget(first_turn, source, reason, message):
    match = first_turn(source)
    assert match.result.reason == reason
    assert message in match.console.text[0]


def test_a_traceback_follows_the_calls_into_modules(write, first_turn):
    write("helper.lua", "return function(t)\n  return t.x.y\nend")
    text = first_turn("local f = require 'helper'\nfunction turn()\n  f({})\nend").console.text[0]
    assert text.splitlines() == [
        "helper.lua:2: attempt to index field 'x' (a nil value)",
        "stack traceback:",
        "  helper.lua:2: in function 'f'",
        "  mine.lua:3: in function 'turn'",
    ]


def test_an_endless_pattern_times_out_and_voids_its_turn(first_turn):
    body = "Game.Build('line', 2, 2) string.find(('a'):rep(200), ('a-'):rep(30) .. 'b')"
    match = first_turn(f"function turn() {body} end", budget=pl.Budget(seconds=0.3))
    assert (match.result.reason, len(match.actions)) == ("timeout", 0)
    assert "0.3 s of processor time" in match.console.text[0]
    assert match.unrepeatable


def test_a_log_cannot_grow_for_ever(write):
    chatty = write("c.lua", "function turn() for i = 1, 500 do print(('x'):rep(1000)) end end")
    match = pl.Match("isle", [chatty, chatty], budget=pl.Budget(log_megabytes=1)).play()
    assert (match.result.reason, match.result.rounds) == ("memory", 3)


def test_with_three_players_the_game_goes_on(write):
    seats = "".join(f"[[players]]\nplants = [[{x}, 0]]\n" for x in (0, 3, 6))
    board = write("three.toml", f'grid = "......."\n{seats}')
    match = pl.Match(board, ["daft_wullie", write("bad.lua", "error('no')"), "random"], seed=1).play()
    assert match.result.reason in ("plants", "round_limit")
    assert (match.turns.player == 1).sum() == 1


def test_a_script_reaches_nothing_outside(printed):
    assert printed("""
        local files = io.open or io.popen or io.lines or io.read
        print(files, python, dofile, loadfile, os.execute, os.getenv, debug.getinfo, debug.sethook, package.loadlib)
        print(string.dump, ("").dump, load("return io.open, python")(), (load("\\27Lua", "x", "b")))
        local function search(value, seen)
          assert(type(value) ~= "userdata")
          if type(value) ~= "table" or seen[value] then return end
          seen[value] = true
          for _, item in pairs(value) do search(item, seen) end
          search(getmetatable(value), seen)
        end
        search({_G, getmetatable(""), Game.GetTile(0, 0), Game.GetRules()}, {})
    """) == ["\t".join(["nil"] * 9), "\t".join(["nil"] * 4)]


def test_finalizers_never_run(printed):
    assert printed(f"setmetatable({{}}, {{__gc = {LOOP}}}) collectgarbage() print('alive')") == ["alive"]


def test_a_vandal_spoils_neither_the_host_nor_the_next_match(write):
    before = pl.Match("isle", ["skirmish", "daft_wullie"], seed=3).play()
    vandal = write(
        "vandal.lua",
        """function turn()
          local Game, print, pairs, tables = Game, print, pairs, {string, table, math, require "ailib", _G}
          getmetatable("").__index = nil
          for _, t in pairs(tables) do for key in pairs(t) do t[key] = nil end end
          print(Game.Build("line", 2, 2))
          local _ = 1 + nil
        end""",
    )
    texts = pl.Match("isle", [vandal, "skirmish"]).play().console.text
    assert texts[0] == "true"
    assert texts[1].startswith("vandal.lua:6: attempt to perform arithmetic")
    assert_same_tables(pl.Match("isle", ["skirmish", "daft_wullie"], seed=3).play(), before)


def test_a_killed_sandbox_is_replaced_and_the_match_is_unchanged():
    match = pl.Match("isle", ["skirmish", "random"], seed=5).step_turn().step_turn().step_turn()
    for box in POOL._sandboxes:
        box._process.kill()
    time.sleep(0.2)
    assert_same_tables(match.play(), pl.Match("isle", ["skirmish", "random"], seed=5).play())
    assert match.unrepeatable is None


def test_many_open_matches_share_a_few_processes(monkeypatch):
    POOL.stop_all()
    monkeypatch.setattr("powargrid_lab.players.lua.process.MAX_PROCESSES", 2)
    matches = [pl.Match("isle", ["skirmish", "random"], seed) for seed in range(MAX_PROCESSES)]
    for match in matches * 4:
        match.step_turn()
    assert len(POOL._sandboxes) == 2
    assert_same_tables(matches[0].play(), pl.Match("isle", ["skirmish", "random"], 0).play())


def test_no_process_outlives_a_killed_caller(write):
    stuck = write("stuck.lua", "function turn() string.find(('a'):rep(200), ('a-'):rep(30) .. 'b') end")
    code = f"""import powargrid_lab as pl
match = pl.Match("isle", ["random", {str(stuck)!r}], budget=pl.Budget(seconds=100)).step_turn()
pl.Match("isle", ["random"] * 2).play()
print(flush=True)
match.play()"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as caller:
        caller.stdout.readline()
        time.sleep(0.3)
        children = psutil.Process(caller.pid).children()
        caller.kill()
    assert children
    for _ in range(100):
        time.sleep(0.1)
        if not (alive := [child for child in children if is_alive(child)]):
            break
    assert not alive


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_interrupt_stops_the_script_and_the_match_can_go_on(write):
    slow = write("slow.lua", "function turn() while os.clock() < 1 and Game.GetRound() == 2 do end end")
    match = pl.Match("isle", [slow, "random"], seed=1, budget=pl.Budget(instructions=10**9)).step_turn().step_turn()
    pid = match.cursor.record._players[0][1].box.pid
    threading.Timer(0.1, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        match.play()
    assert not psutil.pid_exists(pid)
    assert (len(match.turns), match.play().result.reason) == (2, "plants")


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")
def test_the_system_confines_the_process_too(first_turn):
    match = first_turn("function turn() end")
    process = psutil.Process(match.cursor.record._players[0][1].box.pid)
    assert process.rlimit(psutil.RLIMIT_FSIZE) == process.rlimit(psutil.RLIMIT_NPROC) == (0, 0)
    assert 0 < process.rlimit(psutil.RLIMIT_AS)[0] < process.memory_info().vms + 2**31


def test_a_hosts_error_never_hands_over_a_python_object(first_turn):
    """Lua's stack is nearly full at some depth of this, and there lupa itself raises an exception."""
    match = first_turn("""
        local function nest(depth)
          local ok, problem = pcall(function() print() return nest(depth + 1) end)
          assert(type(problem) ~= "userdata")
          return ok
        end
        function turn() nest(0) Debug.warning("done") end""")
    assert match.console.text.iloc[-1] == "done"
