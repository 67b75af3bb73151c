"""The traps of each service."""

import json
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from graphql import parse, validate

from tests.knowledge_graph.building.fetch.rows import as_parts, association, table_of
from tests.knowledge_graph.building.fetch.upstream import Unreliable

PCOS, OLD_PCOS = "MONDO_0008487", "EFO_0000660"


def releases(out):
    return json.loads((out / "releases.json").read_text())


def targets(out, disease):
    table = pq.read_table(out / "opentargets/association_overall_indirect")
    return table.filter(pc.field("diseaseId") == disease)["targetId"].to_pylist()


def answering(upstream, marker, change):
    """Pass the JSON of each answer to a request that holds `marker` through `change`."""

    def interfere(request):
        if marker in request.path + request.body.decode():
            request.reply(change(json.loads(upstream.answer(request)[0])))
            return True
        return False

    upstream.interfere = interfere


def test_a_fetch_reports_and_records_its_releases(whel, out):
    result = whel.run("fetch", "--out", out, "--json")
    report = json.loads(result.stdout)
    expected = {"opentargets": "26.09", "chembl": "36", "mondo": "2026-05-05"}
    assert report["releases"] == expected == {source: releases(out)[source] for source in expected}
    assert {"source": "chembl", "release": "36", "name": "drug_indication", "rows": 1100} in report["datasets"]
    assert "ChEMBL: drug_indication, 1,000 of 1,100" in result.stderr
    assert sorted(path.name for path in out.parent.iterdir()) == ["sources"]
    assert "no association for vulvodynia" in whel.run("fetch", "--out", out).stdout


def test_every_query_is_valid_in_the_published_schema(whel, upstream, out, reference_rows):
    whel.run("fetch", "--out", out)
    sent = {json.loads(each.removeprefix("/graphql"))["query"] for each in upstream.seen if each.startswith("/graphql")}
    assert len(sent) == 2
    for query in sent:
        assert validate(reference_rows.schema, parse(query)) == []
        assert "enableIndirect" not in query and "Pagination" not in query  # both go in the API's announced successor


def test_recorded_answers_of_the_real_services_are_understood(whel, upstream, out, reference_data):
    samples = reference_data / "upstream_samples"
    recorded = {
        "query Meta": "opentargets/graphql/meta_26.09.json",
        "MONDO_0021722": "opentargets/graphql/disease_missing_26.09.json",
        "status.json": "chembl/rest/status_chembl36.json",
        "mechanism.json": "chembl/rest/mechanism_CHEMBL3137343.json",
    }

    def interfere(request):
        if name := next((name for marker, name in recorded.items() if marker in upstream.seen[-1]), None):
            request.reply((samples / name).read_bytes())
        return name

    upstream.interfere = interfere
    upstream.rows.mondo = (samples / "mondo/mondo_2025-11-04_native_subset.obo").read_bytes()
    rows = {each["name"]: each["rows"] for each in whel.json("fetch", "--out", out)["datasets"]}
    assert rows["drug_mechanism"] == 1
    assert (releases(out)["opentargets_api"], releases(out)["mondo"]) == ("26.9.0", "2025-11-04")


def test_throttling_errors_and_drops_change_no_byte(whel, upstream, out, tmp_path):
    whel.run("fetch", "--out", tmp_path / "calm")
    upstream.interfere = unreliable = Unreliable(upstream)
    whel.run("fetch", "--out", out)
    assert set(unreliable.spoilt) == set(Unreliable.WAYS)
    assert releases(out)["files"] == releases(tmp_path / "calm")["files"]


