"""A replacement for the package `kociemba`: write `from cubewright import kociemba` for `import kociemba`."""

import operator as _operator

from . import _errors, _jobs

__all__ = ["solve"]

_FACES = "URFDLB"
_REFUSAL = "Error. Probably cubestring is invalid"
_TIME_LIMIT = 1000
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
    each: dict[str, object] = {"max_length": min(_operator.index(max_depth), _USUAL_LENGTH)}
    try:
        if patternstring is not None:
            each["to"] = _state(patternstring)
        # A batch does not spend milliseconds on saving a move, as the solving of one cube does.
        request = {"states": {"name": "cubestring", "text": _state(cubestring)}, "each": each}
        _start, cube, _end = _jobs.run_here("rubik/batch", request, _TIME_LIMIT)
        if "error" in cube:
            raise _errors.exception(cube)
    except (_errors.InputError, _errors.UnsolvableError, _errors.TimeLimitError) as cause:
        raise ValueError(_REFUSAL) from cause
    return " ".join([move["name"] for move in cube["solutions"][0]["moves"]])


def _state(facelets: str) -> str:
    """Reads as that package does: only the first 54 letters, and the centres are counted but not looked at."""
    if not isinstance(facelets, str):
        raise TypeError(f"the facelets must be a str, not {type(facelets).__name__}")
    if any(facelets.count(face, 0, 54) != 9 for face in _FACES):
        raise _errors.InputError(f"the facelets must be nine of each of the letters {_FACES}")
    letters = list(facelets[:54])
    letters[4::9] = _FACES
    return "".join(letters)
