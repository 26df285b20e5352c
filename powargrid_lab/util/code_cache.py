"""Keeping compiled code on disk. It is only a cache: whatever cannot be read or written is compiled again."""

import inspect
import os
import pickle
import stat
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numba
from numba.core import serialize
from numba.core.base import BaseContext
from numba.core.caching import NullCache
from numba.core.codegen import Codegen
from numba.core.compiler import CompileResult
from platformdirs import user_cache_path

from powargrid_lab.errors import FileError
from powargrid_lab.util.files import replacing, writing_to

NAME = "powargrid_lab"
MEMORY_DISK = Path("/dev/shm")  # on Linux, this has room when the disk is full
CHECKSUM_BYTES = sha256().digest_size


class Folder:
    """A place for compiled code, below `root`. `public` says that other users can write beside `root`."""

    def __init__(self, root: Path, edition: str, public: bool = False) -> None:
        self.root, self.path, self._public = root, root / edition, public

    def make(self) -> None:
        with writing_to(self.path):
            if self._public:
                self.root.mkdir(mode=0o700, exist_ok=True)
                self._check_private()
            self.path.mkdir(parents=True, exist_ok=True)

    def read(self, name: str) -> bytes | None:
        """None if the file is missing or damaged. Damaged machine code would crash, or play by other rules."""
        try:
            if self._public:
                self._check_private()
            content = (self.path / name).read_bytes()
        except OSError:
            return None
        checksum, data = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
        return data if checksum == _checksum(name, data) else None

    def write(self, name: str, data: bytes) -> None:
        self.make()
        with replacing(self.path / name) as file:
            file.write(_checksum(name, data) + data)

    def _check_private(self) -> None:
        """What is read from here is run, so nobody else may have had a hand in it."""
        if hasattr(os, "getuid"):  # on Windows, each user has a temporary folder of their own
            status = self.root.lstat()
            if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid() or status.st_mode & 0o022:
                raise OSError(f"other users can change {self.root}")


def folders(edition: str) -> list[Folder]:
    """The usual folder, then the spare ones. Sandboxes and workers come to the same list, and so share the code."""
    chosen = numba.config.CACHE_DIR  # from NUMBA_CACHE_DIR
    usual = Path(os.path.expanduser(chosen), NAME) if chosen else user_cache_path(NAME)
    spares = [MEMORY_DISK] if sys.platform == "linux" else []
    with suppress(FileNotFoundError):  # no temporary folder takes a write
        spares.insert(0, Path(tempfile.gettempdir()))
    mine = f"{NAME}-{os.getuid()}" if hasattr(os, "getuid") else NAME
    return [Folder(usual.absolute(), edition), *(Folder(spare / mine, edition, public=True) for spare in spares)]


class FunctionCache(NullCache):
    """Stands in for numba's own cache, which raises if it cannot write, and trusts whatever it reads.

    Each signature has one file, with a checksum. There is no index for two processes to race over.
    """

    def __init__(self, function: Callable[..., object], places: Sequence[Folder]) -> None:
        self._name, self._places = f"{function.__module__}.{function.__qualname__}", places
        self._source = sha256(Path(inspect.getfile(function)).read_bytes()).hexdigest()

    def load_overload(self, signature: object, context: BaseContext) -> CompileResult | None:
        context.refresh()
        name = self._file_name(signature, context.codegen())
        for index, folder in enumerate(self._places):
            if data := folder.read(name):
                _keep(name, data, self._places[:index])  # a better folder may have room again
                return CompileResult._rebuild(context, *pickle.loads(data))
        return None

    def save_overload(self, signature: object, result: CompileResult) -> None:
        if not result.library.has_dynamic_globals:  # addresses, which hold only in this process
            _keep(self._file_name(signature, result.codegen), serialize.dumps(result._reduce()), self._places)

    def _file_name(self, signature: object, codegen: Codegen) -> str:
        processor = codegen.magic_tuple()
        facts = (self._name, self._source, signature, processor, numba.__version__, sys.version)
        return f"{self._name.removeprefix(f'{NAME}.')}-{sha256(repr(facts).encode()).hexdigest()[:16]}.code"


def _keep(name: str, data: bytes, places: Sequence[Folder]) -> None:
    """Write to the first folder that will take it, if any will."""
    for folder in places:
        with suppress(FileError):
            folder.write(name, data)
            return


def _checksum(name: str, data: bytes) -> bytes:
    return sha256(name.encode() + data).digest()
