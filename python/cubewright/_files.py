"""Files, as jobs take them."""

import base64
import os
from collections.abc import Collection

from . import _native
from ._errors import InputError
from ._jobs import Json

PathName = str | os.PathLike[str]


def file_at(path: PathName) -> Json:
    name = os.fsdecode(path).encode(errors="replace").decode()
    with open(path, "rb") as file:
        contents = file.read(_native.MOST_FILE_BYTES + 1)
    if len(contents) > _native.MOST_FILE_BYTES:
        raise InputError(f"{name}: it is larger than the limit of {_native.MOST_FILE_BYTES >> 20} MB")
    return {"name": name, "base64": base64.b64encode(contents).decode()}


def built_in_or_file(source: PathName, built_ins: Collection[str]) -> Json:
    """A built-in name wins, so a file called soma is "./soma" or a `Path`."""
    if isinstance(source, str):
        is_bare_word = not any(mark in source for mark in "./\\")
        if source in built_ins or (is_bare_word and not os.path.exists(source)):
            return {"built_in": source}
    return {"file": file_at(source)}


def extension(path: PathName, allowed: Collection[str]) -> str:
    """The path's extension, in lower case and without its dot."""
    found = os.path.splitext(path)[1][1:].lower()
    if found not in allowed:
        raise InputError(f"{os.fspath(path)}: the name must end in {' or '.join(f'.{each}' for each in allowed)}")
    return found
