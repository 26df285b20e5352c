"""The files in `web/`, and joining JavaScript modules into one.

A widget's module is loaded from a blob, where relative imports fail.
"""

import posixpath
import re
from pathlib import Path

WEB = Path(__file__).parent / "web"
VIEWER_STYLES = ("viewer/viewer.css", "viewer/panels.css", "viewer/transport.css")  # every widget starts from these

_IMPORT = re.compile(r'^import ([^;]+) from "(\.[\w./]+)"[^;]*;\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def read(*names: str) -> str:
    """The text of files in `web/`, one after another."""
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


def module(entry: str) -> str:
    """The module `entry` with all that it imports, as one: `_esm = module("controller/controller.js")`.

    The files end up in one scope, so top-level names must differ and imports cannot be renamed.
    """
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        text = read(name)
        for binding, relative in _IMPORT.findall(text):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if other.endswith(".json"):
                sources[other] = f"const {binding} = {read(other)};"
            elif other not in sources:
                include(other)
        sources[name] = _EXPORT.sub("", _IMPORT.sub("", text))

    include(entry)
    return "\n".join(sources.values())
