import json
from pathlib import Path

import pytest
from packaging.version import Version

RELEASES = sorted(Path(__file__).with_name("releases").iterdir(), key=lambda path: Version(path.name))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def behaviour(release):
    return json.loads((Path(__file__).with_name("behaviour") / f"{release.name}.json").read_text())


@pytest.fixture
def downloads(behaviour):
    """The recorded headers that hold the size or the ETag of one of the release's own files."""
    return {name: one for name, one in behaviour["headers"].items() if name.startswith(("a download", "a range"))}
