import doctest
import inspect
import re

import pytest

import cubewright
from cubewright import kociemba, pack, rubik, tiles

MODULES = [cubewright, kociemba, pack, rubik, tiles]


def run_examples(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.failed == 0
    return result.attempted


def test_the_manual_shows_what_happens(manual):
    page = manual("python.md")
    assert run_examples(re.sub("^```.*", "", page, flags=re.MULTILINE), "python.md", {}) == page.count("\n>>> ")


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_all_that_is_exported_is_described_and_its_examples_hold(module):
    exported = {name: getattr(module, name) for name in module.__all__}
    examples = 0
    for name, thing in [(module.__name__, module), *exported.items()]:
        # A dataclass with no docstring gets its signature as one.
        assert thing.__doc__ and not thing.__doc__.startswith(f"{name}("), name
        examples += run_examples(inspect.getdoc(thing), name, dict(exported))
        if inspect.isclass(thing):
            assert thing.__module__ == module.__name__
            methods = (method for key, method in vars(thing).items() if inspect.isfunction(method) and key[0] != "_")
            assert all(method.__doc__ for method in methods), name
    assert examples > 0


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_nothing_else_looks_public(module):
    assert {name for name in dir(module) if name[0] != "_"} == set(module.__all__)
