-- A* in plain Lua, to read, copy and change. paths.find is the same search, compiled.

local ailib = require "ailib"

local astar = {}

-- The frontier is a binary heap, with the lowest f at the top.
local function push(heap, entry)
  local at = #heap + 1
  while at > 1 and entry.f <= heap[math.floor(at / 2)].f do
    heap[at] = heap[math.floor(at / 2)]
    at = math.floor(at / 2)
  end
  heap[at] = entry
end

local function pop(heap)
  local top, last = heap[1], table.remove(heap)
  local at, child = 1, 2
  while heap[child] do
    if heap[child + 1] and heap[child + 1].f < heap[child].f then child = child + 1 end
    if last.f <= heap[child].f then break end
    heap[at] = heap[child]
    at, child = child, 2 * child
  end
  if heap[1] then heap[at] = last end
  return top
end

local function walkBack(entry, expanded)
  local route = { cost = entry.g, expanded = expanded }
  while entry do
    table.insert(route, 1, entry.tile)
    entry = entry.parent
  end
  return route
end

--- The cheapest route from any start to any goal, in the form that `paths.find` gives; nil if there is none.
--- `costOf(tile)` is the cost of entering a land tile, or nil to block it. `cheapest`, by default 1, must be
--- no more than any cost: the heuristic is that times the Manhattan distance, and so never overestimates.
---@param starts Tile[]
---@param goals Tile[]
---@param costOf fun(tile: Tile): number?
---@param cheapest number?
---@return Tile[]?
function astar.find(starts, goals, costOf, cheapest)
  local frontier, isGoal, closed, g, expanded = {}, {}, {}, {}, 0

  local function reach(tile, cost, parent)
    if cost < (g[tile] or math.huge) then
      g[tile] = cost
      local h = (cheapest or 1) * ailib.distanceToNearest(tile, goals)
      push(frontier, { tile = tile, g = cost, f = cost + h, parent = parent })
    end
  end

  if starts.x or goals.x then error("the starts and the goals must be lists of tiles", 2) end
  if #goals == 0 then return nil end
  for _, goal in ipairs(goals) do isGoal[ailib.tile(goal)] = true end
  for _, start in ipairs(starts) do reach(ailib.tile(start), 0, nil) end

  while #frontier > 0 do
    local entry = pop(frontier)
    if not closed[entry.tile] then
      closed[entry.tile], expanded = true, expanded + 1
      if isGoal[entry.tile] then return walkBack(entry, expanded) end
      for _, beside in ipairs(ailib.neighbours(entry.tile)) do
        local step = beside.terrain == "land" and not closed[beside] and costOf(beside)
        if step then reach(beside, entry.g + step, entry) end
      end
    end
  end
  return nil
end

return astar
