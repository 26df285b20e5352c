"""Lessons 1, 3, 4 and 10."""

from math import exp, log


def tower_hits(tower, target):
    return abs(tower[0] - target[0]) + abs(tower[1] - target[1]) <= 2


def goes_around(extra_steps, thickness, empty_cost, enemy_cost):
    return extra_steps * empty_cost < thickness * (enemy_cost - empty_cost)


def best_site(sites, worth):
    def score(site):
        return sum(value for tile, value in worth.items() if tower_hits(site, tile))

    return max(sites, key=score)


def surprise(scores, chosen):
    top = max(scores.values())  # taken from every score, so that exp cannot overflow
    return log(sum(exp(score - top) for score in scores.values())) - (scores[chosen] - top)
