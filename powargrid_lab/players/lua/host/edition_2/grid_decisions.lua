-- Candidates from grids, for the scoring module. They are listed, all in one call, when the script first works
-- down the decision. Their numbers follow those of its other candidates.

local import, setup = ...
local board, guard, decisions = import "board", import "guard", import "decisions"
local grids = import "edition_2/grids"
local python, lock, operand = setup.python.grids, setup.python.lock, grids.operand
local quoted = decisions.quoted
local rawnext, rawget, type, error = next, rawget, type, error
local concat, sort, char, floor = table.concat, table.sort, string.char, math.floor

local COST, COST_OF_A_CANDIDATE, MOST_TERMS = 1000, 200, 255
local NO_ROOM, NOT_FINITE = 2, 3 -- the verdicts of search/fields/gathering.py that are failures
local UNSCALED = python.operand(-2, 0)

local gridDecisions = {}
local unlisted = {} -- this turn's decisions that have grids, and have yet to be worked down

function gridDecisions.add(decision, where, terms, label, scale)
  local log = decisions.logOf(decision)
  if log.listed then error("this decision has been worked down already; start a new one", 0) end
  if not grids.isGrid(where) then error("addGrid needs a grid first, which is not 0 on the tiles to list", 0) end
  if type(terms) ~= "table" or grids.isGrid(terms) then
    error("addGrid needs a table of terms, such as {safety = -threat}", 0)
  end
  local names, count = {}, 0
  for name, value in rawnext, terms do
    if value then count, names[count + 1] = count + 1, type(name) == "string" and name or quoted(name) end
  end
  if count > MOST_TERMS then error("addGrid takes at most " .. MOST_TERMS .. " terms", 0) end
  sort(names)
  local heading = "[" .. (label and quoted(label) or "null,")
  local operands, kept = operand(where) .. (scale and operand(scale) or UNSCALED), { where, scale }
  for i = 1, count do
    local value = rawget(terms, names[i])
    heading, operands, kept[i + 2] = heading .. quoted(names[i]), operands .. operand(value), value
  end
  guard.charge(floor(board.size / 8) + 20 * count)

  local options = log.options or { headings = {}, operands = {}, widths = {} }
  local number = #options + 1
  options.headings[number], options.operands[number], options.widths[number] = heading .. "0],", operands, char(count)
  options[number] = { names = names, kept = kept } -- so that the grids are not dropped
  log.options, unlisted[decision] = options, true
end

local function gather(decision)
  local log, inTurn = decisions.logOf(decision)
  local options = log.options
  return python.gather(grids.pending(), inTurn, concat(options.headings), concat(options.widths),
    concat(options.operands))
end

-- `place` counts from 0 through each option's terms.
local function complain(options, place, tile)
  for i = 1, #options do
    local names = options[i].names
    if place < #names then
      error("the term '" .. names[place + 1] .. "' is not a finite number at (" .. tile.x .. ", " .. tile.y
        .. "); leave such tiles out of addGrid's first grid", 0)
    end
    place = place - #names
  end
end

local function list(decision, log)
  local verdict, count, written = gather(decision)
  lock()
  if verdict == NO_ROOM then
    guard.explanation = "the script's decisions in one turn are too large for its log"
    error("not enough memory", 0)
  end
  if verdict == NOT_FINITE then complain(log.options, count, board.tiles[written]) end
  guard.pay(COST + floor((count + written) / 2))
  log.listed, log.others, log.count, log.options, unlisted[decision] = count, log.count, log.count + count, nil, nil
end

-- The grids' candidate with a `rank` among them, or else with a `number` in the whole decision.
-- Returns its number, tile, score and option, all counted from 1; nothing if there is none.
function gridDecisions.candidate(decision, rank, number)
  local log, inTurn = decisions.logOf(decision)
  if log.options then list(decision, log) end
  local wanted = rank or type(number) == "number" and number - (log.others or 0)
  if type(wanted) ~= "number" or wanted % 1 ~= 0 or wanted < 1 or wanted > (log.listed or 0) then return nil end
  guard.charge(COST_OF_A_CANDIDATE + (rank == 2 and 4 * log.listed or 0)) -- the second needs them sorted
  local index, tile, score, option = python.candidate(inTurn, wanted - 1, not not rank)
  return log.others + index + 1, board.tiles[tile], score, option + 1
end

local reset, text = decisions.reset, decisions.text

function decisions.reset()
  unlisted = {}
  return reset()
end

-- A decision that was never worked down is logged too.
function decisions.text()
  local waiting = {}
  for decision in rawnext, unlisted do waiting[#waiting + 1] = decision end
  sort(waiting)
  for i = 1, #waiting do gather(waiting[i]) end
  return text()
end

return gridDecisions
