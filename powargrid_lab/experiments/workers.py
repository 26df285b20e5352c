"""Spreading tasks over this process, local worker processes, or a Dask cluster."""

import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from itertools import islice
from typing import Any, TypeVar

import loky

from powargrid_lab.errors import ArgumentError, PowargridError, whole_number
from powargrid_lab.lifeline import serve_only

Tag = TypeVar("Tag")

MAX_WORKERS = 1024
IDLE_SECONDS = 120
MAX_TRIES = 4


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

    def local(self) -> "Workers":
        """These workers or, if their cluster has been closed, this machine's."""
        return Workers() if self._client is not None and self._client.status != "running" else self

    def map(self, function: Callable[..., Any], tasks: Iterable[tuple[Tag, Any]]) -> Generator[tuple[Tag, Any]]:
        """Yield each task's tag with `function(argument)`, as they finish. Only a few are ever in hand."""
        if self.count == 1 and self._client is None:
            yield from ((tag, function(argument)) for tag, argument in tasks)
            return
        waiting = iter(tasks)
        running: dict[Future[Any], tuple[Tag, Any, int]] = {}
        try:
            while True:
                for tag, argument in islice(waiting, 2 * self.count - len(running)):
                    running[self._submit(function, argument)] = (tag, argument, 1)
                if not running:
                    return
                for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                    tag, argument, tries = running.pop(future)
                    if not isinstance(future.exception(), BrokenExecutor):
                        yield tag, future.result()
                    elif tries < MAX_TRIES:  # a lost worker is retried, never scored
                        running[self._submit(function, argument)] = (tag, argument, tries + 1)
                    else:
                        raise PowargridError("Workers keep dying. Is memory short?") from future.exception()
        finally:
            for future in running:
                future.cancel()

    def _submit(self, function: Callable[..., Any], argument: Any) -> Future[Any]:
        try:
            return self._executor().submit(function, argument)
        except BrokenExecutor as error:  # it broke just now
            failed: Future[Any] = Future()
            failed.set_exception(error)
            return failed

    def _executor(self) -> Executor:
        executor: Executor
        if self._client is not None:
            executor = self._client.get_executor(pure=False)
        else:
            executor = loky.get_reusable_executor(
                self.count,
                timeout=IDLE_SECONDS,
                initializer=serve_only,
                initargs=(os.getpid(),),
                env={"OPENBLAS_NUM_THREADS": "1"},
            )
        return executor
