"""The site in Chromium: solving cubes beside cubing.js, and counting beside the native program.

It builds the site, so it needs what docs/site.md lists. cubing.js is the package that the page's tests use, and runs in
Node. All times are on the clock, since a browser is many processes.
"""

import json
import statistics
import subprocess
from typing import Any

from harness import ROOT, cubewright, median_run, print_table, require, run, seconds

CUBES = 100
# Each puzzle with its published number of distinct solutions.
PUZZLES = {"soma": 240, "pentominoes-6x10": 2339, "y25": 1264, "bedlam": 19186, "tetris-cube": 9839}

Json = dict[str, Any]


def mean_length(cubes: list[Json], solves: list[Json]) -> float:
    """Also checks that the moves solve the cubes."""
    replays = "".join(f"{cube['scramble']} {solve['moves']}\n" for cube, solve in zip(cubes, solves, strict=True))
    run(cubewright("rubik", "solve", "--scrambles", "-", "--max-length", 0), replays)
    return statistics.mean(len(solve["moves"].split()) for solve in solves)


def solving(cubes: list[Json], times: Json) -> None:
    rows = []
    for name, solves in (("Cubewright", times["solves"]), ("cubing.js", times["cubing"])):
        first, *later = (solve["seconds"] for solve in solves)
        length = mean_length(cubes, solves)
        rows.append([name, seconds(first), seconds(statistics.median(later)), seconds(max(later)), f"{length:.1f}"])
    header = ["Solver", "First cube", "Later cubes, median", "Slowest", "Mean length"]
    print_table(f"{len(cubes)} random cubes on a first visit, with no time to warm up", header, rows)


def counting(times: Json) -> None:
    rows = []
    for (name, distinct), counts in zip(PUZZLES.items(), times["counts"], strict=True):
        one_core = counts["one_core"]
        all_cores = counts["all_cores"]
        require(one_core["distinct"] == all_cores["distinct"] == distinct, f"the site counts {name} as {counts}")
        native = median_run(cubewright("pack", "count", name, "--threads", 1)).wall
        slowdown = f"{one_core['seconds'] / native:.1f}x"
        rows.append([f"`{name}`", seconds(native), seconds(one_core["seconds"]), slowdown, seconds(all_cores["seconds"])])
    header = ["Puzzle", "Native, one thread", "Site, one core", "Slowdown", "Site, all cores"]
    print_table("Counts on a first visit, the start of the workers included", header, rows)


def waiting(cubes: list[Json], times: Json) -> None:
    build = times["optimal"]["build"]
    solves = times["optimal"]["solves"]
    offered = build["offered"]
    mean_length(cubes[: len(solves)], solves)
    search = statistics.mean(solve["seconds"] for solve in solves)
    rows = [
        ["First cube on a second visit", seconds(times["second_visit"]["seconds"]), "-"],
        [f"Stop, the slowest of {len(times['stops'])}", seconds(max(times["stops"])), "-"],
        [f"Building `{offered['name']}`", seconds(build["seconds"]), seconds(offered["build_seconds"])],
        [f"A shortest solution with it, mean of {len(solves)}", seconds(search), seconds(offered["search_seconds"])],
    ]
    print_table("Other waits on the site", ["Wait", "Time", "The page's estimate"], rows)


def main() -> None:
    for command in (["ci", "--no-audit", "--no-fund"], ["run", "site"]):
        subprocess.run(["npm", *command], cwd=ROOT / "web", stdout=subprocess.DEVNULL, check=True)
    scrambled = run(cubewright("rubik", "scramble", "--count", CUBES, "--seed", 1, "--json"))
    cubes = [json.loads(line) for line in scrambled.out.splitlines()]
    asked = json.dumps({"cubes": cubes, "puzzles": list(PUZZLES)})
    times = json.loads(run(["node", "scripts/benchmark.js"], asked, ROOT / "web").out)
    solving(cubes, times)
    counting(times)
    waiting(cubes, times)
