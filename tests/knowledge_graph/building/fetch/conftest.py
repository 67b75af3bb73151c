from dataclasses import replace

import pytest

from tests.harness import loopback
from tests.knowledge_graph.building.fetch.rows import read_rows, shortened, with_listed_terms_only
from tests.knowledge_graph.building.fetch.upstream import Upstream


@pytest.fixture(scope="session")
def reference_rows(reference_data):
    return with_listed_terms_only(read_rows(reference_data))


@pytest.fixture(scope="session")
def few_rows(reference_rows):
    return shortened(reference_rows)


@pytest.fixture
def upstream(few_rows):
    return Upstream(replace(few_rows, **{name: dict(getattr(few_rows, name)) for name in ("parts", "associations")}))


@pytest.fixture
def whel(whel, upstream):
    with loopback(upstream) as url:
        yield whel.with_env(**upstream.environment(url))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "sources"
