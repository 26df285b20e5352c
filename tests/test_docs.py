"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import powargrid_lab as pl
from docs import make_lua_reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_resolve(page, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for source in blocks(page, "lua"):
        match = pl.Match("isle", [write("example.lua", source), "random"], seed=1).play()
        assert not (match.console.level == "error").any(), match.console.text.tolist()
    for source in blocks(page, "toml"):
        assert pl.load_map(write("example.toml", source)).start().result is None
    exec("\n".join(blocks(page, "python")), {"pl": pl, "__name__": "example"})
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_lua_reference_is_current():
    for path, make in make_lua_reference.OUTPUTS.items():
        assert path.read_text(encoding="utf-8") == make(), "Run python docs/make_lua_reference.py"


def test_the_lua_reference_has_all_that_a_script_can_call(printed):
    tables = ", ".join(f"{name} = {name}" for name in make_lua_reference.GLOBALS)
    modules = ", ".join(f'{name} = require "{name}"' for name in make_lua_reference.MODULES)
    names = printed(
        f"for t, all in pairs {{{tables}, {modules}}} do for k in pairs(all) do print(t .. '.' .. k) end end"
    )
    assert set(names) == set(re.findall(r"\*\*`(\w+\.\w+)", make_lua_reference.reference()))
