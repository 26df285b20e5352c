"""Lesson 3. An early line is far from home, so it is dear to arm and easy to cut. Grow first, and advance later."""

import numpy as np

PLANTS_FIRST = 12


def mine(position):
    plants = (position.own & (position.piece == "plant")).sum()
    if plants < PLANTS_FIRST:
        return np.where(position.own, 1, np.inf)
    return np.select([position.own, position.enemy], [1, 20], default=3)
