-- Breaking a siege. Power that is left when the market closes would be lost, so here it need not earn its price.
-- It goes into towers along the whole front, and into second charges. Those are what gains ground: the enemy
-- builds again on what our first volley clears, but the second clears it just before our own turn.

local fields = require "fields"
local scoring = require "scoring"
local P = require "tactics.params"
local Reach = require "tactics.reach"

local get, hits, me = fields.get, fields.hits, Game.GetMe()

-- Why to shoot from each tile: the enemy pieces that it would hit, and above all those that our other charges
-- will leave standing. `way` is as for fields.hits.
local function reasonsToShoot(way)
  return { targets = hits(1, way), survivors = P.survivor_weight * hits(fields.later.get("hp"):min(1), way) }
end

local function massTowers()
  local reach, choice, reasons = Reach.new(fields, me), scoring.decision("mass towers"), reasonsToShoot("tower")
  local price = reach:priceOfShot("tower")
  choice:addGrid(reach.sites * reasons.targets * price:atMost(Game.GetMyPower()), reasons, "tower", 1000 / price)
  choice:takeAll(function(tile)
    if Game.GetMyPower() < price:at(tile) then return false, "the power has run out" end
    local built, reason = reach:build(tile, "tower")
    if not built then return false, reason end
    return Game.Charge(tile.x, tile.y)
  end, 0)
end

-- One more charge for each weapon that holds so many `charges` and has something to shoot at.
local function load(charges)
  local choice, reasons = scoring.decision("load"), reasonsToShoot("standing")
  local ready = get("own") * get("powered") * get("charges"):equals(charges)
  choice:addGrid(ready * reasons.targets, reasons, charges == 0 and "charge" or "second charge")
  choice:takeAll(function(tile)
    if Game.GetMyPower() < Game.GetChargeCost(tile.x, tile.y) then return false, "the power has run out" end
    return Game.Charge(tile.x, tile.y)
  end, 0)
end

return function()
  if Game.GetMyPower() < P.siege_power then return end
  massTowers()
  load(0)
  load(1)
end
