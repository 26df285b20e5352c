-- The door to the compiled search, for the paths module.

local import, setup = ...
local board, guard, order = import "board", import "guard", import "order"
local search, lock, tiles = setup.python.search, setup.python.lock, board.tiles
local format, sub, concat, type, error, huge = string.format, string.sub, table.concat, type, error, math.huge

local COST_FOR_A_TILE = 5

local function amount(value, default, what)
  if value == nil then value = default end
  if type(value) == "number" and value >= 0 then return value end
  error(what .. " must be a number that is 0 or more, not " .. order.tostring(value), 0)
end

local function finite(value, default, what)
  return amount(value, default, what) < huge and (value or default) or error(what .. " must be finite", 0)
end

local function packed(list, what)
  if type(list) ~= "table" or list.x then error(what .. " must be a list of tiles", 0) end
  return board.pack(list)
end

local function costOfEachTile(costOf)
  local costs, written = {}, { [huge] = "inf" }
  for number = 0, board.size - 1 do
    local tile = tiles[number]
    local cost = tile.terrain == "land" and costOf(tile) or huge
    if not written[cost] then
      written[cost] = format("%.17g", amount(cost, nil, "the cost of tile " .. order.tostring(tile)))
    end
    costs[number + 1] = written[cost]
  end
  return concat(costs, ",")
end

-- Runs a request of the paths module, and returns Python's answer as a list.
return function(request, flood)
  local player, costs, purpose = request.player or setup.me, request.costs or {}, request.purpose or "path"
  if not board.owned[player] then error("player must be a seat of this match", 0) end
  if type(purpose) ~= "string" then error("purpose must be text", 0) end
  local own, empty, enemy, eachTile
  if type(costs) == "function" then
    eachTile = costOfEachTile(costs)
  elseif type(costs) == "table" then
    own, empty = amount(costs.own, 1, "the cost `own`"), amount(costs.empty, 1, "the cost `empty`")
    enemy = amount(costs.enemy, huge, "the cost `enemy`")
  else
    error("costs must be a table or a function", 0)
  end
  local from, to = request.from and packed(request.from, "`from`"), packed(request.to, "`to`")
  local avoid = request.avoid and packed(request.avoid, "`avoid`") or ""
  local limit, weight = amount(request.limit, huge, "limit"), finite(request.weight, 1, "weight")
  local jitter = finite(request.jitter, 0, "jitter")
  guard.charge(COST_FOR_A_TILE * board.size + 2000)
  local answer = { search(sub(purpose, 1, 200), player, from or nil, to, avoid,
    flood == true, limit, weight, jitter, own, empty, enemy, eachTile) }
  lock()
  return answer
end
