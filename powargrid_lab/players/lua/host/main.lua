-- Puts the sandbox together, and returns the functions that Python calls.
--
-- A script may replace anything that it can see, string methods included. So the files here load
-- with a copy of the standard library, take what they need into locals, and never call a method.
--
-- Stored scripts must play again to the instruction. So what a turn runs in an edition never changes: the files
-- in this folder are the first edition, and each later one is a folder of changes to it.

local bytecodeOf, setup = ...
local load, next, error, type, rawget = load, next, error, type, rawget
local modules, originals = {}, {}

setup.pause = 1000 -- memory grows tenfold between collections; at its limit, Lua still collects before it gives up
collectgarbage("setpause", setup.pause)

for name, value in next, _G do originals[name] = value end
for _, name in next, { "bit32", "math", "string", "table" } do
  originals[name] = {}
  for key, value in next, _G[name] do originals[name][key] = value end
end

local CHARGED = { order = true, output = true } -- these sort and search as much as a script asks them to

local function import(name)
  local globals = name == "environment" and _ENV or originals
  if CHARGED[name] and setup.edition >= 2 then globals = import "edition_2/costs" end
  modules[name] = modules[name] or load(bytecodeOf(name), name, "b", globals)(import, setup)
  return modules[name]
end

local guard, faults, whatIf = import "guard", import "faults", import "whatif"
local board, decisions, order = import "board", import "decisions", import "order"
local parameters, loader, env = import "parameters", import "loader", import "environment"
local output, loaded, watcher = import "output", false, nil

for edition = 2, setup.edition do import("edition_" .. edition .. "/init") end

-- Lua searches the real globals, in no fixed order, for a function's name in an error message.
local globals = _G
for name in next, globals do globals[name] = nil end

local function turnFunction()
  if not loaded then
    loaded = true
    loader.runMain()
  end
  local turn = rawget(env, "turn")
  if type(turn) ~= "function" then error(loader.mainFile .. " must define a global function turn()", 0) end
  return turn
end

local function play()
  local turn = turnFunction()
  if watcher and watcher.turnStarts then watcher.turnStarts() end
  turn()
  output.flush()
end

local host = { setParameters = parameters.set, reseed = import("random").reseed, force = decisions.force }

function host.turn(step, hasOrders, mode, setting)
  watcher = mode == "debug" and import "debugger" or mode == "profile" and import "profiler" or nil
  if watcher then watcher.start(setting) end
  decisions.reset()
  decisions.step = step
  guard.reset()
  board.refresh()
  local ok, problem, thread = (hasOrders and whatIf.run or guard.run)(play)
  local used, fault, explanation, source = guard.used(), faults.explain(ok, problem, thread)
  if watcher then watcher.finish(fault, explanation, thread, source) end
  return fault, explanation, source, used, order.unrepeatable(), decisions.text()
end

function host.describe()
  decisions.reset()
  guard.reset()
  board.refresh()
  local fault, explanation = faults.explain(guard.run(turnFunction))
  if fault then return explanation end
  parameters.report()
end

return host
