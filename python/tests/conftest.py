"""The tests run on the installed package. `.ci/package` builds and installs it first."""

import os
import re
from pathlib import Path

import pytest

from cubewright import pack

DOCS = Path(__file__).resolve().parents[2] / "docs"


@pytest.fixture(scope="session", autouse=True)
def empty_cache(tmp_path_factory):
    os.environ["CUBEWRIGHT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def empty_folder(empty_cache, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def manual():
    """Gives the text of a page of the manual."""
    return lambda page: (DOCS / page).read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def shown_puzzle(manual):
    """Gives a puzzle whose file a page of the manual shows."""
    return lambda page, name: pack.loads(re.search(f"file={name}\n(.*?)```", manual(page), re.DOTALL)[1])
