-- The door to the compiled search, for the paths module.

local import, setup = ...
local board, guard, order = import "board", import "guard", import "order"
local search, lock, tiles = setup.python.search, setup.python.lock, board.tiles
local format, sub, concat, type, error, huge = string.format, string.sub, table.concat, type, error, math.huge

local COST, COST_FOR_A_TILE, COST_OF_PYTHON = 2000, 5, 50000

local FIELDS = {
  to = true, from = true, player = true, costs = true, avoid = true, jitter = true, weight = true, heuristic = true,
  limit = true, purpose = true,
}
local COSTS = { own = true, empty = true, enemy = true }

local function namesOf(t, except)
  local names = {}
  for name in order.pairs(t) do
    if not except[name] then names[#names + 1] = order.tostring(name) end
  end
  return concat(names, ", ")
end

-- A misspelt field would otherwise be a silent default.
local function checkFields(t, known, what)
  if order.hasOnly(t, known) then return end
  error(what .. " has no field " .. namesOf(t, known) .. "; choose from " .. namesOf(known, {}), 0)
end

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

-- A function's value on every tile, as text. "python" stands for the AI's Python function.
local function eachTile(valueOf, what, blank, goals)
  if valueOf == "python" then
    guard.charge(COST_OF_PYTHON)
    return valueOf
  end
  if type(valueOf) ~= "function" then error("the " .. what .. " must be a function", 0) end
  local values, written = {}, { [huge] = "inf" }
  for number = 0, board.size - 1 do
    local tile = tiles[number]
    local value = tile.terrain == "land" and valueOf(tile, goals) or blank
    if not written[value] then
      written[value] = format("%.17g", amount(value, nil, "the " .. what .. " of tile " .. order.tostring(tile)))
    end
    values[number + 1] = written[value]
  end
  return concat(values, " ")
end

-- Runs a request of the paths module, and returns Python's answer as a list.
return function(request, flood)
  if type(request) ~= "table" then error("a search needs a request, such as {to = goals}", 0) end
  checkFields(request, FIELDS, "a search")
  local player, costs, purpose = request.player or setup.me, request.costs or {}, request.purpose or "path"
  if not board.owned[player] then error("player must be a seat of this match", 0) end
  if type(purpose) ~= "string" then error("purpose must be text", 0) end
  local own, empty, enemy
  if type(costs) == "table" then
    if not (costs.own and costs.empty and costs.enemy) then checkFields(costs, COSTS, "`costs`") end
    own, empty = amount(costs.own, 1, "the cost `own`"), amount(costs.empty, 1, "the cost `empty`")
    enemy = amount(costs.enemy, huge, "the cost `enemy`")
  else
    own = eachTile(costs, "cost", huge)
  end
  local from, to = request.from and packed(request.from, "`from`"), packed(request.to, "`to`")
  local avoid = request.avoid and packed(request.avoid, "`avoid`") or ""
  local limit, weight = amount(request.limit, huge, "limit"), amount(request.weight, 1, "weight")
  local jitter = finite(request.jitter, 0, "jitter")
  local heuristic = request.heuristic and eachTile(request.heuristic, "heuristic", 0, request.to) or nil
  guard.charge(COST + COST_FOR_A_TILE * board.size)
  local answer = { search(sub(purpose, 1, 200), player, from or nil, to, avoid,
    flood == true, limit, weight, jitter, heuristic, own, empty, enemy) }
  lock()
  return type(answer[1]) == "string" and error(answer[1], 0) or answer
end
