-- Planning the advance: A* from all our tiles to any tile from which a target can be hit.
--
-- An enemy's tile is dear but not impossible. So the route goes around an obstacle until the
-- detour costs more than shooting through it.

local ailib = require "ailib"
local paths = require "paths"
local P = require "skirmisher.params"
local survey = require "skirmisher.survey"

local me = Game.GetMe()

-- The tiles from which any of the targets can be hit, each listed once.
local function spotsAround(targets)
  local found, count, seen = {}, 0, {}
  for _, target in ipairs(targets) do
    local spots = ailib.firingSpots(target)
    for i = 1, #spots do
      local spot = spots[i]
      if not seen[spot] then
        count = count + 1
        found[count], seen[spot] = spot, true
      end
    end
  end
  return found
end

local function firingSpots(situation)
  local standing = {}
  for _, target in ipairs(situation.targets) do
    if survey.hpLeft(situation, target) > 0 then standing[#standing + 1] = target end
  end
  -- The enemy's pieces stay put during our turn, so the spots change only when a target is doomed.
  if #standing ~= situation.standing then situation.standing, situation.spots = #standing, spotsAround(standing) end

  local goals, count, spots = {}, 0, situation.spots
  for i = 1, #spots do
    local spot = spots[i]
    -- A weapon can replace a line of ours, but nothing else that we have built.
    if spot.owner ~= me or spot.piece == "line" then
      count = count + 1
      goals[count] = spot
    end
  end
  return goals
end

-- Of the targets that can be hit from a spot, the one nearest to its end.
local function targetFrom(situation, spot)
  local best
  for _, target in ipairs(situation.targets) do
    local hpLeft = ailib.distance(spot, target) <= situation.longestShot and survey.hpLeft(situation, target) or 0
    if hpLeft > 0 then
      local spots = ailib.firingSpots(target)
      for i = 1, #spots do
        if spots[i] == spot and not (best and survey.hpLeft(situation, best) <= hpLeft) then best = target end
      end
    end
  end
  return best
end

-- Sets the route of the situation. It keeps off `obstacles`, if any are given.
return function(situation, obstacles)
  local goals = firingSpots(situation)
  local avoid = { table.unpack(obstacles or {}) }
  for _, tile in ipairs(situation.avoid) do table.insert(avoid, tile) end
  local search = situation.search
  local route = #goals > 0 and paths.find {
    to = goals,
    costs = search.costs or { own = P.own_cost, empty = P.empty_cost, enemy = P.enemy_cost },
    heuristic = search.heuristic,
    weight = search.weight or P.heuristic_weight,
    jitter = P.jitter,
    avoid = avoid,
    purpose = "advance",
  } or nil
  situation.route, situation.onRoute = route, {}
  if route then
    route.target = targetFrom(situation, route[#route])
    for i = 1, #route do situation.onRoute[route[i]] = true end
  end
end
