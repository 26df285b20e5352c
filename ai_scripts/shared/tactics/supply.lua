-- Supply lines: which pieces have power, and which single piece each of them depends on.

local ailib = require "ailib"

local neighbours = ailib.neighbours

local supply = {}

-- A player's powered `pieces`, and the `distance` of each, once those in the set `lost` are gone.
function supply.network(player, lost)
  local pieces, distance = {}, {}
  for _, plant in ipairs(ailib.findPieces("plant", player)) do
    if not lost[plant] then pieces[#pieces + 1], distance[plant] = plant, 0 end
  end
  for _, piece in ipairs(pieces) do -- the list grows as we go, which makes this a breadth-first search
    local beside = neighbours(piece)
    for i = 1, #beside do
      local other = beside[i]
      if other.owner == player and not distance[other] and not lost[other] then
        pieces[#pieces + 1], distance[other] = other, distance[piece] + 1
      end
    end
  end
  return { pieces = pieces, distance = distance }
end

-- For each piece of a network, the worth of all that would be cut off without it.
--
-- This is Tarjan's search for cut vertices. A branch depends on the piece that it grows from unless it
-- touches a plant, or a piece that was visited earlier.
function supply.dependents(network, worthOf)
  local behind, order, visited, distance = {}, {}, 0, network.distance

  local function visit(piece)
    visited = visited + 1
    order[piece], behind[piece] = visited, 0
    local earliest, total, beside = visited, worthOf(piece), neighbours(piece)
    for i = 1, #beside do
      local other = beside[i]
      if distance[other] == 0 then
        earliest = 0
      elseif order[other] then
        if order[other] < earliest then earliest = order[other] end
      elseif distance[other] then
        local touches, worth = visit(other)
        if touches >= order[piece] then behind[piece] = behind[piece] + worth end
        if touches < earliest then earliest = touches end
        total = total + worth
      end
    end
    return earliest, total
  end

  for _, piece in ipairs(network.pieces) do
    if distance[piece] == 1 and not order[piece] then visit(piece) end
  end
  return behind
end

return supply
