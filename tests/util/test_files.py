"""Every way of saving treats what is on disk with the same care."""

import os
import stat

import pytest

import powargrid_lab as pl
from powargrid_lab.cli.commands import main

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions and links")

SAVERS = {
    "match": lambda path: pl.Match("isle", ["random", "random"], seed=1).save(path),
    "page": lambda path: pl.Match("isle", ["random", "random"], seed=1).to_html(path),
    "map": lambda path: pl.load_map("isle").save(path),
    "editor": lambda path: pl.MapEditor("isle").save(path, overwrite=True),
}


@pytest.fixture(params=SAVERS)
def save(request):
    return SAVERS[request.param]


@pytest.fixture
def umask():
    usual = os.umask(0o027)
    yield
    os.umask(usual)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("chosen", [0o600, 0o664])
def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode(save, tmp_path, umask, chosen):
    path = tmp_path / "saved"
    save(path)
    assert mode(path) == 0o640
    path.chmod(chosen)
    os.utime(path, (0, 0))
    save(path)
    assert mode(path) == chosen
    assert path.stat().st_mtime > 0


def test_a_store_follows_the_umask_and_keeps_modes(tmp_path, umask):
    def play():
        pl.tournament(["daft_wullie", "random"], "isle", 2, workers=1, progress=False, store=tmp_path)

    play()
    assert {mode(path) for path in tmp_path.rglob("*") if path.is_file()} == {0o640}
    (tmp_path / "results.parquet").chmod(0o600)
    play()
    assert mode(tmp_path / "results.parquet") == 0o600


def test_a_link_is_written_through(save, write, tmp_path):
    real, link = write("elsewhere/real", "old"), tmp_path / "link"
    link.symlink_to(real)
    save(link)
    assert link.is_symlink()
    assert real.read_bytes() != b"old"


def test_a_read_only_file_is_refused(save, write):
    path = write("saved", "old")
    path.chmod(0o444)
    with pytest.raises(pl.FileError, match="read-only"):
        save(path)
    assert path.read_text() == "old"


def test_only_an_ordinary_file_is_replaced(save, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(pl.FileError, match="not an ordinary file"):
        save(tmp_path / "pipe")
    with pytest.raises(pl.FileError, match="it is a folder"):
        save(tmp_path)
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("name", ["new/", "a\0b"])
def test_a_name_that_no_file_can_have_is_refused(tmp_path, name):
    with pytest.raises(pl.FileError, match="Cannot write"):
        SAVERS["match"](f"{tmp_path}/{name}")


def disk_full(_):
    raise OSError(28, "No space left on device")


def test_a_full_disk_leaves_the_old_file_and_nothing_else(save, write, tmp_path, monkeypatch):
    path = write("saved", "old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(pl.FileError, match="No space left"):
        save(path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"saved": "old"}


@pytest.mark.parametrize("command", [["new"], ["lab", "--no-open"]])
def test_a_command_that_met_a_full_disk_can_be_run_again(command, tmp_path, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", disk_full)
        assert main([*command, str(tmp_path / "mine")]) == 2
    assert "No space left" in capsys.readouterr().err
    assert main([*command, str(tmp_path / "mine")]) == 0


def test_the_kept_copy_of_a_private_gradebook_is_private(write, tmp_path):
    write("class/ada.lua", "not Lua")
    write("marks/gradebook.csv", "marks typed in").chmod(0o600)
    assert main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "marks"), "--workers", "1"]) == 0
    assert [mode(path) for path in (tmp_path / "marks").rglob("*.csv")] == [0o600, 0o600]
