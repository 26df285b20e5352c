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

local getTile, me, rules, huge = Game.GetTile, Game.GetMe(), Game.GetRules(), math.huge

local ailib = {}

--- `{"north", "east", "south", "west"}`
---@type string[]
ailib.DIRECTIONS = { "north", "east", "south", "west" }

--- For each direction, the opposite one.
---@type table<string, string>
ailib.OPPOSITE = { north = "south", east = "west", south = "north", west = "east" }

local DX = { north = 0, east = 1, south = 0, west = -1 }
local DY = { north = -1, east = 0, south = 1, west = 0 }

-- Makes it an error to look up a key that a table lacks, where nil would lead to a wrong answer.
local function strict(known, rule)
  return setmetatable(known, { __index = function(_, key)
    error(rule .. ", not " .. (type(key) == "string" and '"' .. key .. '"' or tostring(key)), 0)
  end })
end

local hostile = strict({}, "a player is a seat of this match") -- hostile[a][b] is whether two seats are enemies
for a = 0, Game.GetPlayerCount() - 1 do
  hostile[a] = {}
  for b = 0, Game.GetPlayerCount() - 1 do hostile[a][b] = Game.GetTeam(a) ~= Game.GetTeam(b) end
end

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
    if not tile then return place.x and place.y and {} or error("expected a tile, such as {x = 3, y = 4}", 0) end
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
strict(ahead, 'a direction is "north", "east", "south" or "west"')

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
  local dx, dy = a.x - b.x, a.y - b.y
  return (dx < 0 and -dx or dx) + (dy < 0 and -dy or dy)
end

--- The Manhattan distance to the nearest of some tiles; `math.huge` if there are none.
---@param tile Tile
---@param others Tile[]
---@return number
function ailib.distanceToNearest(tile, others)
  local least, x, y = huge, tile.x, tile.y
  for i = 1, #others do
    local other = others[i]
    local dx, dy = other.x - x, other.y - y
    if dx < 0 then dx = -dx end
    if dy < 0 then dy = -dy end
    if dx + dy < least then least = dx + dy end
  end
  if others.x then error("expected a list of tiles, not one tile", 2) end
  return least
end

--- Whether a seat is an enemy of `player`, who is by default you. False for nil.
---@param seat integer?
---@param player integer?
---@return boolean
function ailib.isEnemy(seat, player)
  local isEnemy = hostile[player or me][seat]
  if seat and isEnemy == nil and type(seat) ~= "number" then error("expected a seat, such as tile.owner", 2) end
  return isEnemy or false
end

--- The seats of the other teams, whether or not they are still in.
---@return integer[]
function ailib.enemies()
  local seats = {}
  for seat = 0, #hostile do
    if hostile[me][seat] then seats[#seats + 1] = seat end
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
  local found, isEnemy, range = {}, hostile[player or me], (direction and ahead[direction] or around)[tile]
  for i = 1, #range do
    if isEnemy[range[i].owner] then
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
  local directions = cannonDirection and { cannonDirection } or ailib.DIRECTIONS
  for _, direction in ipairs(withCannon and directions or {}) do
    local target = ailib.targets(tile, direction)[1]
    if target and not seen[target] then found[#found + 1] = target end
  end
  return #found > 0 and found
end

-- The four lines along which a cannon could shoot at a tile, and the spots found on them so far.
local approaches = remembered(function(target)
  return { ahead.south[target], ahead.west[target], ahead.north[target], ahead.east[target], known = {} }
end)

-- The spots when each approach is open for as many tiles as `open` says.
local function listSpots(target, open)
  local spots, directions, count = {}, {}, 0
  local lines, near = approaches[target], around[target]
  for way = 1, 5 do -- the four ways that a cannon can face, and then a tower
    local tiles, direction = lines[way] or near, ailib.DIRECTIONS[way] or false
    for i = 1, open[way] or #near do
      local tile = tiles[i]
      if tile.terrain == "land" then
        count = count + 1
        spots[count] = tile
        directions[count] = direction
      end
    end
  end
  return { spots, directions }
end

local open = {}

--- The land tiles from which a weapon of `player`, by default you, could hit `target`; and a second list
--- with the way that a cannon must face on each, or false for a tower. A tile is listed once for each weapon.
--- Tiles with pieces on them are listed too: they may be cleared. The lists are shared, so do not change them.
---@param target Tile
---@param player integer?
---@return Tile[], (string|false)[]
function ailib.firingSpots(target, player)
  local lines, shields, key = approaches[target], hostile[player or me], 0
  for way = 1, 4 do
    local line = lines[way]
    local length = #line
    for i = 1, length - 1 do
      if shields[line[i].owner] then length = i break end -- that piece would take the shot
    end
    open[way], key = length, key * 256 + length
  end
  local found = lines.known[key] or listSpots(target, open)
  lines.known[key] = found
  return found[1], found[2]
end

return ailib
