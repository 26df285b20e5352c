-- A value as short text for the debugger. It runs none of the script's code.

local import = ...
local records = import("board").records
local format, sub, gsub, find = string.format, string.sub, string.gsub, string.find
local concat, sort = table.concat, table.sort
local next, type, tostring, rawget, rawlen, getinfo = next, type, tostring, rawget, rawlen, debug.getinfo

local MOST_ITEMS, LONGEST_STRING, MOST_KEYS = 12, 200, 1000
local show

local function showTile(tile)
  local piece = tile.piece and format(" %s of %d, hp %d", tile.piece, tile.owner, tile.hp) or ""
  return format("tile (%d, %d)%s", tile.x, tile.y, piece)
end

local function showTable(t, depth)
  if next(t) == nil then return "{}" end
  if depth == 0 then return "{…}" end
  local items, named, length, total = {}, {}, rawlen(t), 0
  for i = 1, length < MOST_ITEMS and length or MOST_ITEMS do items[i] = show(rawget(t, i), depth - 1) end
  for key, value in next, t do
    total = total + 1
    if total <= MOST_KEYS and not (type(key) == "number" and key >= 1 and key <= length and key % 1 == 0) then
      local isName = type(key) == "string" and find(key, "^[%a_][%w_]*$")
      named[#named + 1] = (isName and sub(key, 1, 40) or "[" .. show(key, 0) .. "]") .. " = " .. show(value, depth - 1)
    end
  end
  sort(named)
  for i = 1, #named < MOST_ITEMS and #named or MOST_ITEMS do items[#items + 1] = named[i] end
  if total > #items then items[#items + 1] = "… " .. total - #items .. " more" end
  return "{" .. concat(items, ", ") .. "}"
end

function show(value, depth)
  local kind = type(value)
  if kind == "string" then
    return '"' .. gsub(sub(value, 1, LONGEST_STRING), "\n", "\\n") .. (#value > LONGEST_STRING and '…"' or '"')
  elseif kind == "table" then
    if getmetatable(value) == "grid" then return "grid" end
    return records[value] and showTile(records[value]) or showTable(value, depth)
  elseif kind == "function" then
    local info = getinfo(value, "S")
    return sub(info.source, 1, 1) == "@" and "function at " .. sub(info.source, 2) .. ":" .. info.linedefined or kind
  end
  return (kind == "thread" or kind == "userdata") and kind or tostring(value)
end

return show
