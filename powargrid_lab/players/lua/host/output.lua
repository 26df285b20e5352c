-- An `io` with no files: what is written goes to the console, a line at a time.

local import = ...
local Debug = import "console"
local select, concat, find, sub, info = select, table.concat, string.find, string.sub, Debug.info

local output = {}
local unfinished = ""

function output.flush()
  if unfinished ~= "" then info(unfinished) end
  unfinished = ""
end

local stream = { flush = output.flush }

local function write(...)
  local text, from = unfinished .. concat({ ... }, "", 1, select("#", ...)), 1
  while true do
    local newline = find(text, "\n", from, true)
    if not newline then break end
    info(sub(text, from, newline - 1))
    from = newline + 1
  end
  unfinished = sub(text, from)
  return stream
end

function stream.write(_, ...)
  return write(...)
end

output.io = { write = write, flush = output.flush, stdout = stream, stderr = stream }

function output.io.type(value)
  return value == stream and "file" or nil
end

return output
