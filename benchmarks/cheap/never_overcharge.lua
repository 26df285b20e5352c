-- skirmish, with every overcharge refused.

function Game.Overcharge() return false, "never" end -- luacheck: ignore

turn = require("skirmisher").play
