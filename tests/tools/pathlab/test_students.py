"""A student's own search, beside the lab's."""

import queue
import sys
from collections import deque

import numpy as np
import pytest

import powargrid_lab as pl


@pytest.fixture
def lab():
    """The straight way is through a swamp, and there is a rock above it."""
    cost = np.ones((3, 5))
    cost[0, 2], cost[1, 2] = np.inf, 9
    return pl.PathLab(cost, starts=(0, 1), goals=(4, 1))


def breadth_first(cost, start, goal, visit):
    paths, seen = deque([[start]]), {start}
    while paths:
        path = paths.popleft()
        visit(path[-1])
        if path[-1] == goal:
            return path
        x, y = path[-1]
        for step in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - seen:
            if 0 <= step[0] < cost.shape[1] and 0 <= step[1] < cost.shape[0] and cost[step[::-1]] < np.inf:
                seen.add(step)
                paths.append([*path, step])
    return None


def test_it_is_measured_against_the_cheapest_path_and_follows_the_board(lab):
    mine = lab.show_search(breadth_first).other
    assert (mine.problem, mine.cost, mine.optimal, mine.gap) == (None, 12, 6, 1)
    assert (mine.visited[0], mine.visited[-1]) == ((0, 1), (4, 1))
    assert lab.paint("rock", (2, 1)).other.gap == 0
    assert (lab.paint("rock", (2, 2)).other.path, lab.other.problem) == ([], None)


def test_in_a_game_it_gets_the_ends_of_the_cheapest_path():
    lab = pl.PathLab("pass").show_search(breadth_first)
    assert (lab.other.path[0], lab.other.path[-1]) == (lab.path[0], lab.path[-1])
    assert lab.other.gap < 0.001


def circles(cost, start, goal, visit):
    while True:
        visit(start)


@pytest.mark.parametrize(
    ("search", "problem"),
    [
        (lambda cost, start, goal, visit: None, "no path, but there is one"),
        (lambda cost, start, goal, visit: 6, "must return a list"),
        (lambda cost, start, goal, visit: [goal, start], "It is backwards"),
        (lambda cost, start, goal, visit: [start, goal], r"jumps from (0, 1) to (4, 1)"),
        (lambda cost, start, goal, visit: [start, *((x, 0) for x in range(5)), goal], "(2, 0), which is blocked"),
        (lambda cost, start, goal, visit: visit((1, 4)), "(1, 4) is not an (x, y) on this 5×3 board"),
        (lambda cost, start, goal, visit: cost[goal], "IndexError"),
        (lambda cost, start, goal: None, "TypeError"),
        (circles, "Stopped after 300 visits"),
    ],
)
def test_a_mistake_is_shown_and_not_raised(lab, search, problem):
    assert problem in lab.show_search(search).other.problem
    assert lab.search.cost == 6


def test_an_endless_loop_is_stopped_and_not_waited_for_again(lab):
    calls, tracer = [], sys.gettrace()

    def endless(cost, start, goal, visit):
        calls.append(visit(start))
        while True:
            pass

    assert "Stopped after 0.2 s" in lab.show_search(endless, seconds=0.2).other.problem
    assert lab.other.visited == [(0, 1)]
    assert "not been run again" in lab.set(jitter=1).other.problem
    assert (len(calls), sys.gettrace()) == (1, tracer)


def test_a_wait_on_an_empty_queue_is_given_up_and_explained(lab):
    frontier = queue.Queue()

    def waits(cost, start, goal, visit):
        visit(start)
        visit(frontier.get())

    mine = lab.show_search(waits, seconds=0.2).other
    frontier.put((1, 1))
    assert "`visit(frontier.get())`" in mine.problem
    assert mine.problem.endswith("`while not frontier.empty()`.")
    assert mine.visited == [(0, 1)]
    assert lab.show_search(breadth_first).other.problem is None


def test_what_it_prints_is_shown(lab, capsys):
    lab.show_search(lambda cost, start, goal, visit: print("from", tuple(start)))
    assert capsys.readouterr().out == "from (0, 1)\n"
