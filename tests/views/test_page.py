import re

import pytest

import powargrid_lab as pl
from powargrid_lab.views import assets


def test_a_whole_match_is_one_small_file(played, tmp_path):
    played.to_html(tmp_path / "game.html")
    assert [path.name for path in tmp_path.iterdir()] == ["game.html"]
    assert (tmp_path / "game.html").read_text(encoding="utf-8") == played.to_html()
    assert (tmp_path / "game.html").stat().st_size < 1_000_000


def test_a_bad_path_is_named(played, tmp_path):
    with pytest.raises(pl.FileError, match="Cannot write"):
        played.to_html(tmp_path)
    with pytest.raises(pl.ArgumentError, match="path must name a file"):
        played.to_html(3)


@pytest.mark.parametrize("entry", sorted(path.relative_to(assets.WEB).as_posix() for path in assets.WEB.rglob("*.js")))
def test_a_joined_module_imports_nothing_declares_each_name_once_and_parses_no_html(entry):
    joined = assets.module(entry)
    assert not re.search(r"^import |innerHTML|outerHTML|insertAdjacentHTML", joined, re.MULTILINE)
    names = re.findall(r"^(?:async )?(?:const|let|class|function) (\w+)", joined, re.MULTILINE)
    assert len(names) == len(set(names))
