-- The basic skills of the teaching AIs, so that each of those is only about how it chooses.
-- Each skill does one small thing, and returns whether it did.

local ailib, fields, paths, scoring = require "ailib", require "fields", require "paths", require "scoring"

local P = require("params").declare {
  plant_hit = { default = 100, min = 0, max = 1000, description = "Worth of a point of damage to a plant" },
  weapon_hit = { default = 40, min = 0, max = 1000, description = "Worth of a point of damage to a weapon" },
  other_hit = { default = 15, min = 0, max = 1000, description = "Worth of a point of damage to anything else" },
  caution = { default = 3, min = 0, max = 50, description = "Worth of a step between a new plant and the enemy" },
  most_lead = { default = 8, min = 0, max = 100, whole = true, description = "Lead in plants that ends growth" },
  enemy_cost = { default = 20, min = 1, max = 100, description = "Route cost of a tile that the enemy holds" },
}

local me, rules = Game.GetMe(), Game.GetRules()
local basics = {}

local TERM = { plant = "plants", tower = "weapons", cannon = "weapons" }

-- A grid's values on our pieces and beside them, which is everywhere that we could build.
local function nearby(grid)
  return grid:values(fields.get("own"):maxAround(1))
end

local function hitPointsNow()
  return fields.get("hp"):values(fields.get("enemy"))
end

-- The hit points that each piece will have left once the charges that are paid for have fired.
local function hitPointsLeft()
  return fields.later.get("hp"):values(fields.get("enemy"))
end

-- The terms for one shot from a tower on `tile` or, given a direction, a cannon. nil if it would do no more damage.
local function shot(tile, direction, hpLeft)
  local damage = direction and rules.cannon_damage or rules.tower_damage
  local worth, terms = { plants = P.plant_hit, weapons = P.weapon_hit, others = P.other_hit }, {}
  for _, target in ipairs(ailib.targets(tile, direction)) do
    local term, done = TERM[target.piece] or "others", math.min(damage, hpLeft[target])
    if done > 0 then terms[term] = (terms[term] or 0) + worth[term] * done end
  end
  return next(terms) and terms
end

local function charge(weapon)
  return Game.Charge(weapon.x, weapon.y)
end

--- Charges the empty weapons that have something to hit, the best first.
---@return boolean
function basics.shoot()
  if Game.GetMyPower() < rules.charge_costs[1] then return false end
  local choice, hpLeft = scoring.decision("charge"), hitPointsLeft()
  for _, weapon in ipairs(ailib.findWeapons(me)) do
    local terms = weapon.charges == 0 and weapon.distance and shot(weapon, weapon.direction, hpLeft)
    if terms then choice:add(weapon, terms) end
  end
  return choice:takeAll(function(weapon)
    if not shot(weapon, weapon.direction, hpLeft) then return false, "its targets will be destroyed anyway" end
    local isCharged, reason = charge(weapon)
    if isCharged then hpLeft = hitPointsLeft() end
    return isCharged, reason
  end) > 0
end

--- Fills weapons up to two charges. The second fires after the enemy's turn, so what it clears is ours to build on.
---@return boolean
function basics.shootAgain()
  if Game.GetMyPower() < rules.charge_costs[2] then return false end
  local choice, hp = scoring.decision("second charge"), hitPointsNow()
  for _, weapon in ipairs(ailib.findWeapons(me)) do
    local terms = weapon.charges < 2 and weapon.distance and shot(weapon, weapon.direction, hp)
    if terms then choice:add(weapon, terms) end
  end
  return choice:takeAll(function(weapon)
    if weapon.charges == 0 then charge(weapon) end
    return charge(weapon)
  end) > 0
end

-- What it costs to build a piece on a site and charge it once.
local function priceToFire(piece, site)
  return ailib.getBuildCost(piece, site) + Game.GetPrice(rules.charge_costs[1], Game.GetDistance(site.x, site.y))
end

