-- The champion treats a turn as a visit to a market. Each tactic offers things to buy, on every tile at once,
-- and says what they are worth. It buys the best value for its power, looks at the board again, and goes on
-- until nothing is worth its price. Power that is still left goes into a siege.
-- Each tactic is a file in shared/tactics/.

local P = require "tactics.params"
local market = require "tactics.market"
local overcharge = require "tactics.overcharge"
local siege = require "tactics.siege"
local survey = require "tactics.survey"

local TACTICS = {
  require "tactics.kill",
  require "tactics.strike",
  require "tactics.shield",
  require "tactics.bottleneck",
  require "tactics.grow",
  require "tactics.advance",
}

function turn()
  local deadline = os.clock() + P.thinking_time
  local plan = survey.plan()
  local view = survey.look(plan)
  if overcharge.toWin(view) then return end
  while (market.visit(view, TACTICS) or overcharge.salvage(view)) and os.clock() < deadline do
    view = survey.look(plan)
  end
  siege()
end
