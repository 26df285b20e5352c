-- Laying lines: towards the enemy's plants, and back to pieces of ours that have been cut off.

local ailib = require "ailib"
local fields = require "fields"
local P = require "tactics.params"
local prices = require "tactics.prices"

local get, rules = fields.get, Game.GetRules()

local function offerStep(view, stall)
  local reach = view.reach
  for _, tile in ipairs(view.plan.route) do
    if ailib.isEnemy(tile.owner) then return end
    if not tile.piece then
      local lines = reach.lines:at(tile)
      if lines > view.power then return end
      return stall:offerOne(tile, lines + prices.line[reach.distance:at(tile)], "progress", P.step_worth, {
        name = "advance", buy = function() return reach:build(tile, "line") end,
      })
    end
  end
end

-- A line beside a cut-off piece brings back that piece and, as a rule, the others near it.
local function offerRepairs(view, stall)
  local stranded = get("own") * (1 - get("powered")) * view.plan.pieces.plain
  local reasons = { repair = P.repair_share * stranded:sumAround(P.repair_radius) }
  stall:offer(get("open") * stranded:maxAround(1), view.reach:price(rules.line_cost), reasons, {
    name = "repair", buy = function(tile) return view.reach:build(tile, "line") end,
  })
end

return function(view, stall)
  offerStep(view, stall)
  offerRepairs(view, stall)
end
