"""Input past a stated limit is refused at once, with little memory."""

import sys
import zipfile

import pytest
from support import run_python

REFUSED = """
    import resource, sys, numpy as np, psutil, powargrid_lab as pl
    pl.tournament, pl.grade, pl.find_path, pl.load_map("isle").start()
    room = psutil.Process().memory_info().vms + 200 * 2**20
    resource.setrlimit(resource.RLIMIT_AS, (room, resource.RLIM_INFINITY))
    for call in sys.argv[1:]:
        try:
            eval(call)
        except pl.PowargridError as error:
            print(error)
"""


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)
    return str(path)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the process's memory")
def test_refusals_need_little_memory(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.pgr", "w") as archive:
        archive.writestr("turns.jsonl", "")
        archive.getinfo("turns.jsonl").file_size = 2**31
    with (
        zipfile.ZipFile(tmp_path / "understated.pgr", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("match.json", "w") as file,
    ):
        file.writelines([bytes(2**20)] * 300)
        file.close()
        archive.getinfo("match.json").file_size = 100
    expected = {
        f"pl.load_map({sparse(tmp_path / 'big.toml', 2**31)!r})": "at most 1,000,000 bytes",
        f"pl.AI({sparse(tmp_path / 'big.lua', 2**31)!r})": "over the limit of 4,000,000 bytes",
        f"pl.load({str(tmp_path / 'big.pgr')!r})": "more than the limit of 1024 MB",
        f"pl.load({str(tmp_path / 'understated.pgr')!r})": "damaged",
        "pl.generate_map(1, 10**5, 10**5)": "128",
        "pl.find_path(np.broadcast_to(1, (10**5, 10**5)), [], [])": "67,108,864 tiles",
        "pl.tournament(['random'] * 100, games=10**6)": "the limit for one run",
        "pl.Rules(round_limit=10**9)": "10,000",
    }
    for line, words in zip(run_python(REFUSED, *expected).splitlines(), expected.values(), strict=True):
        assert words in line
