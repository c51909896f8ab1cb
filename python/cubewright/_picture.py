"""A picture that is drawn when a format is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from . import _native
from ._errors import Error
from ._files import PathName, extension
from ._jobs import Job
from ._limits import Limits
from ._public import public

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A notebook shows the plain `repr` of what takes longer than this to draw.
_NOTEBOOK_SECONDS = 10


@public
class Picture:
    """A picture of a puzzle or a solution, as their `picture` methods return it.

    It is drawn when one of these methods is called, or when a notebook shows it. They all take `Limits`.
    """

    def __init__(self, route: str, request: Mapping[str, object]) -> None:
        self._route = route
        self._request = request

    def _draw(self, file_format: str, limits: Limits) -> bytes:
        drawn: bytes = Job(self._route, {**self._request, "format": file_format}, limits).answer()["bytes"]
        return drawn

    def svg(self, **limits: Unpack[Limits]) -> str:
        """The text of an SVG file."""
        return self._draw("svg", limits).decode()

    def png(self, **limits: Unpack[Limits]) -> bytes:
        """The contents of a PNG file."""
        return self._draw("png", limits)

    def pdf(self, **limits: Unpack[Limits]) -> bytes:
        """The contents of a PDF file."""
        return self._draw("pdf", limits)

    def text(self, *, colour: bool = False, **limits: Unpack[Limits]) -> str:
        """The picture in characters, with a terminal's colours if `colour` is set."""
        return self._draw("ansi" if colour else "text", limits).decode()

    def save(self, path: PathName, **limits: Unpack[Limits]) -> None:
        """Writes the kind of file that the extension names: .svg, .png or .pdf."""
        _native.replace_file(path, self._draw(extension(path, ("svg", "png", "pdf")), limits))

    def _repr_svg_(self) -> str:
        return self.svg()


def for_notebook(picture: Picture) -> str | None:
    """Nobody asked for this picture, so nothing is raised if it is too large."""
    try:
        return picture.svg(time_limit=_NOTEBOOK_SECONDS)
    except Error:
        return None
