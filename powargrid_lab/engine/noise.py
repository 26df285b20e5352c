"""Seeded noise for compiled code. The rules themselves use none."""

import numpy as np

from powargrid_lab.util.jit import helper


@helper
def noise(seed: int, at: int) -> float:
    """A number from 0 up to 1 that depends on the seed and `at` alone (SplitMix64's mixer)."""
    bits = np.uint64(seed) + np.uint64(at + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ bits >> np.uint64(31)) >> np.uint64(11)) * 2.0**-53
