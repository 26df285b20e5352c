import signal
import textwrap

import pytest
from hypothesis import settings

import powargrid_lab as pl

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# A shell's background job starts with interrupts ignored, and hands that on to its children. Some tests need them.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def write(tmp_path):
    """Write a file under the test's folder, and return its path."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def first_turn(write):
    """Play one turn of some Lua on Isle, where its plants are at (2, 1) and (8, 1) and it has 70 power."""

    def first_turn(source, **options):
        return pl.Match("isle", [write("mine.lua", source), "random"], **{"seed": 1, **options}).step_turn()

    return first_turn


@pytest.fixture
def printed(first_turn):
    """What the body of a turn prints."""

    def printed(body, **options):
        console = first_turn(f"function turn()\n{body}\nend", **options).console
        assert not (console.level == "error").any(), console.text.tolist()
        return console.text.tolist()

    return printed
