-- The queries of the Game table.

local import, setup = ...
local board, guard = import "board", import "guard"
local columns, prices, owned, tiles = board.columns, board.prices, board.owned, board.tiles
local rules, teams, me, KINDS = setup.rules, setup.teams, setup.me, setup.kinds
local rawnext, error, byte, btest = next, error, string.byte, bit32.btest

local Game = {}
local NOTHING = {}

-- Lets a function be called as Game.Name(...) or as Game:Name(...).
local function either(query)
  return function(a, b, c, d)
    if a == Game then return query(b, c, d) end
    return query(a, b, c)
  end
end

local function field(name, default)
  return function(x, y, third)
    if x == Game then x, y = y, third end
    return ((columns[x] or NOTHING)[y] or NOTHING)[name] or default
  end
end

--- Your seat, counted from 0.
---@return integer
function Game.GetMe() return me end

--- The power that you have left.
---@return integer
function Game.GetMyPower() return board.power[me] end

--- The round, counted from 1.
---@return integer
function Game.GetRound() return board.round end

--- The number of columns.
---@return integer
function Game.GetWidth() return setup.width end

--- The number of rows.
---@return integer
function Game.GetHeight() return board.height end

--- The number of seats, whether or not they are still in.
---@return integer
function Game.GetPlayerCount() return #teams end

--- A player's power. Outside its turn, that is what it has stored.
---@type fun(player: integer): integer?
Game.GetPower = either(function(player) return board.power[player] end)

--- What a player's plants will yield when its next turn starts.
---@type fun(player: integer): integer?
Game.GetIncome = either(function(player) return board.income[player] end)

--- A player's team.
---@type fun(player: integer): integer?
Game.GetTeam = either(function(player) return owned[player] and teams[player + 1] end)

--- The fields of `Rules` in this match, such as `cannon_range`.
---@return table
function Game.GetRules()
  local copy = {}
  for name, value in rawnext, rules do copy[name] = value end
  copy.charge_costs = { rules.charge_costs[1], rules.charge_costs[2] }
  return copy
end

--- `"land"`, `"water"` or `"rock"`; nil off the board.
---@type fun(x: integer, y: integer): string?
Game.GetTerrain = field("terrain")

--- `"line"`, `"plant"`, `"substation"`, `"tower"`, `"cannon"` or `"structure"`; nil if there is none.
---@type fun(x: integer, y: integer): string?
Game.GetPiece = field("piece")

--- The seat that owns the piece; nil if there is none.
---@type fun(x: integer, y: integer): integer?
Game.GetOwner = field("owner")

--- The piece's hit points; 0 if there is none.
---@type fun(x: integer, y: integer): integer
Game.GetHitPoints = field("hp", 0)

--- The charges that a weapon holds; 0 where there are none.
---@type fun(x: integer, y: integer): integer
Game.GetCharges = field("charges", 0)

--- The way that a cannon faces; nil for anything else.
---@type fun(x: integer, y: integer): string?
Game.GetDirection = field("direction")

--- Whether an overcharged plant is there.
---@type fun(x: integer, y: integer): boolean
Game.IsOvercharged = field("overcharged", false)

--- A piece's steps from its owner's nearest plant, or an empty tile's from yours if you could build on it.
--- nil if the piece is cut off, or the tile is out of your reach.
---@type fun(x: integer, y: integer): integer?
Game.GetDistance = either(function(x, y)
  local record = (columns[x] or NOTHING)[y] or NOTHING
  return record.distance or record.site
end)

local baseCosts = {}
for i = 1, #KINDS do baseCosts[KINDS[i]] = rules[KINDS[i] .. "_cost"] end

--- What it would cost you to build there; nil unless it could be built now, power aside.
---@type fun(piece: string, x: integer, y: integer): integer?
function Game.GetBuildCost(piece, x, y, fourth)
  if piece == Game then piece, x, y = x, y, fourth end
  local record, base = (columns[x] or NOTHING)[y] or NOTHING, baseCosts[piece]
  return record.site and base and record.piece ~= piece and prices[base][record.site] or nil
end

--- What it would cost you to charge that weapon; nil unless it could be charged now, power aside.
---@type fun(x: integer, y: integer): integer?
Game.GetChargeCost = either(function(x, y)
  local r = (columns[x] or NOTHING)[y] or NOTHING
  local base = r.owner == me and (r.piece == "tower" or r.piece == "cannon") and rules.charge_costs[r.charges + 1]
  return base and r.distance and prices[base][r.distance] or nil
end)

--- The price of something with a base cost, at a distance from the nearest plant.
---@type fun(base: integer, distance: integer): integer
Game.GetPrice = either(function(base, distance) return prices[base][distance] end)

--- The tile at a place; nil off the board. It is the same table each time, and always up to date.
---@type fun(x: integer, y: integer): Tile?
function Game.GetTile(x, y, third)
  if x == Game then x, y = y, third end
  local record = (columns[x] or NOTHING)[y]
  return record and tiles[record.number]
end

local function list(sets)
  local found = board.list(sets)
  guard.charge(10 * #found) -- for the sorting
  return found
end

--- The tiles that hold a kind of piece of a player, row by row. nil for either stands for any.
---@type fun(piece: string?, player: integer?): Tile[]
Game.GetTiles = either(function(piece, player)
  if piece ~= nil and not owned[me][piece] then
    error("unknown piece; choose from line, plant, substation, tower, cannon, structure", 0)
  end
  if piece and owned[player] then return list({ owned[player][piece] }) end
  local sets = {}
  for each = 0, #teams - 1 do
    for kind = 1, #KINDS do
      if (player or each) == each and (piece or KINDS[kind]) == KINDS[kind] then
        sets[#sets + 1] = owned[each][KINDS[kind]]
      end
    end
  end
  return list(sets)
end)

--- The tiles on which you could build now, row by row: empty ones, and your own powered lines.
---@return Tile[]
function Game.GetSites() return list({ board.sites }) end

local function copyOf(values)
  local copy = {}
  for i = 1, #values do copy[i] = values[i] end
  return copy
end

--- The map's structures that still stand, or only those with a `name`.
--- Each has a `name`, an `owner`, its `hp` and its `tiles`.
---@type fun(name: string?): table[]
Game.GetStructures = either(function(name)
  local found = {}
  for i = 1, #setup.structures do
    local structure, covered = setup.structures[i], {}
    for j = 1, #structure.tiles do covered[j] = Game.GetTile(structure.tiles[j][1], structure.tiles[j][2]) end
    if covered[1].piece == "structure" and (name or structure.name) == structure.name then
      found[#found + 1] = { name = structure.name, owner = covered[1].owner, hp = covered[1].hp, tiles = covered }
    end
  end
  return found
end)

--- A player's objectives, by default yours: `destroy` and `protect` are lists of structures' names, and
--- `survive` is a round or nil.
---@type fun(player: integer?): table?
Game.GetObjectives = either(function(player)
  local given = owned[player or me] and setup.objectives[(player or me) + 1]
  return given and { destroy = copyOf(given.destroy), protect = copyOf(given.protect), survive = given.survive }
end)

--- Whether the map forbids a tile to a player, by default you. Nothing can be built there, and no route enters it.
---@type fun(x: integer, y: integer, player: integer?): boolean
Game.IsForbidden = either(function(x, y, player)
  local record = (columns[x] or NOTHING)[y]
  if not (record and owned[player or me]) then return false end
  return btest(byte(setup.forbidden, record.number + 1), 2 ^ (player or me))
end)

board.baseCosts = baseCosts
return Game
