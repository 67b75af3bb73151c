from datetime import UTC, datetime, timedelta

import pytest

QUERY = "https://api.fda.gov/drug/event.json?search=patient.drug.openfda.generic_name:%22letrozole%22+AND+patient.patientsex:2"
A_YEAR_AGO = str(datetime.now(UTC).date() - timedelta(days=365))


@pytest.fixture(autouse=True)
def _letrozole(server):
    server.reports["letrozole"] = {None: 10_000, "HOT FLUSH": 1_000}
    server.add_drug("CHEMBL1444", "LETROZOLE", ["CYP19A1"])
    salt = server.add_drug("CHEMBL1703", "METFORMIN HYDROCHLORIDE", ["GPD2", "NDUFA1", "NDUFA2"])
    server.add_drug("CHEMBL1431", "METFORMIN", childMolecules=[salt])


@pytest.mark.parametrize(
    ("title", "outcome"),
    [
        ("AEMS: Hot flush (1,000 reports)", "match"),
        ("AEMS: Hot flush (880 reports)", "match"),
        ("AEMS: Hot flush (1,200 reports)", "mismatch"),
        ("AEMS: Hot flush (300 reports)", "mismatch"),
        ("AEMS: Hot flush (3 reports in the analysed AEMS sample)", "match"),
        ("AEMS: Hot flush (3,000 reports in the analysed AEMS sample)", "mismatch"),
        ("AEMS: Hiccups (1 reports in the analysed AEMS sample)", "mismatch"),
        ("Database Query: Letrozole — 3,742 condition-relevant reports out of 9,900 female-patient reports", "match"),
        (
            "Database Query: Letrozole — 9,950 condition-relevant reports out of 9,900 female-patient reports",
            "mismatch",
        ),
        ("Database Query: Danazol — 9,900 female-patient reports", "mismatch"),
        ("1000 report(s) of HOT FLUSH were recorded for LETROZOLE among female patients (of 10000 female)", "match"),
        ("1000 report(s) of HOT FLUSH were recorded for LETROZOLE among female patients (of 99999 female)", "mismatch"),
        ("Many reports", "could_not_check"),
    ],
)
def test_counts_allow_for_growth_and_no_more(check, title, outcome):
    assert check(source_type="faers", url=QUERY, title=title, publication_date=A_YEAR_AGO)["outcome"] == outcome


def test_fast_growth_is_settled_by_the_reports_of_the_time(server, check):
    server.early_reports["letrozole"] = {"HOT FLUSH": 250}
    row = {"url": QUERY, "title": "AEMS: Hot flush (300 reports)"}
    assert check(**row, retrieved=A_YEAR_AGO)["outcome"] == "match"
    assert check(**row, retrieved="15 April 2026")["outcome"] == "match"
    assert "date of retrieval" in check(**row, retrieved="04/05/2026")["summary"]


def test_an_outage_is_no_count_of_zero(server, check):
    server.failures["openfda"] = (429, "")
    assert check(url=QUERY, title="AEMS: Hot flush (1,000 reports)")["outcome"] == "could_not_check"


@pytest.mark.parametrize(
    ("chembl_id", "drug", "targets", "mismatched"),
    [
        ("CHEMBL1444", "Letrozole", "cytochrome P450 (CYP19A1/aromatase)", []),
        ("CHEMBL1444", "Femara", "aromatase (CYP19A1) → estrogen receptor 1 (ESR1)", []),
        ("CHEMBL1444", "Letrozole", "aromatase (CYP19A1) and estrogen receptor 1 (ESR1)", ["target"]),
        ("CHEMBL1444", "Metformin", "aromatase (CYP19A1)", ["drug"]),
        ("CHEMBL1431", "Metformin", "GPD2 (a dehydrogenase) / NDUFA (complex I)", []),
        ("CHEMBL1431", "Metformin", "complex I (NDUFA1/NDUFA9)", ["target"]),
    ],
)
def test_targets_are_checked_one_by_one_on_the_drug_and_its_salts(server, check, chembl_id, drug, targets, mismatched):
    server.synonyms["femara"] = "CHEMBL1444"
    title = f"Open Targets: {drug} — overlap for endometriosis (target: {targets}, OT score: 0.2)"
    found = check(external_id=chembl_id, title=title, journal="Open Targets Platform")
    assert (found["mismatched"], found["blocked"]) == (mismatched, bool(mismatched))


def test_data_that_comes_with_errors_is_an_outage(server, check):
    server.failures["opentargets"] = (200, {"data": {"drugs": []}, "errors": [{"message": "timed out"}]})
    assert check(chembl="CHEMBL1444")["outcome"] == "could_not_check"


def test_shorthand_is_reported_with_its_canonical_id(check):
    found = check(source_type="opentargets", external_id="OT-METFORMIN")
    assert (found["outcome"], found["mismatched"], found["canonical_id"]) == ("mismatch", ["identifier"], "CHEMBL1431")


def test_a_built_graph_expands_shorthand_without_open_targets(server, example, tmp_path):
    server.failures["opentargets"] = (503, "")
    (tmp_path / "draft.md").write_text("See OT-DANAZOL.")
    whel = example.copy(tmp_path / "built").with_env(**server.env)
    [found] = whel.json("verify", "citations", tmp_path / "draft.md")["items"]
    assert (found["outcome"], found["canonical_id"]) == ("mismatch", "CHEMBL1479")


def test_without_a_file_the_graphs_documents_are_verified(server, substrate, tmp_path):
    server.add_study("NCT04057755", "Botulinum Toxin A as a Treatment for Provoked Vestibulodynia")
    server.reports["sertraline"] = {None: 133_000, "ANXIETY": 6_500}
    audit = substrate.copy(tmp_path / "built").with_env(**server.env).json("verify", "citations")
    matched = [item["identifiers"] or item["fields"][1]["claimed"] for item in audit["items"] if not item["blocked"]]
    assert ["NCT04057755"] in matched
    assert "6487" in matched
    assert audit["summary"]["outcomes"]["could_not_check"] == 0
    assert sum(each["count"] for each in audit["summary"]["skipped"]) > 100
