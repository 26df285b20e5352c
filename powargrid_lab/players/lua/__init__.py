"""The Lua sandbox.

`seat` and `process` run in the caller. `child`, `runtime`, `services`, `snapshot`, `outline` and the
Lua in `host/` run in the sandbox's own process.
"""
