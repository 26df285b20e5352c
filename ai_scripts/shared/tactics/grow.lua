-- The economy. A plant pays for itself in four turns, so it is the offer that all others must beat.

local ailib = require "ailib"
local P = require "tactics.params"
local danger = require "tactics.danger"
local market = require "tactics.market"
local prices = require "tactics.prices"

local me, rules = Game.GetMe(), Game.GetRules()

local function buyer(view, site, piece)
  return function() return market.build(view.reach, site, piece) end
end

-- `front` is the distance between the nearest plants of the two sides.
local function reasonsForPlant(view, site, front)
  local cannon, tower = danger.to(view, site)
  local damage = cannon * rules.cannon_damage + tower * rules.tower_damage + 2 * (view.fire[site] or 0)
  local nearer = front < math.huge and front - ailib.distanceToNearest(site, view.enemyPlants) or 0
  local crowd, around = 0, ailib.inRange(site)
  for i = 1, #around do
    if around[i].piece == "plant" then crowd = crowd + 1 end
  end
  return {
    { "income", P.growth_worth },
    { "exposure", -P.exposure * P.growth_worth * damage / rules.plant_hp },
    { "crowding", -P.crowding * crowd },
    -- Prices count from the nearest plant, so one on the supply line makes the whole front cheaper.
    { "relay", P.relay_worth * (view.reach.distance[site] - 1) },
    { "forward", P.forward_worth * nearer },
  }
end

local function offerPlants(view, offer)
  local reach, front = view.reach, math.huge
  for _, plant in ipairs(view.plants) do front = math.min(front, ailib.distanceToNearest(plant, view.enemyPlants)) end
  for _, site in ipairs(reach.tiles) do
    if reach.cost[site] <= prices.line[1] and (site.piece or "line") == "line" then
      local distance = reach.distance[site]
      local price = reach.cost[site] + prices.plant[distance]
      local wanted = #view.plants < P.max_plants or view.onRoute[site] and distance >= P.relay_distance
      if wanted and price <= view.power then
        offer(site, "plant", price, reasonsForPlant(view, site, front), buyer(view, site, "plant"))
      end
    end
  end
end

-- Change too small for a plant can be kept towards the next one.
local function offerStorage(view, offer)
  local substations, room = ailib.findPieces("substation", me), 0
  for _, substation in ipairs(substations) do
    if substation.distance then room = room + rules.substation_storage end
  end
  if view.power <= room then return offer(nil, "save", view.power, { { "storage", P.storage_worth * view.power } }) end

  local price = prices.substation[1]
  local saved = math.min(rules.substation_storage, view.power - price - room)
  if #substations >= P.max_substations or saved <= 0 then return end
  for _, site in ipairs(view.reach.tiles) do
    if view.reach.distance[site] == 1 and (site.piece or "line") == "line" and not view.fire[site] then
      -- Beside a plant, it may as well be on the side that faces the enemy.
      local shield = site.piece and 0 or danger.to(view, site)
      local reasons = { { "storage", P.substation_worth * saved }, { "shield", shield } }
      offer(site, "substation", price, reasons, buyer(view, site, "substation"))
    end
  end
end

return function(view, offer)
  if view.power >= prices.plant[1] then offerPlants(view, offer) end
  offerStorage(view, offer)
end
