import gc
import json
import pickle
import subprocess
import sys
import time

import pandas as pd
import pytest

import powargrid_lab as pl
from powargrid_lab.experiments import outcomes
from powargrid_lab.experiments.store import Store


def play(store, ais=("daft_wullie", "random"), **options):
    return pl.tournament(ais, **{"maps": "isle", "games": 8, "workers": 1, "progress": False, **options}, store=store)


@pytest.fixture
def played(monkeypatch):
    """Counts the matches that are really played. Set `stop_at` to interrupt."""

    def counting(setups):
        if counting.count == counting.stop_at:
            counting.stop_at = None
            raise KeyboardInterrupt
        counting.count += len(setups)
        return real(setups)

    real, counting.count, counting.stop_at = outcomes.play, 0, None
    monkeypatch.setattr(outcomes, "play", counting)
    return counting


def test_plain_pandas_and_load_read_a_store(tmp_path):
    runs = play(tmp_path / "my runs")
    assert pd.read_parquet(tmp_path / "my runs/results.parquet").score.equals(runs.results.score)
    assert set(pd.read_parquet(tmp_path / "my runs/games").game) == set(runs.matches.game)
    opened = pl.load(tmp_path / "my runs")
    pd.testing.assert_frame_equal(opened.results, runs.results)
    pd.testing.assert_frame_equal(opened.decisions, runs.decisions)


def test_only_what_changed_is_played_again(tmp_path, write, played, monkeypatch):
    write("ai/helper.lua", "return 1")
    mine, store = write("ai/mine.lua", "require 'helper' function turn() end"), tmp_path / "store"
    board = write("m.toml", 'grid = "......"\n[[players]]\nplants = [[0, 0]]\n[[players]]\nplants = [[5, 0]]')

    def newly_played(ais=(mine, "daft_wullie", "random"), **options):
        before = played.count
        runs = play(store, ais, **{"maps": ["isle", board], "games": 2, **options})
        assert len(pd.read_parquet(store / "matches.parquet")) == len(runs)
        return played.count - before

    assert (newly_played(), newly_played()) == (12, 0)
    assert newly_played(games=4) == 12
    assert newly_played({"a": mine, "b": "random"}) == 0
    assert newly_played((mine, pl.AI("daft_wullie", enemy_cost=3), "random")) == 8
    assert newly_played(rules={"line_hp": 1}) == 12
    write("ai/helper.lua", "return 2")
    assert newly_played() == 8
    board.write_text(board.read_text().replace("......", "......."))
    assert newly_played() == 6
    monkeypatch.setattr("powargrid_lab.experiments.plan._digest", lambda value: f"other {hash(repr(value))}")
    assert newly_played() == 12


def test_an_interrupt_returns_what_finished_and_the_same_call_resumes(tmp_path, played):
    played.stop_at = 4
    part = play(tmp_path)
    assert (len(part), part.complete, len(pl.load(tmp_path))) == (4, False, 4)
    assert "4 of 8" in repr(part)
    assert (len(play(tmp_path)), played.count) == (8, 8)


def test_an_interrupt_at_the_start_gives_empty_tables(played):
    played.stop_at = 0
    runs = play(None)
    assert (len(runs.results), len(runs.standings()), len(runs.ratings()), len(runs.decisions)) == (0, 0, 0, 0)


def test_a_killed_run_resumes_to_the_same_tables(tmp_path, played):
    options = {"ais": ["skirmish", "daft_wullie"], "maps": "isle", "games": 40, "workers": 1, "progress": False}
    code = f"""
import time
import powargrid_lab as pl
from powargrid_lab.experiments import outcomes, store

store.FLUSH_SECONDS = 0.3, 0.3
quickly = outcomes.play
outcomes.play = lambda setups: time.sleep(0.2 * len(setups)) or quickly(setups)  # leaves time to kill it
pl.tournament(**{options}, store={str(tmp_path)!r})
"""
    with subprocess.Popen([sys.executable, "-c", code]) as run:
        while len(list(tmp_path.glob("games/*.parquet"))) < 2 and run.poll() is None:
            time.sleep(0.02)
        with pytest.raises(pl.FileError, match="Another run is using"):
            play(tmp_path)
        run.kill()
    resumed = play(tmp_path, **options)
    assert 0 < played.count < 40
    pd.testing.assert_frame_equal(resumed.results, play(None, **options | {"workers": 2}).results)


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda data: data[:200] + b"?" + data[201:]])
def test_a_torn_file_is_set_aside_and_its_matches_played_again(tmp_path, played, damage):
    play(tmp_path, games=4)
    first = next(tmp_path.glob("games/*.parquet"))
    whole = play(tmp_path)
    first.write_bytes(damage(first.read_bytes()))
    with pytest.raises(pl.FileError, match="damaged"):
        pl.load(tmp_path)
    with pytest.warns(UserWarning, match="damaged"):
        pd.testing.assert_frame_equal(play(tmp_path).matches, whole.matches)
    assert 8 < played.count <= 12


