-- The standard functions that the sandbox replaces refuse what plain Lua refuses, in its words.

local import = ...
local env, guard, order, stack = import "environment", import "guard", import "order", import "stack"
local random = import "random"
local type, error, select, tonumber, pack, unpack = type, error, select, tonumber, table.pack, table.unpack
local format, gmatch, match, uniform = string.format, string.gmatch, string.match, random.uniform

local FOR_A_FORMATTED_VALUE, FOR_A_FORMATTED_BYTE = 10, 1 / 8

local function complaint(name, place, problem)
  return "bad argument #" .. place .. " to '" .. name .. "' (" .. problem .. ")"
end

local function expected(what, place, ...)
  return what .. " expected, got " .. (place > select("#", ...) and "no value" or type((select(place, ...))))
end

local function number(name, place, ...)
  return tonumber((select(place, ...)) or false) or error(complaint(name, place, expected("number", place, ...)), 3)
end

local SMALL = {} -- the usual bounds: looking one up is quicker than asking its type
for bound = 0, 100 do SMALL[bound] = true end

function env.math.random(...)
  local count, low, high = select("#", ...), ...
  if count ~= 2 or not (SMALL[low] and SMALL[high]) then
    if count == 0 then return uniform() end
    if count > 2 then error("wrong number of arguments", 2) end
    if count == 1 then low, high = 1, low end
    if type(low) ~= "number" then low = number("random", 1, ...) end
    if type(high) ~= "number" then high = number("random", count, ...) end
  end
  if low <= high then
    local drawn = uniform() * (high - low + 1)
    return drawn - drawn % 1 + low
  end
  error(complaint("random", count, "interval is empty"), 2)
end

function env.math.randomseed(...)
  random.seed(number("randomseed", 1, ...))
end

env.math.pow = math.pow

function env.tostring(...)
  local value = ...
  if value == nil and select("#", ...) == 0 then error(complaint("tostring", 1, "value expected"), 2) end
  return order.tostring(value)
end

-- Only %s takes any value, and it must show no address.
local function shownAsText(pattern, values)
  local place = 0
  for letter in gmatch(pattern, "%%[-+ #%d.]*(.)") do
    if letter ~= "%" then place = place + 1 end
    if letter == "s" and place <= values.n then values[place] = order.tostring(values[place]) end
  end
  return unpack(values, 1, values.n)
end

function env.string.format(...)
  local pattern = ...
  if type(pattern) ~= "string" then return format(...) end
  local text = format(pattern, shownAsText(pattern, pack(select(2, ...))))
  guard.pay(FOR_A_FORMATTED_VALUE * select("#", ...) + FOR_A_FORMATTED_BYTE * (#pattern + #text))
  return text
end

local write = env.io.write

function env.io.write(...)
  local values = pack(...)
  for place = 1, values.n do
    local kind = type(values[place])
    if kind ~= "string" and kind ~= "number" then
      error(complaint("write", place, expected("string", place, ...)), 2)
    end
  end
  return write(...)
end

function env.io.stdout.write(_, ...)
  return env.io.write(...)
end

local collect, OPTIONS = env.collectgarbage, {}
for option in gmatch("collect count step stop restart isrunning setpause setstepmul setmajorinc "
  .. "generational incremental", "%a+") do
  OPTIONS[option] = true
end

function env.collectgarbage(option)
  if option == nil or OPTIONS[option] then return collect(option) end
  local isText = type(option) == "string" or type(option) == "number"
  local problem = isText and "invalid option '" .. option .. "'" or expected("string", 1, option)
  error(complaint("collectgarbage", 1, problem), 2)
end

-- An error that a script catches names the script's line, not the line of a wrapper.
local function located(problem)
  local text = type(problem) == "string" and match(problem, "^%[sandbox%]:%d+: (.*)")
  if not text then return problem end
  local source = stack.source(guard.thread)
  return source and source .. ": " .. text or text
end

function env.pcall(...)
  if select("#", ...) == 0 then error(complaint("pcall", 1, "value expected"), 2) end
  return guard.xpcall(..., located, select(2, ...))
end

function env.xpcall(...)
  local body, handler = ...
  if select("#", ...) < 2 then error(complaint("xpcall", 2, "value expected"), 2) end
  local function handle(problem)
    if type(handler) ~= "function" then return "error in error handling" end
    return handler(located(problem))
  end
  return guard.xpcall(body, handle, select(3, ...))
end

return true
