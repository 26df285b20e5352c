-- What a script can draw on the board. It is shown from that moment to the end of the turn.

local import, setup = ...
local Debug, board, guard, order = import "console", import "board", import "guard", import "order"
local draw, lock = setup.python.draw, setup.python.lock
local format, sub, concat, type, error, rawequal = string.format, string.sub, table.concat, type, error, rawequal

local COST, COST_FOR_A_TILE, LONGEST = 500, 20, 200

local function drawing(kind, name, tiles, values)
  local packed, text = board.pack(tiles), name ~= nil and sub(order.tostring(name), 1, LONGEST) or ""
  guard.charge(COST + COST_FOR_A_TILE * #tiles)
  draw(kind, text, packed, values)
  lock()
end

local function either(method)
  return function(a, b, c)
    if rawequal(a, Debug) then return method(b, c) end
    return method(a, b)
  end
end

--- Marks a tile on the board, with a short text if you give one.
---@type fun(tile: Tile, text: any?)
Debug.mark = either(function(tile, text) drawing("mark", text, { tile or false }) end)

--- Draws a line through some tiles.
---@type fun(tiles: Tile[], name: string?)
Debug.path = either(function(tiles, name)
  if type(tiles) ~= "table" then error("Debug.path needs a list of tiles", 0) end
  drawing("path", name, tiles)
end)

--- Shows your own numbers as a heatmap. `values` is a function of a tile, or a table keyed by tiles.
--- Tiles without a finite number stay blank.
---@type fun(name: string, values: table<Tile, number>|fun(tile: Tile): number?)
Debug.grid = either(function(name, values)
  local tiles, texts = {}, {}
  local function add(tile, value)
    if value and type(value) ~= "number" then error("Debug.grid needs numbers, not a " .. type(value), 0) end
    if value and value * 0 == 0 then tiles[#tiles + 1], texts[#texts + 1] = tile, format("%.17g", value) end
  end
  if type(values) == "function" then
    for number = 0, board.size - 1 do add(board.tiles[number], values(board.tiles[number])) end
  elseif type(values) == "table" then
    for tile, value in order.pairs(values) do add(tile, value) end
  else
    error("Debug.grid needs a name, then a function or a table", 0)
  end
  drawing("grid", name, tiles, concat(texts, " "))
end)

return Debug
