#!/usr/bin/env python3
"""Builds the archive and the wheel for this machine, and prints their paths.

It takes Rust, Node.js and the tools in release/requirements.txt. release/check.py then tries both files.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DOCUMENTS = ("README.md", "LICENSE-APACHE", "LICENSE-MIT")


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def build_program(profile: str) -> Path:
    messages = output("cargo", "build", "--locked", "--profile", profile, "--message-format=json-render-diagnostics")
    programs = (json.loads(line).get("executable") for line in messages.splitlines())
    return next(Path(program) for program in programs if program and Path(program).stem == "cubewright")


def build_archive(program: Path, version: str, folder: Path) -> None:
    name = f"cubewright-{version}-{output('rustc', '--print', 'host-tuple').strip()}"
    with tempfile.TemporaryDirectory() as staging:
        contents = Path(staging, name)
        shutil.copytree(ROOT / "docs", contents / "docs")
        for file in (program, *(ROOT / document for document in DOCUMENTS)):
            shutil.copy(file, contents)
        shutil.make_archive(str(folder / name), "zip" if os.name == "nt" else "gztar", staging, name)


def build_wheel(profile: str, folder: Path) -> None:
    output(sys.executable, "-m", "maturin", "build", "--profile", profile, "--out", str(folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="release", help="Cargo's profile; dev reuses the build of `cargo test`")
    parser.add_argument("--out", type=Path, default=ROOT / "target" / "dist", help="the folder (default: target/dist)")
    parser.add_argument("--tag", help="fail unless this tag, such as v1.2.3, names the version that is built")
    arguments = parser.parse_args()

    version = re.split("[#@]", output("cargo", "pkgid", "cubewright"))[-1].strip()
    if arguments.tag not in (None, f"v{version}"):
        parser.error(f"the tag is {arguments.tag}, but the version in Cargo.toml is {version}")
    if arguments.profile != "dev":
        # Changing this builds the page again. Without it, a missing page is still caught by the check.
        os.environ["CUBEWRIGHT_WEB"] = "require"

    with tempfile.TemporaryDirectory() as built:
        build_archive(build_program(arguments.profile), version, Path(built))
        build_wheel(arguments.profile, Path(built))
        arguments.out.mkdir(parents=True, exist_ok=True)
        for file in sorted(Path(built).iterdir()):
            print(shutil.copy(file, arguments.out))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"error: `{' '.join(error.cmd)}` failed")
