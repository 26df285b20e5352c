-- Influence maps: grids with a number for every tile, and arithmetic on whole grids at once.
--
--     local danger = fields.get("threat_next")
--     local worth = 10 * fields.get("tower_targets") - 3 * danger
--     local tile, value = worth:best(fields.get("open"))
--
-- Grids and numbers mix freely in `+ - * / % ^`, tile by tile. A mask is a grid that is 1 where something holds and
-- 0 elsewhere: `a * b` is "and", `a:max(b)` is "or", and `1 - a` is "not". 0 times anything, even infinity, is 0.
-- A grid never changes, so ask again after an action. [Fields](lua.md#fields) lists the names.

local grids = Host.grids
local operation, read, isGrid, tileOf = grids.operation, grids.read, grids.isGrid, grids.tile
local me, players = Game.GetMe(), Game.GetPlayerCount()

local fields = {}

---@class Grid
local Grid = {}
grids.setMethods(Grid)

-- A table that fills itself: `make(key)` is called once for each key.
local function remembered(make)
  return setmetatable({}, { __index = function(known, key)
    local value = make(key)
    known[key] = value
    return value
  end })
end

local function numberOf(name, names)
  for i, each in ipairs(names) do
    if each == name then return i - 1 end
  end
end

local function refuse(what, name, choices)
  error("unknown " .. what .. " " .. (type(name) == "string" and "'" .. name .. "'" or tostring(name))
    .. "; choose from " .. choices, 0)
end

local function whole(value, most, what)
  if type(value) == "number" and value >= 0 and value <= most and value % 1 == 0 then return value end
  error(what .. " must be a whole number from 0 to " .. most .. ", not " .. tostring(value), 0)
end

-- The functions that look at the board: the present one, or the `later` one.
local function lookingAt(later)
  local function byPlayer(make)
    return remembered(function(player)
      whole(player, players - 1, "a player")
      return remembered(function(key) return make(key, player) end)
    end)
  end

  local named = byPlayer(function(name, player)
    local field, fact = numberOf(name, grids.choices.field), numberOf(name, grids.choices.fact)
    if not (field or fact) then
      refuse("grid", name, table.concat(grids.choices.field, ", ") .. ", " .. table.concat(grids.choices.fact, ", "))
    end
    return operation(field and "field" or "fact", field or fact, player, later)
  end)

  local function byWeapon(name)
    local known = byPlayer(function(weapon, player)
      local number = numberOf(weapon, grids.choices.weapon)
      if not number then refuse("weapon", weapon, table.concat(grids.choices.weapon, ", ")) end
      return operation(name, number, player, later)
    end)
    return function(grid, weapon, player) return (known[player or me][weapon](grid)) end
  end

  local routes = byPlayer(function(base, player)
    return operation("routes", whole(base, 1e7, "a base cost"), player, later)
  end)
  local distances, steps = operation("route_part", 1), operation("route_part", 2)

  return {
    get = function(name, player) return (named[player or me][name]()) end,
    hits = byWeapon("hits"),
    shots = byWeapon("shots"),
    bestShot = byWeapon("best_shot"),
    dependents = operation("dependents", 0, 0, later),
    routes = function(base, player) return routes[player or me][base or 0](), distances(), (steps()) end,
  }
end

local now = lookingAt(false)

--- A field, or a fact about each tile, for `player`, who is by default you.
---@type fun(name: string, player: integer?): Grid
fields.get = now.get

--- For each tile, the sum of `grid` over the enemy pieces that a weapon of `player` there would hit. The `weapon` is
--- `"tower"`, or a cannon's direction. `"standing"` is for the weapons on the board, whoever owns them.
---@type fun(grid: Grid|number, weapon: string, player: integer?): Grid
fields.hits = now.hits

--- The other way round: for each tile, the sum of `grid` over the places from which such a weapon would hit a piece
--- on that tile.
---@type fun(grid: Grid|number, weapon: string, player: integer?): Grid
fields.shots = now.shots

--- As `fields.shots`, but the greatest value in place of the sum. It is never below 0.
---@type fun(grid: Grid|number, weapon: string, player: integer?): Grid
fields.bestShot = now.bestShot

--- For each powered piece, the sum of `grid` over the other pieces that would be cut off without it.
---@type fun(grid: Grid|number): Grid
fields.dependents = now.dependents

--- The cheapest runs of lines by which `player` could pay a `base` cost on each tile. Returns three grids: the price
--- of the lines before the tile, its distance from a plant, and the tile before it, as `y * width + x` or -1.
---@type fun(base: integer?, player: integer?): Grid, Grid, Grid
fields.routes = now.routes

--- The six functions above, for the board as it would be if you ended your turn now: after both volleys.
---@type table
fields.later = lookingAt(true)

--- The price of something with a `base` cost, at each `distance` from a plant. Infinite where either is.
---@type fun(base: Grid|number, distance: Grid|number): Grid
fields.price = operation("price")

local noise = operation("noise")

--- A new grid of random numbers from 0 up to 1. Like `math.random`, it is fixed by the match's seed.
---@return Grid
function fields.random()
  return (noise(math.random(2 ^ 30)))
end

--- A grid of your own, from a number, a list of tiles (as a mask), a table of numbers keyed by tiles, or a function
--- of a tile. Where there is no number, it is 0; true is 1.
---@param source number|Tile[]|table<Tile, number>|function
---@return Grid
function fields.of(source)
  if type(source) == "number" or isGrid(source) then return Grid.max(source, source) end
  local tiles, values = {}, {}
  local function put(tile, value)
    if value then tiles[#tiles + 1], values[#values + 1] = tile, value == true and 1 or value end
  end
  if type(source) == "function" then
    for number = 0, Game.GetWidth() * Game.GetHeight() - 1 do put(tileOf(number), source(tileOf(number))) end
  elseif type(source) ~= "table" or source.x then
    error("fields.of needs a number, a list of tiles, a table keyed by tiles, or a function of a tile", 2)
  elseif source[1] then
    return (grids.load(source))
  else
    for tile, value in pairs(source) do put(tile, value) end
  end
  return (grids.load(tiles, values))
end

--- The smaller of the two on each tile.
---@type fun(self: Grid, other: Grid|number): Grid
Grid.min = operation("min")

--- The greater of the two on each tile.
---@type fun(self: Grid, other: Grid|number): Grid
Grid.max = operation("max")

local below, atMost = operation("below"), operation("at_most")

--- The mask of `<`. Lua's own comparisons cannot give a grid.
---@type fun(self: Grid, other: Grid|number): Grid
Grid.below = below

--- The mask of `<=`.
---@type fun(self: Grid, other: Grid|number): Grid
Grid.atMost = atMost

--- The mask of `>`.
---@param other Grid|number
---@return Grid
function Grid:above(other) return (below(other, self)) end

--- The mask of `>=`.
---@param other Grid|number
---@return Grid
function Grid:atLeast(other) return (atMost(other, self)) end

--- The mask of `==`.
---@type fun(self: Grid, other: Grid|number): Grid
Grid.equals = operation("equals")

--- `yes` where this grid is not 0, and `no` where it is.
---@type fun(self: Grid, yes: Grid|number, no: Grid|number): Grid
Grid.choose = operation("choose")

--- Rounded down.
---@type fun(self: Grid): Grid
Grid.floor = operation("floor")

--- Rounded to the nearest whole number; halves go up.
---@type fun(self: Grid): Grid
Grid.round = operation("round")

--- Without its signs.
---@type fun(self: Grid): Grid
Grid.abs = operation("abs")

local function byRadius(name)
  local known = remembered(function(radius) return operation(name, whole(radius, 256, "a radius")) end)
  return function(grid, radius) return (known[radius](grid)) end
end

--- The sum over the tiles within a Manhattan distance of each tile, itself included.
---@type fun(self: Grid, radius: integer): Grid
Grid.sumAround = byRadius("sum_around")

--- The greatest value on those tiles.
---@type fun(self: Grid, radius: integer): Grid
Grid.maxAround = byRadius("max_around")

--- The Manhattan distance to the nearest tile that is not 0; infinite if there is none.
---@type fun(self: Grid): Grid
Grid.distance = operation("distance")

--- The value on one tile.
---@type fun(self: Grid, tile: Tile): number
Grid.at = grids.at

--- The sum over the whole board.
---@return number
function Grid:sum() return read("sum", self)[1] end

--- The tile with the greatest value, and that value, among the tiles of a mask or else all. Of equals, the first
--- row by row. nil if the mask is empty.
---@param where Grid?
---@return Tile?, number?
function Grid:best(where)
  local answer = read("best", self, where)
  return tileOf(answer[1]), answer[2]
end

--- The tiles that are not 0, row by row.
---@return Tile[]
function Grid:tiles()
  local answer, tiles = read("tiles", self, self), {}
  for i = 1, answer[1] do tiles[i] = tileOf(answer[i + 1]) end
  return tiles
end

--- The values on the tiles of a mask, or else on all, as a table keyed by tiles. `Debug.grid` can draw it.
---@param where Grid?
---@return table<Tile, number>
function Grid:values(where)
  local answer, values = read("values", self, where), {}
  local count = answer[1]
  for i = 2, count + 1 do values[tileOf(answer[i])] = answer[i + count] end
  return values
end

setmetatable(Grid, { __index = function(_, key)
  if type(key) ~= "string" then error("read a grid's value with grid:at(tile)", 2) end
  if key == "x" then error("expected tiles, not a grid; grid:tiles() lists them", 0) end
end })

return fields
