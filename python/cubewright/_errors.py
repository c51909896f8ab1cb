"""Why there is no answer: the exceptions, and the faults that they carry."""

import os
import re
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ._public import public


@public
@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with a cube or an assembly.

    Attributes:
        kind: A name to decide by, such as "twisted-corner" or "overlap".
        message: A sentence to show to people.
        stickers: For a cube, the places in its state of the stickers at fault.
    """

    kind: str
    message: str
    stickers: tuple[int, ...] = ()


@public
@dataclass(frozen=True)
class Explanation:
    """A slip in typing or scanning that would explain a cube's faults.

    Attributes:
        kind: A name to decide by, such as "mistyped-sticker".
        message: A sentence to show to people.
        stickers: The places in the state that it is about.
        state: The cube with the slip put right.
    """

    kind: str
    message: str
    stickers: tuple[int, ...]
    state: str


@public
class Error(Exception):
    """The base of all of Cubewright's exceptions."""


@public
class InputError(Error, ValueError):
    """An argument, or a file that it names, is wrong."""


@public
class UnsolvableError(Error, ValueError):
    """The answer is no: the cube is impossible, has no such solution, or the assembly cannot be built.

    Attributes:
        faults: What is wrong with an impossible cube.
        explanations: The slips that would explain that, the likeliest first.
    """

    faults: tuple[Fault, ...] = ()
    explanations: tuple[Explanation, ...] = ()


@public
class LockedError(UnsolvableError):
    """An assembly does not come apart by straight moves.

    Attributes:
        pieces: The places in the solution's `pieces` of those that stay together.
    """

    pieces: tuple[int, ...] = ()


@public
class LimitError(Error):
    """A limit came before the answer.

    Attributes:
        partial: The answer so far, such as a `Count` or a cube's best `Solution`. None if there is none.
    """

    partial: Any = None


@public
class TimeLimitError(LimitError, TimeoutError):
    """The `time_limit` came before the answer."""


@public
class MemoryLimitError(LimitError, MemoryError):
    """The `memory_limit`, or the end of the machine's memory, came before the answer."""


@public
class MissingTableError(Error):
    """The optimal method needs a table, which `rubik.build_table` builds."""


@public
class StorageError(Error, OSError):
    """A table has no room on the disk, or cannot be written."""


@public
class InputWarning(UserWarning):
    """The input may not have been read as it was meant, or a file cannot hold all of it."""


_EXCEPTIONS: dict[str, type[Error]] = {
    "bad-input": InputError,
    "no": UnsolvableError,
    "time-limit": TimeLimitError,
    "memory-limit": MemoryLimitError,
    "disk-limit": StorageError,
    "storage": StorageError,
}

_ADVICE = {
    "give-as-state": "a state is given as state=",
    "set-size": "size= sets the cube",
    "give-as-batch": "rubik.solve_many takes many",
    "set-table-folder": "CUBEWRIGHT_CACHE sets the folder",
    "list-puzzles": "pack.built_ins() has the names",
    "list-tile-sets": "tiles.built_ins() has the names",
}

# The caller wrote arguments, and never saw the JSON that they became.
_JSON_COMPLAINT = re.compile(
    r"the request's JSON cannot be read: (?:each\.)?(.*?)(?: at line \d+ column \d+)?", re.DOTALL
)


def faults_in(answer: dict[str, Any]) -> tuple[Fault, ...]:
    return tuple(
        Fault(fault["kind"], fault["message"], tuple(fault.get("stickers", ()))) for fault in answer.get("faults", ())
    )


def explanations_in(answer: dict[str, Any]) -> tuple[Explanation, ...]:
    return tuple(
        Explanation(slip["kind"], slip["message"], tuple(slip["stickers"]), slip["state"])
        for slip in answer.get("explanations", ())
    )


def exception(error: dict[str, Any], partial: object = None) -> Error:
    """The exception for a job's error."""
    message = error["error"]
    if complaint := _JSON_COMPLAINT.fullmatch(message):
        message = complaint[1]
    if advice := _ADVICE.get(error.get("remedy", "")):
        message += f"; {advice}"
    raised = _EXCEPTIONS.get(error["kind"], Error)(message)
    if isinstance(raised, UnsolvableError):
        raised.faults = faults_in(error)
        raised.explanations = explanations_in(error)
    if isinstance(raised, LimitError):
        raised.partial = partial
    return raised


def require_finished(end: dict[str, Any], partial: object = None) -> None:
    """Raises an exception if this is the end of a stream that was cut short."""
    status = end.get("status", "finished")
    if status != "finished":
        raise exception({"kind": status, "error": f"the {status.replace('-', ' ')} came before the answer"}, partial)


def warn(notes: Iterable[str]) -> None:
    """Gives each note as a warning about the caller's own line."""
    for note in notes:
        package = os.path.dirname(__file__) + os.sep
        frame = sys._getframe()
        level = 1
        while frame.f_back and frame.f_code.co_filename.startswith(package):
            frame = frame.f_back
            level += 1
        warnings.warn(note, InputWarning, stacklevel=level)
