"""Lua source to bytecode, kept from match to match. Scripts themselves can load only text."""

from functools import lru_cache
from pathlib import Path

from lupa.lua52 import LuaRuntime

from powargrid_lab.players.lua import hints

HOST = Path(__file__).parent / "host"

_compile = LuaRuntime(encoding=None, unpack_returned_tuples=True).execute((HOST / "compile.lua").read_bytes())


@lru_cache(maxsize=256)
def compile_lua(source: bytes, chunk_name: bytes) -> tuple[bytes | None, bytes | None]:
    """The bytecode, or the compiler's complaint."""
    bytecode, complaint = _compile(source, chunk_name)
    return bytecode, complaint and hints.for_syntax(complaint.decode(errors="replace"), source).encode()


@lru_cache
def host_module(name: bytes) -> bytes:
    bytecode, complaint = compile_lua((HOST / f"{name.decode()}.lua").read_bytes(), b"=[sandbox]")
    assert bytecode, complaint
    return bytecode
