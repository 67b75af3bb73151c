"""The schema's terms, checked against the pinned Biolink model."""

import pytest

from adapters.biolink import TERMS_FILE
from scripts.write_biolink_terms import terms_text


def finding(whel):
    return next(found for found in whel.json("doctor")["items"] if found["check"] == "Biolink terms")


def test_the_shipped_terms_are_those_of_the_pinned_package():
    assert TERMS_FILE.read_text() == terms_text()


def test_the_shipped_schema_fits_biolink(whel):
    assert finding(whel)["result"] == "ok", finding(whel)["detail"]


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ("gene: {biolink: 'biolink:Gen'}", "biolink:Gen is no class of Biolink 4.4.6. Did you mean biolink:Gene?"),
        ("TARGETS: {biolink: 'biolink:hits'}", "TARGETS: biolink:hits is no predicate"),
        ("TARGETS: {biolink: 'biolink:treats'}", "must be a biolink:DiseaseOrPhenotypicFeature, and Gene is"),
        ("TARGETS: {agent_type: curator}", "curator is no agent type"),
    ],
)
def test_a_users_wrong_term_is_named(whel, tmp_path, edit, said):
    (tmp_path / "schema_config.yaml").write_text(edit)
    assert said in finding(whel.with_env(WHEL_CONFIG_DIR=tmp_path))["detail"]
