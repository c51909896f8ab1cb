"""Notched flat pieces that close into a cube or a larger shape.

Wherever a puzzle is asked for, a built-in name or a file's path will do.

>>> from cubewright import tiles
>>> tiles.count("funny-cube", flip=True).total
52
"""

from ._puzzle import Puzzle, built_ins, design, load, loads
from ._search import Count, Fix, count, solve
from ._solution import Solution, Step, Tile

__all__ = [
    "Count",
    "Fix",
    "Puzzle",
    "Solution",
    "Step",
    "Tile",
    "built_ins",
    "count",
    "design",
    "load",
    "loads",
    "solve",
]