local function buildWeapon(hitPoints, minimum)
  local power = Game.GetMyPower()
  if power < math.min(rules.tower_cost, rules.cannon_cost) + rules.charge_costs[1] then return false end
  local choice, hpLeft = scoring.decision("weapon"), hitPoints()
  local function consider(site, piece, direction)
    local terms = shot(site, direction, hpLeft)
    if not terms then return end
    terms.price = -priceToFire(piece, site)
    if power + terms.price >= 0 then choice:add(site, terms, direction or "tower") end
  end
  local enemiesInRange = nearby(fields.get("tower_targets") + fields.get("cannon_targets"))
  for _, site in ipairs(Game.GetSites()) do
    if enemiesInRange[site] > 0 then
      consider(site, "tower")
      for _, direction in ipairs(ailib.DIRECTIONS) do consider(site, "cannon", direction) end
    end
  end
  return choice:takeBest(function(site, option)
    if option == "tower" then return Game.Build("tower", site.x, site.y) and charge(site) end
    return Game.Build("cannon", site.x, site.y, option) and charge(site)
  end, minimum) ~= nil
end

--- Builds and charges the best weapon that we can afford, if its shot is worth `minimum` more than its price.
---@param minimum number?
---@return boolean
function basics.arm(minimum)
  return buildWeapon(hitPointsLeft, minimum)
end

--- Adds a weapon even if its targets are doomed already. That breaks a siege in which the enemy keeps rebuilding.
---@return boolean
function basics.reinforce()
  return buildWeapon(hitPointsNow)
end

--- Builds a plant on a cheap tile, far from the enemy. With a big enough lead it leaves the room to weapons.
---@return boolean
function basics.grow()
  if Game.GetMyPower() < rules.plant_cost or basics.plantLead() >= P.most_lead then return false end
  local choice, stepsToEnemy = scoring.decision("plant"), nearby(fields.get("enemy"):distance())
  for _, site in ipairs(Game.GetSites()) do
    local price = ailib.getBuildCost("plant", site)
    if price <= Game.GetMyPower() then
      choice:add(site, { safety = P.caution * stepsToEnemy[site], price = -price })
    end
  end
  return choice:takeBest(function(site) return Game.Build("plant", site.x, site.y) end) ~= nil
end

-- The tiles from which a new weapon of ours could hit an enemy plant.
local function firingSpots()
  local spots = {}
  for _, plant in ipairs(ailib.findEnemyPieces("plant")) do
    for _, spot in ipairs((ailib.firingSpots(plant))) do
      if spot.owner ~= me or spot.piece == "line" then spots[#spots + 1] = spot end
    end
  end
  return spots
end

--- Lays lines towards a place from which to shoot at a plant. It stops beside that place, or at an enemy in the way.
---@return boolean
function basics.advance()
  if Game.GetMyPower() < rules.line_cost then return false end
  local costs = { own = 1, empty = 3, enemy = P.enemy_cost }
  local route = paths.find { to = firingSpots(), costs = costs, jitter = 0.01, purpose = "advance" } or {}
  local hasBuilt = false
  for i = 1, #route - 1 do
    local tile = route[i]
    if tile.owner ~= me then
      if tile.piece or not Game.Build("line", tile.x, tile.y) then break end
      hasBuilt = true
    end
  end
  return hasBuilt
end

--- Whether a powered weapon of the enemy's is aimed at one of our plants.
---@return boolean
function basics.underFire()
  for _, enemy in ipairs(ailib.enemies()) do
    for _, weapon in ipairs(ailib.findWeapons(enemy)) do
      for _, target in ipairs(ailib.targets(weapon, weapon.direction, enemy)) do
        if weapon.distance and target.piece == "plant" and target.owner == me then return true end
      end
    end
  end
  return false
end

--- Whether a weapon that we have, or could build now, would hit an enemy plant.
---@return boolean
function basics.canHitPlant()
  for _, plant in ipairs(ailib.findEnemyPieces("plant")) do
    local spots, directions = ailib.firingSpots(plant)
    for i, spot in ipairs(spots) do
      local isAimed = spot.piece == (directions[i] and "cannon" or "tower") and spot.direction == (directions[i] or nil)
      if ailib.getBuildCost("tower", spot) or isAimed and spot.owner == me and spot.distance then return true end
    end
  end
  return false
end

--- How many plants we have.
---@return integer
function basics.plants()
  return #ailib.findPieces("plant", me)
end

--- How many more plants we have than all our enemies.
---@return integer
function basics.plantLead()
  return basics.plants() - #ailib.findEnemyPieces("plant")
end

return basics
