"""What every search takes beside its puzzle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from ._public import public


@public
@dataclass(frozen=True)
class Progress:
    """How far a search has come.

    Attributes:
        seconds: The time since it began.
        task: What is being done, such as "counting".
        detail: Anything else worth showing.
        fraction: The share of the task that is done, from 0 to 1, where there is an estimate.
        found: The solutions so far, where the task finds any.
    """

    seconds: float
    task: str
    detail: str
    fraction: float | None
    found: int | None


@public
class Limits(TypedDict, total=False):
    """The keyword arguments that every search and every picture takes as `**limits`.

    Attributes:
        time_limit: In seconds. After it, `TimeLimitError` is raised.
        memory_limit: In bytes, or as text such as "500M" or "2G". Beyond it, `MemoryLimitError` is raised.
        threads: The default is all cores.
        progress: Is called with a `Progress` five times a second, on the caller's thread. An exception that it
            raises ends the search, and comes out of it.
    """

    time_limit: float | None
    memory_limit: float | str | None
    threads: int | None
    progress: Callable[[Progress], object] | None
