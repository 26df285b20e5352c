"""A copy of a user's code works as the original does, whatever Python it is written in."""

import pytest

from powargrid_lab.players.python.digest import digest_of
from powargrid_lab.players.python.snapshot import Snapshot

CELLS = {
    "numba": """
import numba
@numba.njit
def f(x):
    return x + 1
def answer():
    return f(1)
""",
    "named tuple": """
import typing
class P(typing.NamedTuple):
    x: int
    y: int = 2
def answer():
    return P(1)._replace(x=3).y
""",
    "abstract class": """
import abc, typing
T = typing.TypeVar('T')
class B(abc.ABC, typing.Generic[T]):
    __slots__ = ('a',)
    @abc.abstractmethod
    def f(self):
        ...
class C(B[int]):
    @property
    def p(self):
        return 2
    @classmethod
    def f(c):
        return c().p
def answer():
    return C.f()
""",
    "singledispatch": """
import functools
@functools.singledispatch
def f(x):
    return 1
@f.register
def _(x: int):
    return 2
def answer():
    return f(1)
""",
    "recursive cache": """
import functools
@functools.cache
def f(n):
    return 2 if n == 0 else f(n - 1)
def answer():
    return f(4)
""",
    "dataclass": """
import dataclasses as d
@d.dataclass(order=True, frozen=True)
class N:
    a: int = 2
    b: list = d.field(default_factory=list)
def answer():
    repr(N())
    return d.asdict(d.replace(N()))['a']
""",
    "enum": """
import enum
class E(enum.IntEnum):
    A = enum.auto()
    B = enum.auto()
    def two(s):
        return E.B.value
D = {E.A: 1}
def answer():
    return E.A.two() * D[E.A]
""",
    "library objects": """
import collections, re, logging, pandas as pd, xml.dom
Q = collections.defaultdict(lambda: 2)
R = re.compile('a')
L = logging.getLogger('x')
F = pd.DataFrame({'a': [1]})
def answer():
    (R, L, F, xml.dom.Node)
    return Q[1]
""",
    "our objects": """
import powargrid_lab as pl, numpy as np
M = pl.load_map('isle')
S = M.start()
v = np.vectorize(lambda x: x + 1)
r = np.random.default_rng(1)
def answer():
    S.copy().playout(1)
    (M, r)
    return int(v(1))
""",
    "globals by name": """
def two():
    return 2
def answer():
    return globals()['two']()
""",
    "exception": """
class Oops(Exception):
    pass
def answer():
    import math, numpy.linalg
    from collections import deque
    try:
        raise Oops
    except Oops:
        print(end='')
        return 2
""",
}


@pytest.mark.parametrize("cell", CELLS)
def test_a_copy_works_and_leaves_the_original_as_it_was(cell):
    names = {"__name__": "__main__"}
    exec(CELLS[cell], names)
    before = digest_of(names["answer"])
    snapshot = Snapshot(names["answer"])
    assert snapshot.obstacle is None
    assert snapshot.copy() is not names["answer"]
    assert snapshot.copy()() == 2
    assert digest_of(names["answer"]) == before
