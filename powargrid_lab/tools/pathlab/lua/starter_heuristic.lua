local ailib = require "ailib"

-- A guess at the cost from a tile to the nearest goal.
return function(tile, goals)
  return ailib.distanceToNearest(tile, goals)
end
