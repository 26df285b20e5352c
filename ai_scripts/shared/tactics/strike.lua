-- Shooting with one weapon, old or new. A place is worth all that a shot from it would hit, so a tower
-- goes where it reaches two targets, and a cannon where it cuts the most off.

local ailib = require "ailib"
local fields = require "fields"
local P = require "tactics.params"
local prices = require "tactics.prices"

local get, hits, rules = fields.get, fields.hits, Game.GetRules()

-- The reasons for doing `damage` to each enemy piece.
local function aim(view, damage)
  local targets = view.targets
  local share = targets.hpLeft:above(damage):choose(damage * view.plan.pieces.perPoint, targets.finish)
  return { damage = share * targets.damage, cut = share * targets.cut }
end

-- The worth of a point of damage that lands after the enemy's turn, on a piece that our other charges will not
-- kill by then. A line that our first volley clears may be rebuilt, and then we clear it again.
local function aimLater(view)
  local targets = view.targets
  local lasts = targets.hpLeft:above(fields.later.get("threat", view.plan.enemies[1]))
  local chance = targets.hpLeft:choose(lasts, P.breach_share * get("line"))
  return chance * view.plan.pieces.perPoint * (targets.damage + targets.cut)
end

local function charge(view, tile, piece, direction)
  local done, reason = view.reach:build(tile, piece, direction)
  if not done then return false, reason end
  return Game.Charge(tile.x, tile.y)
end

local function offerCharges(view, stall, aimed, later)
  local isTower, ours, charges = get("tower"), get("own") * view.weapons, get("charges")
  local function buy(tile) return charge(view, tile) end

  local reasons = {
    damage = isTower:choose(hits(aimed.tower.damage, "standing"), hits(aimed.cannon.damage, "standing")),
    cut = isTower:choose(hits(aimed.tower.cut, "standing"), hits(aimed.cannon.cut, "standing")),
  }
  local price = view.reach:price(rules.charge_costs[1])
  stall:offer(charges:choose(0, ours) * reasons.damage, price, reasons, { name = "charge", buy = buy })

  if view.power < rules.charge_costs[2] then return end
  local second = hits(later, "standing") * view.damage * isTower:choose(P.second_share, P.second_share * P.gap_share)
  price = view.reach:price(rules.charge_costs[2])
  stall:offer(ours * charges:equals(1) * second, price, { second_shot = second }, { name = "second charge", buy = buy })
end

local function offerWeapon(view, stall, weapon, aimed, future, underFire)
  local way = weapon.direction or "tower"
  local reasons = {
    damage = hits(aimed.damage, way), cut = hits(aimed.cut, way), future = hits(future, way), under_fire = underFire,
    tower = weapon.piece == "tower" and P.tower_worth,
  }
  stall:offer(view.reach.sites * reasons.damage, view.reach:priceOfShot(weapon.piece), reasons, {
    name = weapon.name, buy = function(tile) return charge(view, tile, weapon.piece, weapon.direction) end,
  })
end

return function(view, stall)
  if view.power < rules.charge_costs[1] then return end
  local aimed = { tower = aim(view, rules.tower_damage), cannon = aim(view, rules.cannon_damage) }
  local later = aimLater(view)
  offerCharges(view, stall, aimed, later)

  if view.power < prices.NEW_SHOT then return end
  local underFire, future = -P.under_fire * view.danger.fire, P.future_shots * rules.tower_damage * later
  offerWeapon(view, stall, prices.WEAPONS[false], aimed.tower, future, underFire)
  future = P.future_shots * P.gap_share * rules.cannon_damage * later
  for _, direction in ipairs(ailib.DIRECTIONS) do
    offerWeapon(view, stall, prices.WEAPONS[direction], aimed.cannon, future, underFire)
  end
end
