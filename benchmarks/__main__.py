"""Run the named benchmarks, or all of them, and print a Markdown table."""

import argparse
import os
import platform
import subprocess
import sys
from importlib import import_module

NAMES = (
    "selfplay",
    "tournament",
    "calibration",
    "differences",
    "explain",
    "paths",
    "soak",
    "grading",
    "engine",
    "batches",
    "ladder",
    "yardstick",
    "seats",
    "champion",
    "waits",
    "widgets",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--here", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.here:
        for row in import_module(f"benchmarks.{options.here}").run():
            print(f"| {' | '.join(row)} |", flush=True)
        return
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| work | ours | peer | ratio |\n|---|---|---|---|", flush=True)
    for name in options.names or NAMES:  # each in a new process, so that none warms or crowds another
        subprocess.run([sys.executable, "-m", "benchmarks", "--here", name], check=True)


main()
