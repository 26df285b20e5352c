"""Write the Lua reference, and the definitions for editors, from the `---` comments in the Lua source."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
HOST, SHARED = ROOT / "powargrid_lab/players/lua/host", ROOT / "ai_scripts/shared"

GLOBALS = {"Game": ("game", "edition_2/queries", "actions"), "Debug": ("console", "drawing", "edition_2/states")}
MODULES = ("ailib", "scoring", "params", "fields", "paths", "astar", "behaviour", "basics")
NOTICE = "Written by docs/make_lua_reference.py from comments in the source."

_DOCUMENTED = re.compile(r"((?:^---.*\n)+)(?:function )?(\w+[.:]\w+)(?:\((.*?)\))?", re.MULTILINE)


class Entry(NamedTuple):
    name: str
    text: list[str]
    parameters: list[tuple[str, str]] | None  # None for a value that is no function
    returns: str


def entries(path: Path) -> list[Entry]:
    found = []
    for comment, name, arguments in _DOCUMENTED.findall(path.read_text(encoding="utf-8")):
        lines = [line[3:] for line in comment.splitlines()]
        tags = [line.split(maxsplit=1) for line in lines if line.startswith("@")]
        kind = next((value for tag, value in tags if tag == "@type"), "")
        parameters = [tuple(value.split(maxsplit=1)) for tag, value in tags if tag == "@param"]
        returns = next((value for tag, value in tags if tag == "@return"), kind)
        if signature := re.fullmatch(r"fun\((.*)\)(?:: (.*))?", kind):
            parameters = [tuple(each.split(": ", 1)) for each in re.split(r", (?=\w+: )", signature[1])]
            returns = signature[2] or ""
        elif not kind and [each for each, _ in parameters] != re.findall(r"\w+", arguments):
            raise ValueError(f"{path.name}: the @param lines of {name} do not match its parameters")
        text = [line.removeprefix(" ") for line in lines if not line.startswith("@")]
        found.append(Entry(name, text, None if kind and not signature else parameters, returns))
    return found


def introduction(path: Path) -> str:
    """The comment at the top of a module, with its tables and examples kept as they are laid out."""
    lines = [line[3:] for line in re.match(r"(?:--(?: .*)?\n)+", path.read_text(encoding="utf-8"))[0].splitlines()]
    return re.sub(r"((?:^  .*\n)+)", r"\n```text\n\1```\n", "\n".join(lines) + "\n", flags=re.MULTILINE)


def describe(entry: Entry) -> str:
    call = entry.name if entry.parameters is None else f"{entry.name}({', '.join(n for n, _ in entry.parameters)})"
    call = re.sub(r"\.(\w+)\(self(?:, )?", r":\1(", call)
    return f"**`{call}`**" + (f" → `{entry.returns}`" if entry.returns else "") + "  \n" + "\n".join(entry.text) + "\n"


def globals_of(table: str) -> list[Entry]:
    return [entry for name in GLOBALS[table] for entry in entries(HOST / f"{name}.lua")]


def reference() -> str:
    parts = [
        f"# Lua reference\n\n<!-- {NOTICE} -->\n\n[Writing an AI](lua.md) is the guide. `?` marks what may be nil.\n"
    ]
    for table in GLOBALS:
        parts += [f"## {table}\n", *map(describe, globals_of(table))]
    for module in MODULES:
        path = SHARED / f"{module}.lua"
        parts += [f'## require "{module}"\n', introduction(path), *map(describe, entries(path))]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(parts))


def definitions() -> str:
    lines = ["---@meta", f"-- For the Lua Language Server. {NOTICE}", "-- luacheck: ignore"]
    for table in GLOBALS:
        lines += ["", f"{table} = {{}}"]
        for name, text, parameters, returns in globals_of(table):
            lines += ["", *(f"--- {line}".rstrip() for line in text)]
            lines += [f"---@param {each} {kind}" for each, kind in parameters]
            lines += [f"---@return {returns}"] if returns else []
            lines.append(f"function {name}({', '.join(each for each, _ in parameters)}) end")
    return "\n".join([*lines, "", "--- What the shared modules are built on. Use those instead.", "Host = {}", ""])


OUTPUTS = {ROOT / "docs/lua_reference.md": reference, ROOT / "ai_scripts/definitions/powargrid.lua": definitions}

if __name__ == "__main__":
    for output, make in OUTPUTS.items():
        output.write_text(make(), encoding="utf-8")
