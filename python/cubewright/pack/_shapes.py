"""The shapes of pieces and targets, from arrays, lists and text."""

import json
import re
from collections.abc import Iterable

from .._cells import Cell, Cells, as_cells, box_text, read_cells
from .._errors import InputError
from .._jobs import Json, ask

Shape = str | Cells
Target = tuple[tuple[Cell, ...], tuple[Cell, ...]]


def piece_cells(shape: Shape, what: str) -> tuple[Cell, ...]:
    if not isinstance(shape, str):
        return read_cells(shape, what)
    puzzle = _read_as_file(f"box = [1, 1]\n[[piece]]\nshape = {_quoted(shape)}", what)
    return tuple(sorted(as_cells(puzzle["pieces"][0]["cells"])))


def target_cells(shape: Shape) -> Target:
    """The cells that must be filled, and those that may stay empty."""
    if not isinstance(shape, str):
        return read_cells(shape, "target"), ()
    return target_of(_read_as_file(f'target = {_quoted(shape)}\n[[piece]]\nshape = "#"', "target"))


def box_cells(box: str | Iterable[int]) -> Target:
    return target_of(ask("pack/open", box=box_text(box), pieces="cube")["puzzle"])


def target_of(puzzle: Json) -> Target:
    target = puzzle["target"]
    return tuple(sorted(as_cells(target["cells"]))), tuple(sorted(as_cells(target["optional"])))


def _quoted(text: str) -> str:
    """TOML reads the strings of JSON."""
    return json.dumps(text, ensure_ascii=False)


def _read_as_file(toml: str, what: str) -> Json:
    """Text means here what it means in a puzzle file, because it is read as a part of one."""
    try:
        puzzle: Json = ask("pack/open", file={"name": "text", "text": toml})["puzzle"]
    except InputError as error:
        cause = re.sub(r"^text(, line \d+)?: ", "", str(error))
        raise InputError(f"{what}: {cause}") from None
    return puzzle
