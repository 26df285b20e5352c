"""Reading and writing a chunk that Lua 5.2 has compiled. The layout is that of Lua's `ldump.c`, in native sizes."""

import struct
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

HEADER_BYTES = 18
LOADBOOL, SETTABUP, JMP, TAILCALL, RETURN, FORLOOP, FORPREP, TFORLOOP, CLOSURE = 3, 8, 23, 30, 31, 32, 33, 35, 37
TESTS = range(24, 29)  # each may skip the instruction after it

_STRING = 4
_CONSTANT_BYTES = {0: 0, 1: 1, 3: 8}  # of nil, a boolean and a number


class Instruction(NamedTuple):
    operation: int
    a: int
    c: int
    b: int

    @property
    def bx(self) -> int:
        return self.b * 512 + self.c

    @property
    def jump(self) -> int:
        return self.bx - (2**17 - 1)


class Local(NamedTuple):
    """It exists from instruction `start` up to, but not at, `stop`."""

    name: bytes
    start: int
    stop: int


class Upvalue(NamedTuple):
    """`place` is a register of the function around this one if `is_local`, and else one of its upvalues."""

    name: bytes
    is_local: bool
    place: int


@dataclass
class Function:
    """Only `inner` and `upvalues` are written back. `head` and `tail` are the bytes on either side of those."""

    first_line: int
    last_line: int
    code: list[Instruction]
    strings: dict[int, bytes]  # by their numbers among the constants
    inner: list["Function"]
    upvalues: list[Upvalue]
    lines: list[int]  # one for each instruction
    locals: list[Local]
    head: bytes
    tail: bytes

    def locals_at(self, instruction: int) -> list[Local]:
        """In the order of their registers."""
        return [local for local in self.locals if local.start <= instruction < local.stop]


def read(chunk: bytes) -> Function:
    """A chunk's main function."""
    return _Reader(chunk).function()


def rewritten(chunk: bytes, main: Function) -> bytes:
    return chunk[:HEADER_BYTES] + _written(main)


def _written(function: Function) -> bytes:
    count = struct.pack("i", len(function.upvalues))
    parts = [function.head, struct.pack("i", len(function.inner)), *map(_written, function.inner), count]
    parts += [bytes([upvalue.is_local, upvalue.place]) for upvalue in function.upvalues]
    parts += [function.tail, count]
    parts += [struct.pack("N", len(upvalue.name) + 1) + upvalue.name + b"\0" for upvalue in function.upvalues]
    return b"".join(parts)


class _Reader:
    def __init__(self, chunk: bytes) -> None:
        self._chunk, self._file = chunk, BytesIO(chunk)
        self._file.seek(HEADER_BYTES)

    def function(self) -> Function:
        start = self._file.tell()
        first_line, last_line = self._number(), self._number()
        self._file.read(3)  # its parameters and the size of its stack
        words = [self._number("I") for _ in self._each()]
        code = [Instruction(word & 63, word >> 6 & 255, word >> 14 & 511, word >> 23) for word in words]
        strings = {}
        for index in self._each():
            if (kind := self._number("B")) == _STRING:
                strings[index] = self._string()
            else:
                self._file.read(_CONSTANT_BYTES[kind])
        head = self._chunk[start : self._file.tell()]
        inner = [self.function() for _ in self._each()]
        places = [(bool(self._number("B")), self._number("B")) for _ in self._each()]

        start = self._file.tell()
        self._string()  # the file's name
        lines = [self._number() for _ in self._each()]
        variables = [Local(self._string(), self._number(), self._number()) for _ in self._each()]
        tail = self._chunk[start : self._file.tell()]
        upvalues = [Upvalue(self._string(), *places[index]) for index in self._each()]
        return Function(first_line, last_line, code, strings, inner, upvalues, lines, variables, head, tail)

    def _number(self, layout: str = "i") -> int:
        return int(struct.unpack(layout, self._file.read(struct.calcsize(layout)))[0])

    def _each(self) -> range:
        return range(self._number())

    def _string(self) -> bytes:
        return self._file.read(self._number("N"))[:-1]
