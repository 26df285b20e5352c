"""An answer that misbehaves gets a clear message, and leaves the kernel as it was."""

import queue
import signal
import sys
import threading
import time

import pytest

import powargrid_lab as pl
from powargrid_lab.tools.lessons import calling
from powargrid_lab.util import student_code


def test_an_untouched_function_is_not_done():
    def bfs(cost, start, goal, visit):
        raise NotImplementedError

    feedback = pl.check("bfs", bfs)
    assert (feedback.status, bool(feedback), feedback.draw()) == ("not done", False, None)


def test_an_error_comes_with_its_line_and_what_was_printed_on_that_board(capsys):
    def bfs(cost, start, goal, visit):
        print("<b>hello</b>")
        return {}[start]

    feedback = pl.check("bfs", bfs)
    assert "KeyError in bfs" in feedback.message
    assert "return {}[start]" in feedback.message
    assert feedback.details.count("hello") == 1
    assert capsys.readouterr().out == ""
    page = feedback._repr_html_()
    assert "&lt;b&gt;hello" in page
    assert "data:image/png" in page


def spins(*_):
    while True: pass  # fmt: skip  # noqa: E701


def swallows(cost, *_):
    while True:
        try:  # noqa: SIM105
            len(cost)
        except:  # noqa: E722
            pass
        len(cost)


def yields(_cost, start, *_):
    while True:
        yield start


@pytest.mark.parametrize("function", [spins, swallows, yields])
def test_an_endless_loop_is_stopped(function, monkeypatch):
    monkeypatch.setattr(calling, "MOST_LINES", 1000)
    monkeypatch.setattr(calling, "PATIENCE", 0.5)
    assert "Does a loop never end?" in pl.check("bfs", function).message
    assert not any(thread.name == student_code.THREAD_NAME for thread in threading.enumerate())


def test_an_endless_wait_is_given_up(monkeypatch):
    monkeypatch.setattr(calling, "PATIENCE", 0.05)
    frontier = queue.Queue()
    feedback = pl.check("bfs", lambda *_: frontier.get())
    frontier.put(None)
    assert "empty queue" in feedback.message
    for thread in threading.enumerate():
        if thread.name == student_code.THREAD_NAME:
            thread.join()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal that can be sent to a thread")
def test_an_interrupt_ends_the_answer_too():
    threads = []

    def interrupted(*_):
        threads.append(threading.get_ident())
        time.sleep(0.05)  # for the caller to begin its wait
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        while True:
            pass

    with pytest.raises(KeyboardInterrupt):
        student_code.call(interrupted, (), seconds=30)
    for thread in threading.enumerate():
        if thread.ident in threads:
            thread.join(10)
    assert threads[0] not in sys._current_frames()


def recurses(*arguments):
    return recurses(*arguments)


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (recurses, "RecursionError"),
        (lambda *_: sys.exit(), "SystemExit"),
        (lambda cost, start, goal: None, "must take (cost, start, goal, visit)"),
        ([(0, 0)], "function itself"),
        (lambda *_: 7, "returned 7"),
    ],
)
def test_other_slips_are_named(answer, why):
    assert why in pl.check("bfs", answer).message


def test_an_unknown_exercise_raises_with_the_nearest_name():
    with pytest.raises(pl.ArgumentError, match="Did you mean 'dijkstra'"):
        pl.check("djikstra", print)
