import os
import threading
import time

import pandas as pd
import psutil
import pytest
from support import assert_same_tables, run_python

import powargrid_lab as pl
from powargrid_lab.experiments import outcomes
from powargrid_lab.experiments.workers import Workers

AIS = ["skirmish", "daft_wullie", "random"]


def play(ais=AIS, maps=("isle", "pit"), games=4, **options):
    return pl.tournament(ais, maps, games, **{"workers": 1, "progress": False, **options})


def assert_same_runs(runs, other, tables=("matches", "results")):
    for table in tables:
        pd.testing.assert_frame_equal(getattr(runs, table), getattr(other, table), obj=table)


@pytest.fixture(scope="module")
def runs():
    return play()


@pytest.fixture(scope="module")
def cluster():
    from dask.distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(**options) as local, Client(local) as client:
        yield client


def test_each_seed_is_played_from_both_seats(runs):
    assert len(runs) == 3 * 2 * 4
    for _, pair in runs.matches.groupby("pair"):
        assert pair.ai_0.tolist() == pair.ai_1.tolist()[::-1]
        assert pair.seed.nunique() == pair["map"].nunique() == 1
    assert (runs.results.groupby("match_id").score.sum() == 1).all()
    assert runs.standings().index.tolist() == runs.ratings().index.tolist() == AIS


def test_one_worker_two_workers_and_dask_give_identical_tables(runs, cluster):
    for other in (play(workers=2), play(workers=None, executor=cluster)):
        assert_same_runs(runs, other, ("matches", "results", "decisions", "turns"))


def test_a_row_reopens_as_the_match_that_its_seed_gives(runs):
    row = runs.matches.iloc[5]
    match = pl.Match(row["map"], [row.ai_0, row.ai_1], row.seed).play()
    assert_same_tables(runs.match(row.match_id), match)
    assert (match.result.winner, match.result.rounds) == (row.winner, row.rounds)
    for table in ("decisions", "events", "turns"):
        rows, expected = runs.table(table, matches=[5]), getattr(match, table)
        assert set(rows) == {*expected, "match_id", "ai"}
        pd.testing.assert_frame_equal(rows[expected.columns], expected, check_categorical=table != "decisions")


def test_a_table_can_be_asked_for_in_part(runs):
    assert runs.table("decisions", [1, 0], ["score"]).columns.tolist() == ["match_id", "score"]
    assert runs.table("terms", []).dtypes.astype(str).equals(runs.table("terms", 0).dtypes.astype(str))
    with pytest.raises(pl.ArgumentError, match="Did you mean 'score'"):
        runs.table("decisions", columns=["scor"])
    with pytest.raises(pl.ArgumentError, match="no match 999"):
        runs.match(999)


def test_adding_an_entrant_keeps_everyone_elses_games(runs):
    assert set(play(AIS[:2]).matches.game) <= set(runs.matches.game)


def test_what_was_varied_has_columns_and_a_handicap_follows_its_ai():
    ais = [pl.AI("daft_wullie", enemy_cost=5), "daft_wullie", "daft_wullie"]
    runs = play(ais, "isle", 2, against="random", plants=[(2, 2), (3, 2)], rules=[{}, {"line_hp": 1}])
    varied = runs.results.groupby("ai", observed=True)[["enemy_cost", "plants", "line_hp"]].agg(
        lambda x: set(x.dropna())
    )
    assert varied.T.to_dict("list") == {
        "daft_wullie(enemy_cost=5)": [{5}, {2, 3}, {1, 2}],
        "daft_wullie": [{20}, {2, 3}, {1, 2}],
        "daft_wullie #2": [{20}, {2, 3}, {1, 2}],
        "random": [set(), {2}, {1, 2}],
    }
    row = runs.matches.query("plants_1 == 3").iloc[0]
    assert runs.match(row.match_id).turns.income[1] == 150


