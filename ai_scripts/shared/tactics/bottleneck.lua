-- Closing bottlenecks. We find the enemy's best route to our plants and, wherever that passes through a
-- narrow gap, ask how much longer it would be if the gap were ours.

local ailib = require "ailib"
local paths = require "paths"
local P = require "tactics.params"
local prices = require "tactics.prices"
local survey = require "tactics.survey"

local me = Game.GetMe()

-- The empty tiles in a straight row through `tile`, if there is a wall or a piece of ours at each end
-- and the row is short enough.
local function gapAt(tile, dx, dy)
  local gap = { tile }
  for sign = -1, 1, 2 do
    local onward = Game.GetTile(tile.x + sign * dx, tile.y + sign * dy)
    while onward and onward.terrain == "land" and onward.owner ~= me do
      if onward.piece or #gap >= P.max_width then return nil end
      table.insert(gap, onward)
      onward = Game.GetTile(onward.x + sign * dx, onward.y + sign * dy)
    end
  end
  return gap
end

local function findGaps(view, seat, gaps)
  local search = {
    player = seat, to = survey.spotsAgainst(view.plants, seat), purpose = "bottleneck",
    costs = { own = 0, empty = 1, enemy = P.breach_lines },
  }
  local route, tried = #search.to > 0 and paths.find(search) or {}, 0
  for i = #route, 2, -1 do -- from our end, where lines are cheap for us and dear for them
    local tile, before = route[i], route[i - 1]
    local gap = not tile.piece and gapAt(tile, tile.y - before.y, tile.x - before.x)
    if gap and #gap <= P.max_width and tried < P.max_gaps and view.reach.lines:at(tile) <= view.power then
      search.avoid, tried = gap, tried + 1
      local detour = paths.find(search)
      gap.detour = math.min(P.breach_lines, detour and detour.cost - route.cost or math.huge)
      if gap.detour > 0 then table.insert(gaps, gap) end
    end
  end
end

-- The price of filling a gap, and the tile to start from; nil if it is out of reach or has been built on.
local function priceOf(reach, gap)
  local start, price = nil, math.huge
  for _, tile in ipairs(gap) do
    if tile.piece then return nil end
    local lines = reach.lines:at(tile)
    if lines < price then start, price = tile, lines end
  end
  if not start then return nil end
  local distance = reach.distance:at(start)
  for _, tile in ipairs(gap) do price = price + prices.line[distance + ailib.distance(start, tile)] end
  return price, start
end

local function close(reach, gap, start)
  local done, reason = reach:build(start, "line")
  for steps = 1, #gap - 1 do
    for _, tile in ipairs(gap) do
      if done and not tile.piece and ailib.distance(start, tile) == steps then
        done, reason = Game.Build("line", tile.x, tile.y)
      end
    end
  end
  return done, reason
end

return function(view, stall)
  local plan = view.plan
  if not plan.gaps then
    plan.gaps = {}
    for _, seat in ipairs(plan.enemies) do findGaps(view, seat, plan.gaps) end
  end
  for _, gap in ipairs(plan.gaps) do
    local price, start = priceOf(view.reach, gap)
    if price then
      stall:offerOne(gap[1], price, "detour", P.detour_worth * gap.detour, {
        name = "bottleneck", alone = true,
        buy = function()
          plan.gaps = nil -- the enemy's route will be another
          return close(view.reach, gap, start)
        end,
      })
    end
  end
end
