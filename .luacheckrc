std = "lua52"
max_line_length = 120

files["ai_scripts"] = {
  read_globals = { "Game", "Debug", "Host" },
  globals = { "turn" },
}
-- The sandbox replaces parts of the standard library.
files["powargrid_lab/players/lua/host/environment.lua"] = { globals = { "math", "string" } }
