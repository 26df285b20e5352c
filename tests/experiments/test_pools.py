"""Workers are kept between runs, and a run that is cut short leaves none of them busy."""

import os
import time
from contextlib import closing

import psutil
from support import run_python

from powargrid_lab.experiments.workers import Workers


def pids(*seconds):
    return (pid for _, pid in Workers(2).map(lambda wait: time.sleep(wait) or os.getpid(), enumerate(seconds)))


def test_workers_outlast_a_run_that_stops_early():
    with closing(pids(0, 0.1, 0.1, 0.1)) as run:
        first = next(run)
    assert len(list(pids(0, 0))) == 2
    assert psutil.pid_exists(first)


def test_workers_that_are_left_stuck_are_replaced():
    with closing(pids(0, 1000, 1000, 1000)) as run:
        first = next(run)
    assert first not in list(pids(0, 0))
    assert not psutil.pid_exists(first)


def test_the_next_run_works_after_an_interrupt_and_python_exits(tmp_path):
    code = """
        import _thread, pathlib, sys, threading, time, powargrid_lab as pl
        begun = pathlib.Path(sys.argv[1])
        def stuck(game):
            begun.touch()
            while True:
                time.sleep(1)
        def play(agent):
            return len(pl.tournament([agent, lambda game: None], "isle", 8, workers=2, progress=False))
        def once_stuck(act):
            while not begun.exists():
                time.sleep(0.05)
            begun.unlink()
            act()
        threading.Thread(target=once_stuck, args=(_thread.interrupt_main,)).start()
        print(play(stuck), play(lambda game: None))
        begun.unlink(missing_ok=True)
        threading.Thread(target=play, args=(stuck,), daemon=True).start()  # as the lab's trials run
        once_stuck(lambda: None)
    """
    assert run_python(code, tmp_path / "begun").split() == ["0", "8"]


def test_a_tournament_runs_inside_a_multiprocessing_pool():
    code = """
        import multiprocessing
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            play = "len(__import__('powargrid_lab').tournament(['random'] * 2, 'isle', 2, workers=2, progress=False))"
            print(pool.apply(eval, [play]))
    """
    assert run_python(code).split() == ["2"]
