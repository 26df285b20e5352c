-- Routes over the board, by the workbench's compiled A*. astar.lua is the same search in Lua.
--
-- A request is a table, of which only `to` is needed:
--   to       the goals: a list of tiles
--   from     the starts; by default, all the powered pieces of `player`
--   player   whose route it is; by default, yours
--   costs    what entering a tile costs: { own = 1, empty = 3, enemy = 20 }, or function(tile).
--            By default own and empty tiles cost 1, and an enemy's are blocked, even as goals.
--            math.huge, or nil from a function, blocks a tile.
--   avoid    tiles that are never entered, as water, rock and allies' pieces never are
--   jitter   up to this much is added to each tile's cost: the same all match, and set by the seed
--   weight   multiplies the heuristic: 0 is Dijkstra, 1 is A*, more is faster but not always best,
--            and math.huge is greedy
--   heuristic  function(tile, goals). By default: the Manhattan distance times the cheapest cost
--   limit    the highest cost of interest
--   purpose  a name for the search in `match.searches`

local paths = {}

local search, getTile, width, huge = Host.search, Game.GetTile, Game.GetWidth(), math.huge

--- The cheapest route from any start to any goal: a list of tiles from the start to the goal, with
--- the fields `cost` and `expanded`. nil if there is none.
---@param request table
---@return Tile[]?
function paths.find(request)
  local answer = search(request, false)
  if #answer == 2 then return nil end
  local route = { expanded = answer[1], cost = answer[2] }
  for i = 3, #answer do
    local x = answer[i] % width
    route[i - 2] = getTile(x, (answer[i] - x) / width)
  end
  return route
end

--- What it costs to reach each goal, as a table keyed by the goals. Those out of reach are left out.
---@param request table
---@return table<Tile, number>
function paths.reach(request)
  local answer, costs, goals = search(request, true), {}, request.to
  for i = 1, #goals do
    local cost = answer[i + 1]
    if cost < huge then costs[goals[i]] = cost end
  end
  return costs
end

return paths
