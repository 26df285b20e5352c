"""A progress bar, as text so that it survives in a saved notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def bar(
    total: int | None, title: str, shown: bool, delay: float = 0, unit: str = "matches", done: int = 0
) -> Iterator[Callable[..., None]]:
    """Gives a function that counts, with an optional note. The bar appears after `delay` seconds."""
    file = sys.stdout if type(sys.stdout).__module__.startswith("ipykernel") else sys.stderr
    with tqdm(
        total=total,
        initial=done,
        desc=title,
        disable=not shown,
        unit=f" {unit}",
        mininterval=0.3,
        delay=delay,
        file=file,
    ) as meter:

        def advance(count: int = 1, note: str = "") -> None:
            if note:
                meter.set_postfix_str(note, refresh=False)
            meter.update(count)

        yield advance
