-- Planning the advance: A* from all our tiles to any tile from which a target can be hit.
--
-- An enemy's tile is dear but not impossible. So the route goes around an obstacle until the
-- detour costs more than shooting through it.

local ailib = require "ailib"
local paths = require "paths"
local P = require "skirmisher.params"
local survey = require "skirmisher.survey"

local me = Game.GetMe()

-- Sets the route of the situation. It keeps off `obstacles`, if any are given.
return function(situation, obstacles)
  local goals, targetFrom = {}, {}
  for _, target in ipairs(situation.targets) do
    if survey.hpLeft(situation, target) > 0 then
      local spots = ailib.firingSpots(target)
      for i = 1, #spots do
        local spot = spots[i]
        -- A weapon can replace a line of ours, but nothing else that we have built.
        if not targetFrom[spot] and (spot.owner ~= me or spot.piece == "line") then
          goals[#goals + 1], targetFrom[spot] = spot, target
        end
      end
    end
  end

  local avoid = { table.unpack(obstacles or {}) }
  for _, tile in ipairs(situation.avoid) do table.insert(avoid, tile) end

  local route = #goals > 0 and paths.find {
    to = goals,
    costs = { own = P.own_cost, empty = P.empty_cost, enemy = P.enemy_cost },
    jitter = P.jitter,
    avoid = avoid,
    purpose = "advance",
  } or nil
  situation.route, situation.onRoute = route, {}
  if route then
    route.target = targetFrom[route[#route]]
    for i = 1, #route do situation.onRoute[route[i]] = true end
  end
end
