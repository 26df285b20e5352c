"""This machine's worker processes: lending them to one run at a time, and stopping those that a run leaves busy."""

import importlib
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from functools import cache
from typing import Any, NamedTuple, TypeVar

import loky

from powargrid_lab.players.python.pickler import is_users
from powargrid_lab.util.lifeline import serve_only

Argument = TypeVar("Argument")
Result = TypeVar("Result")

IDLE_SECONDS = 120
GRACE_SECONDS = 3  # for the tasks of a run that stopped early, which is about what new workers would cost
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}


class Surroundings(NamedTuple):
    """The caller's folder, import path and environment. They go with each task, as they may change between runs."""

    folder: str
    path: list[str]
    environment: dict[str, str]
    edition: int  # goes up when the caller reloads a module of the user's

    def call(self, function: Callable[[Argument], Result], argument: Argument) -> Result:
        os.chdir(self.folder)
        sys.path[:] = self.path
        for name in os.environ.keys() - self.environment.keys():
            del os.environ[name]
        os.environ.update(self.environment.items() - os.environ.items())
        _forget_users_modules(self.edition)
        return function(argument)


@cache
def _forget_users_modules(edition: int) -> None:
    """Once for each edition. Agents come with copies of their modules, but may have imported some in other ways."""
    for name in _imports():
        if name not in ("__main__", "__mp_main__") and is_users(name):
            del sys.modules[name]
    importlib.invalidate_caches()


class Pool:
    """Some worker processes, which start with the first task. Use `borrow`, and then `give_back` or `stop`."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._executor: loky.ProcessPoolExecutor | None = None
        self._unfinished: set[Future[Any]] = set()
        self._imports, self._edition = _imports(), 0
        self._settling: threading.Thread | None = None
        self._lock = threading.RLock()

    @classmethod
    def borrow(cls, count: int) -> "Pool":
        """The last run's workers if they are free and fit, or else new ones."""
        try:
            pool = _IDLE.pop()
        except IndexError:
            return cls(count)
        if pool.count == count and pool.prepare_for_reuse():
            return pool
        pool.stop()
        return cls(count)

    def prepare_for_reuse(self) -> bool:
        """Get ready for another run. Returns False if a library has been reloaded, since that needs new workers."""
        now = _imports()
        reloaded = [name for name, spec in now.items() if self._imports.get(name, spec) is not spec]
        if not all(map(is_users, reloaded)):
            return False
        self._imports |= now
        if reloaded:
            self._edition += 1
        if self._settling:
            self._settling.join()
        return True

    def submit(self, function: Callable[[Argument], Result], argument: Argument) -> Future[Result]:
        surroundings = Surroundings(os.getcwd(), list(sys.path), {**os.environ, **ENVIRONMENT}, self._edition)
        future: Future[Result]
        with self._lock:
            try:
                future = self._started().submit(surroundings.call, function, argument)
            except BrokenExecutor:
                self.stop()
                future = self._started().submit(surroundings.call, function, argument)
            if self not in _RUNNING:
                _RUNNING.add(self)
                # loky waits for every task at exit, and before `atexit` has a turn. The last hook here runs first.
                threading._register_atexit(_stop_busy_pools)  # type: ignore[attr-defined]
            self._unfinished = {future, *(other for other in self._unfinished if not other.done())}
        return future

    def give_back(self) -> None:
        """Keep the workers for the next run. Any that are still busy have a little time to finish."""
        if _IDLE or multiprocessing.parent_process():  # a child of multiprocessing cannot end before its own children
            self.stop()
            return
        self._settling = threading.Thread(target=self.stop_if_busy, name="powargrid workers", daemon=True)
        self._settling.start()
        _IDLE.append(self)

    def stop(self) -> None:
        """End the workers, whatever they are doing."""
        with self._lock:
            executor, self._executor, self._unfinished = self._executor, None, set()
            _RUNNING.discard(self)
            if executor:
                executor.shutdown(kill_workers=True)

    def stop_if_busy(self, seconds: float = GRACE_SECONDS) -> None:
        """End the workers, unless they finish their tasks within `seconds`."""
        if wait(self._unfinished, seconds).not_done:
            self.stop()

    def _started(self) -> loky.ProcessPoolExecutor:
        if self._executor is None:
            self._executor = loky.ProcessPoolExecutor(
                self.count, timeout=IDLE_SECONDS, initializer=serve_only, initargs=(os.getpid(),), env=ENVIRONMENT
            )
        return self._executor


def _imports() -> dict[str, object]:
    """Each module's spec, which is replaced when the module is reloaded."""
    modules = sys.modules.copy().items()
    return {name: vars(module).get("__spec__") for name, module in modules if type(module) is type(sys)}


def _stop_busy_pools() -> None:
    for pool in list(_RUNNING):
        pool.stop_if_busy(seconds=0)


_IDLE: list[Pool] = []
_RUNNING: set[Pool] = set()
if hasattr(os, "register_at_fork"):  # a forked copy must not use our workers
    os.register_at_fork(after_in_child=_IDLE.clear)
    os.register_at_fork(after_in_child=_RUNNING.clear)
