"""What plays a seat, as plain data: a script, its parameters, and any Python that goes with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from powargrid_lab.errors import AIError
from powargrid_lab.players.parameters import Value
from powargrid_lab.players.scripts import Script


@dataclass(eq=False)
class Brain:
    """`python` holds functions by their jobs. Each is None in a loaded match, since Python is never stored."""

    script: Script
    params: dict[str, Value] = field(default_factory=dict)
    python: Mapping[str, Callable[..., Any] | None] = field(default_factory=dict)
    version: str | None = None

    @property
    def human(self) -> bool:
        """With no code at all, a seat's moves come from outside."""
        return not self.script.files and not self.python

    @property
    def doubt(self) -> str | None:
        """Why its matches cannot be taken to be repeatable, if they cannot."""
        return "an AI uses Python code, which is not stored" if self.python else None

    @property
    def identity(self) -> str | None:
        """Two AIs with one identity play the same games. Python code has one only if it has a `version`."""
        if self.python and self.version is None:
            return None
        return f"{self.script.digest} {sorted(self.params.items())} {sorted(self.python)} {self.version}"

    def function(self, job: str) -> Callable[..., Any] | None:
        if job in self.python and self.python[job] is None:
            raise AIError("This AI's Python code was not stored with the match, so it cannot play on. Fork with ai=.")
        return self.python.get(job)
