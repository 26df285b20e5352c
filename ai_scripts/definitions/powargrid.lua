---@meta
-- For the Lua Language Server. Written by docs/make_lua_reference.py from comments in the source.
-- luacheck: ignore

Game = {}

--- Your seat, counted from 0.
---@return integer
function Game.GetMe() end

--- The power that you have left.
---@return integer
function Game.GetMyPower() end

--- The round, counted from 1.
---@return integer
function Game.GetRound() end

--- The number of columns.
---@return integer
function Game.GetWidth() end

--- The number of rows.
---@return integer
function Game.GetHeight() end

--- The number of seats, whether or not they are still in.
---@return integer
function Game.GetPlayerCount() end

--- A player's power. Outside its turn, that is what it has stored.
---@param player integer
---@return integer?
function Game.GetPower(player) end

--- What a player's plants will yield when its next turn starts.
---@param player integer
---@return integer?
function Game.GetIncome(player) end

--- A player's team.
---@param player integer
---@return integer?
function Game.GetTeam(player) end

--- The fields of `Rules` in this match, such as `cannon_range`.
---@return table
function Game.GetRules() end

--- `"land"`, `"water"` or `"rock"`; nil off the board.
---@param x integer
---@param y integer
---@return string?
function Game.GetTerrain(x, y) end

--- `"line"`, `"plant"`, `"substation"`, `"tower"`, `"cannon"` or `"structure"`; nil if there is none.
---@param x integer
---@param y integer
---@return string?
function Game.GetPiece(x, y) end

--- The seat that owns the piece; nil if there is none.
---@param x integer
---@param y integer
---@return integer?
function Game.GetOwner(x, y) end

--- The piece's hit points; 0 if there is none.
---@param x integer
---@param y integer
---@return integer
function Game.GetHitPoints(x, y) end

--- The charges that a weapon holds; 0 where there are none.
---@param x integer
---@param y integer
---@return integer
function Game.GetCharges(x, y) end

--- The way that a cannon faces; nil for anything else.
---@param x integer
---@param y integer
---@return string?
function Game.GetDirection(x, y) end

--- Whether an overcharged plant is there.
---@param x integer
---@param y integer
---@return boolean
function Game.IsOvercharged(x, y) end

--- A piece's steps from its owner's nearest plant, or an empty tile's from yours if you could build on it.
--- nil if the piece is cut off, or the tile is out of your reach.
---@param x integer
---@param y integer
---@return integer?
function Game.GetDistance(x, y) end

--- What it would cost you to build there; nil unless it could be built now, power aside.
---@param piece string
---@param x integer
---@param y integer
---@return integer?
function Game.GetBuildCost(piece, x, y) end

--- What it would cost you to charge that weapon; nil unless it could be charged now, power aside.
---@param x integer
---@param y integer
---@return integer?
function Game.GetChargeCost(x, y) end

--- The price of something with a base cost, at a distance from the nearest plant.
---@param base integer
---@param distance integer
---@return integer
function Game.GetPrice(base, distance) end

--- The tile at a place; nil off the board. It is the same table each time, and always up to date.
---@param x integer
---@param y integer
---@return Tile?
function Game.GetTile(x, y) end

--- The tiles that hold a kind of piece of a player, row by row. nil for either stands for any.
---@param piece string?
---@param player integer?
---@return Tile[]
function Game.GetTiles(piece, player) end

--- The tiles on which you could build now, row by row: empty ones, and your own powered lines.
---@return Tile[]
function Game.GetSites() end

--- The map's structures that still stand, or only those with a `name`.
--- Each has a `name`, an `owner`, its `hp` and its `tiles`.
---@param name string?
---@return table[]
function Game.GetStructures(name) end

--- A player's objectives, by default yours: `destroy` and `protect` are lists of structures' names, and
--- `survive` is a round or nil.
---@param player integer?
---@return table?
function Game.GetObjectives(player) end

--- Whether the map forbids a tile to a player, by default you. Nothing can be built there, and no route enters it.
---@param x integer
---@param y integer
---@param player integer?
---@return boolean
function Game.IsForbidden(x, y, player) end

--- The hit points that a player's weapons have taken so far. They break a tie at the round limit.
---@param player integer
---@return integer?
function Game.GetDamageDone(player) end

--- Builds a piece. Only a cannon needs a direction. Returns true, or false and the reason.
---@param piece string
---@param x integer
---@param y integer
---@param direction string?
---@return boolean, string?
function Game.Build(piece, x, y, direction) end

--- Adds a charge to your tower or cannon. Returns true, or false and the reason.
---@param x integer
---@param y integer
---@return boolean, string?
function Game.Charge(x, y) end

--- Overcharges your plant, for good. Returns true, or false and the reason.
---@param x integer
---@param y integer
---@return boolean, string?
function Game.Overcharge(x, y) end

Debug = {}

--- Writes to the console, as `print` does.
---@param ... any
function Debug.info(...) end

--- Writes a warning to the console.
---@param ... any
function Debug.warning(...) end

--- Writes an error to the console. The script carries on.
---@param ... any
function Debug.error(...) end

--- Marks a tile on the board, with a short text if you give one.
---@param tile Tile
---@param text any?
function Debug.mark(tile, text) end

--- Draws a line through some tiles.
---@param tiles Tile[]
---@param name string?
function Debug.path(tiles, name) end

--- Shows your own numbers as a heatmap. `values` is a function of a tile, or a table keyed by tiles.
--- Tiles without a finite number stay blank.
---@param name string
---@param values table<Tile, number>|fun(tile: Tile): number?
function Debug.grid(name, values) end

--- Names the state or branch that your AI is in, until you name another or its next turn starts.
--- The controller shows it under the player's name, and `match.states` lists it.
---@param name string
function Debug.state(name) end

--- What the shared modules are built on. Use those instead.
Host = {}
