-- The second edition of the sandbox, as changes to the first, which stored scripts still play under.

local import = ...
local env, costs = import "environment", import "edition_2/costs"

for _, library in next, { "string", "table" } do
  for name, charged in next, costs[library] do env[library][name] = charged end
end
env.unpack, env.tonumber = costs.table.unpack, costs.tonumber
env.next = import "edition_2/next"

import "edition_2/arguments"
import "edition_2/queries"
import "edition_2/copying"

return true
