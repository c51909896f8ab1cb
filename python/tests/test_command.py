"""The package as a whole process. release/check.py solves the puzzles with the installed command."""

import signal
import subprocess
import sys

import pytest

import cubewright

COMMAND = [sys.executable, "-m", "cubewright"]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300, check=True)


def test_the_command_and_the_module_have_one_version():
    assert subprocess.check_output([*COMMAND, "--version"], text=True) == f"cubewright {cubewright.__version__}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_ctrl_c_is_the_commands_own():
    arguments = ["pack", "solve", "dominoes-4x4x4", "--all", "--json"]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, said = process.communicate(timeout=300)
    assert process.returncode == 130
    assert b"Traceback" not in said


def test_an_import_loads_only_what_it_needs():
    code = "import sys; old = {*sys.modules}; from cubewright import kociemba; print(*sys.modules.keys() - old)"
    loaded = python(code).stdout.split()
    assert "cubewright.kociemba" in loaded
    assert not {"dataclasses", "json", "cubewright.pack"} & set(loaded)


def test_the_package_needs_no_other():
    loaded = python("import sys; from cubewright import *; print(*sys.modules)").stdout.split()
    assert "cubewright.tiles" in loaded
    assert not {"numpy", "typing_extensions"} & set(loaded)


def test_python_can_end_with_searches_under_way():
    done = python("""
import threading
from cubewright import pack
solutions = pack.solve("dominoes-4x4x4")
next(solutions)
running = threading.Event()
threading.Thread(target=lambda: pack.count("y200", progress=lambda _: running.set()), daemon=True).start()
running.wait()
""")
    assert done.stderr == ""
