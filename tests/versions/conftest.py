import pytest

from harness.pictures import shape_files
from tests.library import Library


@pytest.fixture
def library(backend, tmp_path):
    return Library(backend, tmp_path)


@pytest.fixture
def files():
    return shape_files(10)


@pytest.fixture
def first(library, files):
    return library.upload(files)
