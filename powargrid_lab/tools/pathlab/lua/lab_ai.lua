-- The skirmish AI, advancing by the search that was set up in the lab.
-- luacheck: globals turn

local skirmisher = require "skirmisher"
skirmisher.search = require "lab_search"

function turn()
  skirmisher.play()
end
