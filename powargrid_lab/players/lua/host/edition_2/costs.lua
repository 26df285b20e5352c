-- The standard functions whose time grows with their input, made to pay for it in instructions.
--
-- A price depends only on the arguments and the result, so it is the same on any machine.
-- Each function is called through a local of its own name, because Lua's error messages use that name.

local import = ...
local pay = import("guard").pay
local type, rawlen, select, tonumber, frexp = type, rawlen, select, tonumber, math.frexp
local insert, remove, concat, sort, unpack = table.insert, table.remove, table.concat, table.sort, table.unpack
local find, match, gmatch, gsub = string.find, string.match, string.gmatch, string.gsub
local byte, sub, rep = string.byte, string.sub, string.rep
local lower, upper, reverse = string.lower, string.upper, string.reverse

local FREE = 16 -- this many items or bytes take no longer than the call itself
local FOR_A_COMPARISON, FOR_A_JOINED_ITEM = 3, 8
local FOR_A_COPIED_BYTE, FOR_A_CHANGED_BYTE, FOR_A_REPEAT = 1 / 64, 1 / 8, 1 / 10
local FOR_A_MATCHED_BYTE, FOR_A_REPLACEMENT = 1, 4
local CARET = byte("^")
local tables, strings = {}, {}

function tables.insert(...)
  local list, place, value = ...
  insert(...)
  if value == nil then return end
  local moved = rawlen(list) - place
  if moved > FREE then pay(moved) end
end

local function payForRemoving(list, place, ...)
  local moved = rawlen(list) - place
  if moved > FREE then pay(moved) end
  return ...
end

function tables.remove(...)
  local list, place = ...
  if place == nil then return remove(...) end
  return payForRemoving(list, place, remove(...))
end

function tables.concat(...)
  local list, _, first, last = ...
  local text = concat(...)
  pay(FOR_A_JOINED_ITEM * ((last or rawlen(list)) - (first or 1) + 1) + FOR_A_COPIED_BYTE * #text)
  return text
end

function tables.sort(...)
  local list, comesFirst = ...
  local count = type(list) == "table" and rawlen(list) or 0
  if count > FREE then
    local _, halvings = frexp(count)
    -- A comparison that the script gives pays for itself, as it runs.
    pay(comesFirst and count or FOR_A_COMPARISON * count * halvings)
  end
  sort(...)
end

local function payForValues(...)
  local count = select("#", ...)
  if count > FREE then pay(count) end
  return ...
end

function tables.unpack(...) return payForValues(unpack(...)) end
function strings.byte(...) return payForValues(byte(...)) end

local function payForText(price, text)
  if #text > FREE then pay(price * #text) end
  return text
end

function strings.sub(...) return payForText(FOR_A_COPIED_BYTE, sub(...)) end
function strings.lower(...) return payForText(FOR_A_CHANGED_BYTE, lower(...)) end
function strings.upper(...) return payForText(FOR_A_CHANGED_BYTE, upper(...)) end
function strings.reverse(...) return payForText(FOR_A_CHANGED_BYTE, reverse(...)) end

local MOST_REPEATS = 2 ^ 31 - 1 -- C would wrap a larger count round

function strings.rep(...)
  local text, count, separator = ...
  local times = tonumber(count)
  if not times then return rep(...) end
  if times > MOST_REPEATS then times = MOST_REPEATS end
  if text == "" and (separator == nil or separator == "") then times = 0 end
  local result = rep(text, times, separator)
  pay(FOR_A_REPEAT * times + FOR_A_COPIED_BYTE * #result)
  return result
end

local function lengthOf(text)
  return type(text) == "string" and #text or 0
end

-- A search reads from where it starts to the end of what it finds, or else to the end of the text.
local function payForSearch(text, pattern, start, plain, ...)
  local _, last = ...
  start = tonumber(start) or 1
  if start < 0 then start = #text + start + 1 end
  if start < 1 then start = 1 end
  local anchored = not plain and byte(pattern) == CARET
  pay((plain and FOR_A_CHANGED_BYTE or FOR_A_MATCHED_BYTE) * ((last or anchored and start or #text) - start))
  return ...
end

function strings.find(...)
  local text, pattern, start, plain = ...
  if lengthOf(text) <= FREE then return find(...) end
  return payForSearch(text, pattern, start, plain, find(...))
end

-- A match does not say how far it read, so the same search is asked.
local function payForMatch(text, pattern, start, ...)
  if lengthOf(text) > FREE then payForSearch(text, pattern, start, false, find(text, pattern, start)) end
  return ...
end

function strings.match(...)
  local text, pattern, start = ...
  return payForMatch(text, pattern, start, match(...))
end

function strings.gmatch(...)
  pay(FOR_A_MATCHED_BYTE * lengthOf((...)))
  return gmatch(...)
end

function strings.gsub(...)
  local result, replaced = gsub(...)
  pay(FOR_A_MATCHED_BYTE * lengthOf((...)) + FOR_A_REPLACEMENT * replaced + FOR_A_COPIED_BYTE * #result)
  return result, replaced
end

local function chargedToNumber(...)
  local text = ...
  if type(text) == "string" and #text > FREE then pay(FOR_A_MATCHED_BYTE * #text) end
  return tonumber(...)
end

-- As a set of globals, for the script and for those of the sandbox's modules that work on its tables and text.
return setmetatable({
  tonumber = chargedToNumber,
  table = setmetatable(tables, { __index = table }),
  string = setmetatable(strings, { __index = string }),
}, { __index = _ENV })
