-- The makers' skirmish AI, as they describe it. Each stage is a file in shared/skirmisher/,
-- so that another AI can change one and keep the rest.

local skirmisher = require "skirmisher"

function turn()
  skirmisher.play()
end
