import pytest

from adapters.literature.clients import LiteratureClients
from tests.literature_server import literature_server


@pytest.fixture
def server(request, monkeypatch):
    """It knows the recorded replies only in a test that asks for `reference_data`."""
    recorded = request.getfixturevalue("reference_data") if "reference_data" in request.fixturenames else None
    with literature_server(recorded) as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, str(value))
        yield running


@pytest.fixture
def clients(server):
    with LiteratureClients() as opened:
        yield opened
