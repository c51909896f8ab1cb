"""Listing and counting the solutions."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .._errors import require_finished
from .._files import PathName
from .._jobs import Job, Json
from .._limits import Limits
from .._public import public
from ._puzzle import Pieces, Puzzle, as_puzzle
from ._solution import Solution, solution_from

if TYPE_CHECKING:
    from typing_extensions import Unpack


@public
@dataclass(frozen=True)
class Fix:
    """A cell that may have been miscopied: changing it lets six pieces make a cube.

    Attributes:
        piece: With `row` and `column`, the cell is `puzzle.pieces[piece][row][column]`.
        needs_flip: Whether pieces must then be turned over too.
        message: The change in words, which count from 1.
    """

    piece: int
    row: int
    column: int
    needs_flip: bool
    message: str


@public
@dataclass(frozen=True)
class Count:
    """How many solutions a puzzle has, exactly.

    Attributes:
        distinct: Solutions that a symmetry of the shape relates count as one.
        total: All of them.
        complete: False only in the `partial` of a `LimitError`.
        explanation: Why there is no solution, if there is none.
        needs_flip: Whether there is none only because pieces may not be turned over.
        fixes: If there is none, the cells that may have been miscopied.
    """

    distinct: int
    total: int
    complete: bool
    explanation: str | None = field(default=None, repr=False, compare=False)
    needs_flip: bool = field(default=False, repr=False)
    fixes: tuple[Fix, ...] = field(default=(), repr=False)


def _count_from(end: Json) -> Count:
    fixes = tuple(
        Fix(fix["piece"] - 1, fix["row"] - 1, fix["column"] - 1, fix["needs_flip"], fix["instruction"])
        for fix in end.get("fixes", ())
    )
    explanation = f"There is no solution: {end['reason']}." if "reason" in end else None
    return Count(end["distinct"], end["total"], end["complete"], explanation, end.get("needs_flip", False), fixes)


def solve(
    puzzle: Puzzle | PathName | Pieces,
    *,
    flip: bool | None = None,
    limit: int | None = None,
    keep_symmetric: bool = False,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Generator[Solution, None, None]:
    """The solutions, each found when it is asked for. If there is none, `count` says why.

    Args:
        puzzle: A `Puzzle`, a built-in name, a path, or the pieces of one cube as `Puzzle` takes them.
        flip: Whether pieces may be turned over. The default is what a `Puzzle` says, and otherwise no.
        limit: At most this many.
        keep_symmetric: Also give those that are rotations or reflections of others.
        seed: Starts the search of a large shape elsewhere, to find other solutions first.
        limits: See `cubewright.Limits`.
    """
    loaded = as_puzzle(puzzle, flip)
    request = {
        "puzzle": loaded._json(),
        "limit": limit,
        "all": limit is None,
        "keep_symmetric": keep_symmetric,
        "seed": seed,
    }
    return Job("tiles/solve", request, limits).lazily(lambda line: solution_from(loaded, line), may_sleep=True)


def count(puzzle: Puzzle | PathName | Pieces, *, flip: bool | None = None, **limits: Unpack[Limits]) -> Count:
    """Counts the solutions. The arguments are those of `solve`."""
    end = Job("tiles/count", {"puzzle": as_puzzle(puzzle, flip)._json()}, limits).finish()
    require_finished(end, partial=_count_from(end) if "total" in end else None)
    return _count_from(end)
