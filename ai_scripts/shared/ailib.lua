-- Everyday questions about the board. Wherever a tile is wanted, any {x = ..., y = ...} will do.

---@class Tile
---@field x integer
---@field y integer
---@field terrain string
---@field piece string? nil on an empty tile, as are all the fields below
---@field owner integer?
---@field hp integer?
---@field charges integer?
---@field direction string?
---@field overcharged boolean?
---@field distance integer? nil if the piece is cut off

local getTile, me, rules = Game.GetTile, Game.GetMe(), Game.GetRules()

local ailib = {}

--- `{"north", "east", "south", "west"}`
---@type string[]
ailib.DIRECTIONS = { "north", "east", "south", "west" }

--- For each direction, the opposite one.
---@type table<string, string>
ailib.OPPOSITE = { north = "south", east = "west", south = "north", west = "east" }

local DX = { north = 0, east = 1, south = 0, west = -1 }
local DY = { north = -1, east = 0, south = 1, west = 0 }

local teams = {}
for player = 0, Game.GetPlayerCount() - 1 do teams[player] = Game.GetTeam(player) end

--- The board's own tile for a place.
---@param place Tile
---@return Tile
function ailib.tile(place)
  return getTile(place.x, place.y) or error("that place is not on the board", 2)
end

-- The lie of the land never changes, so each answer about it is worked out once.
local function remembered(workOut)
  return setmetatable({}, { __index = function(known, place)
    local tile = getTile(place.x, place.y)
    if not tile then return {} end
    if tile == place then known[tile] = workOut(tile) end
    return known[tile]
  end })
end

