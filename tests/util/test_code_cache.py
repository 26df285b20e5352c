"""The cache of compiled code is only a cache."""

import os
import shutil
import subprocess
import sys

import numba
import pytest

import powargrid_lab as pl
from powargrid_lab.util import code_cache, jit
from powargrid_lab.util.code_cache import Folder

posix = pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")


def double(number):
    return 2 * number


@pytest.fixture
def folders(tmp_path, monkeypatch):
    folders = [Folder(tmp_path / "home/cache", "1"), Folder(tmp_path / "spare", "1", public=True)]
    monkeypatch.setattr(jit, "FOLDERS", folders)
    return folders


def compiles(number=21):
    """Whether a fresh start has to compile `double`."""
    function = jit.compiled(double)
    assert function(number) == 2 * number
    return bool(function.stats.cache_misses)


def test_each_signature_is_compiled_once(folders):
    assert [compiles(), compiles(), compiles(0.25), compiles(0.25), compiles()] == [True, False, True, False, False]
    assert not folders[1].root.exists()


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:]]
)
def test_a_damaged_file_is_replaced(folders, damage):
    compiles()
    (file,) = folders[0].path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_spare_folder_serves_until_the_usual_one_can_be_written(folders, write):
    home = write("home", "a file, so that nothing can be made below it")
    assert [compiles(), compiles()] == [True, False]
    home.unlink()
    assert not compiles()
    assert len(list(folders[0].path.iterdir())) == 1


def test_with_every_disk_full_the_code_still_runs(folders, monkeypatch, tmp_path):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    assert [compiles(), compiles()] == [True, True]
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@posix
def test_code_that_others_could_have_changed_is_not_run(folders, write):
    write("home", "a file")
    compiles()
    folders[1].root.chmod(0o777)
    assert compiles()


def test_numbas_own_setting_chooses_the_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert code_cache.folders("1")[0].path == tmp_path / "powargrid_lab/1"


@posix
def test_workers_and_sandboxes_share_the_spare_folder(tmp_path, write):
    def play():
        return pl.tournament(["skirmish", "random"], "isle", 4, workers=1, progress=False).matches.game.tolist()

    expected = play()
    spare = Folder(tmp_path / f"powargrid_lab-{os.getuid()}", jit.FOLDERS[0].path.name, public=True)
    spare.make()
    for file in (file for folder in jit.FOLDERS for file in folder.path.glob("*.code")):  # saves compiling it all
        shutil.copy(file, spare.path)
    before = {file: file.stat().st_ino for file in spare.path.iterdir()}
    code = """
import powargrid_lab as pl
print(pl.tournament(["skirmish", "random"], "isle", 4, workers=2, progress=False).matches.game.tolist())
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(write("home", "a file") / "cache"), "TMPDIR": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert (run.stdout.strip(), run.stderr) == (str(expected), "")
    assert {file: file.stat().st_ino for file in spare.path.iterdir()} == before  # nothing was compiled
