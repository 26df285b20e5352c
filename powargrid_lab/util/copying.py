"""What `copy` and `pickle` do with our objects: give one that is independent, or say why not."""

from copy import deepcopy
from typing import NoReturn, Self

from powargrid_lab.errors import PowargridError


class CopyError(PowargridError, TypeError):
    """An object cannot be copied or pickled."""


class Independent:
    """An object with parts that can change. Even `copy.copy` shares none of them."""

    def __copy__(self) -> Self:
        return deepcopy(self)


class Live:
    """An object that is tied to a browser, a thread or a paused process, which no copy could have."""

    _instead = "Copy the object that it came from."

    def _refuse(self, *_: object) -> NoReturn:
        raise CopyError(f"A {type(self).__name__} is live, so it cannot be copied or pickled. {self._instead}")

    __copy__ = __deepcopy__ = __reduce_ex__ = _refuse
