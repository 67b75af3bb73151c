import pytest

from adapters.literature.clients import LiteratureClients
from tests.literature_server import literature_server


@pytest.fixture
def server(reference_data, monkeypatch):
    with literature_server(reference_data) as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, str(value))
        yield running


@pytest.fixture
def clients(server):
    with LiteratureClients() as opened:
        yield opened
