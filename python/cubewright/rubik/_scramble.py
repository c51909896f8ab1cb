"""Random scrambles."""

from __future__ import annotations

import os
from collections.abc import Generator
from typing import TYPE_CHECKING, Literal

from .._jobs import Job
from .._limits import Limits
from .._picture import Picture
from ._cube import Cube, scrambled_cube

if TYPE_CHECKING:
    from typing_extensions import Unpack

Event = Literal["fmc", "blind"]


def scramble(
    *,
    size: int = 3,
    seed: int | None = None,
    event: Event | None = None,
    random_moves: int | None = None,
    **limits: Unpack[Limits],
) -> Cube:
    """A random cube, whose `scramble` has the moves that make it.

    Args:
        size: The layers along one side.
        seed: The same seed gives the same cube. The default is a random one.
        event: A competition event whose scrambles have a form of their own: fewest moves, or blindfolded.
        random_moves: Make this many random moves, instead of reaching a random state.
        limits: See `cubewright.Limits`.
    """
    request = {"size": size, "seed": seed, "event": event, "random_moves": random_moves}
    return scrambled_cube(Job("rubik/scramble", request, limits).answer(), int(size))


def scrambles(
    count: int,
    *,
    size: int = 3,
    seed: int | None = None,
    event: Event | None = None,
    random_moves: int | None = None,
    **limits: Unpack[Limits],
) -> Generator[Cube, None, None]:
    """This many random cubes, made as they are asked for. The other arguments are those of `scramble`."""
    request = {"count": count, "size": size, "seed": seed, "event": event, "random_moves": random_moves}
    job = Job("rubik/scrambles", request, limits)
    return job.lazily(lambda line: scrambled_cube(line, int(size)), may_sleep=False)


def scramble_sheet(
    count: int,
    *,
    size: int = 3,
    seed: int | None = None,
    event: Event | None = None,
    random_moves: int | None = None,
    scheme: str | None = None,
) -> Picture:
    """What `scrambles` gives for these arguments, each beside its net in the colours of `scheme`."""
    if seed is None:
        # Every format of one picture must show the same scrambles.
        seed = int.from_bytes(os.urandom(8), "little")
    request = {"count": count, "size": size, "seed": seed, "event": event, "random_moves": random_moves}
    return Picture("rubik/sheet", {**request, "scheme": scheme})
