-- The script's picture of the position: one record for each tile, kept up to date by Python.
--
-- A script holds a tile, an empty table that reads through to the record and so is always current.

local _, setup = ...
local python, width = setup.python, setup.width
local byte, char, reverse, concat, sort = string.byte, string.char, string.reverse, table.concat, table.sort
local setmetatable, rawset, rawnext, type, error = setmetatable, rawset, next, type, error
local floor, changes, lock = math.floor, python.changes, python.lock
local KINDS, DIRECTIONS, PLAYERS, CANNON = setup.kinds, setup.directions, #setup.teams, 4

local tiles, records, columns = {}, {}, {} -- by number from 0; by tile; records by x, then y
local power, income = {}, {}
local board = { tiles = tiles, records = records, columns = columns, power = power, income = income }

local FIELDS = { "x", "y", "terrain", "piece", "owner", "hp", "charges", "direction", "overcharged", "distance" }
local FIXED = { number = true, site = true }
for i = 1, #FIELDS do FIXED[FIELDS[i]] = true end

local function assign(tile, field, value)
  if FIXED[field] then error("a tile's " .. field .. " cannot be set; make a table of your own instead", 2) end
  rawset(tile, field, value)
end

local function show(tile)
  return "(" .. tile.x .. ", " .. tile.y .. ")"
end

local function fields(tile)
  local i = 0
  return function()
    repeat i = i + 1 until i > #FIELDS or tile[FIELDS[i]] ~= nil
    return FIELDS[i], tile[FIELDS[i]]
  end
end

board.size, board.height = #setup.terrain, #setup.terrain / width
for x = 0, width - 1 do
  local column, terrains, terrain = {}, setup.terrains, setup.terrain
  for y = 0, board.height - 1 do
    local number = y * width + x
    local record = { x = x, y = y, number = number, terrain = terrains[byte(terrain, number + 1) + 1],
      __index = false, __newindex = assign, __tostring = show, __pairs = fields }
    local tile = setmetatable({}, record)
    record.__index = record
    tiles[number], records[tile], column[y] = tile, record, record
  end
  columns[x] = column
end

-- Sets of tile numbers: the places where the script can build, and each player's pieces of each kind.
local sites, owned = {}, {}
for player = 0, PLAYERS - 1 do
  owned[player] = {}
  for kind = 1, #KINDS do owned[player][KINDS[kind]] = {} end
end
board.sites, board.owned = sites, owned

-- The tiles of some sets, row by row.
function board.list(sets)
  local list, count = {}, 0
  for i = 1, #sets do
    for number in rawnext, sets[i] do
      count = count + 1
      list[count] = number
    end
  end
  if count > 1 then sort(list) end
  for i = 1, count do list[i] = tiles[list[i]] end
  return list
end

-- Reads what snapshot.py wrote.
function board.update(news)
  board.round = news[1]
  for player = 0, PLAYERS - 1 do
    power[player], income[player] = news[2 * player + 2], news[2 * player + 3]
  end
  for i = 2 * PLAYERS + 2, #news, 9 do
    local number, site, kind = news[i], news[i + 1], news[i + 2]
    local r = records[tiles[number]]
    if site >= 0 then r.site, sites[number] = site, true else r.site, sites[number] = nil, nil end
    if r.piece then owned[r.owner][r.piece][number] = nil end
    if kind >= 0 then
      r.piece, r.owner, r.hp, r.charges = KINDS[kind + 1], news[i + 3], news[i + 4], news[i + 5]
      r.direction = kind == CANNON and DIRECTIONS[news[i + 6] + 1] or nil
      r.overcharged, r.distance = news[i + 7] == 1 or nil, news[i + 8] >= 0 and news[i + 8] or nil
      owned[r.owner][r.piece][number] = true
    elseif r.piece then
      r.piece, r.owner, r.hp, r.charges, r.direction, r.overcharged, r.distance = nil, nil, nil, nil, nil, nil, nil
    end
  end
end

function board.refresh()
  board.update({ changes() })
end

-- The record for a tile, or for any table with the x and y of one.
function board.recordOf(tile)
  local record = records[tile]
  if record then return record end
  local column = type(tile) == "table" and columns[tile.x]
  return column and column[tile.y] or error("expected a tile of the board, such as {x = 3, y = 4}", 0)
end

local packed = setmetatable({}, { __index = function(known, tile)
  local number = board.recordOf(tile).number
  local bytes = char(number % 256, floor(number / 256), 0, 0, 0, 0, 0, 0)
  if not setup.littleEndian then bytes = reverse(bytes) end
  if records[tile] then known[tile] = bytes end
  return bytes
end })

local parts = {}

-- A list of tiles as one string of 64-bit numbers: lupa is slow to pass many arguments.
function board.pack(list)
  local count = #list
  for i = 1, count do parts[i] = packed[list[i]] end
  return concat(parts, "", 1, count)
end

local function needWhole(value, most)
  if type(value) ~= "number" or value < 0 or value > most or value % 1 ~= 0 then
    error("a price needs two whole numbers: a base cost and a distance", 0)
  end
end

-- prices[base][distance], asked of the engine for several distances at a time.
board.prices = setmetatable({}, { __index = function(prices, base)
  needWhole(base, 1e7)
  prices[base] = setmetatable({}, { __index = function(known, distance)
    needWhole(distance, 1e5)
    local run = { python.prices(base, distance) }
    lock()
    for i = 1, #run do known[distance + i - 1] = run[i] end
    return known[distance]
  end })
  return prices[base]
end })

return board
