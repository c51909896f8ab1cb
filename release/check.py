#!/usr/bin/env python3
"""Installs the archive and the wheel outside the checkout, and solves all three puzzles with each.

They run with an empty cache, and with neither Rust nor Node.js on PATH.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SECONDS_TO_HANG = 300
SCRAMBLE = "F2 D2 L2 D2 U B2 R2 D R2 L D B2 R' F' U B F' D R' D2"

MODULE_CHECK = f"""
import importlib.resources, json
import cubewright
from cubewright import kociemba, pack, rubik, tiles

cube = rubik.Cube(moves={SCRAMBLE!r})
answers = rubik.solve(state=cube.state), kociemba.solve(cube.state)
print(json.dumps([
    [pack.count("soma").distinct, len(next(pack.solve("soma")).pieces)],
    [tiles.count("funny-cube", flip=True).total, len(next(tiles.solve("funny-cube", flip=True)).tiles)],
    [rubik.Cube(moves=f"{{cube.scramble}} {{answer}}").is_solved for answer in answers],
    importlib.resources.files(cubewright).joinpath("py.typed").is_file(),
]))
"""


class Failed(Exception):
    """Something that was installed does not work."""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise Failed(f"{what}: expected {wanted!r}, and found {found!r}")


class Machine:
    """A folder and an environment like those of a new user."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "TMP", "TMPDIR") if name in os.environ}
        self.environment = kept | {"PATH": str(folder), "HOME": str(folder), "CUBEWRIGHT_CACHE": str(folder / "cache")}

    def run(self, *command: str | Path, status: int = 0) -> str:
        """What the command prints."""
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=SECONDS_TO_HANG,
            check=False,
        )
        expect(f"the status of {command}, which said {done.stderr!r}", done.returncode, status)
        return done.stdout


def check_command(machine: Machine, program: Path) -> None:
    def answer(*arguments: str) -> dict[str, object]:
        return dict(json.loads(machine.run(program, *arguments, "--json")))

    expect("Soma's solutions", answer("pack", "count", "soma")["distinct"], 240)
    # The second run goes on from the first, which takes all that the system allows with open files.
    for _ in range(2):
        machine.run(program, "pack", "solve", "soma", "--all", "--save", "all.jsonl", "--checkpoint", "all.checkpoint")
    expect("the saved solutions", len((machine.folder / "all.jsonl").read_bytes().splitlines()), 240)
    machine.run(program, "pack", "check", "soma", "all.jsonl")
    machine.run(program, "pack", "count", "no-such-puzzle", status=2)

    expect("the Funny Cube's solutions", answer("tiles", "count", "funny-cube", "--flip")["total"], 52)
    machine.run(program, "tiles", "solve", "funny-cube", "--flip", "-o", "cube.pdf")
    expect("the picture's first bytes", (machine.folder / "cube.pdf").read_bytes()[:5], b"%PDF-")

    moves = answer("rubik", "solve", SCRAMBLE)["solution"]
    expect("the moves left to solve", answer("rubik", "solve", f"{SCRAMBLE} {moves}")["length"], 0)


def check_page(machine: Machine, *program: str | Path) -> None:
    with subprocess.Popen(
        [*program, "serve", "--port", "0", "--no-open", "--json"],
        cwd=machine.folder,
        env=machine.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        watchdog = threading.Timer(SECONDS_TO_HANG, server.kill)
        watchdog.start()
        try:
            line = server.stdout.readline() if server.stdout else ""
            if not line:
                raise Failed(f"the server did not start: {server.communicate()[1]}")
            address = json.loads(line)["address"].rstrip("/")
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            script = re.search(r'<script[^>]* src="\.?(/[^"]+)"', browser.open(address).read().decode())
            if script is None:
                raise Failed("the page has no script")
            expect("the script's type", browser.open(address + script[1]).headers.get_content_type(), "text/javascript")
        finally:
            watchdog.cancel()
            server.kill()


def program_in(folder: Path, name: str) -> Path:
    return folder / (f"{name}.exe" if os.name == "nt" else name)


def check_archive(machine: Machine, archive: Path) -> None:
    shutil.unpack_archive(archive, machine.folder / "unpacked")
    [contents] = (machine.folder / "unpacked").iterdir()
    check_command(machine, program_in(contents, "cubewright"))
    check_page(machine, program_in(contents, "cubewright"))


def check_package(machine: Machine, requirement: str) -> None:
    venv = machine.folder / "venv"
    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    python = program_in(scripts, "python")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", requirement], check=True)
    answers = json.loads(machine.run(python, "-c", MODULE_CHECK))
    expect("the module's answers", answers, [[240, 7], [52, 6], [True, True], True])
    check_command(machine, program_in(scripts, "cubewright"))
    check_page(machine, python, "-m", "cubewright")


def only(folder: Path, *patterns: str) -> Path:
    files = [file for pattern in patterns for file in folder.glob(pattern)]
    expect(f"the number of files like {' or '.join(patterns)} in {folder}", len(files), 1)
    return files[0].resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "target" / "dist", help="default: target/dist")
    parser.add_argument("--pip", metavar="REQUIREMENT", help="check this in their place, such as git+file:///a/clone")
    arguments = parser.parse_args()
    if arguments.pip is None:
        archive = only(arguments.folder, "*.tar.gz", "*.zip")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            check_archive(Machine(Path(folder)), archive)
        print(f"{archive} works.")
    requirement = arguments.pip or str(only(arguments.folder, "*.whl"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        check_package(Machine(Path(folder)), requirement)
    print(f"{requirement} works.")


if __name__ == "__main__":
    try:
        main()
    except (Failed, subprocess.SubprocessError) as error:
        sys.exit(f"error: {error}")
