-- The floor of the ladder: it picks among all its legal moves with equal chance, ending the turn included.

local ailib = require "ailib"

local me = Game.GetMe()

local function legalMoves()
  local moves, power = {}, Game.GetMyPower()
  local function offer(cost, action, ...)
    if cost and cost <= power then moves[#moves + 1] = { action, ... } end
  end

  for _, site in ipairs(Game.GetSites()) do
    for _, piece in ipairs({ "line", "plant", "substation", "tower" }) do
      offer(ailib.getBuildCost(piece, site), Game.Build, piece, site.x, site.y)
    end
    for _, direction in ipairs(ailib.DIRECTIONS) do
      offer(ailib.getBuildCost("cannon", site), Game.Build, "cannon", site.x, site.y, direction)
    end
  end
  for _, weapon in ipairs(ailib.findWeapons(me)) do
    offer(Game.GetChargeCost(weapon.x, weapon.y), Game.Charge, weapon.x, weapon.y)
  end
  for _, plant in ipairs(ailib.findPieces("plant", me)) do
    offer(not plant.overcharged and 0, Game.Overcharge, plant.x, plant.y)
  end
  return moves
end

function turn()
  while true do
    local moves = legalMoves()
    local move = moves[math.random(#moves + 1)]
    if not move then return end
    move[1](table.unpack(move, 2))
  end
end
