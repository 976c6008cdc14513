from contextlib import ExitStack

import pytest

from tests.client.scripted import ScriptedServer


@pytest.fixture
def serve():
    """Starts a server that gives these answers."""
    with ExitStack() as servers:
        yield lambda *answers: servers.enter_context(ScriptedServer(answers))
