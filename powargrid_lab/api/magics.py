"""The `%%lua_ai` cell magic."""

import argparse
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell
USAGE = "%%lua_ai NAME [--shared FOLDER]"


def lua_ai(line: str, cell: str) -> None:
    """Define an AI from a cell of Lua: `%%lua_ai mine`. The name then works wherever an AI's does.

    `--shared FOLDER` lets it require your own modules. Run the cell again to change it. If the new
    version does not load, its error is shown and the old one stays.
    """
    from IPython.core.error import UsageError

    from powargrid_lab.errors import PowargridError, ScriptError
    from powargrid_lab.players.ai import DEFINED, define

    parser = argparse.ArgumentParser(usage=USAGE, add_help=False, exit_on_error=False)
    parser.add_argument("name", nargs="?")
    parser.add_argument("--shared", type=lambda text: Path(text.strip("'\"")))
    try:
        options, extra = parser.parse_known_args(shlex.split(line, posix=False))  # backslashes are for paths
        if extra or not options.name:
            raise UsageError(f"Give the AI one name: {USAGE}")
        define(options.name, "\n" + cell, options.shared)  # the magic is line 1, so errors match the cell's lines
    except ScriptError as error:
        kept = f"\n{options.name} is still the version that last loaded." if options.name in DEFINED else ""
        raise UsageError(f"{error}{kept}") from None
    except (PowargridError, argparse.ArgumentError, ValueError) as error:
        raise UsageError(str(error)) from None


def register(shell: "InteractiveShell") -> None:
    shell.register_magic_function(lua_ai, "cell")
