-- What it is worth to damage a piece, ours or theirs. Everything here is a grid.

local fields = require "fields"
local P = require "tactics.params"

local get, later, rules = fields.get, fields.later, Game.GetRules()

local worth = {}

-- Each piece by itself, wherever it stands.
local function plain()
  local plant = get("overcharged"):choose(P.weapon_worth, P.plant_worth)
  return get("plant"):choose(plant, (get("tower") + get("cannon")):choose(P.weapon_worth, P.line_worth))
end

-- The part of each piece's worth that one point of damage takes. Wounds never heal, but only the last one stops
-- the piece from working, so they do not add up to the whole: the rest is for the kill.
local function perPoint()
  local fullHp = get("hp"):max(1) -- for a structure
  for _, piece in ipairs { "line", "plant", "substation", "tower", "cannon" } do
    fullHp = get(piece):choose(rules[piece .. "_hp"], fullHp)
  end
  return P.wound_share / fullHp
end

-- What holds for a whole turn: each piece's `plain` worth and its share `perPoint`, our `loss` on each of our
-- pieces if a "tower" or a "cannon" hits it, and the `harm` of one shot from each enemy weapon.
function worth.ofPieces()
  local pieces, hp = { plain = plain(), perPoint = perPoint(), loss = {} }, get("hp")
  for _, weapon in ipairs { "tower", "cannon" } do
    local damage = rules[weapon .. "_damage"]
    local share = pieces.perPoint * hp:min(damage) + (1 - P.wound_share) * hp:atMost(damage)
    pieces.loss[weapon] = get("own") * pieces.plain * share
  end
  local loss = pieces.loss
  pieces.harm = get("tower"):choose(fields.hits(loss.tower, "standing"), fields.hits(loss.cannon, "standing"))
  return pieces
end

-- The enemy's pieces, once the charges bought so far have been fired. Each has its `hpLeft`, and the share of its
-- worth that it would take to `finish` it. That worth is the `damage` to itself, and what it would `cut` off.
function worth.ofTargets(plan)
  local pieces, hpLeft, working = plan.pieces, get("enemy") * later.get("hp"), later.get("powered")
  local menacing, loaded = pieces.plain + P.menace * pieces.harm, pieces.harm * get("charges") * working
  return {
    hpLeft = hpLeft,
    finish = hpLeft:choose(pieces.perPoint * hpLeft + (1 - P.wound_share), 0),
    damage = working:choose(1, 1 - P.cut_share) * (menacing + plan.intruders) + loaded + plan.inTheWay,
    cut = later.dependents(P.cut_share * menacing + loaded),
  }
end

return worth
