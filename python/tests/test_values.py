"""What puzzles, solutions and exceptions of all kinds have in common."""

import dataclasses
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import cubewright
from cubewright import pack, rubik, tiles

DRAWABLE = {
    "pack.Puzzle": lambda: pack.load("soma"),
    "pack.Solution": lambda: next(pack.solve("soma", disassemble=True)),
    "tiles.Puzzle": lambda: tiles.load("pebble"),
    "tiles.Solution": lambda: next(tiles.solve("pebble")),
    "rubik.Cube": lambda: rubik.Cube("R U"),
    "rubik.Solution": lambda: rubik.solve("R U"),
}


@pytest.fixture(params=DRAWABLE.values(), ids=DRAWABLE.keys())
def value(request):
    return request.param()


def test_a_pickle_gives_it_back_whole_and_names_nothing_private(value):
    pickled = pickle.dumps(value)
    copy = pickle.loads(pickled)
    assert copy == value and hash(copy) == hash(value)
    assert copy.picture().text() == value.picture().text()
    assert b"._" not in pickled


def test_it_cannot_be_changed(value):
    with pytest.raises(AttributeError):
        setattr(value, dataclasses.fields(value)[0].name, None)


def test_it_draws_itself_in_a_notebook(value):
    assert ElementTree.fromstring(value._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_a_picture_is_saved_as_its_name_says(name, start):
    rubik.Cube().picture().save(name)
    assert Path(name).read_bytes().startswith(start)


def test_a_picture_that_fails_leaves_the_old_file():
    Path("a.svg").write_text("old")
    with pytest.raises(cubewright.TimeLimitError):
        pack.load("soma").picture().save("a.svg", time_limit=0)
    assert Path("a.svg").read_text() == "old"
    with pytest.raises(FileNotFoundError, match="missing"):
        rubik.Cube().picture().save("missing/a.svg")


def test_a_title_stays_text():
    drawing = ElementTree.fromstring(pack.Puzzle("1x2", box=(2, 1), name="<script>&").picture().svg())
    assert not [element for element in drawing.iter() if element.tag.endswith("script")]


@pytest.mark.parametrize(
    "fail",
    [
        lambda: rubik.solve(state="U" * 54),
        lambda: rubik.distances(time_limit=0),
        lambda: rubik.distances(depth=9, memory_limit="8M"),
    ],
)
def test_an_exception_keeps_its_data_in_a_pickle(fail):
    with pytest.raises(cubewright.Error) as caught:
        fail()
    error = caught.value
    copy = pickle.loads(pickle.dumps(error))
    assert vars(error)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
