"""Lesson 2, and the end of the A* lab."""


def estimate(cost, tile, goal):
    steps = abs(tile[0] - goal[0]) + abs(tile[1] - goal[1])
    return steps * cost.min()


def diagonal_estimate(cost, tile, goal):
    short, long = sorted([abs(tile[0] - goal[0]), abs(tile[1] - goal[1])])
    return short * 2**0.5 + (long - short)


# The cheap way has to turn away from the goal, which greedy search never does while it can go on.
trap = [
    [1, 99, 1, 1, 1],
    [1, 99, 1, 99, 1],
    [1, 99, 1, 99, 1],
    [1, 1, 1, 99, 1],
]
