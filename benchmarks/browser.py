"""The site in Chromium: solving cubes beside cubing.js, and counting beside the native program.

It builds the site, so it needs what docs/site.md lists. cubing.js is the package that the page's tests use, and runs in
Node. All times are on the clock, since a browser is many processes.
"""

import json
import statistics
import subprocess
import tempfile
from typing import Any

from harness import PROGRAM, ROOT, Argument, cubewright, median_run, print_table, require, run, seconds

CUBES = 100
# Each puzzle with its published number of distinct solutions.
PUZZLES = {"soma": 240, "pentominoes-6x10": 2339, "y25": 1264, "bedlam": 19186, "tetris-cube": 9839}
FAR_CUBE = "R U2 F' L D B2 R' U F2 D' L2 B U' R2 F D2 L"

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
    for (name, distinct), rounds in zip(PUZZLES.items(), times["counts"], strict=True):
        found = {each[where]["distinct"] for each in rounds for where in ("one_core", "all_cores")}
        require(found == {distinct}, f"the site counts {name} as {found}")
        native, one_core, all_cores = (
            statistics.median(each[where]["seconds"] for each in rounds)
            for where in ("native", "one_core", "all_cores")
        )
        rows.append([f"`{name}`", seconds(native), seconds(one_core), f"{one_core / native:.1f}x", seconds(all_cores)])
    header = ["Puzzle", "Native, one thread", "Site, one core", "Slowdown", "Site, all cores"]
    print_table("Counts on a first visit, the start of the workers included", header, rows)


def first_visit(times: Json) -> None:
    stops = times["stops"]
    rows = [["Fetched before the first solve, in gzip", f"{times['visits'][0]['bytes'] / 1e6:.2f} MB", "-"]]
    for kind, words in (("visits", "2 s after"), ("hasty_visits", "as soon as")):
        waits = [visit["seconds"] for visit in times[kind]]
        task = f"A first solve, asked for {words} the page has loaded"
        rows.append([task, seconds(statistics.median(waits)), seconds(max(waits))])
    rows.append(["The first cube of a second visit", seconds(times["second_visit"]["seconds"]), "-"])
    for method, words in (("tree", "a tree search"), ("frontier", "a count over a frontier")):
        rows.append([f"Stopping {words}", seconds(statistics.median(stops[method])), seconds(max(stops[method]))])
    print_table("What a visitor waits for", ["", "Median", "Slowest"], rows)


def optimal(times: Json) -> None:
    """The page multiplies the program's estimates by these slowdowns, in web/src/engine/browser/times.ts."""
    build = times["optimal"]["build"]
    solve = times["optimal"]["solve"]
    limits = ("--memory", "100M", "--threads", 1)
    with tempfile.TemporaryDirectory() as cache:
        in_cache: list[Argument] = ["env", f"CUBEWRIGHT_CACHE={cache}"]
        built = run([*in_cache, *cubewright("rubik", "tables", "build", "optimal", *limits)])
        solved = median_run([*in_cache, *cubewright("rubik", "solve", FAR_CUBE, "--method", "optimal", *limits)])
    length = len(solved.out.split())
    require(len(solve["moves"].split()) == length, f"the site's shortest solution is {solve['moves']}")
    rows = [
        [task, seconds(native.wall), seconds(site["seconds"]), f"{site['seconds'] / native.wall:.1f}x"]
        for task, native, site in (
            (f"Building `{build['name']}`", built, build),
            (f"Proving {length} moves shortest", solved, solve),
        )
    ]
    print_table("The optimal method", ["Task", "Native, one thread", "Site", "Slowdown"], rows)


def measure() -> None:
    scrambled = run(cubewright("rubik", "scramble", "--count", CUBES, "--seed", 1, "--json"))
    cubes = [json.loads(line) for line in scrambled.out.splitlines()]
    asked = json.dumps({"cubes": cubes, "puzzles": list(PUZZLES), "optimal": FAR_CUBE, "program": str(PROGRAM)})
    times = json.loads(run(["node", "scripts/benchmark.js"], asked, ROOT / "web").out)
    first_visit(times)
    solving(cubes, times)
    counting(times)
    optimal(times)


def main() -> None:
    for command in (["ci", "--no-audit", "--no-fund"], ["run", "site"]):
        subprocess.run(["npm", *command], cwd=ROOT / "web", stdout=subprocess.DEVNULL, check=True)
    measure()
