-- Where a script is: its file and line, and its traceback.

local getinfo, concat, byte, sub = debug.getinfo, table.concat, string.byte, string.sub

local DEEPEST = 16
local FILE = byte("@")
local stack = {}

-- An error inside one of these is nearly always the mistake of the line that called it.
stack.LIBRARY = {
  ["@shared/ailib.lua"] = true, ["@shared/astar.lua"] = true, ["@shared/mission.lua"] = true,
  ["@shared/params.lua"] = true, ["@shared/paths.lua"] = true, ["@shared/scoring.lua"] = true,
}

local places = {} -- by file, then line: writing a number out is dear

local function place(frame)
  local source, line = frame.source, frame.currentline
  local lines = places[source] or {}
  places[source], lines[line] = lines, lines[line] or sub(source, 2) .. ":" .. line
  return lines[line]
end

-- "file:line" of the innermost call in one of the script's files, other than the one to skip.
-- Looking at a call is dear, so say at which level to start if the first few are the sandbox's own.
function stack.source(thread, skip, from)
  for level = from or 1, DEEPEST do
    local frame = getinfo(thread, level, "Sl")
    if not frame then return nil end
    if byte(frame.source) == FILE and frame.source ~= skip then return place(frame) end
  end
end

-- The script's calls, innermost first, and the place of the first that is not the library's.
function stack.traceback(thread)
  local lines, first, own = { "stack traceback:" }, nil, nil
  for level = 0, DEEPEST do
    local frame = getinfo(thread, level, "Sln")
    if not frame then break end
    if byte(frame.source) == FILE then
      local where = frame.name and "function '" .. frame.name .. "'"
        or frame.what == "main" and "main chunk"
        or "the function at line " .. frame.linedefined
      first = first or place(frame)
      if not stack.LIBRARY[frame.source] then own = own or place(frame) end
      lines[#lines + 1] = "  " .. place(frame) .. ": in " .. where
    end
    if level == DEEPEST then lines[#lines + 1] = "  ..." end
  end
  return first and concat(lines, "\n"), own or first
end

return stack