local function within(reach)
  return remembered(function(centre)
    local found, x, y = {}, centre.x, centre.y
    for dy = -reach, reach do
      local across = reach - math.abs(dy)
      for dx = -across, across do
        if dx ~= 0 or dy ~= 0 then found[#found + 1] = getTile(x + dx, y + dy) end
      end
    end
    return found
  end)
end

local function ray(direction)
  return remembered(function(cannon)
    local found, x, y, dx, dy = {}, cannon.x, cannon.y, DX[direction], DY[direction]
    for steps = 1, rules.cannon_range do
      local tile = getTile(x + steps * dx, y + steps * dy)
      if not tile or tile.terrain == "rock" then break end
      found[steps] = tile
    end
    return found
  end)
end

local beside, around = within(1), within(rules.tower_range)
local ahead = { north = ray("north"), east = ray("east"), south = ray("south"), west = ray("west") }

--- The two to four tiles beside a tile. The list is shared, so do not change it.
---@param tile Tile
---@return Tile[]
function ailib.neighbours(tile)
  return beside[tile]
end

--- The tiles that a tower on `tile` reaches or, given a direction, those that a cannon's shot
--- could cross, nearest first. The list is shared, so do not change it.
---@param tile Tile
---@param direction string?
---@return Tile[]
function ailib.inRange(tile, direction)
  return (direction and ahead[direction] or around)[tile]
end

--- The Manhattan distance between two tiles.
---@param a Tile
---@param b Tile
---@return integer
function ailib.distance(a, b)
  return math.abs(a.x - b.x) + math.abs(a.y - b.y)
end

--- The Manhattan distance to the nearest of some tiles; `math.huge` if there are none.
---@param tile Tile
---@param others Tile[]
---@return number
function ailib.distanceToNearest(tile, others)
  local least, x, y = math.huge, tile.x, tile.y
  for i = 1, #others do
    local dx, dy = others[i].x - x, others[i].y - y
    local distance = (dx < 0 and -dx or dx) + (dy < 0 and -dy or dy)
    if distance < least then least = distance end
  end
  return least
end

--- Whether a seat is an enemy of `player`, who is by default you. False for nil.
---@param seat integer?
---@param player integer?
---@return boolean
function ailib.isEnemy(seat, player)
  return seat ~= nil and teams[seat] ~= teams[player or me]
end

--- The seats of the other teams, whether or not they are still in.
---@return integer[]
function ailib.enemies()
  local seats = {}
  for seat = 0, #teams do
    if teams[seat] ~= teams[me] then seats[#seats + 1] = seat end
  end
  return seats
end

local enemies = ailib.enemies()

--- The tiles with a kind of piece of a player, row by row. nil for either stands for any.
---@param pieceType string?
---@param player integer?
---@return Tile[]
function ailib.findPieces(pieceType, player)
  return Game.GetTiles(pieceType, player)
end

--- The tiles with a kind of piece of any enemy. nil stands for any kind.
---@param pieceType string?
---@return Tile[]
function ailib.findEnemyPieces(pieceType)
  local found = Game.GetTiles(pieceType, enemies[1])
  for i = 2, #enemies do
    for _, tile in ipairs(Game.GetTiles(pieceType, enemies[i])) do found[#found + 1] = tile end
  end
  return found
end

--- A player's towers, then its cannons.
---@param player integer
---@return Tile[]
function ailib.findWeapons(player)
  local found, cannons = Game.GetTiles("tower", player), Game.GetTiles("cannon", player)
  for i = 1, #cannons do found[#found + 1] = cannons[i] end
  return found
end

--- What you would pay to build a piece on a tile; nil unless you could build it there now, power aside.
---@param pieceType string
---@param tile Tile
---@return integer?
function ailib.getBuildCost(pieceType, tile)
  return Game.GetBuildCost(pieceType, tile.x, tile.y)
end

--- The pieces that a tower on `tile` would hit now or, given a direction, a cannon.
--- The weapon is `player`'s, and by default yours. For a weapon on the board, use
--- `ailib.targets(weapon, weapon.direction, weapon.owner)`.
---@param tile Tile
---@param direction string?
---@param player integer?
---@return Tile[]
function ailib.targets(tile, direction, player)
  local found, team, range = {}, teams[player or me], (direction and ahead[direction] or around)[tile]
  for i = 1, #range do
    local owner = range[i].owner
    if owner and teams[owner] ~= team then
      found[#found + 1] = range[i]
      if direction then break end -- a cannon's shot stops at the first enemy
    end
  end
  return found
end

--- The enemy pieces that you could hit from a tile with a tower, a cannon or either, as a list;
--- false if there are none. A cannon faces `cannonDirection`, or any way if that is nil.
---@param tile Tile
---@param withTower boolean
---@param withCannon boolean
---@param cannonDirection string?
---@return Tile[]|false
function ailib.canHitFrom(tile, withTower, withCannon, cannonDirection)
  local found, seen = withTower and ailib.targets(tile) or {}, {}
  for _, target in ipairs(found) do seen[target] = true end
  for _, direction in ipairs(withCannon and ailib.DIRECTIONS or {}) do
    local target = (cannonDirection or direction) == direction and ailib.targets(tile, direction)[1]
    if target and not seen[target] then found[#found + 1] = target end
  end
  return #found > 0 and found
end

--- The land tiles from which a weapon of `player`, by default you, could hit `target`; and a second list
--- with the way that a cannon must face on each, or false for a tower. A tile is listed once for each weapon.
--- Tiles with pieces on them are listed too: they may be cleared.
---@param target Tile
---@param player integer?
---@return Tile[], (string|false)[]
function ailib.firingSpots(target, player)
  local spots, directions, count, team = {}, {}, 0, teams[player or me]
  for way = 1, 4 do
    local direction = ailib.DIRECTIONS[way]
    local line = ahead[ailib.OPPOSITE[direction]][target]
    for i = 1, #line do
      local spot = line[i]
      if spot.terrain == "land" then
        count = count + 1
        spots[count], directions[count] = spot, direction
      end
      if spot.owner and teams[spot.owner] ~= team then break end -- it shields the target from further away
    end
  end
  local near = around[target]
  for i = 1, #near do
    if near[i].terrain == "land" then
      count = count + 1
      spots[count], directions[count] = near[i], false
    end
  end
  return spots, directions
end

return ailib
