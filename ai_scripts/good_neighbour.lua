-- Each of the allies in "causeway". Allies cannot cross each other's pieces, so one careless line can shut
-- a friend in. Each turn this finds its allies' routes to the enemy, and keeps off them.
-- Where it has no ally, it is skirmish.

local ailib = require "ailib"
local paths = require "paths"
local skirmisher = require "skirmisher"

local me, P = Game.GetMe(), skirmisher.params
local plan = skirmisher.plan

-- The empty tiles on a seat's cheapest way to the targets. Near the targets all ways must meet, and
-- there it is first come, first served.
local function wayOf(seat, situation)
  if #situation.targets == 0 or #ailib.findPieces("plant", seat) == 0 then return {} end
  local costs, way = { own = P.own_cost, empty = P.empty_cost, enemy = P.enemy_cost }, {}
  for _, tile in ipairs(paths.find { player = seat, to = situation.targets, costs = costs, purpose = "ally" } or {}) do
    if not tile.piece and ailib.distanceToNearest(tile, situation.targets) > situation.longestShot then
      table.insert(way, tile)
    end
  end
  return way
end

-- Forbids an ally's way to every stage, unless that leaves us none: at a gap of one tile, each would
-- wait for the other.
local function makeWay(situation, way)
  plan(situation, way)
  for _, tile in ipairs(situation.route and way or {}) do
    table.insert(situation.avoid, tile)
    situation.isForbidden[tile] = true
  end
end

function skirmisher.plan(situation, obstacles)
  if not situation.hasMadeWay then
    situation.hasMadeWay = true
    for seat = 0, Game.GetPlayerCount() - 1 do
      if seat ~= me and not ailib.isEnemy(seat) then makeWay(situation, wayOf(seat, situation)) end
    end
  end
  plan(situation, obstacles)
end

function turn()
  skirmisher.play()
end
