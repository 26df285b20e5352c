"""The start of a sandbox process."""

import sys

# numba loads these if it can. Nothing here uses them, and they would add a third to the time and memory of a start.
sys.modules.update(dict.fromkeys(("scipy", "cffi")))  # type: ignore[arg-type]

from powargrid_lab.players.lua.child import main  # noqa: E402

main()
