"""Spreading tasks over this process, local worker processes, or a Dask cluster."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

import loky

from powargrid_lab.errors import AIError, ArgumentError, PowargridError
from powargrid_lab.experiments.pools import Pool
from powargrid_lab.players.ai import AI
from powargrid_lab.util.arguments import whole_number

Tag = TypeVar("Tag")
Argument = TypeVar("Argument")
Result = TypeVar("Result")

MAX_WORKERS = 1024
MAX_TRIES = 4

# A thread cannot be interrupted from the keyboard. Setting this event interrupts one that is running tasks.
INTERRUPT: ContextVar[threading.Event | None] = ContextVar("interrupt", default=None)


@dataclass(frozen=True)
class _Task(Generic[Tag, Argument]):
    tag: Tag
    argument: Argument
    tries: int = 1


class Workers:
    """Where tasks run. One worker means this process."""

    def __init__(self, workers: int | None = None, executor: Any = None) -> None:
        if executor is not None and not hasattr(executor, "get_executor"):
            raise ArgumentError(f"executor must be a Dask client, not {executor!r}.")
        self._client = executor
        if workers is not None:
            self.count = whole_number("workers", workers, 1, MAX_WORKERS)
        elif executor is not None:
            self.count = max(2, sum(executor.nthreads().values()))
        elif setting := os.environ.get("POWARGRID_WORKERS", "").strip():
            self.count = whole_number(
                "POWARGRID_WORKERS", int(setting) if setting.isdigit() else setting, 1, MAX_WORKERS
            )
        else:
            self.count = loky.cpu_count()
        if executor is None and multiprocessing.current_process().daemon:
            self.count = 1  # a worker of multiprocessing.Pool may not start workers of its own

    @property
    def in_this_process(self) -> bool:
        return self.count == 1 and self._client is None

    def check(self, ais: Iterable[AI]) -> None:
        """Refuse a frozen AI that cannot reach these workers."""
        for ai in () if self.in_this_process else ais:
            if ai.snapshot and ai.snapshot.obstacle:
                raise AIError(
                    f"{ai.label} cannot be sent to workers: {ai.snapshot.obstacle}. "
                    "Have the agent make that as it plays, or use workers=1 and no executor."
                )

    def __getstate__(self) -> dict[str, object]:
        """A connection to a cluster cannot be copied, so a copy uses its own machine."""
        return vars(self if self._client is None else Workers())

    def local(self) -> "Workers":
        """These workers or, if their cluster has been closed, this machine's."""
        return Workers() if self._client is not None and self._client.status != "running" else self

    def map(
        self, function: Callable[[Argument], Result], tasks: Iterable[tuple[Tag, Argument]]
    ) -> Generator[tuple[Tag, Result]]:
        """Yield each task's tag with `function(argument)`, as they finish. Only a few are submitted at a time."""
        if self.in_this_process:
            for tag, argument in tasks:
                _stop_if_interrupted()
                yield tag, function(argument)
            return
        pool = Pool.borrow(self.count) if self._client is None else _Cluster(self._client)
        try:
            yield from self._spread(partial(pool.submit, function), iter(tasks))
        except KeyboardInterrupt:
            pool.stop()
            raise
        finally:
            pool.give_back()

    def _spread(
        self, submit: Callable[[Argument], Future[Result]], waiting: Iterator[tuple[Tag, Argument]]
    ) -> Generator[tuple[Tag, Result]]:
        running: dict[Future[Result], _Task[Tag, Argument]] = {}
        while True:
            _stop_if_interrupted()
            for tag, argument in islice(waiting, 2 * self.count - len(running)):
                running[submit(argument)] = _Task(tag, argument)
            if not running:
                return
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                task = running.pop(future)
                if not isinstance(future.exception(), BrokenExecutor):
                    yield task.tag, future.result()
                elif task.tries < MAX_TRIES:  # a lost worker is retried, never scored
                    running[submit(task.argument)] = replace(task, tries=task.tries + 1)
                else:
                    raise PowargridError("Workers keep dying. Is memory short?") from future.exception()


def _stop_if_interrupted() -> None:
    if (interrupt := INTERRUPT.get()) and interrupt.is_set():
        raise KeyboardInterrupt


class _Cluster:
    """A Dask client, used as a `Pool` is. Its workers are not ours to end, so its tasks are only cancelled."""

    def __init__(self, client: Any) -> None:
        self._executor: Executor = client.get_executor(pure=False)

    def submit(self, function: Callable[[Argument], Result], argument: Argument) -> Future[Result]:
        return self._executor.submit(function, argument)

    def stop(self) -> None:
        self._executor.shutdown(wait=False)

    give_back = stop
