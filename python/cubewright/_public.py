"""Gives a class the name under which it is promised."""

from typing import TypeVar

Class = TypeVar("Class", bound=type)


def public(cls: Class) -> Class:
    """Makes pickles and tracebacks name the class's package, and not the private module that defines it."""
    cls.__module__ = cls.__module__.rpartition(".")[0]
    return cls
