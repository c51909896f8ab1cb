"""Solves three kinds of cube puzzle.

- `cubewright.pack`: polycubes that fill a box or any shape, and burrs.
- `cubewright.rubik`: the twisting cube.
- `cubewright.tiles`: notched pieces that close into a cube.
- `cubewright.kociemba`: a replacement for the package `kociemba`.

>>> import cubewright
>>> cubewright.pack.count("soma").distinct
240
"""

from importlib import import_module as _import_module

from ._native import VERSION as _VERSION

__version__ = _VERSION

__all__ = [
    "Error",
    "Explanation",
    "Fault",
    "InputError",
    "InputWarning",
    "LimitError",
    "Limits",
    "LockedError",
    "MemoryLimitError",
    "MissingTableError",
    "Picture",
    "Progress",
    "StorageError",
    "TimeLimitError",
    "UnsolvableError",
    "kociemba",
    "pack",
    "rubik",
    "tiles",
]

# Type checkers know this name without `typing`, which takes longer to import than the solvers do.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from . import kociemba, pack, rubik, tiles
    from ._errors import (
        Error,
        Explanation,
        Fault,
        InputError,
        InputWarning,
        LimitError,
        LockedError,
        MemoryLimitError,
        MissingTableError,
        StorageError,
        TimeLimitError,
        UnsolvableError,
    )
    from ._limits import Limits, Progress
    from ._picture import Picture
else:

    def __getattr__(name: str) -> object:
        # Each part is loaded at its first use, so that the command and a robot's script start quickly.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name.islower():
            return _import_module(f".{name}", __name__)
        homes = {"Limits": "._limits", "Progress": "._limits", "Picture": "._picture"}
        return getattr(_import_module(homes.get(name, "._errors"), __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


del TYPE_CHECKING
