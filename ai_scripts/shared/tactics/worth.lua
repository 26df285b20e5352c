-- What it is worth to damage a piece, ours or theirs.

local ailib = require "ailib"
local P = require "tactics.params"
local prices = require "tactics.prices"

local me, rules = Game.GetMe(), Game.GetRules()

local worth = {}

-- A piece by itself, wherever it stands.
function worth.plain(piece)
  local kind = piece.piece
  if kind == "plant" then return piece.overcharged and P.weapon_worth or P.plant_worth end
  return (kind == "tower" or kind == "cannon") and P.weapon_worth or P.line_worth
end

-- The part of a piece's worth that `damage` takes, when it has `hp` left. Wounds never heal, but only
-- the last one stops the piece from working, so that one counts for more.
function worth.share(piece, hp, damage)
  if hp <= 0 then return 0 end
  local perPoint = P.wound_share / (rules[piece.piece .. "_hp"] or piece.hp)
  return damage < hp and perPoint * damage or 1 - P.wound_share + perPoint * hp
end

-- What we lose if one of our pieces is hit.
function worth.loss(piece, damage)
  return worth.plain(piece) * worth.share(piece, piece.hp, damage)
end

-- What we lose to one shot of an enemy's weapon.
function worth.harm(weapon)
  local harm, damage = 0, prices.weaponOn(weapon).damage
  for _, hit in ipairs(ailib.targets(weapon, weapon.direction, weapon.owner)) do
    if hit.owner == me then harm = harm + worth.loss(hit, damage) end
  end
  return harm
end

-- Adds to a list of `reasons` those for doing `damage` to an enemy's piece.
function worth.addHit(view, reasons, piece, damage)
  local share, whole = worth.share(piece, view.hpLeft[piece] or piece.hp, damage), view.reasons[piece]
  for i = 1, #whole do reasons[#reasons + 1] = { whole[i][1], share * whole[i][2] } end
end

-- The reasons for destroying an enemy's piece, with their `total`.
function worth.reasons(view, piece)
  local reasons, foe = { total = 0 }, view.foeAt[piece.owner]
  local function add(name, value)
    if value > 0 then reasons[#reasons + 1], reasons.total = { name, value }, reasons.total + value end
  end

  local working = foe and foe.network.distance[piece]
  local share = (working or view.doomed[piece]) and 1 or 1 - P.cut_share
  add(piece.piece, share * worth.plain(piece))
  if view.onRoute[piece] then add("path", P.path_worth) end
  if view.isIntruder[piece] then add("intruder", share * P.intruder_worth) end
  if view.harm[piece] then add("menace", view.harm[piece] * (share * P.menace + (working and piece.charges or 0))) end
  if working then add("cut", foe.behind[piece] or 0) end
  return reasons
end

-- What an enemy loses when a piece is cut off: some of its use, and the shot that it holds.
function worth.cutOff(view, piece)
  local harm = view.harm[piece] or 0
  return P.cut_share * (worth.plain(piece) + harm * P.menace) + harm * piece.charges
end

return worth
