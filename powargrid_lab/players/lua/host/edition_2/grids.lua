-- Grids, for the fields module. A grid is an empty table that stands for a row of numbers in grids.py.
--
-- A call to Python costs more than most operations do. So an operation only writes down a step, and the steps
-- are run together when a value is wanted. The script sees none of that: a grid never changes once it is made.

local import, setup = ...
local board, guard = import "board", import "guard"
local python, lock, choices, size = setup.python.grids, setup.python.lock, setup.gridChoices, board.size
local setmetatable, collectgarbage, rawnext, type, error = setmetatable, collectgarbage, next, type, error
local concat, format, floor, max, min = table.concat, string.format, math.floor, math.max, math.min
local charge, yield, tiles, records = guard.charge, coroutine.yield, board.tiles, board.records

local COST_OF_A_CALL, REMEMBERED = 200, 2000
local ROW_BYTES, MEGABYTE = 8 * size, 2 ^ 20
local BATCH = min(256, floor(2 * MEGABYTE / ROW_BYTES)) -- how many grids are set aside at a time
local MOST_GRIDS = floor(setup.megabytes * MEGABYTE / ROW_BYTES) -- that a script may hold on to

local grids = {}
local GRID = { __metatable = "grid" } -- hidden, or a script could add a finalizer

-- An operand is the bytes that stand for a grid or a number in a step.
local operandOf, rowOf = setmetatable({}, { __mode = "k" }), {} -- by grid; by operand
local constants, remembered = nil, REMEMBERED

local CONSTANTS = {}

function CONSTANTS.__index(_, value)
  if type(value) ~= "number" or value ~= value then
    local kind = value == nil and "nil" or value ~= value and "nan" or "a " .. type(value)
    error("expected a grid or a number, not " .. kind, 0)
  end
  if remembered >= REMEMBERED then constants, remembered = setmetatable({}, CONSTANTS), 0 end
  charge(COST_OF_A_CALL)
  remembered, constants[value] = remembered + 1, python.operand(-1, value)
  lock()
  return constants[value]
end
constants = setmetatable({}, CONSTANTS)

function grids.operand(value)
  return operandOf[value] or constants[value]
end

function grids.isGrid(value)
  return operandOf[value] ~= nil
end

-- The present batch: its grids, their operands, and the step that makes each. Python has had the first `sent`.
local fresh, places, steps, made, sent = {}, {}, {}, BATCH, BATCH
local owed = 0 -- the cost of the other steps

local function pending()
  if sent == made then return "" end
  local text = concat(steps, "", sent + 1, made)
  charge(owed)
  sent, owed = made, 0
  return text
end
grids.pending = pending

local rows, free, freeCount = {}, {}, 0 -- the operands of all the rows, and of those that no grid has

-- Frees the rows of the grids that the script has dropped, and adds enough that this is seldom needed.
local function findRows()
  local copied, before, held, heldCount = guard.copied, collectgarbage("count"), {}, 0
  guard.copied = -math.huge -- this collection is no sign of copying, beyond what it frees
  if rows[1] then collectgarbage() end
  local kilobytes = collectgarbage("count")
  guard.copied = copied + (before - kilobytes) / 1024
  for _, operand in rawnext, operandOf do held[operand], heldCount = true, heldCount + 1 end
  if heldCount > MOST_GRIDS then return false end

  local spare = min(MOST_GRIDS, max(heldCount, floor(max(4 * MEGABYTE, 4096 * kilobytes) / ROW_BYTES)))
  if #rows < heldCount + spare / 2 + BATCH then
    python.grow(choices.firstRow + heldCount + spare + BATCH)
    for i = #rows + 1, heldCount + spare + BATCH do
      rows[i] = python.operand(choices.firstRow + i - 1, 0)
      rowOf[rows[i]] = choices.firstRow + i - 1
    end
  end
  freeCount = 0
  for i = #rows, 1, -1 do
    if not held[rows[i]] then freeCount, free[freeCount + 1] = freeCount + 1, rows[i] end
  end
  return true
end

-- When rows must be found differs from run to run. So this has a coroutine of its own, where nothing is counted.
local startBatch = coroutine.wrap(function()
  while true do
    python.run(pending()) -- which also lifts the limit on memory
    local hasRoom = freeCount >= BATCH or findRows()
    for i = 1, hasRoom and BATCH or 0 do
      local grid, place = setmetatable({}, GRID), free[freeCount]
      fresh[i], places[i], operandOf[grid], freeCount = grid, place, place, freeCount - 1
    end
    if hasRoom then made, sent = 0, 0 end
    yield(hasRoom)
  end
end)

local function nextBatch()
  local hasRoom = startBatch()
  lock()
  if not hasRoom then error("not enough memory", 0) end
end

-- Python's copy of the position is brought up to date only when an operation needs it.
local position, looked = 0, nil

local function look()
  if not looked then
    local update = board.update
    function board.update(news)
      position = position + 1
      return update(news)
    end
  end
  if made == BATCH then nextBatch() end
  charge(COST_OF_A_CALL + floor(size / 2))
  python.look(pending())
  looked = position
  lock()
end

local function isWhole(value, most)
  return type(value) == "number" and value >= 0 and value <= most and value % 1 == 0
