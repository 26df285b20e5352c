-- Killing a plant or a weapon in one turn. A wounded piece gets a shield or a rescue; a dead one does not.
--
-- Planning a volley is slow. So each offer has an estimated price, and only one that is taken up is planned.

local ailib = require "ailib"
local fields = require "fields"
local P = require "tactics.params"
local Volley = require "tactics.volley"

local get, rules = fields.get, Game.GetRules()

-- The most damage for a unit of power that a new weapon could do to each tile.
local function bestNewRate(view)
  local function rateOf(piece)
    local price = view.reach:priceOfShot(piece)
    return view.reach.sites * price:atMost(view.power) * (rules[piece .. "_damage"] / price)
  end
  local best, cannons = fields.bestShot(rateOf("tower"), "tower"), rateOf("cannon")
  for _, direction in ipairs(ailib.DIRECTIONS) do best = fields.bestShot(cannons, direction):max(best) end
  return best
end

-- The weapons that we have come first, and new ones make up the rest.
local function estimate(view)
  local charge = view.reach:price(rules.charge_costs[1])
  local idle = get("own") * view.weapons * get("charges"):equals(0) * charge:atMost(view.power)
  local ready = fields.shots(idle * view.damage, "standing")
  local hp = view.targets.hpLeft
  local used = hp:min(ready)
  return used / ready:max(1) * fields.shots(idle * charge, "standing") + (hp - used) * (1 / bestNewRate(view))
end

return function(view, stall)
  if view.power < 2 * rules.charge_costs[1] then return end
  local price, targets = estimate(view), view.targets
  local reasons = { damage = targets.finish * targets.damage, cut = targets.finish * targets.cut }

  stall:offer((get("plant") + view.weapons) * targets.hpLeft:above(1), price, reasons, {
    name = "kill",
    buy = function(target)
      local limit = math.min(Game.GetMyPower(), P.kill_slack * price:at(target))
      local volley = Volley.new(view, limit)
      if not volley:kill(target) then return false, "no volley is as cheap as was hoped" end
      for _, tile in ipairs(volley.tiles) do view.reach.used[tile] = true end
      return volley:fire()
    end,
  })
end
