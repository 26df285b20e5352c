-- Works out a cost function or a heuristic on every tile of a plain grid, which may be larger than any game.
--
-- The grid comes in as parameters. The script sits on a small stand-in board, and the values go out one
-- boardful at a time, as the costs of searches that go nowhere.
-- luacheck: globals turn Game

local ailib = require "ailib"
local paths = require "paths"
local P = require "skirmisher.params"

require("params").declare {
  width = { default = 1 },
  values = { default = "" },
  enemies = { default = "" },
  goals = { default = "" },
}

local function numbers(text)
  local list, count = {}, 0
  for word in string.gmatch(text, "%S+") do
    count = count + 1
    list[count] = tonumber(word) or math.huge
  end
  return list
end

local values, width, isEnemy = numbers(P.values), P.width, {}
local height, batch = #values / width, Game.GetWidth() * Game.GetHeight()
for _, number in ipairs(numbers(P.enemies)) do isEnemy[number] = true end

local TILE = { __tostring = function(tile) return "(" .. tile.x .. ", " .. tile.y .. ")" end }

local function tileNumbered(number)
  local x, cost = number % width, values[number + 1]
  local tile = { x = x, y = (number - x) / width, cost = cost, terrain = cost < math.huge and "land" or "rock" }
  if isEnemy[number] then tile.owner, tile.piece = 1, "line" end
  return setmetatable(tile, TILE)
end

local function getTile(x, y)
  if x >= 0 and x < width and y >= 0 and y < height then return tileNumbered(y * width + x) end
end

local function neighbours(tile)
  local list = {}
  for _, step in ipairs { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } } do
    list[#list + 1] = getTile(tile.x + step[1], tile.y + step[2])
  end
  return list
end

-- The user's code must see the grid, and not the stand-in.
Game = {
  GetTile = getTile,
  GetWidth = function() return width end,
  GetHeight = function() return height end,
  GetMe = function() return 0 end,
}
package.loaded.ailib = {
  distance = ailib.distance,
  distanceToNearest = ailib.distanceToNearest,
  isEnemy = ailib.isEnemy,
  neighbours = neighbours,
}

function turn()
  local valueOf, goals = require "user_function", {}
  local what, blank = "cost", math.huge
  if P.job == "heuristic" then what, blank = "heuristic", 0 end
  for i, number in ipairs(numbers(P.goals)) do goals[i] = tileNumbered(number) end

  for first = 0, #values - 1, batch do
    local function valueFor(slot)
      local number = first + slot.number
      if (values[number + 1] or math.huge) == math.huge then return blank end
      local tile = tileNumbered(number)
      local value = valueOf(tile, goals) or blank
      if type(value) == "number" and value >= 0 then return value end
      error(("the %s of tile %s must be a number that is 0 or more, not %s"):format(what, tile, value), 0)
    end
    paths.find { from = {}, to = {}, costs = valueFor, purpose = "grid" }
  end
end
