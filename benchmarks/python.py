"""`from cubewright import kociemba` beside PyPI's `kociemba`: the time of a call, and of the import.

BENCHMARK_PYTHON names an interpreter in which a release wheel of Cubewright is installed, and perhaps `kociemba`. The
default is `python3` on PATH.
"""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import cubewright, print_table, ratio, run, seconds
from rubik_fast import Cubes, checked

CUBES = 500
IMPORTS = 11
OURS = "from cubewright import kociemba"
THEIRS = "import kociemba"

# An empty cache holds no fast table, so the calls use the small one, which the first of them builds.
CALLS = """
import json, os, sys, time
os.environ["CUBEWRIGHT_CACHE"] = sys.argv[1]
{statement}
states = sys.stdin.read().split()
kociemba.solve(states[0])
started = time.perf_counter()
solutions = [kociemba.solve(state) for state in states]
print(json.dumps([(time.perf_counter() - started) / len(states), solutions]))
"""

IMPORT = """
import time
started = time.perf_counter()
{statement}
print(time.perf_counter() - started)
"""


@dataclass(frozen=True)
class Result:
    call: float
    length: float
    importing: float


def has(python: Path, statement: str) -> bool:
    """The peer warns if it has only its slow solver in pure Python, which would be no fair one to compare with."""
    return subprocess.run([python, "-W", "error", "-c", statement], capture_output=True, check=False).returncode == 0


def measure(python: Path, statement: str, cubes: Cubes) -> Result:
    with tempfile.TemporaryDirectory() as cache:
        call, solutions = json.loads(run([python, "-c", CALLS.format(statement=statement), cache], cubes.text()).out)
    imports = [float(run([python, "-c", IMPORT.format(statement=statement)]).out) for _ in range(IMPORTS)]
    return Result(call, checked(cubes, solutions, call, most=24).length, statistics.median(imports))


def main() -> None:
    # A virtual environment is known by the path of its interpreter, which `find_peer` would resolve.
    found = shutil.which(os.environ.get("BENCHMARK_PYTHON", "python3"))
    if found is None or not has(Path(found), OURS):
        print("Cubewright's wheel is absent: install it, or set BENCHMARK_PYTHON.\n", flush=True)
        return
    python = Path(found)
    scrambled = run(cubewright("rubik", "scramble", "--count", CUBES, "--seed", 1, "--json"))
    records = [json.loads(line) for line in scrambled.out.splitlines()]
    cubes = Cubes([record["scramble"] for record in records], [record["state"] for record in records])

    own = measure(python, OURS, cubes)
    peer = measure(python, THEIRS, cubes) if has(python, THEIRS) else None
    if peer is None:
        print(f"kociemba is absent: install it in {python}.\n", flush=True)
    call = peer.call if peer else None
    rows = [
        ["One call, the mean", seconds(own.call), seconds(call), ratio(call, own.call)],
        ["Mean length", f"{own.length:.2f}", f"{peer.length:.2f}" if peer else "-", ""],
        ["The import, the median", seconds(own.importing), seconds(peer.importing if peer else None), ""],
    ]
    title = f"`kociemba.solve` on {CUBES} random cubes with the small table: time on the clock, on one thread"
    print_table(title, ["", "Cubewright", "kociemba", "Ratio"], rows)
