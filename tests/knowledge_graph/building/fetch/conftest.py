from dataclasses import replace

import pytest

from tests.harness import loopback
from tests.knowledge_graph.building.fetch.rows import example_rows, read_rows, with_listed_terms_only
from tests.knowledge_graph.building.fetch.upstream import Upstream


@pytest.fixture(scope="session")
def reference_rows(reference_data):
    """Served under Open Targets' whole published schema."""
    schema = (reference_data / "upstream_samples/opentargets/schema/schema_26.03.graphql").read_text()
    return with_listed_terms_only(read_rows(reference_data / "sources", schema))


@pytest.fixture(scope="session")
def few_rows(tmp_path_factory):
    return example_rows(tmp_path_factory.mktemp("example-sources"))


@pytest.fixture
def upstream(few_rows):
    copies = {name: dict(getattr(few_rows, name)) for name in ("parts", "associations", "chembl")}
    return Upstream(replace(few_rows, **copies))


@pytest.fixture
def whel(whel, upstream):
    with loopback(upstream) as url:
        yield whel.with_env(**upstream.environment(url))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "sources"
