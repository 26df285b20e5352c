"""Limits that the operating system puts on a sandbox process, where it has them."""

import sys
from contextlib import suppress

import psutil

SPARE_BYTES = 2**30  # for the host's own work, and the allocator's waste

if sys.platform == "win32":

    def confine() -> None:
        """Windows has no such limits."""

    def allow_memory(megabytes: int) -> None:
        """Windows has no such limits."""

else:
    import resource

    _address_space = 0

    def confine() -> None:
        """From now on: no writing to files, no new processes, and no core dumps."""
        global _address_space
        _address_space = psutil.Process().memory_info().vms
        for limit in (resource.RLIMIT_FSIZE, resource.RLIMIT_NPROC, resource.RLIMIT_CORE):
            resource.setrlimit(limit, (0, 0))

    def allow_memory(megabytes: int) -> None:
        """Cap the process's growth, in case something gets past Lua's own limit."""
        with suppress(ValueError, OSError):  # there is a lower limit already, or this is macOS
            _, hard = resource.getrlimit(resource.RLIMIT_AS)
            resource.setrlimit(resource.RLIMIT_AS, (_address_space + 4 * megabytes * 2**20 + SPARE_BYTES, hard))
