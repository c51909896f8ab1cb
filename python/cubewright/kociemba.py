"""A replacement for the package `kociemba`: write `from cubewright import kociemba` for `import kociemba`."""

import datetime as _datetime
import operator as _operator

from . import _native

__all__ = ["solve"]

_FACES = "URFDLB"
_REFUSAL = "Error. Probably cubestring is invalid"
_TIME_LIMIT = _datetime.timedelta(seconds=1000)
# Every cube has a solution this short. The answers are then as short as that package's, whatever `max_depth` allows.
_USUAL_LENGTH = 21


def solve(cubestring: str, patternstring: str | None = None, max_depth: int = 24) -> str:
    """Solves a 3x3x3, and returns its moves with blanks between them.

    >>> solve("UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB")
    "R'"

    Args:
        cubestring: The 54 facelets as face letters, with the faces in the order U R F D L B.
        patternstring: The facelets to reach, if not those of the solved cube.
        max_depth: The most moves.

    Raises:
        ValueError: The cube or the pattern is invalid, or no solution within `max_depth` was found in 1000 seconds.
            Its `__cause__` says which, and has the faults of an impossible cube.
    """
    max_length = min(_operator.index(max_depth), _USUAL_LENGTH)
    state = _state(cubestring)
    pattern = None if patternstring is None else _state(patternstring)
    if max_length < 0:
        raise ValueError(_REFUSAL) from _cause("max_depth must be 0 or more")
    moves, error = _native.solve_at_once(state, pattern, max_length, _TIME_LIMIT)
    if error is not None:
        raise ValueError(_REFUSAL) from _cause_in(error)
    return moves


def _state(facelets: str) -> str:
    """Reads as that package does: only the first 54 letters, and the centres are counted but not looked at."""
    if not isinstance(facelets, str):
        raise TypeError(f"the facelets must be a str, not {type(facelets).__name__}")
    if any(facelets.count(face, 0, 54) != 9 for face in _FACES):
        raise ValueError(_REFUSAL) from _cause(f"the facelets must be nine of each of {_FACES}")
    letters = list(facelets[:54])
    letters[4::9] = _FACES
    return "".join(letters)


# These two import what they need themselves, since that takes many times as long as all the rest of this module.


def _cause(message: str) -> Exception:
    from ._errors import InputError

    return InputError(message)


def _cause_in(error_line: str) -> Exception:
    import json

    from ._errors import exception

    return exception(json.loads(error_line))
