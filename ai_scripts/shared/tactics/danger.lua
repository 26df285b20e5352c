-- Looking ahead to the enemy's turn: the shots that it could fire with weapons that it has yet to build.

local ailib = require "ailib"
local P = require "tactics.params"
local prices = require "tactics.prices"

local me = Game.GetMe()

local danger = {}

-- How much we fear a new, charged `piece` on a spot: about 1 if an enemy can just pay for it.
local function fearOf(view, spot, piece)
  local most, foes = 0, view.foes
  for i = 1, #foes do
    local reach = foes[i].reach
    if reach.cost[spot] and ((spot.piece or "line") == "line" or view.doomed[spot]) then
      local distance = reach.distance[spot]
      local price = reach.cost[spot] + prices[piece][distance] + prices.firstCharge[distance]
      local fear = math.min(P.fear_cap, foes[i].power / (price + 1)) ^ P.fear_slope
      if fear > most then most = fear end
    end
  end
  return most
end

-- The fear of a "tower" or a "cannon" on every tile, each worked out when it is first wanted.
function danger.fears(view, piece)
  return setmetatable({}, { __index = function(known, spot)
    known[spot] = fearOf(view, spot, piece)
    return known[spot]
  end })
end

-- The open tiles in one direction from `tile`, as far as a cannon could stand and hit it. For each,
-- the second list has the greatest fear of a cannon there or nearer.
function danger.lane(view, tile, direction)
  local lane, fears, most = ailib.inRange(tile, direction), {}, 0
  for i = 1, #lane do
    if lane[i].owner == me then break end
    local fear = view.cannonFear[lane[i]]
    if fear > most then most = fear end
    fears[i] = most
  end
  return lane, fears
end

-- The greatest fear of a cannon, and of a tower, that could hit a tile.
function danger.to(view, tile)
  local cannon, tower = 0, 0
  for _, direction in ipairs(ailib.DIRECTIONS) do
    local _, fears = danger.lane(view, tile, direction)
    cannon = math.max(cannon, fears[#fears] or 0)
  end
  local around, fears = ailib.inRange(tile), view.towerFear
  for i = 1, #around do
    if fears[around[i]] > tower then tower = fears[around[i]] end
  end
  return cannon, tower
end

return danger
