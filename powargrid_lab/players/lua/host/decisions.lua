-- The log of a turn's scored decisions, for the scoring module.
--
-- It is written as JSON, because one string is by far the cheapest thing to pass to Python, and
-- log.py reads it. Every token ends with a comma, and so every list ends with a spare 0.

local import = ...
local board, guard, stack = import "board", import "guard", import "stack"
local format, gsub, sub, byte = string.format, string.gsub, string.sub, string.byte
local concat, sort = table.concat, table.sort
local rawnext, type, error, setmetatable = next, type, error, setmetatable
local records, recordOf = board.records, board.recordOf

local LARGEST, LONGEST, REMEMBERED = 1e12, 200, 5000

-- .step counts actions and .accepted those that worked; .current and .candidate say what one now would be for.
local decisions = { accepted = 0 }
local logs, first, last = {}, 1, 0 -- this turn's decisions by their numbers, which count through the match
local forced = {} -- for a what-if: by decision, the candidate to try first
local buffers = {} -- reused from turn to turn, since growing a table is dear
local numbers, wholes, texts, remembered = nil, nil, nil, REMEMBERED -- values, as JSON

local NUMBERS = { __index = function(known, value)
  if type(value) ~= "number" or not (value >= -LARGEST * 1000 and value <= LARGEST * 1000) then
    error("a score's term must be a finite number, not " .. (type(value) == "number" and format("%g", value)
      or "a " .. type(value)), 0)
  end
  remembered = remembered + 1
  local small = value % 1 == 0 and value * value < 2 ^ 62 -- "%d" is much the quickest, but may have only 32 bits
  known[value] = format(small and "%d," or "%.17g,", value)
  return known[value]
end }

-- The numbers whose sum is exact in any order; false for the others.
local WHOLES = { __index = function(known, value)
  local text = numbers[value]
  known[value] = value % 1 == 0 and value <= LARGEST and value >= -LARGEST and text
  return known[value]
end }

local function escape(character)
  return format("\\u%04x", byte(character))
end

local TEXTS = { __index = function(known, text)
  if type(text) ~= "string" then error("the name of a decision, term or reason must be text", 0) end
  remembered = remembered + 1
  known[text] = '"' .. gsub(sub(text, 1, LONGEST), '[%c"\\]', escape) .. '",'
  return known[text]
end }

function decisions.reset()
  logs, forced, first, decisions.step = {}, {}, last + 1, 0
  decisions.current, decisions.candidate = nil, nil
  if remembered >= REMEMBERED then
    numbers, wholes, texts = setmetatable({}, NUMBERS), setmetatable({}, WHOLES), setmetatable({}, TEXTS)
    remembered = 0
  end
end

-- How many this turn has started.
function decisions.started()
  return last - first + 1
end

local function stale(decision)
  if type(decision) ~= "number" then error("call a decision's functions with a colon: choice:add(...)", 0) end
  error("this decision belongs to an earlier turn; start a new one", 0)
end

-- Both numbers count from 0, and the first within the turn.
function decisions.force(decision, candidate)
  forced[first + decision] = candidate + 1
end

-- Starts a decision. Returns its number and, in a what-if, the candidate to try first.
function decisions.open(kind)
  local source = stack.source(guard.thread, "@shared/scoring.lua", 3)
  buffers[last - first + 2] = buffers[last - first + 2] or {}
  logs[last + 1] = {
    head = "[" .. numbers[decisions.step] .. texts[kind] .. (source and texts[source] or "null,"),
    rest = texts["never tried"], tried = {}, rows = buffers[last - first + 2], size = 0, count = 0,
  }
  last = last + 1
  return last, forced[last]
end

-- A sum of fractions depends on their order, so they are added from the smallest.
local function orderedSum(terms)
  local values, sum = {}, 0
  for _, value in rawnext, terms do values[#values + 1] = value or 0 end
  sort(values)
  for i = 1, #values do sum = sum + values[i] end
  return sum
end

-- Logs a candidate, and returns its score.
function decisions.add(decision, tile, terms, label)
  local log = logs[decision] or stale(decision)
  if type(terms) ~= "table" then error("a candidate needs a table of terms, such as {safety = 10}", 0) end
  local rows, start = log.rows, log.size
  rows[start + 1] = "["
  rows[start + 2] = tile and numbers[(records[tile] or recordOf(tile)).number] or "null,"
  rows[start + 3] = label and texts[label] or "null,"
  rows[start + 4] = "" -- the score, once it is known
  local size, score, exact = start + 4, 0, true
  for name, value in rawnext, terms do
    if value then
      local text = wholes[value]
      if not text then text, exact = numbers[value], false end
      size = size + 2
      rows[size - 1] = texts[name]
      rows[size] = text
      score = score + value
    end
  end
  if not exact then score = orderedSum(terms) end
  rows[start + 4], rows[size + 1] = numbers[score], "0],"
  log.size, log.count = size + 1, log.count + 1
  return score
end

-- Calls `attempt`, linking its actions to a candidate, and logs whether that was chosen or why not.
function decisions.try(decision, candidate, attempt, ...)
  local log = logs[decision] or stale(decision)
  if type(candidate) ~= "number" or candidate % 1 ~= 0 or candidate < 1 or candidate > log.count then
    error("there is no such candidate", 0)
  end
  local outer, outerCandidate, accepted = decisions.current, decisions.candidate, decisions.accepted
  decisions.current, decisions.candidate = decision - first, candidate - 1
  local chosen, reason = attempt(...)
  if chosen == nil and reason == nil then chosen = decisions.accepted > accepted end
  decisions.current, decisions.candidate = outer, outerCandidate
  log.tried[#log.tried + 1] = numbers[candidate] .. (chosen and "null," or texts[reason or "declined"])
  return chosen
end

-- Logs why the candidates that were never tried were passed over.
function decisions.close(decision, reason)
  (logs[decision] or stale(decision)).rest = texts[reason]
end

-- For later editions: a decision's log and its place in the turn, and a name as JSON.
function decisions.logOf(decision)
  return logs[decision] or stale(decision), decision - first
end

function decisions.quoted(name)
  return texts[name]
end

function decisions.text()
  local parts = {}
  for decision = first, last do
    local log = logs[decision]
    parts[#parts + 1] = log.head .. log.rest .. "[" .. concat(log.tried) .. "0],["
      .. concat(log.rows, "", 1, log.size) .. "0]],"
  end
  return concat(parts)
end

return decisions
