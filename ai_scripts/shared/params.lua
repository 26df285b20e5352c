-- Parameters: the numbers of an AI that are worth changing from Python.

local params = {}

--- Declares parameters, and returns one table with the value of each:
---
---     local P = require("params").declare {
---       caution = { default = 2, min = 0, max = 10, description = "How far to keep from the enemy" },
---       style = { default = "bold", choices = { "bold", "shy" } },
---     }
---
--- `pl.AI(path, caution=5)` then sets `P.caution`. Add `whole = true` for a whole number.
--- Declare while the script loads, and read `P` when you need a value, since a what-if may change it.
---@param specs table<string, table>
---@return table<string, any>
function params.declare(specs)
  return (Host.declare(specs))
end

return params
