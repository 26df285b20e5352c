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
import "edition_2/states"

local gridDecisions = import "edition_2/grid_decisions"
env.Host.grids = import("edition_2/grids").forScripts
env.Host.addGrid, env.Host.gridCandidate = gridDecisions.add, gridDecisions.candidate
import("stack").LIBRARY["@shared/fields.lua"] = true

return true
