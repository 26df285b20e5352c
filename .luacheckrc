std = "lua52"
max_line_length = 120

local script = {
  read_globals = { "Game", "Debug", "Host" },
  globals = { "turn" },
}
files["ai_scripts"], files["powargrid_lab/tools/lessons/lua"], files["solutions"] = script, script, script
files["benchmarks/cheap"] = script
-- The sandbox replaces parts of the standard library.
files["powargrid_lab/players/lua/host/environment.lua"] = { globals = { "math", "string" } }
