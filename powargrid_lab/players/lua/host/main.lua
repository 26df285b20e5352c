-- Puts the sandbox together, and returns the functions that Python calls.
--
-- A script may replace anything that it can see, string methods included. So the files here take
-- what they need into locals while they load, and never use a global or a method afterwards.

local bytecodeOf, setup = ...
local modules = {}
local load, next, error, type, rawget = load, next, error, type, rawget

local function import(name)
  modules[name] = modules[name] or load(bytecodeOf(name), name, "b")(import, setup)
  return modules[name]
end

local guard, faults = import "guard", import "faults"
local board, decisions, order = import "board", import "decisions", import "order"
local parameters, loader, env = import "parameters", import "loader", import "environment"
local loaded = false

collectgarbage("setpause", 400) -- at the memory limit, Lua still collects before it gives up

-- Lua searches the real globals, in no fixed order, for a function's name in an error message.
local globals = _G
for name in next, globals do globals[name] = nil end

local function loadScript()
  loaded = true
  loader.runMain()
end

local function play()
  if not loaded then loadScript() end
  local turn = rawget(env, "turn")
  if type(turn) ~= "function" then error(loader.mainFile .. " must define a global function turn()", 0) end
  turn()
end

local function turn()
  decisions.reset()
  board.refresh()
  local fault, explanation, source = faults.explain(guard.run(play))
  return fault, explanation, source, guard.used(), order.unrepeatable(), decisions.text()
end

local function describe()
  decisions.reset()
  board.refresh()
  if not guard.run(loadScript) then return false end
  parameters.report()
  return true
end

return turn, describe
