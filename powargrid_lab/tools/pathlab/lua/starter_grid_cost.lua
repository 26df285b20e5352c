-- What it costs to enter a tile; nil blocks it.
-- A tile has x, y, and the cost that the grid gives it.
return function(tile)
  return tile.cost
end
