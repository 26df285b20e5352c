local ailib = require "ailib"
local P = require "skirmisher.params" -- the sliders

-- What it costs to enter a tile; nil blocks it.
return function(tile)
  if ailib.isEnemy(tile.owner) then return P.enemy_cost end
  if tile.owner then return P.own_cost end
  return P.empty_cost
end
