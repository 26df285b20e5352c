import json
import zipfile

import pytest
from support import assert_same_tables, run_python

import powargrid_lab as pl


def a_match():
    return pl.Match("marsh", [pl.AI("skirmish", enemy_cost=8), "daft_wullie"], 4, plants=(2, 3), rules={"line_hp": 3})


@pytest.fixture
def saved(tmp_path):
    a_match().play().save(tmp_path / "game.pgr")
    return tmp_path / "game.pgr"


def test_a_saved_match_opens_whole(saved):
    match = pl.load(saved)
    assert_same_tables(match, a_match().play())
    assert (match.ais[0].params, match.rules.line_hp, match.seed) == ({"enemy_cost": 8}, 3, 4)


def test_opening_and_reading_start_no_sandbox(saved):
    code = "import sys, psutil, powargrid_lab as pl; pl.load(sys.argv[1]).terms; print(psutil.Process().children())"
    assert run_python(code, saved).strip() == "[]"


def test_a_match_saved_mid_turn_plays_on_without_its_files(write, tmp_path):
    path = write("mine.lua", pl.AI("random").script.files["random.lua"] + b"-- \xff")
    whole = pl.Match("isle", [path, "skirmish"], 2).play()
    part = pl.Match("isle", [path, "skirmish"], 2).step_turn().step_turn().step_turn().step()
    part.save(tmp_path / "part.pgr")
    path.unlink()
    assert_same_tables(pl.load(tmp_path / "part.pgr"), part)
    assert_same_tables(pl.load(tmp_path / "part.pgr").play(), whole)


def test_a_fault_is_saved(first_turn, tmp_path):
    match = first_turn("error('no')")
    match.save(tmp_path / "f.pgr")
    assert_same_tables(pl.load(tmp_path / "f.pgr"), match)


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, change(data) if member == name else data)


def test_a_newer_version_says_so(saved):
    rewrite(saved, "match.json", lambda data: json.dumps(json.loads(data) | {"version": 99}))
    with pytest.raises(pl.FileError, match=r"version 99.*Upgrade"):
        pl.load(saved)


def test_damage_is_reported(saved, tmp_path):
    rewrite(saved, "turns.jsonl", lambda data: b"\n".join(data.splitlines()[1:]))
    with pytest.raises(pl.FileError, match="damaged"):
        pl.load(saved)
    saved.write_bytes(saved.read_bytes()[:1000])
    with pytest.raises(pl.FileError, match="cut short"):
        pl.load(saved)
    with pytest.raises(pl.FileError, match="No such file"):
        pl.load(tmp_path / "none.pgr")


def test_a_failed_save_keeps_the_old_file(saved, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(pl.FileError, match="No space left"):
        a_match().save(saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]
