-- A look at the board as it will be when the charges bought so far have been fired.

local ailib = require "ailib"
local paths = require "paths"
local P = require "tactics.params"
local danger = require "tactics.danger"
local prices = require "tactics.prices"
local reach = require "tactics.reach"
local supply = require "tactics.supply"
local worth = require "tactics.worth"

local me, rules, enemies = Game.GetMe(), Game.GetRules(), ailib.enemies()
local NOTHING = {}

local survey = {}

-- The tiles from which `player` could hit any of `targets`, with a weapon that it has yet to build.
function survey.spotsAgainst(targets, player)
  local goals, seen = {}, {}
  for _, target in ipairs(targets) do
    for _, spot in ipairs((ailib.firingSpots(target, player))) do
      if not seen[spot] and (spot.owner ~= player or spot.piece == "line") then
        goals[#goals + 1], seen[spot] = spot, true
      end
    end
  end
  return goals
end

local function planRoute(view)
  local goals = survey.spotsAgainst(view.enemyPlants, me)
  local costs = { own = 0.3, empty = 1, enemy = P.breach_lines }
  view.route = #goals > 0 and paths.find { to = goals, costs = costs, jitter = 0.001, purpose = "advance" } or {}
  view.onRoute = {}
  for _, tile in ipairs(view.route) do view.onRoute[tile] = true end
end

local function findIntruders(view)
  local longestShot = math.max(rules.cannon_range, rules.tower_range)
  view.isIntruder = {}
  for _, piece in ipairs(view.enemyPieces) do
    view.isIntruder[piece] = ailib.distanceToNearest(piece, view.plants) <= longestShot
  end
end

-- Our first volley lands before the enemy can move, so what it kills is as good as gone.
local function foreseeVolleys(view)
  view.hpLeft, view.doomed, view.later, view.losses = {}, {}, {}, 0
  for _, weapon in ipairs(view.weapons) do
    if weapon.distance and weapon.charges > 0 then
      local damage = prices.weaponOn(weapon).damage
      for _, hit in ipairs(ailib.targets(weapon, weapon.direction)) do
        view.hpLeft[hit] = (view.hpLeft[hit] or hit.hp) - damage
        if view.hpLeft[hit] <= 0 then view.doomed[hit], view.losses = true, view.losses + 1 end
        if weapon.charges > 1 then view.later[hit] = (view.later[hit] or 0) + damage end
      end
    end
  end
end

-- Whether an earlier look at an enemy still holds: we have doomed nothing more, and taken none of its ground.
local function holds(view, foe)
  if foe.losses ~= view.losses then return false end
  local tiles = foe.reach.tiles
  for i = 1, #tiles do
    if tiles[i].owner == me then return false end
  end
  return true
end

-- What an enemy will have next turn, and where that lets it build.
local function sizeUp(view, seat, earlier)
  local foe = { seat = seat, power = Game.GetPower(seat) + Game.GetIncome(seat), losses = view.losses, weapons = {} }
  foe.network = earlier and earlier.losses == view.losses and earlier.network or supply.network(seat, view.doomed)
  foe.reach = earlier and holds(view, earlier) and earlier.reach or reach(seat, foe.network, foe.power, view.doomed)
  for _, weapon in ipairs(ailib.findWeapons(seat)) do
    view.harm[weapon] = worth.harm(weapon)
    if foe.reach.cost[weapon] and not view.doomed[weapon] then
      table.insert(foe.weapons, weapon)
      for _, tile in ipairs(ailib.inRange(weapon, weapon.direction)) do
        view.fire[tile] = (view.fire[tile] or 0) + prices.weaponOn(weapon).damage
        if weapon.direction and tile.owner == me then break end
      end
    end
  end
  foe.behind = supply.dependents(foe.network, function(piece) return worth.cutOff(view, piece) end)
  return foe
end

-- Where we could build with `power`.
function survey.ourReach(power)
  return reach(me, supply.network(me, NOTHING), power, NOTHING)
end

-- `earlier` is the view before the last purchase, if this turn has had one.
function survey.take(earlier)
  local view = {
    power = Game.GetMyPower(),
    plants = ailib.findPieces("plant", me),
    weapons = ailib.findWeapons(me),
    enemyPlants = ailib.findEnemyPieces("plant"),
    enemyPieces = earlier and earlier.enemyPieces or ailib.findEnemyPieces(),
    foes = {},  -- the enemies that are still in
    foeAt = {}, -- the same, by seat
    harm = {},  -- for each enemy weapon, what one shot costs us
    fire = {},  -- for each tile, the damage that enemy weapons can do there in one volley
    notes = earlier and earlier.notes or {}, -- what tactics want to remember until the turn ends
  }
  view.reach = survey.ourReach(view.power)
  if earlier then
    view.route, view.onRoute, view.isIntruder = earlier.route, earlier.onRoute, earlier.isIntruder
  else
    planRoute(view)
    findIntruders(view)
  end
  foreseeVolleys(view)
  for _, seat in ipairs(enemies) do
    if #ailib.findPieces("plant", seat) > 0 then
      view.foeAt[seat] = sizeUp(view, seat, earlier and earlier.foeAt[seat])
      table.insert(view.foes, view.foeAt[seat])
    end
  end
  view.cannonFear, view.towerFear = danger.fears(view, "cannon"), danger.fears(view, "tower")
  view.reasons = setmetatable({}, { __index = function(known, piece)
    known[piece] = worth.reasons(view, piece)
    return known[piece]
  end })
  return view
end

return survey
