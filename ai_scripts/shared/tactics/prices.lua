-- The weapons on sale, and price lists: prices.line[5] is the price of a line at distance 5.

local ailib = require "ailib"

local rules = Game.GetRules()

local function priceList(base)
  return setmetatable({}, { __index = function(known, distance)
    known[distance] = Game.GetPrice(base, distance)
    return known[distance]
  end })
end

local prices = {
  line = priceList(rules.line_cost),
  tower = priceList(rules.tower_cost),
  cannon = priceList(rules.cannon_cost),
  firstCharge = priceList(rules.charge_costs[1]),
}

-- The base cost of the cheapest new weapon with its first charge.
prices.NEW_SHOT = math.min(rules.tower_cost, rules.cannon_cost) + rules.charge_costs[1]

-- By the way that they face, which for a tower is false, as in ailib.firingSpots.
prices.WEAPONS = { [false] = { name = "tower", piece = "tower", damage = rules.tower_damage } }
for _, direction in ipairs(ailib.DIRECTIONS) do
  prices.WEAPONS[direction] =
    { name = "cannon " .. direction, piece = "cannon", direction = direction, damage = rules.cannon_damage }
end

-- The kind of weapon on a tile; nil if there is none.
function prices.weaponOn(tile)
  return (tile.piece == "tower" or tile.piece == "cannon") and prices.WEAPONS[tile.direction or false] or nil
end

return prices
