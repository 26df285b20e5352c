-- Defending with lines. A cannon's shot stops at the first piece of ours, so the cheapest piece there is
-- can take a hit for a plant. And no weapon can be built on a tile that we hold.

local fields = require "fields"
local P = require "tactics.params"

local get, later, rules = fields.get, fields.later, Game.GetRules()

local WAYS = { { "north", "south" }, { "east", "west" }, { "south", "north" }, { "west", "east" } }

-- Cannons on the board. One that our volley cuts off loses its charge, but can be reconnected.
local function blockCannons(view)
  local shots = view.danger.alive * get("cannon") * (P.shield_share + get("charges") * later.get("powered"))
  local loss = get("line"):choose(0, view.plan.pieces.loss.cannon) -- a line is not worth another
  return fields.shots(shots * fields.hits(loss, "standing"), "standing")
end

-- A weapon that has been cut off stays so if we take the tile that one line would reconnect it by.
local function sealCuts(view)
  local working = view.danger.alive * later.get("powered")
  local stranded = view.danger.alive - working
  local atStake = (stranded * view.weapons * (P.weapon_worth + view.plan.pieces.harm)):sumAround(P.repair_radius)
  return P.seal_share * atStake * working:maxAround(1) * stranded:maxAround(1)
end

-- What we lose on each plant to a "tower" or a "cannon". The plan does not know those that were built this turn.
local function plantLoss(view, weapon)
  local ifNew = P.plant_worth * P.wound_share * rules[weapon .. "_damage"] / rules.plant_hp
  return view.plants * view.plan.pieces.loss[weapon]:max(ifNew)
end

-- Cannons still to come. A line in a lane stops those beyond it, but not those nearer to the plant.
local function blockLanes(view, foe)
  local loss, total = plantLoss(view, "cannon"), 0
  for _, way in ipairs(WAYS) do
    local towards, away = way[1], way[2]
    local threat = view.danger.fear.cannon * fields.hits(loss, towards, foe)
    local beyond, nearer = fields.bestShot(threat, towards, foe):max(threat), fields.bestShot(threat, away, foe)
    total = total + (beyond - nearer):max(0)
  end
  return P.cannon_fear * total
end

-- Towers still to come.
local function takeSpots(view, foe)
  return P.tower_fear * view.danger.fear.tower * fields.hits(plantLoss(view, "tower"), "tower", foe)
end

return function(view, stall)
  if view.power < rules.line_cost then return end
  local foe = view.plan.enemies[1]
  local reasons = {
    shield = blockCannons(view), seal = sealCuts(view), lane = blockLanes(view, foe), tower_spot = takeSpots(view, foe),
  }
  local total = reasons.shield + reasons.lane + reasons.tower_spot + reasons.seal
  stall:offer(get("open") * total:atLeast(1), view.reach:price(rules.line_cost), reasons, {
    name = "claim", buy = function(tile) return view.reach:build(tile, "line") end,
  })
end