def test_an_ai_plays_all_the_seats_of_its_team(write):
    seats = "".join(f"[[players]]\nplants = [[{x}, 0]]\nteam = {t}\n" for x, t in ((0, 7), (9, 3), (1, 7), (8, 3)))
    runs = play(["skirmish", "random"], write("teams.toml", f'grid = "{"." * 10}"\n{seats}'), 2)
    assert [ai.label for ai in runs.match(1).ais] == ["random", "skirmish"] * 2
    assert runs.matches.winner.tolist() == [0, 1]


@pytest.mark.parametrize("where", ["here", "workers", "cluster"])
def test_a_fault_costs_its_ai_that_match_only(write, request, where):
    options = (
        {"executor": request.getfixturevalue("cluster")} if where == "cluster" else {"workers": 1 + (where != "here")}
    )
    flaky = write("flaky.lua", "function turn() while Game.GetMe() == 1 do end end")
    runs = play([flaky, "random"], "isle", 4, **options)
    assert runs.standings().faults.to_dict() == {"flaky": 2, "random": 0}
    assert runs.matches.reason.tolist() == ["plants", "budget"] * 2
    assert "2 × flaky.lua:1: the script used up its budget" in repr(runs)


def test_an_unrepeatable_match_keeps_its_log(write):
    source = "function turn() print(collectgarbage('count'), next({[{}] = 1, [{}] = 2})) end"
    runs = play([write("u.lua", source), "skirmish"], "isle", 2)
    assert runs.match(0).unrepeatable
    assert_same_tables(runs.match(0), runs.match(0))


def test_a_rebuilt_match_that_differs_is_refused(runs):
    fixture = runs.plan.fixture(0)
    _, moves = next(runs.arena.store.moves([runs.plan.key(fixture)]))
    with pytest.raises(pl.FileError, match="went differently"):
        outcomes.rebuild(runs.plan.setup(fixture._replace(seed=1)), moves)


@pytest.mark.parametrize("where", ["workers", "cluster"])
def test_a_killed_worker_changes_nothing(request, monkeypatch, where):
    client = request.getfixturevalue("cluster") if where == "cluster" else None
    expected, killed = play(games=12), threading.Event()
    workers = Workers(2, client)
    victim = next(workers.map(lambda _: os.getpid(), [(0, 0)]))[1]

    def kill_once(_):
        if not killed.is_set():
            killed.set()
            psutil.Process(victim).kill()

    monkeypatch.setattr("powargrid_lab.experiments.store.Store.flush_if_due", kill_once)
    assert_same_runs(play(games=12, workers=2, executor=client), expected)
    assert killed.is_set()


def test_the_progress_bar_ends_at_its_total(capsys):
    play(["random", "random"], "isle", 6, progress=True)
    assert "100%" in (last := capsys.readouterr().err.split("\r")[-1])
    assert "6/6" in last


def test_a_script_needs_no_main_guard_and_leaves_no_process():
    code = """
        import os, sys, psutil, powargrid_lab as pl
        from powargrid_lab.experiments.workers import Workers
        pl.tournament(["random", "daft_wullie"], "isle", 20, progress=False)
        heavy = lambda _: [name for name in ("pandas", "pyarrow", "matplotlib") if name in sys.modules]
        assert next(Workers().map(heavy, [(0, 0)]))[1] == []
        print(*(child.pid for child in psutil.Process().children(recursive=True)), flush=True)
        os._exit(0)
    """
    pids = [int(pid) for pid in run_python(code, POWARGRID_WORKERS="2").split()]
    assert len(pids) >= 4

    def alive():
        return [p for p in psutil.process_iter(["status"]) if p.pid in pids and p.info["status"] != "zombie"]

    for _ in range(100):
        if alive():
            time.sleep(0.1)
    assert alive() == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ais": ["random"]}, "at least two"),
        ({"games": 3}, "must be even"),
        ({"games": 2_000_000}, "the limit for one run"),
        ({"maps": []}, "maps is empty"),
        ({"plants": (2, 9)}, "from 1 to 5"),
        ({"plants": (2, 2, 2)}, "two numbers"),
        ({"workers": 0}, "workers must be"),
        ({"executor": "dask"}, "Dask client"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(pl.PowargridError, match=message):
        play(**options)
