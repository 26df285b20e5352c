-- Looking ahead to the enemy's turn, on the board as it will be when the charges bought so far have been fired.

local ailib = require "ailib"
local fields = require "fields"
local P = require "tactics.params"
local Reach = require "tactics.reach"

local get, later, rules = fields.get, fields.later, Game.GetRules()

local danger = {}

local function most(grid, other)
  return other and grid:max(other) or grid
end

-- How much we fear a new, charged `piece` on each tile: about 1 if the enemy can just pay for it.
local function fearOf(reach, power, piece)
  local price = reach:price(rules[piece .. "_cost"] + rules.charge_costs[1])
  return (reach.sites * (power / (price + 1))):min(P.fear_cap) ^ P.fear_slope
end

-- The `fear` of a new "tower" or "cannon" on each tile; the enemy pieces that are `alive`, since they have power
-- or can be given it; and the `fire` that those can bring on each tile in one volley.
function danger.assess(view)
  local fear, alive = {}, nil
  for _, seat in ipairs(view.plan.enemies) do
    local power, reach = Game.GetPower(seat) + Game.GetIncome(seat), Reach.new(later, seat)
    fear.tower = most(fearOf(reach, power, "tower"), fear.tower)
    fear.cannon = most(fearOf(reach, power, "cannon"), fear.cannon)
    alive = most(later.get("own", seat) * reach.lines:atMost(power), alive)
  end
  return { fear = fear, alive = alive, fire = fields.shots(alive * view.damage, "standing") }
end

-- For each tile, the greatest fear of a cannon that could hit it.
function danger.fromCannons(view)
  local fear
  for _, direction in ipairs(ailib.DIRECTIONS) do
    fear = most(fields.bestShot(view.danger.fear.cannon, direction, view.plan.enemies[1]), fear)
  end
  return fear
end

-- The same for towers.
function danger.fromTowers(view)
  return fields.bestShot(view.danger.fear.tower, "tower")
end

-- For each tile, the damage of the charges that enemies hold, and of one more for each weapon.
function danger.coming(view)
  local working = get("enemy") * later.get("powered")
  return fields.shots(working * (get("charges") + 1) * view.damage, "standing")
end

return danger
