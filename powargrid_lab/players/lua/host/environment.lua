-- All that a script can see.

local import = ...
local guard, order, random, stack = import "guard", import "order", import "random", import "stack"
local loader, decisions, Debug = import "loader", import "decisions", import "drawing"
local rawget, rawset, type, select, setmetatable, collectgarbage, error =
  rawget, rawset, type, select, setmetatable, collectgarbage, error
local format, rep, pack, unpack, tonumber = string.format, string.rep, table.pack, table.unpack, tonumber

local COST_OF_COLLECTING = 100000
local env = loader.env

for _, name in ipairs({
  "_VERSION", "assert", "error", "getmetatable", "ipairs", "rawequal", "rawget", "rawlen", "rawset", "select",
  "tonumber", "type", "bit32", "math", "string", "table",
}) do
  env[name] = _G[name]
end

env._G, env.unpack, env.print = env, unpack, Debug.info
env.pairs, env.next, env.tostring = order.pairs, order.next, order.tostring
env.pcall, env.xpcall, env.coroutine = guard.pcall, guard.xpcall, guard.coroutine
env.require, env.package, env.load, env.loadstring = loader.require, loader.package, loader.load, loader.load
env.Game, env.Debug = import "actions", Debug

-- Python's spelling would otherwise be a silent nil.
local MISSPELT = { True = "Lua writes True as true", False = "Lua writes False as false" }
setmetatable(env, { __index = function(_, name)
  if MISSPELT[name] then error(MISSPELT[name], 2) end
end })

-- For the shared modules, which are the way to use these.
env.Host = {
  declare = import("parameters").declare,
  search = import "search",
  openDecision = decisions.open,
  addCandidate = decisions.add,
  tryCandidate = decisions.try,
  closeDecision = decisions.close,
}

-- Libraries reach for these. The clock runs on instructions, so that a seed fixes it too.
env.os = { time = function() return 0 end, clock = function() return guard.used() / 1e8 end }
env.io = import("output").io
env.debug = { traceback = function(message)
  if message ~= nil and type(message) ~= "string" then return message end
  return (message and message .. "\n" or "") .. (stack.traceback(guard.thread) or "")
end }

math.random, math.randomseed = random.random, random.seed
math.pow = function(base, exponent) return base ^ exponent end

-- `string` is the real table, which ("x"):rep() reaches too, so it is changed in place.
string.dump = nil

function string.format(pattern, ...)
  local values = pack(...)
  for i = 1, values.n do
    local kind = type(values[i])
    if kind ~= "string" and kind ~= "number" then values[i] = order.tostring(values[i]) end
  end
  return (format(pattern, unpack(values, 1, values.n)))
end

function string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  count = tonumber(count) or count
  if type(count) == "number" and count > 2 ^ 31 - 1 then count = 2 ^ 31 - 1 end -- C would wrap it round
  return (rep(text, count, separator))
end

-- A finalizer would run with hooks off. Lua looks for one only at this moment.
function env.setmetatable(...)
  local meta = select(2, ...)
  if type(meta) ~= "table" or rawget(meta, "__gc") == nil then return (setmetatable(...)) end
  local finalizer = rawget(meta, "__gc")
  rawset(meta, "__gc", nil)
  local t = setmetatable(...)
  rawset(meta, "__gc", finalizer)
  return t
end

function env.collectgarbage(option)
  if option == "count" then
    order.giveUp("a script asked how much memory it uses")
    return collectgarbage("count")
  end
  if option == nil or option == "collect" or option == "step" then
    guard.charge(COST_OF_COLLECTING)
    collectgarbage()
  end
  return 0
end

for _, name in ipairs({ "_G", "bit32", "coroutine", "debug", "io", "math", "os", "package", "string", "table" }) do
  loader.package.loaded[name] = env[name]
end

return env