def test_a_list_of_many_pages_is_whole_though_tied_rows_change_places(whel, upstream, out):
    genes = [f"ENSG{number:011}" for number in range(1100)]
    upstream.rows.associations[PCOS] = [association(gene, 1 - number // 37 / 100) for number, gene in enumerate(genes)]
    upstream.shuffles_ties = True
    whel.run("fetch", "--out", out)
    assert targets(out, PCOS) == genes


def test_a_release_that_has_the_old_ids_is_asked_by_them(whel, upstream, out):
    upstream.opentargets = "26.03"
    upstream.rows.associations[OLD_PCOS] = upstream.rows.associations.pop(PCOS)
    upstream.rows.parts["disease"] = as_parts(pa.table({"id": [OLD_PCOS, "GO_0042697"], "name": ["PCOS", "menopause"]}))
    pcos = next(each for each in whel.json("fetch", "--out", out)["conditions"] if each["condition"] == "pcos")
    assert pcos["targets"] == {OLD_PCOS: 100, PCOS: 0}


def test_an_id_that_a_release_has_retired_is_followed(whel, upstream, out):
    upstream.rows.associations["MONDO_9999999"] = upstream.rows.associations.pop(PCOS)
    index = {"id": ["MONDO_9999999", "GO_0042697"], "name": ["PCOS", "menopause"], "obsoleteTerms": [[PCOS], []]}
    upstream.rows.parts["disease"] = as_parts(pa.table(index))
    whel.run("fetch", "--out", out)
    assert len(targets(out, "MONDO_9999999")) == 100


def one_target_short(body):
    del body["data"]["disease"]["associatedTargets"]["rows"][:1]
    return body


def counting(total):
    return lambda body: body | {"page_meta": body["page_meta"] | {"total_count": total}}


@pytest.mark.parametrize(
    ("marker", "change", "message"),
    [
        (PCOS, one_target_short, f"counts 100 targets for {PCOS} but gave 99"),
        (PCOS, lambda _: {"data": {"disease": None}}, "unknown form, at disease"),
        (PCOS, lambda body: body | {"errors": [{"message": "Timeout"}]}, "it reports: Timeout"),
        (PCOS, lambda _: {"errors": [{"message": "Query is too expensive."}]}, "refused the query"),
        (PCOS, lambda _: "<html>Sign in</html>", "not JSON"),
        ("mechanism.json", counting(21), "counts 21 rows of mechanism and gave 20"),
        ("mechanism.json", lambda _: {"error_message": "Sorry"}, "unknown form"),
        ("pref_name__isnull", counting(2_878_135), "ignored the filter"),
    ],
)
def test_a_doubtful_answer_is_never_written(whel, upstream, out, marker, change, message):
    answering(upstream, marker, change)
    error = whel.with_env(WHEL_HTTP_ATTEMPTS=2).error("fetch", "--out", out)
    assert message in error and "is unchanged" in error
    assert not out.exists()


def test_parts_that_are_renamed_during_a_fetch_are_listed_again(whel, upstream, out):
    def rename(request):
        if "target/part-00001" in request.route:
            upstream.part_names = 1

    upstream.has_checksums, upstream.interfere = False, rename
    report = whel.json("fetch", "--out", out)
    assert pq.read_table(out / "opentargets/target").equals(table_of(upstream.rows.parts["target"]))
    assert any("no checksums" in note for note in report["notes"])


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("target/part-00001", lambda rows: rows.parts["target"][0], "does not match the release's checksum"),
        ("target/part-00001", lambda _: "<html>Sign in</html>", "is not a Parquet file"),
        ("output/target/", lambda _: '<a href="_SUCCESS">x</a>', "the listing of target lacks"),
        ("assets", lambda _: "<html>Sign in</html>", "not an OBO file"),
    ],
)
def test_a_wrong_download_is_never_kept(whel, upstream, out, route, body, message):
    upstream.interfere = lambda request: route in request.route and not request.reply(body(upstream.rows))
    assert message in whel.with_env(WHEL_HTTP_ATTEMPTS=2).error("fetch", "--out", out)
    upstream.interfere = None
    whel.run("fetch", "--out", out)
    assert pq.read_table(out / "opentargets/target").equals(table_of(upstream.rows.parts["target"]))


def test_a_required_dataset_that_is_missing_is_named(whel, upstream, out):
    del upstream.rows.parts["drug_molecule"]
    assert "no rows of drug_molecule" in whel.error("fetch", "--out", out)


def test_rows_of_two_releases_are_never_mixed(whel, upstream, out):
    def release(request):
        if "molecule.json" in request.route and upstream.chembl == "36":
            upstream.chembl = "37"
            upstream.rows = replace(upstream.rows, chembl=upstream.rows.chembl | {"mechanism": mechanisms[:5]})

    mechanisms, upstream.interfere = upstream.rows.chembl["mechanism"], release
    assert "chembl 36 to 37" in whel.error("fetch", "--out", out)
    datasets = whel.json("fetch", "--out", out)["datasets"]
    assert {"source": "chembl", "release": "37", "name": "drug_mechanism", "rows": 5} in datasets


def test_releases_can_be_pinned(whel, upstream, out):
    pins = ("--opentargets-release", "26.09", "--chembl-release", "36", "--mondo-release", "2026-05-05")
    whel.run("fetch", "--out", out, *pins)
    assert "/mondo/download/v2026-05-05/mondo.obo" in upstream.seen


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--opentargets-release", "26.06"), "serves only its current release, 26.09"),
        (("--chembl-release", "35"), "serves only its current release, 36"),
        (("--mondo-release", "2020-01-01"), "no mondo.obo in the release 2020-01-01"),
        (("--mondo-release", "../latest"), "Write it like 2026-05-05"),
        (("--graph", "hetionet"), "Choose from drkg"),
        (("--graphs-only",), "Name a graph"),
        (("--without", "mondo"), "Choose from genetics"),
    ],
)
def test_what_cannot_be_had_is_refused_and_leaves_nothing(whel, out, options, message):
    assert message in whel.error("fetch", "--out", out, *options)
    assert list(out.parent.iterdir()) == []


def test_a_wrong_address_names_its_setting(whel, out):
    wrong = whel.with_env(WHEL_CHEMBL_URL=whel.env["WHEL_MONDO_URL"])
    assert "Check WHEL_CHEMBL_URL" in wrong.error("fetch", "--out", out)
