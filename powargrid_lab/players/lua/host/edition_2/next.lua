-- next, in the order of pairs. A table's keys are sorted once for all its walks, until it gains a key.

local import = ...
local guard, order = import "guard", import "order"
local rawnext, rawget, type, error, metatableOf = next, rawget, type, error, debug.getmetatable
local yield, huge, position = coroutine.yield, math.huge, order.position

local COST_FOR_A_KEY = 4
local walks = setmetatable({}, { __mode = "k" }) -- by table: its keys in order, and the place of each

local function newWalk(t, removedKey)
  local keys, places = order.keysOf(t, removedKey), {}
  for place = 1, #keys do places[keys[place]] = place end
  walks[t] = { keys = keys, places = places }
  return walks[t]
end

local function after(t, walk, place)
  local keys = walk.keys
  for at = place + 1, #keys do
    local value = rawget(t, keys[at])
    if value ~= nil then return keys[at], value end
  end
  -- Keys with no order of their own would come in another if an outer walk had to sort them again.
  if not order.unrepeatable() then walks[t] = nil end
  return nil
end

-- The first key by the places of a walk; nil if the table has gained a key since.
local function firstOfWalk(t, walk)
  local places, least = walk.places, huge
  for key in rawnext, t do
    local place = places[key]
    if not place then return nil end
    if place < least then least = place end
  end
  return walk.keys[least]
end

-- The first key, without sorting, and the number of keys. The key is nil where only sorting can tell.
local function scan(t)
  local number, text, tile
  local count, least, onlyTiles = 0, huge, true
  for key in rawnext, t do
    local kind = type(key)
    count = count + 1
    if kind == "number" then
      if not number or key < number then number = key end
    elseif kind == "string" then
      if not text or key < text then text = key end
    else
      local at = position(key)
      if not at then
        onlyTiles = false
      elseif at < least then
        tile, least = key, at
      elseif at == least then
        tile = nil -- two keys for one tile
      end
    end
  end
  return number or text or onlyTiles and tile or nil, count
end

-- How many instructions these take depends on Lua's own order. So they run in a coroutine that has no hook.
local findFirst = coroutine.wrap(function(t)
  while true do
    local first, count = scan(t)
    local known = walks[t] and firstOfWalk(t, walks[t])
    if known == nil then walks[t] = nil else first = known end
    t = nil -- luacheck: ignore (it is not kept alive while this waits)
    t = yield(first, count)
  end
end)

-- `anyKey` is added by emptiness.py, where the script only asks whether there is a key.
return function(t, key, anyKey)
  if type(t) ~= "table" then error("bad argument #1 to 'next' (table expected, got " .. type(t) .. ")", 2) end
  if key ~= nil then
    if key ~= key then error("invalid key to 'next'", 2) end
    local walk = walks[t]
    if not (walk and walk.places[key]) then walk = newWalk(t, key) end
    return after(t, walk, walk.places[key])
  end
  local meta = metatableOf(t)
  if meta and rawget(meta, "__mode") then order.giveUp("a script went through a weak table") end
  if rawnext(t) == nil then return nil end
  if anyKey == "any key" and rawget(t, false) == nil then return true end
  local first, count = findFirst(t)
  guard.pay(COST_FOR_A_KEY * count)
  if first == nil then return after(t, newWalk(t), 0) end
  return first, rawget(t, first)
end
