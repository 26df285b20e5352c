"""Who moves: the player protocol, AIs and their scripts, and the Lua sandbox."""
