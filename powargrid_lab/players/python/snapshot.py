"""Python code as it is at one moment, with the globals and helpers that it uses."""

import pickle
import sys
from io import BytesIO
from typing import Any

from powargrid_lab.errors import AIError
from powargrid_lab.players.python.pickler import OwnCodePickler, uncopied_object


class Snapshot:
    """Gives any number of copies, which share nothing but installed libraries and what cannot be copied.

    `obstacle` says why it cannot be sent to another process, if it cannot.
    """

    def __init__(self, code: object) -> None:
        self.obstacle: str | None = None
        try:
            modules = len(sys.modules)
            self._take(code)
            if len(sys.modules) > modules:  # following its imports may have added to a package that was already taken
                self._take(code)
            self._load()
        except Exception as error:
            self._data, self._uncopied = b"", [code]
            self.obstacle = f"it cannot be pickled ({type(error).__name__}: {error})"
        if self._uncopied and not self.obstacle:
            kind = type(self._uncopied[0])
            self.obstacle = f"it uses a {kind.__module__}.{kind.__qualname__}, which cannot be pickled"

    def copy(self) -> Any:
        try:
            return self._load() if self._data else self._uncopied[0]
        except Exception as error:
            raise AIError(
                f"An AI's Python code cannot be loaded on a worker ({type(error).__name__}: {error}). "
                "Install there what it needs, or use workers=1."
            ) from error

    def _take(self, code: object) -> None:
        file = BytesIO()
        pickler = OwnCodePickler(file)
        pickler.dump(code)
        self._data, self._uncopied = file.getvalue(), pickler.uncopied

    def _load(self) -> Any:
        return _Unpickler(self._data, self._uncopied).load()

    def __deepcopy__(self, memo: object) -> "Snapshot":
        return self


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, uncopied: list[object]) -> None:
        super().__init__(BytesIO(data))
        self._uncopied = uncopied

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._uncopied.__getitem__ if found is uncopied_object else found
