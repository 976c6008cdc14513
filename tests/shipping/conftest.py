import pytest


@pytest.fixture(scope="session")
def built(request):
    """Gives the folder of builds, if these parts of it were made."""
    folder = request.config.getoption("builds")

    def require(*parts):
        if not folder or not all((folder / f"{part}.done").exists() for part in parts):
            pytest.skip("it needs what `./run test --builds DIR` makes")
        return folder

    return require
