-- The economy. A plant pays for itself in four turns, so it is the offer that all others must beat.

local ailib = require "ailib"
local fields = require "fields"
local P = require "tactics.params"
local danger = require "tactics.danger"

local get, me, rules = fields.get, Game.GetMe(), Game.GetRules()

-- These are bought one to a look, since each changes whether another is wanted. But in a boom, that would leave
-- no time to think of anything but plants.
local function goods(view, piece)
  local alone = piece ~= "plant" or view.power < P.boom_power
  return { name = piece, alone = alone, buy = function(tile) return view.reach:build(tile, piece) end }
end

local function offerPlants(view, stall)
  local reach = view.reach
  local sites = reach.sites * reach.lines:atMost(rules.line_cost)
  -- A plant can never be replaced, so a row of them at the front would leave no place for a weapon.
  if view.power >= P.boom_power then sites = sites * get("enemy"):distance():above(P.front_depth) end
  if not view.wantsPlant then
    sites = sites * view.plan.onRoute * reach.distance:atLeast(P.relay_distance)
    if sites:sum() == 0 then return end
  end
  local damage = danger.fromCannons(view) * rules.cannon_damage + danger.fromTowers(view) * rules.tower_damage
    + 2 * view.danger.fire
  local nearness = -view.plan.enemyPlants:distance()
  local _, front = nearness:best(view.plants)
  stall:offer(sites, reach:price(rules.plant_cost), {
    income = P.growth_worth,
    exposure = -P.exposure * P.growth_worth / rules.plant_hp * damage,
    crowding = -P.crowding * get("plant"):sumAround(rules.tower_range),
    -- Prices count from the nearest plant, so one on the supply line makes the whole front cheaper.
    relay = P.relay_worth * (reach.distance - 1),
    forward = P.forward_worth * (nearness - front),
  }, goods(view, "plant"))
end

-- Change too small for a plant can be kept towards the next one.
local function offerStorage(view, stall)
  local substations, room = ailib.findPieces("substation", me), 0
  for _, substation in ipairs(substations) do
    if substation.distance then room = room + rules.substation_storage end
  end
  if view.power <= room then
    return stall:offerOne(nil, view.power, "storage", P.storage_worth * view.power, { name = "save", alone = true })
  end

  local saved = math.min(rules.substation_storage, view.power - rules.substation_cost - room)
  if #substations >= P.max_substations or saved <= 0 then return end
  local sites = view.reach.sites * view.reach.distance:equals(1) * view.danger.fire:equals(0)
  -- Beside a plant, it may as well be on the side that faces the enemy.
  local reasons = { storage = P.substation_worth * saved, shield = get("open") * danger.fromCannons(view) }
  stall:offer(sites, view.reach:price(rules.substation_cost), reasons, goods(view, "substation"))
end

return function(view, stall)
  if view.power >= rules.plant_cost then offerPlants(view, stall) end
  offerStorage(view, stall)
end
