-- Influence maps: every question is answered for all tiles at once, as a grid, and the grids are added up.
--
-- Each move is the highest point of one landscape: what a charge, a weapon or a plant is worth there, less its price
-- and its danger. Pick a `move` decision in the controller to see the landscape, and its terms to see the layers.

local basics, fields, scoring = require "basics", require "fields", require "scoring"

-- P also holds what `basics` has declared: plant_hit, weapon_hit, other_hit, caution and most_lead.
local P = require("params").declare {
  plant_worth = { default = 200, min = 0, max = 1000, description = "Worth of a new plant" },
  plants_a_turn = { default = 2, min = 0, max = 50, whole = true, description = "Most plants before it attacks" },
  kill_bonus = { default = 2, min = 0, max = 10, description = "A kill counts as this many more points of damage" },
  fear = { default = 10, min = 0, max = 100, description = "Cost of each point of damage that a new plant could take" },
}

local rules, width = Game.GetRules(), Game.GetWidth()
local get = fields.get
local later = fields.later -- the board once our charges have fired, so that nothing is killed twice

-- What it is worth to do `damage` to the piece on each tile.
local function worthOfHit(damage)
  local hp, weapons = later.get("hp"), get("tower") + get("cannon")
  local point = get("plant"):choose(P.plant_hit, weapons:choose(P.weapon_hit, P.other_hit))
  return point * (hp:min(damage) + P.kill_bonus * hp:atMost(damage))
end

-- What one shot from each tile is worth, for a tower and for a cannon that faces each way.
local function worthOfShots()
  local byCannon = worthOfHit(rules.cannon_damage)
  local shots = { tower = later.hits(worthOfHit(rules.tower_damage), "tower") }
  for _, direction in ipairs { "north", "east", "south", "west" } do
    shots[direction] = later.hits(byCannon, direction)
  end
  return shots
end

-- Lays the lines that bring power to a tile. `before` holds the number of the tile before each one on its route.
local function connect(tile, before)
  local number = before:at(tile)
  if number < 0 or Game.GetDistance(tile.x, tile.y) then return end
  local previous = Game.GetTile(number % width, math.floor(number / width))
  connect(previous, before)
  if not previous.piece then Game.Build("line", previous.x, previous.y) end
end

-- Makes the best move that is worth at least `minimum` more than it costs, and returns its name.
local function move(mayGrow, minimum)
  local power, choice = Game.GetMyPower(), scoring.decision("move")
  local lines, distance, before = fields.routes(rules.tower_cost)
  local sites = get("open"):max(get("own") * get("line"))
  local firstCharge = fields.price(rules.charge_costs[1], distance)
  local idle = get("own") * get("charges"):equals(0)

  for weapon, shot in pairs(worthOfShots()) do
    local isTower, hasTarget = weapon == "tower", shot:above(0)
    local price = lines + fields.price(isTower and rules.tower_cost or rules.cannon_cost, distance) + firstCharge
    choice:addGrid(sites * hasTarget * price:atMost(power), { shot = shot, price = -price }, weapon)
    local ready = idle * get(weapon) * get("powered") * hasTarget * firstCharge:atMost(power)
    choice:addGrid(ready, { shot = shot, price = -firstCharge }, "charge")
  end
  if mayGrow and basics.plantLead() < P.most_lead then
    local price = lines + fields.price(rules.plant_cost, distance)
    local safety = P.caution * get("enemy"):distance():min(8)
    local terms = { income = P.plant_worth, safety = safety, danger = -P.fear * get("threat_next"), price = -price }
    choice:addGrid(sites * price:atMost(power), terms, "plant")
  end

  local _, chosen = choice:takeBest(function(tile, option)
    local x, y = tile.x, tile.y
    if option == "charge" then return Game.Charge(x, y) end
    connect(tile, before)
    if option == "plant" then return Game.Build("plant", x, y) end
    return Game.Build(option == "tower" and "tower" or "cannon", x, y, option) and Game.Charge(x, y)
  end, minimum)
  return chosen
end

function turn()
  Debug.state("good moves")
  local plants = 0
  repeat
    local made = move(plants < P.plants_a_turn, 0)
    if made == "plant" then plants = plants + 1 end
  until not made
  Debug.state("spare power")
  basics.advance()
  basics.shootAgain()
  while move(true) do end
end
