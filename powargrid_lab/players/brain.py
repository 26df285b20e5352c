"""What plays a seat, as plain data: a script, its parameters, and any Python that goes with it."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Self

from powargrid_lab.errors import AIError
from powargrid_lab.players.parameters import Value
from powargrid_lab.players.python.digest import digest_of
from powargrid_lab.players.python.snapshot import Snapshot
from powargrid_lab.players.scripts import Script
from powargrid_lab.players.search_change import SearchChange


@dataclass(eq=False)
class Brain:
    """The code and parameters of an AI. `python` holds its Python functions by job: `turn`, or one of `changes`.

    Each is None in a loaded match, since Python is never stored, and in a frozen AI, whose `snapshot` has them.
    """

    script: Script
    params: dict[str, Value] = field(default_factory=dict)
    python: Mapping[str, Callable[..., object] | None] = field(default_factory=dict)
    version: str | None = None
    snapshot: Snapshot | None = None
    code_digest: str | None = None  # of the Python code, when it was frozen
    banned: tuple[str, ...] = ()  # the pieces that its seat may not build, for the whole match
    changes: tuple[SearchChange, ...] = ()  # to its searches, at most one for each purpose

    def __copy__(self) -> Self:
        """The code is shared, since no match changes it, but the parameters are the copy's own."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), params=dict(self.params), python=dict(self.python))
        return other

    @property
    def human(self) -> bool:
        """Whether it has no code at all, so that a person makes its moves."""
        return not self.script.files and not self.python

    @property
    def has_live_code(self) -> bool:
        """Whether it holds the user's own functions, which see later changes to their globals, and not copies."""
        return any(function is not None for function in self.python.values())

    @property
    def unrepeatable_reason(self) -> str | None:
        """Why its matches cannot be taken to be repeatable, if they cannot."""
        return "an AI uses Python code, which is not stored" if self.python else None

    @property
    def identity(self) -> str | None:
        """Two AIs with one identity play the same games. Python code has one only if it has a `version`."""
        if self.python and self.version is None:
            return None
        identity = f"{self.script.digest} {sorted(self.params.items())} {sorted(self.python)} {self.version}"
        identity += "".join(f" {change.identity}" for change in self.changes)
        if self.banned:
            identity += f" without {self.banned}"
        code_digest = self.frozen().code_digest
        return f"{identity} {code_digest}" if code_digest else identity

    def frozen(self) -> Self:
        """This AI with its Python code as it is now, which neither later edits nor its own matches can change."""
        if not self.has_live_code:
            return self
        frozen, functions = copy(self), dict(self.python)
        frozen.python, frozen.snapshot = dict.fromkeys(functions), Snapshot(functions)
        frozen.code_digest = token_hex() if self.version is None else digest_of(functions)
        return frozen

    def thawed(self) -> Self:
        """This AI, ready to play one seat of one match. A frozen one gives a new copy of its code each time."""
        if self.snapshot is None:
            return self
        thawed = copy(self)
        thawed.python, thawed.snapshot = self.snapshot.copy(), None
        return thawed

    def function(self, job: str) -> Callable[..., object] | None:
        if job in self.python and self.python[job] is None:
            raise AIError("This AI's Python code was not stored with the match, so it cannot play on. Fork with ai=.")
        return self.python.get(job)
