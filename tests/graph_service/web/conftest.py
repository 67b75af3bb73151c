import pytest

from tests.browser import launched, visiting


@pytest.fixture(scope="module")
def chromium():
    """For one module only: while Playwright is open, its event loop stops other tests from running theirs."""
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def example_server(example):
    """Shared: serve a `.copy()` of the example to write."""
    with example.serving() as server:
        yield server


@pytest.fixture
def page(chromium, example_server):
    with visiting(chromium, example_server) as page:
        yield page
