from pathlib import Path

import pytest
from packaging.version import Version

RELEASES = sorted(Path(__file__).with_name("releases").iterdir(), key=lambda path: Version(path.name))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param
