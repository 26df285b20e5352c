-- Killing a plant or a weapon in one turn. A wounded piece gets a shield or a rescue; a dead one does not.

local prices = require "tactics.prices"
local Volley = require "tactics.volley"
local worth = require "tactics.worth"

return function(view, offer)
  if view.power < prices.firstCharge[1] then return end
  for _, target in ipairs(view.enemyPieces) do
    if (target.piece == "plant" or prices.weaponOn(target)) and not view.doomed[target] then
      local volley = Volley.new(view, view.reach)
      if volley:kill(target, view.power) then
        local reasons = {}
        for hit, damage in pairs(volley.damage) do worth.addHit(view, reasons, hit, damage) end
        offer(target, "kill", volley.price, reasons, function() return volley:fire() end)
      end
    end
  end
end
