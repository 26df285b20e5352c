"""Sending records through a sandbox's pipes.

Only plain data crosses, so that reading a message can run no code of the sender's choosing. A record travels as a
tuple of its class's name and its fields. The items of a list must be all plain values or all records or tuples.
"""

import marshal
from typing import IO, Any

from powargrid_lab.players.interventions import ForcedChoice, NewSeed
from powargrid_lab.players.lua import messages
from powargrid_lab.players.orders import ParamValues
from powargrid_lab.players.searches import AskedSearch

# The records that `messages` defines or imports, those that an Order holds, and a search.
_RECORDS: dict[str, Any] = {
    record.__name__: record
    for record in (*vars(messages).values(), ForcedChoice, NewSeed, ParamValues, AskedSearch)
    if isinstance(record, type) and hasattr(record, "__match_args__")
}
_PLAIN = frozenset({type(None), bool, int, float, str, bytes})
_BARE_TUPLE = ""  # stands in the place of a class's name


def send(pipe: IO[bytes], message: object) -> None:
    data = _encoded(message)
    pipe.write(len(data).to_bytes(4, "little") + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """The next message. Raises EOFError if the other end has gone."""
    name, content = marshal.loads(pipe.read(int.from_bytes(pipe.read(4), "little")))
    return _RECORDS[name]._make(content) if name else _rebuilt(content)


def _encoded(message: object) -> bytes:
    """Most messages are a record of plain fields. Those are not walked, which would slow a quick turn by a tenth."""
    if isinstance(message, tuple):
        try:
            return marshal.dumps((type(message).__name__, message[:]))
        except ValueError:  # it holds another record
            pass
    return marshal.dumps((None, _flattened(message)))


def _flattened(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return value if not value or type(value[0]) in _PLAIN else [_flattened(item) for item in value]
    if kind is dict:
        return {key: _flattened(item) for key, item in value.items()}
    if kind is not tuple and kind.__name__ not in _RECORDS:
        return value
    fields = value if isinstance(value, tuple) else [getattr(value, name) for name in kind.__match_args__]
    name = _BARE_TUPLE if kind is tuple else kind.__name__
    return name, *[field if type(field) in _PLAIN else _flattened(field) for field in fields]


def _rebuilt(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return value if not value or type(value[0]) in _PLAIN else [_rebuilt(item) for item in value]
    if kind is dict:
        return {key: _rebuilt(item) for key, item in value.items()}
    if kind is not tuple:
        return value
    name, *fields = [field if type(field) in _PLAIN else _rebuilt(field) for field in value]
    return tuple(fields) if name == _BARE_TUPLE else _RECORDS[name](*fields)
