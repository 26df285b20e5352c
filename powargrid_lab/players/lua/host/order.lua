-- Removes what differs from process to process: the order of keys, and addresses in text.
--
-- Even the number of instructions must not depend on Lua's own order. So keys are only ever
-- gathered, then sorted without a comparison function.

local import = ...
local board = import "board"
local rawnext, rawpairs, rawget, type, error, setmetatable = next, pairs, rawget, type, error, setmetatable
local sort, metatableOf, rawtostring = table.sort, debug.getmetatable, tostring

local order = {}
local unrepeatable = nil

function order.unrepeatable()
  return unrepeatable
end

function order.giveUp(reason)
  unrepeatable = unrepeatable or reason
end

local function position(key)
  if type(key) ~= "table" then return nil end
  local tile = board.records[key] or key
  local x, y = rawget(tile, "x"), rawget(tile, "y")
  if type(x) == "number" and type(y) == "number" and (x + y) * 0 == 0 then return y * 2 ^ 20 + x end
end

local function append(keys, more)
  local count = #keys
  for i = 1, #more do keys[count + i] = more[i] end
end

-- Booleans, then tiles by position, then whatever has no order of its own.
local function appendOthers(keys, others)
  local positions, byPosition, loose = {}, {}, {}
  for i = 1, #others do
    local key = others[i]
    local at = key == false and -2 ^ 60 or key == true and -2 ^ 59 or position(key)
    if at and byPosition[at] == nil then
      positions[#positions + 1], byPosition[at] = at, key
    else
      loose[#loose + 1] = key
      if at then order.giveUp("a script went through a table with two keys for one tile") end
    end
  end
  if #loose > 1 then order.giveUp("a script went through a table whose keys are tables or functions") end
  sort(positions)
  for i = 1, #positions do keys[#keys + 1] = byPosition[positions[i]] end
  append(keys, loose)
end

-- A table's keys, and `extra` if it is not one of them: numbers, then strings, then the others.
local function keysOf(t, extra)
  local meta = metatableOf(t)
  if meta and rawget(meta, "__mode") then order.giveUp("a script went through a weak table") end
  local numbers, strings, others = {}, {}, {}
  local lists = { number = numbers, string = strings }
  for key in rawnext, t do
    local list = lists[type(key)] or others
    list[#list + 1] = key
  end
  if extra ~= nil and rawget(t, extra) == nil then
    local list = lists[type(extra)] or others
    list[#list + 1] = extra
  end
  sort(numbers)
  sort(strings)
  if #numbers + #others == 0 then return strings end
  append(numbers, strings)
  if #others > 0 then appendOthers(numbers, others) end
  return numbers
end

-- Whether all of a table's keys are in `known`. It visits every one, so that their order does not count.
function order.hasOnly(t, known)
  local sound = true
  for key in rawnext, t do
    if not known[key] then sound = false end
  end
  return sound
end

local function needTable(t, name)
  if type(t) ~= "table" then error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(t) .. ")", 3) end
end

function order.pairs(t)
  local meta = metatableOf(t)
  if meta and rawget(meta, "__pairs") then return rawpairs(t) end
  needTable(t, "pairs")
  local keys, i = keysOf(t), 0
  return function()
    for at = i + 1, #keys do
      local value = rawget(t, keys[at])
      if value ~= nil then
        i = at
        return keys[at], value
      end
    end
    return nil
  end, t, nil
end

local walks = setmetatable({}, { __mode = "k" }) -- for each table in a walk, its keys and the place reached

function order.next(t, key)
  needTable(t, "next")
  local walk = walks[t]
  if key == nil or not walk or not (walk.keys[walk.at] == key or walk.places and walk.places[key]) then
    walk = { keys = keysOf(t, key), at = 0 }
    if key ~= nil then
      walk.places = {}
      for at = 1, #walk.keys do walk.places[walk.keys[at]] = at end
    end
    walks[t] = walk
  end
  local keys = walk.keys
  for at = (walk.places and walk.places[key] or walk.at) + 1, #keys do
    local value = rawget(t, keys[at])
    if value ~= nil then
      walk.at = at
      return keys[at], value
    end
  end
  walks[t] = nil
  return nil
end

local names, named = setmetatable({}, { __mode = "k" }), 0
local HAS_ADDRESS = { table = true, ["function"] = true, thread = true, userdata = true }

function order.tostring(value)
  if value ~= value and type(value) == "number" then return "nan" end -- its sign differs between processors
  if not HAS_ADDRESS[type(value)] then return rawtostring(value) end
  local meta = metatableOf(value)
  if meta and rawget(meta, "__tostring") then
    local text = rawtostring(value)
    if type(text) ~= "string" then error("'__tostring' must return a string", 2) end
    return text
  end
  if not names[value] then
    named = named + 1
    names[value] = type(value) .. ": " .. named
  end
  return names[value]
end

order.position, order.keysOf = position, keysOf
return order