def test_a_full_disk_is_a_clear_error_that_carries_what_finished(tmp_path, played, monkeypatch):
    def disk_full(_):
        if played.count:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", disk_full)
        with pytest.raises(pl.FileError, match="No space left") as caught:
            play(tmp_path)
    assert len(caught.value.runs) == played.count > 0
    assert caught.value.runs.match(0).result
    assert len(play(tmp_path)) == 8


def test_a_folder_of_other_things_is_not_taken_over(write, tmp_path):
    write("results.parquet", "my thesis")
    with pytest.raises(pl.FileError, match="has other files in it"):
        play(tmp_path)


def test_a_newer_store_is_left_alone(tmp_path):
    play(tmp_path)
    (tmp_path / "run.json").write_text(json.dumps(Store(tmp_path).read_head() | {"version": 99}))
    for use in (pl.load, play):
        with pytest.raises(pl.FileError, match="version 99"):
            use(tmp_path)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["results.parquet", "notes.txt", "games/chess.parquet", "games/a.pgr", ".lock"])
def test_a_games_folder_does_not_make_a_store(write, tmp_path, name):
    (tmp_path / "games").mkdir()
    write(name, pd.DataFrame({"match_id": [1]}).to_parquet())
    before = contents(tmp_path)
    with pytest.raises(pl.FileError, match=f"has other files in it, such as .*{name.split('/')[-1]}"):
        play(tmp_path)
    assert contents(tmp_path) == before


def test_a_file_is_not_a_store(write):
    with pytest.raises(pl.FileError, match="is a file"):
        play(write("runs", "mine"))


def test_a_run_stopped_before_its_description_was_written_resumes(tmp_path, played):
    played.stop_at = 0
    play(tmp_path)
    (tmp_path / "run.json").unlink()  # as if killed just after writing the empty tables
    assert len(play(tmp_path)) == 8
    for name in ("run.json", "matches.parquet", "results.parquet"):  # as if killed while tuning
        (tmp_path / name).unlink()
    (tmp_path / "notes.txt").write_text("mine")
    assert (len(play(tmp_path)), played.count) == (8, 8)


def test_a_users_files_in_a_store_are_left_alone(tmp_path, write):
    play(tmp_path)
    mine = [write(name, "mine") for name in ("games/mine.parquet", ".thesis.partial")]
    leftover = write("games/.0123456789abcdef.partial", "")
    assert len(play(tmp_path)) == len(pl.load(tmp_path)) == 8
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert not leftover.exists()


def test_one_read_only_table_leaves_the_whole_last_run(tmp_path):
    play(tmp_path)
    (tmp_path / "results.parquet").chmod(0o444)
    before = contents(tmp_path)
    with pytest.raises(pl.FileError, match=r"results\.parquet: it is read-only"):
        play(tmp_path, games=2)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("refused", ["os.fsync", "tempfile.mkdtemp"])
def test_a_run_with_no_store_needs_no_disk(monkeypatch, refused):
    def disk_full(*_, **__):
        raise OSError(28, "No space left on device")

    expected = play(None).actions
    monkeypatch.setattr(refused, disk_full)
    pd.testing.assert_frame_equal(play(None).actions, expected)


def test_a_copy_of_a_temporary_store_outlives_the_original():
    runs = play(None)
    store = runs.arena.store
    folder, moves, copied = store.path, dict(store.moves(store.summaries)), pickle.loads(pickle.dumps(store))
    del runs, store
    gc.collect()
    assert not folder.exists()
    assert dict(copied.moves(moves)) == moves
