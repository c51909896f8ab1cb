"""Limits, progress, threads and signals. The searches would never end, so no test depends on their speed."""

import itertools
import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from plain_cube import SOLVED, after, random_state

import cubewright
from cubewright import kociemba, pack, rubik, tiles

SUPERFLIP = after(SOLVED, "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2")


def many_tiles():
    return tiles.load(*tiles.built_ins() * 3, flip=True, box=(3, 3, 3))


ENDLESS = {
    "pack.count": lambda **limits: pack.count("y200", **limits),
    "pack.solve": lambda **limits: sum(1 for _ in pack.solve("dominoes-4x4x4", **limits)),
    "tiles.count": lambda **limits: tiles.count(many_tiles(), **limits),
    "rubik.solve": lambda **limits: rubik.solve(SUPERFLIP, max_length=19, **limits),
    "rubik.scrambles": lambda **limits: sum(1 for _ in rubik.scrambles(10**15, **limits)),
}
each_search = pytest.mark.parametrize("search", ENDLESS.values(), ids=ENDLESS.keys())


class Enough(Exception):
    pass


@each_search
def test_a_time_limit_is_an_exception(search):
    with pytest.raises(cubewright.TimeLimitError):
        search(time_limit=0.05)


@each_search
def test_progress_comes_on_the_callers_thread_and_can_end_the_search(search):
    def enough(progress):
        raise Enough(progress, threading.current_thread())

    with pytest.raises(Enough) as caught:
        search(progress=enough)
    progress, thread = caught.value.args
    assert progress.seconds > 0 and progress.task
    assert thread is threading.current_thread()


@pytest.mark.parametrize("search", [*ENDLESS.values(), lambda: kociemba.solve(SUPERFLIP, max_depth=19)])
def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it(search):
    # The timer's thread needs the GIL to send the signal.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            search()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)


def test_a_memory_limit_is_an_exception():
    with pytest.raises(cubewright.MemoryLimitError):
        rubik.distances(depth=9, memory_limit="8M")
    with pytest.raises(MemoryError):
        rubik.distances(depth=9, memory_limit=8e6)


def test_a_count_goes_on_from_where_its_time_ran_out():
    count = None
    for attempt in itertools.count():
        try:
            count = pack.count("pentominoes-3x4x5", resume=count, time_limit=attempt / 20, threads=1)
            break
        except cubewright.TimeLimitError as error:
            count = error.partial
            assert count is None or not count.complete
    assert attempt > 0
    assert (count.distinct, count.complete) == (3940, True)


def test_a_stopped_solve_has_its_best_so_far():
    cube = rubik.scramble(seed=1)
    with pytest.raises(cubewright.TimeLimitError) as caught:
        rubik.solve(cube, method="optimal", time_limit=0)
    assert after(cube.state, caught.value.partial) == SOLVED


def threads_of_searches():
    """The state of each: S if it sleeps. The threads that a job starts inherit its name."""
    states = []
    for folder in Path("/proc/self/task").iterdir():
        try:
            _, name, state = (folder / "stat").read_text().split()[:3]
        except OSError:
            continue
        if name == "(cubewright)":
            states.append(state)
    return states


def eventually(holds):
    for _ in range(2000):
        if holds():
            return True
        time.sleep(0.03)
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at threads in /proc")
def test_a_listing_sleeps_while_it_is_not_read_and_ends_when_it_is_dropped():
    assert eventually(lambda: not threads_of_searches())
    # The cage never lets its cube out. So the search finds nothing, and it is not unread solutions that make it wait.
    cage = [cell for cell in itertools.product(range(3), repeat=3) if cell != (1, 1, 1)]
    pieces = [cage, "1x1x1", pack.Piece("1x1x2", count=27)]
    solutions = pack.solve(pack.Puzzle(pieces, box=(9, 3, 3)), disassemble=True)
    assert eventually(lambda: set(threads_of_searches()) == {"S"})
    del solutions
    assert eventually(lambda: not threads_of_searches())


def test_threads_may_solve_at_once():
    states = [random_state(random.Random(seed)) for seed in range(24)]
    with ThreadPoolExecutor(4) as pool:
        assert set(map(after, states, pool.map(kociemba.solve, states))) == {SOLVED}


@pytest.mark.skipif(sys.platform != "linux", reason="only there is forking usual")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_fork_has_scrambles_of_its_own_and_does_not_wait_for_its_parents_search():
    solutions = pack.solve("dominoes-4x4x4")
    rubik.scramble()
    child = os.fork()
    if child == 0:
        try:
            with pytest.raises(RuntimeError, match="forked"):
                next(solutions)
            Path("child").write_text(rubik.scramble().state)
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert Path("child").read_text() != rubik.scramble().state
    assert len(next(solutions).pieces) == 32


@pytest.mark.parametrize(
    ("limits", "error"),
    [
        ({"time_limit": -1}, cubewright.InputError),
        ({"time_limit": float("nan")}, cubewright.InputError),
        ({"time_limit": "1s"}, TypeError),
        ({"threads": 0}, cubewright.InputError),
        ({"memory_limit": "2"}, cubewright.InputError),
        ({"memory_limit": -1}, cubewright.InputError),
        ({"progress": True}, TypeError),
        ({"timeout": 1}, TypeError),
    ],
)
def test_a_bad_limit_is_refused_at_the_call(limits, error):
    with pytest.raises(error):
        pack.solve("soma", **limits)


def test_no_limit_may_be_spelt_out():
    assert pack.count("soma", time_limit=float("inf"), memory_limit=None, threads=None, progress=None).complete
