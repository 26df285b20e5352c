"""What the debugger takes from compiled Lua: where it can pause, and which locals there are."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from powargrid_lab.players.lua import bytecode
from powargrid_lab.players.lua.bytecode import Function, Upvalue

KEPT = b"(kept) "  # starts the name of an upvalue that only the debugger uses; host/debugger.lua looks for it
MOST_UPVALUES = 255


class Span(NamedTuple):
    """A function's lines, and those of them at which it can pause. A file's own code has `first` 0."""

    first: int
    last: int
    stops: list[int]


def spans(main: Function) -> list[Span]:
    """The file's own code, and then each function before those inside it."""
    return [Span(each.first_line, each.last_line, _reachable_lines(each)) for each in _functions(main)]


def local_names(main: Function) -> set[bytes]:
    return {local.name for function in _functions(main) for local in function.locals}


def assigned_globals(main: Function) -> set[bytes]:
    return {
        function.strings[step.b - 256]  # an operand from 256 up is a constant
        for function in _functions(main)
        for step in function.code
        if step.operation == bytecode.SETTABUP
        and function.upvalues[step.a].name == b"_ENV"
        and step.b - 256 in function.strings
    }


def keeping_file_locals(chunk: bytes) -> bytes:
    """The same chunk, but each function holds on to all the file-level locals that it could name.

    Lua forgets a local that no function uses once its file has run. Making a function is one
    instruction however many upvalues it has, so the chunk still runs exactly the same instructions.
    """
    main = bytecode.read(chunk)
    for at, inner in _definitions(main):
        named = {local.name: (register, local) for register, local in enumerate(main.locals_at(at))}
        # The locals of a block are left out: Lua would use their registers again without closing them.
        lasting = {name: register for name, (register, local) in named.items() if local.stop == len(main.code)}
        _keep(inner, lasting, is_local=True)
    return bytecode.rewritten(chunk, main)


def _keep(function: Function, places: Mapping[bytes, int], is_local: bool) -> None:
    own = {upvalue.name: index for index, upvalue in enumerate(function.upvalues)}
    for name, place in places.items():
        if name not in own and len(function.upvalues) < MOST_UPVALUES:
            own[name] = len(function.upvalues)
            function.upvalues.append(Upvalue(KEPT + name, is_local, place))
    for at, inner in _definitions(function):
        shadowed = {local.name for local in function.locals_at(at)}
        _keep(inner, {name: own[name] for name in places if name in own and name not in shadowed}, is_local=False)


def _definitions(function: Function) -> list[tuple[int, Function]]:
    """The functions directly inside one, each with the number of the instruction that makes it."""
    steps = enumerate(function.code)
    return [(at, function.inner[step.bx]) for at, step in steps if step.operation == bytecode.CLOSURE]


def _functions(function: Function) -> Iterator[Function]:
    yield function
    for inner in function.inner:
        yield from _functions(inner)


def _reachable_lines(function: Function) -> list[int]:
    """A function's `end` has an instruction, for instance, but it never runs if a `return` comes first."""
    reached, waiting = set(), [0]
    while waiting:
        if (at := waiting.pop()) not in reached:
            reached.add(at)
            waiting += [at + 1 + skipped for skipped in _skips(function.code[at])]
    return sorted({function.lines[at] for at in reached})


def _skips(step: bytecode.Instruction) -> list[int]:
    """For each way on from an instruction, how many others it passes over."""
    if step.operation in (bytecode.RETURN, bytecode.TAILCALL):
        return []
    if step.operation in (bytecode.JMP, bytecode.FORPREP):
        return [step.jump]
    if step.operation in (bytecode.FORLOOP, bytecode.TFORLOOP):
        return [0, step.jump]
    if step.operation == bytecode.LOADBOOL:
        return [1 if step.c else 0]
    return [0, 1] if step.operation in bytecode.TESTS else [0]
