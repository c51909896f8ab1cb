"""Tiles in their places."""

from dataclasses import dataclass
from typing import Literal

from .._cells import Cell, as_cell, as_cells
from .._jobs import Json, ask
from .._picture import Picture, for_notebook
from .._public import public
from ._puzzle import Puzzle


@public
@dataclass(frozen=True)
class Tile:
    """A piece on one face of the shape.

    Attributes:
        piece: Its place in the puzzle's `pieces`, from 0. Pictures and sentences number the pieces from 1.
        flipped: Whether it is turned over.
        turns: Quarter turns anticlockwise, after that.
        cube: The unit cube that it is a side of.
        outward: The way that it faces.
        cells: The cells of the finished shape that it fills.
    """

    piece: int
    flipped: bool
    turns: int
    cube: Cell
    outward: Cell
    cells: tuple[Cell, ...]


@public
@dataclass(frozen=True)
class Step:
    """One step in building a solution.

    Attributes:
        tile: The `Tile` that is added.
        caption: The step in words.
    """

    tile: Tile
    caption: str


@public
@dataclass(frozen=True, repr=False)
class Solution:
    """One way to build the shape, as `solve` gives it.

    Attributes:
        puzzle: The `Puzzle` that it belongs to.
        tiles: A `Tile` for each face.
    """

    puzzle: Puzzle
    tiles: tuple[Tile, ...]

    def _request(self) -> Json:
        tiles = [{"piece": tile.piece + 1, "flipped": tile.flipped, "turns": tile.turns} for tile in self.tiles]
        return {"puzzle": self.puzzle._json(), "tiles": tiles}

    def assembly_steps(self) -> tuple[Step, ...]:
        """The tiles in an order in which they can be added."""
        steps = ask("tiles/plan", **self._request())["steps"]
        return tuple(Step(self.tiles[step["tile"]], step["caption"]) for step in steps)

    def picture(self, view: Literal["net", "3d", "steps"] | None = None) -> Picture:
        """The default is a cube's net, or a larger shape's building steps."""
        return Picture("tiles/picture", self._request() | {"title": self.puzzle.name, "view": view})

    def __repr__(self) -> str:
        return f"<tiles.Solution: {len(self.tiles)} tiles>"

    def _repr_svg_(self) -> str | None:
        return for_notebook(self.picture("net" if len(self.puzzle.target) == 1 else "3d"))


def solution_from(puzzle: Puzzle, line: Json) -> Solution:
    return Solution(puzzle, tuple(map(_tile_from, line["tiles"])))


def _tile_from(tile: Json) -> Tile:
    place = as_cell(tile["cube"]), as_cell(tile["outward"]), as_cells(tile["cells"])
    return Tile(tile["piece"] - 1, tile["flipped"], tile["turns"], *place)