end

-- For each operation: how many operands it takes, the highest `which`, and whether it reads the board.
local OPERATIONS = {
  add = { 2 }, subtract = { 2 }, multiply = { 2 }, divide = { 2 }, modulo = { 2 }, power = { 2 }, min = { 2 },
  max = { 2 }, below = { 2 }, at_most = { 2 }, equals = { 2 }, price = { 2 }, choose = { 3 },
  floor = { 1 }, round = { 1 }, abs = { 1 }, noise = { 1 }, distance = { 1 },
  sum_around = { 1, 256 }, max_around = { 1, 256 }, route_part = { 0, 2 },
  field = { 0, #choices.field - 1, true }, fact = { 0, #choices.fact - 1, true }, routes = { 0, 1e7, true },
  hits = { 1, #choices.weapon - 1, true }, shots = { 1, #choices.weapon - 1, true },
  best_shot = { 1, #choices.weapon - 1, true }, dependents = { 1, 0, true },
}

-- Returns a function that makes a grid by an operation of search/fields/program.py.
function grids.operation(name, which, player, later)
  local kind = OPERATIONS[name]
  which, player = which or 0, player or 0
  if not (kind and isWhole(which, kind[2] or 0) and isWhole(player, #setup.teams - 1)) then
    error("there is no such operation on grids", 0)
  end
  charge(COST_OF_A_CALL)
  local head, cost, none = python.operation(name, which, player, later == true)
  lock()
  local operands = kind[1]
  local make

  if operands == 2 then -- by far the commonest, so it does nothing that it need not
    function make(a, b)
      local first, second = operandOf[a] or constants[a], operandOf[b] or constants[b]
      if made == BATCH then nextBatch() end
      local number = made + 1
      steps[number] = head .. places[number] .. first .. second .. none
      made, owed = number, owed + cost
      return fresh[number]
    end
  else
    function make(a, b, c)
      local first = operands > 0 and (operandOf[a] or constants[a]) or none
      local others = operands > 2 and (operandOf[b] or constants[b]) .. (operandOf[c] or constants[c]) or none .. none
      if made == BATCH then nextBatch() end
      local number = made + 1
      steps[number] = head .. places[number] .. first .. others
      made, owed = number, owed + cost
      return fresh[number]
    end
  end
  if not kind[3] then return make end

  if name ~= "field" and name ~= "fact" then
    return function(a)
      if looked ~= position then look() end
      return make(a)
    end
  end

  local latest, latestAt -- a field is worked out once in each position
  return function()
    if latestAt == position then return latest end
    if looked ~= position then look() end
    latest, latestAt = make(), position
    return latest
  end
end

local function row(grid)
  return rowOf[operandOf[grid]] or error("expected a grid; call a grid's functions with a colon: grid:sum()", 0)
end

-- A grid with `values` on a list of tiles, or 1 if there are no values, and 0 elsewhere.
function grids.load(list, values)
  local packed, texts = board.pack(list), {}
  for i = 1, values and #packed / 8 or 0 do
    local value = values[i]
    if type(value) ~= "number" then error("a grid holds numbers, not a " .. type(value), 0) end
    texts[i] = format("%.17g", value)
  end
  charge(COST_OF_A_CALL + floor(size / 32) + 20 * #texts)
  if made == BATCH then nextBatch() end
  python.load(pending(), rowOf[places[made + 1]], packed, concat(texts, " "))
  made, sent = made + 1, made + 1
  lock()
  return fresh[made]
end

local READINGS = { tiles = true, values = true, sum = true, best = true }

function grids.at(grid, tile)
  local source, number = row(grid), (records[tile] or board.recordOf(tile)).number
  charge(COST_OF_A_CALL)
  return (python.at(pending(), source, number))
end

-- Python's answer, as a list.
function grids.read(what, grid, mask)
  if not READINGS[what] then error("there is no such reading of a grid", 0) end
  local source, where = row(grid), mask ~= nil and row(mask) or nil
  local answer = { python.read(pending(), what, source, where) }
  lock()
  charge(COST_OF_A_CALL + floor(size / 4) + 4 * #answer)
  return answer
end

grids.forScripts = {
  setMethods = function(methods) GRID.__index = methods end,
  choices = { field = choices.field, fact = choices.fact, weapon = choices.weapon },
  operation = grids.operation, load = grids.load, at = grids.at, read = grids.read, isGrid = grids.isGrid,
  tile = function(number) return tiles[number] end,
}

-- The operators are made when first used, so that a script without grids pays nothing for them.
for event, name in rawnext, { add = "add", sub = "subtract", mul = "multiply", div = "divide", mod = "modulo",
  pow = "power" } do
  GRID["__" .. event] = function(a, b)
    local make = grids.operation(name)
    GRID["__" .. event] = make
    return make(a, b)
  end
end

function GRID.__unm(grid) return 0 - grid end
function GRID.__tostring() return "grid" end
function GRID.__newindex() error("a grid cannot be changed; make a new one, as with fields.of", 2) end
function GRID.__lt() error("compare grids with a:below(b), a:above(b), a:atMost(b) or a:atLeast(b)", 2) end
GRID.__le = GRID.__lt

return grids
