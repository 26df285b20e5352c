"""Where the bundled AIs, maps and notebooks are: inside a wheel, or at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent

AI_SCRIPTS = ROOT / "ai_scripts"
MAPS = ROOT / "maps"
NOTEBOOKS = ROOT / "notebooks"


def source_files(*patterns: str) -> list[Path]:
    """The package's files that match these patterns, in the same order on every system.

    Caches and stores are keyed by such files. A pattern that matched nothing would leave code out of a key unnoticed.
    """
    found: list[Path] = []
    for pattern in patterns:
        matches = list(PACKAGE.glob(pattern))
        if not matches:
            raise FileNotFoundError(f"No file in {PACKAGE} matches {pattern}. The installation is not whole.")
        found += matches
    return sorted(found, key=Path.as_posix)
