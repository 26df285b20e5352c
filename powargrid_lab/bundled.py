"""Where the bundled AIs, maps and notebooks are: inside a wheel, or at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent

AI_SCRIPTS = ROOT / "ai_scripts"
MAPS = ROOT / "maps"
NOTEBOOKS = ROOT / "notebooks"
