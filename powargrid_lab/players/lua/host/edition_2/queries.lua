-- Game's queries refuse what cannot be a place, a seat or a piece. A number out of range still reads as empty.
--
-- The checks are metamethods of the tables that the queries look in, so a sound question pays nothing for them.

local import, setup = ...
local Game, Debug, board, guard = import "game", import "drawing", import "board", import "guard"
local type, error, setmetatable, rawget, list, owned = type, error, setmetatable, rawget, board.list, board.owned

local COST_OF_PRICES, COST_OF_A_TALLY, COST_FOR_A_LISTED_TILE = 500, 500, 10
local NOTHING = {}

local function needNumber(rule)
  return { __index = function(_, key)
    if not key or type(key) == "number" then return nil end
    error(rule .. ", not " .. (type(key) == "string" and 'the text "' .. key .. '"' or "a " .. type(key)), 0)
  end }
end

local PLACE = needNumber("a place is two numbers, such as tile.x, tile.y")
setmetatable(board.columns, PLACE)
for x = 0, setup.width - 1 do setmetatable(board.columns[x], PLACE) end

local SEAT = needNumber("a player is a seat's number")
setmetatable(owned, SEAT)
setmetatable(board.power, SEAT)
setmetatable(board.income, SEAT)

setmetatable(board.baseCosts, { __index = function(_, piece)
  if not rawget(owned[0], piece) then error("unknown piece; choose from line, plant, substation, tower, cannon", 0) end
end })

local getTiles = Game.GetTiles

function Game.GetTiles(piece, player, third)
  if piece == Game then piece, player = player, third end
  local set = (owned[player] or NOTHING)[piece]
  if not set then return getTiles(piece, player) end
  local found = list({ set })
  guard.charge(COST_FOR_A_LISTED_TILE * #found)
  return found
end

local getStructures = Game.GetStructures

function Game.GetStructures(name, second)
  if name == Game then name = second end
  if name and type(name) ~= "string" then error("a structure's name is text, not a " .. type(name), 0) end
  return getStructures(name)
end

--- The hit points that a player's weapons have taken so far. They break a tie at the round limit.
---@type fun(player: integer): integer?
Game.GetDamageDone = function(player, second)
  if player == Game then player = second end
  if not owned[player] then return nil end
  guard.pay(COST_OF_A_TALLY)
  return setup.python.damage_done(player)
end

local drawPath = Debug.path

function Debug.path(tiles, name, third)
  if tiles == Debug then tiles, name = name, third end
  if type(tiles) == "table" and tiles.x then error("Debug.path needs a list of tiles, not one tile", 0) end
  drawPath(tiles, name)
end

local prices, askPrices = board.prices, setup.python.prices

function Game.GetPrice(base, distance, third)
  if base == Game then return prices[distance][third] end
  return prices[base][distance]
end

function setup.python.prices(base, distance)
  guard.pay(COST_OF_PRICES)
  return askPrices(base, distance)
end

return true
