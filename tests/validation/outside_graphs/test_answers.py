"""Whel's signals against small complete sources whose every edge is known, and against the published samples."""

import pytest

from adapters.outside_graphs import scores
from tests.harness import Whel
from tests.validation.outside_graphs.files import disease, drkg, drug, gene, primekg, write

METFORMIN, LETROZOLE, DANAZOL = drug("DB00331"), drug("DB01006"), drug("DB01406")
ENDOMETRIOSIS, PCOS, AROMATASE = disease("5133"), disease("8487"), gene("1588", "CYP19A1")
PRIMEKG = [
    ("indication", "indication", DANAZOL, ENDOMETRIOSIS),
    ("contraindication", "contraindication", DANAZOL, ENDOMETRIOSIS),
    ("off-label use", "off-label use", METFORMIN, PCOS),
    ("drug_protein", "target", LETROZOLE, AROMATASE),
    ("drug_protein", "enzyme", drug("DB00248", "Cabergoline"), AROMATASE),
    ("disease_protein", "associated with", AROMATASE, ENDOMETRIOSIS),
    # A gene whose number is that of PCOS.
    ("drug_protein", "target", LETROZOLE, gene("8487", "GEMIN2")),
    ("contraindication", "contraindication", drug("DB00014", "Goserelin"), disease("99_10888", "a group")),
    ("indication", "indication", drug("DB01104", "Sertraline"), disease("4169", "premenstrual tension")),
    *(("disease_protein", "associated with", gene(n, f"G{n}"), disease("777")) for n in (1, 2, 3)),
    ("disease_protein", "associated with", gene(1, "G1"), disease("778")),
]
DRKG = [
    ("Compound::DB00331", "Hetionet::CtD::Compound:Disease", "Disease::DOID:11612"),
    ("Compound::DB00331", "DRUGBANK::target::Compound:Gene", "Gene::4696"),
    ("Disease::MESH:D011085", "Hetionet::DaG::Disease:Gene", "Gene::4696"),
    ("Compound::DB01006", "GNBR::Sa::Compound:Disease", "Disease::MESH:D004715"),
]
SIGNALS = (
    "drug,condition,tier",
    "danazol,endometriosis,strong",
    "estradiol,endometriosis,exploratory",
    "letrozole,endometriosis,moderate",
    "cabergoline,endometriosis,emerging",
    "metformin,pcos,strong",
    "letrozole,pcos,strong",
    "spironolactone,pcos,moderate",
    "escitalopram,pcos,exploratory",
    "GnRH agonist,adenomyosis,moderate",
    "sertraline,pmdd,strong",
    "lidocaine,vulvodynia,emerging",
    "paroxetine,menopause,strong",
)
# The example has no DrugBank ids. Escitalopram is left without one.
DRUGBANK_IDS = {
    "CHEMBL1431": "DB00331",
    "CHEMBL1444": "DB01006",
    "CHEMBL1479": "DB01406",
    "CHEMBL1201087": "DB00248",
    "CHEMBL1201247": "DB00014",
    "CHEMBL809": "DB01104",
    "CHEMBL1393": "DB00421",
    "CHEMBL79": "DB00281",
    "CHEMBL490": "DB00715",
}


def answers(client):
    """All that the API says of the graph, apart from what is about outside sources."""
    signals = client.get("/v1/signals?limit=1000").json()
    routes = ["/v1/coverage", "/v1/crosstab", "/v1/graph/stats", "/v1/graph/schema"]
    routes += [f"/v1/signals/{each['id']}" for each in signals["items"][::4]]
    routes += [f"/v1/{route}?drug=danazol&condition=endometriosis" for route in ("support", "subgraph")]
    bodies = {route: client.get(route).raise_for_status().json() for route in routes}
    return signals, {route: {k: v for k, v in body.items() if k != "validation"} for route, body in bodies.items()}


def files_of(home):
    paths = (
        path
        for path in home.rglob("*")
        if path.is_file() and path.relative_to(home).parts[0] not in ("outside", "embedded")
    )
    return {path: path.read_bytes() for path in paths if not path.name.endswith(("-shm", "-wal"))}


class Loaded:
    def __init__(self, whel, client):
        self.whel, self.client = whel, client
        self.signals = client.get("/v1/signals?limit=1000").json()["items"]

    def id_of(self, name, condition):
        return next(s["id"] for s in self.signals if (s["drug"].lower(), s["condition"]) == (name, condition))

    def check(self, name, condition, source):
        items = self.client.get(f"/v1/signals/{self.id_of(name, condition)}/validation").json()["items"]
        return next(each for each in items if each["source"] == source)


@pytest.fixture(scope="module")
def mapped(tmp_path_factory):
    """The example's biology under signals of our own, with a crosswalk to the outside graphs' drug ids."""
    folder = tmp_path_factory.mktemp("mapped")
    whel = Whel(folder / "home")
    whel.run("build", "--example", "--signals", write(folder / "signals.csv", *SIGNALS))
    rows = map(",".join, DRUGBANK_IDS.items())
    whel.run("validation", "load", write(folder / "ids.csv", "chembl_id,drugbank_id", *rows))
    return whel


@pytest.fixture(scope="module")
def known(mapped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("known")
    whel = mapped.copy(folder / "home")
    whel.run("validation", "load", primekg(folder / "kg.csv", *PRIMEKG), "--complete")
    whel.run("validation", "load", drkg(folder / "drkg.tsv", *DRKG))
    with whel.client() as client:
        yield Loaded(whel, client)


@pytest.fixture(scope="module")
def sampled(corpus, reference_data, tmp_path_factory):
    """The published samples, loaded under a running server."""
    whel = corpus.copy(tmp_path_factory.mktemp("sampled") / "home")
    data = reference_data / "validation"
    patterns = ("primekg/kg_drug_disease*", "drkg/drkg_*", "txgnn/*", "matrix/*.parquet", "crosswalks/drugbank_chebi*")
    with whel.client() as client:
        loaded = Loaded(whel, client)
        loaded.empty_report = client.get("/v1/validation").json()
        loaded.empty_checks = client.get(f"/v1/signals/{loaded.signals[0]['id']}/validation").json()
        loaded.answers, loaded.files = answers(client), files_of(whel.home)
        whel.run("validation", "load", *(path for pattern in patterns for path in data.glob(pattern)))
        yield loaded


def test_loading_changes_neither_the_snapshot_nor_any_answer(sampled):
    assert len(sampled.client.get("/v1/validation").json()["sources"]) == 4
    assert sampled.files
    assert files_of(sampled.whel.home) == sampled.files
    with sampled.whel.client() as restarted:
        assert answers(restarted) == sampled.answers


def test_with_nothing_loaded_the_answers_are_empty_and_say_what_to_do(sampled):
    assert sampled.empty_checks["items"] == sampled.empty_report["agreement"] == []
    assert "whel validation load" in sampled.empty_report["notes"][0]


def test_the_published_samples_give_their_own_figures(sampled):
    assert sampled.check("danazol", "endometriosis", "primekg")["outcome"] == "indication"
    score = sampled.check("goserelin", "adenomyosis", "txgnn")["findings"][0]["score"]
    assert (round(score["value"], 3), score["rank"], score["rank_of"]) == (0.992, 2, 50)
    letrozole = sampled.check("letrozole", "endometriosis", "matrix")
    assert (letrozole["findings"][0]["score"]["value"], letrozole["findings"][0]["precision"]) == (
        4.1738,
        "approximate",
    )
    assert letrozole["mappings"][0]["steps"][-1]["origin"] == "drugbank_chebi_2015.tsv.gz"
    assert sampled.check("metformin", "pcos", "matrix")["reason"] == "not_scored"


def test_an_id_that_a_loose_crosswalk_gives_to_two_drugs_is_neithers(sampled):
    escitalopram = sampled.check("escitalopram", "vulvodynia", "matrix")
    assert (escitalopram["reason"], "another drug" in escitalopram["summary"]) == ("drug_unmapped", True)


def test_a_sample_never_claims_that_something_is_absent_upstream(sampled):
    items = sampled.client.get("/v1/validation/signals?limit=1000").json()["items"]
    assert len(items) == 4 * len(sampled.signals)
    assert not [
        each for each in items if each["reason"] in ("no_edge", "drug_absent") or each["contraindicated"] is False
    ]
    assert {each["condition"] for each in items if each["reason"] == "condition_absent"} == {"menopause"}
    report = sampled.client.get("/v1/validation").json()
    assert [each["tag_agreement"] for each in report["agreement"]] == [None] * 4
    assert ["txgnn", "primekg"] in [each["sources"] for each in report["not_independent"]]


@pytest.mark.parametrize(
    ("name", "condition", "outcome", "reason", "contraindicated"),
    [
        ("danazol", "endometriosis", "contraindication", None, True),
        ("metformin", "pcos", "off_label", None, False),
        ("letrozole", "endometriosis", "shared_gene", None, False),
        ("letrozole", "pcos", "nothing", "no_edge", False),
        ("cabergoline", "endometriosis", "nothing", "no_edge", False),
        ("spironolactone", "pcos", "nothing", "drug_absent", None),
        ("escitalopram", "pcos", "nothing", "drug_unmapped", None),
        ("lidocaine", "vulvodynia", "nothing", "condition_absent", None),
        ("paroxetine", "menopause", "nothing", "condition_absent", None),
    ],
)
def test_a_complete_graph_says_what_it_holds_or_why_not(known, name, condition, outcome, reason, contraindicated):
    check = known.check(name, condition, "primekg")
    assert (check["outcome"], check["reason"], check["contraindicated"]) == (outcome, reason, contraindicated)


def test_our_direction_stands_beside_our_tag(known):
    check = known.check("estradiol", "endometriosis", "primekg")
    assert (check["tag"], check["direction"]) == ("supports", "opposed")
    assert "tag supports, direction opposed" in known.whel.run("validation", "show", check["signal_id"]).stdout
    assert "\topposed" in known.client.get(f"/v1/signals/{check['signal_id']}/validation?format=tsv").text


def test_a_shared_gene_comes_with_its_path(known):
    (finding,) = known.check("letrozole", "endometriosis", "primekg")["findings"]
    assert [(edge["head"], edge["tail"]) for edge in finding["path"]] == [("DB01006", "1588"), ("1588", "5133")]
    assert (finding["gene"]["symbol"], finding["gene"]["in_our_support"]) == ("CYP19A1", True)


def test_both_of_drkgs_pcos_nodes_count_and_a_side_effect_is_no_treatment(known):
    metformin = known.check("metformin", "pcos", "drkg")
    assert [each["outcome"] for each in metformin["findings"]] == ["indication", "shared_gene"]
    assert known.check("letrozole", "endometriosis", "drkg")["outcome"] == "side_effect"


def test_a_proxy_stands_beside_the_answer_and_never_in_its_place(known):
    check = known.check("sertraline", "pmdd", "primekg")
    assert (check["outcome"], check["reason"]) == ("nothing", "condition_absent")
    assert [each["outcome"] for each in check["proxy_findings"]] == ["indication"]


def test_a_class_names_its_contraindicated_member_and_a_grouped_disease_is_approximate(known):
    check = known.check("gnrh agonist", "adenomyosis", "primekg")
    assert check["summary"].startswith("CONTRAINDICATED: GOSERELIN")
    assert check["findings"][0]["precision"] == "approximate"


def test_contraindications_come_first_everywhere(known):
    danazol = known.id_of("danazol", "endometriosis")
    listed = known.client.get("/v1/validation/signals?limit=1000").json()["items"]
    warned = known.client.get("/v1/validation").json()["contraindications"]
    assert danazol in [each["signal_id"] for each in warned]
    assert listed[: len(warned)] == warned
    assert known.whel.run("validation", "report").stdout.startswith("CONTRAINDICATIONS")
    shown = known.whel.run("validation", "show", danazol).stdout
    assert "PrimeKG: CONTRAINDICATED. Indicated. PrimeKG lists both" in shown
    assert "DB01406 -[contraindication]-> 5133" in shown


def test_the_report_adds_up_and_measures_thinness(known):
    report = known.client.get("/v1/validation").json()
    agreement = report["agreement"][0]
    for groups in (agreement["by_tag"], agreement["by_tier"]):
        assert sum(sum(g["by_outcome"].values()) + sum(g["by_reason"].values()) for g in groups) == len(known.signals)
    answered = [
        each
        for each in known.client.get("/v1/validation/signals?source=primekg&limit=1000").json()["items"]
        if each["kind"] == "drug" and each["reason"] in (None, "no_edge")
    ]
    agreeing = [each for each in answered if (each["tag"] == "supports") == (each["outcome"] == "shared_gene")]
    assert 0 < len(agreeing) < len(answered)
    assert (agreement["tag_agreement"]["hits"], agreement["tag_agreement"]["total"]) == (len(agreeing), len(answered))
    assert report["coverage"][0]["densities"][0] == {
        "measure": "genes",
        "count": 1,
        "other_diseases": 3,
        "others_with_any": 2,
        "median_of_those": 2,
        "share_with_more": pytest.approx(1 / 3),
    }


def test_the_list_filters_alike_by_route_and_by_command(known):
    route = "/v1/validation/signals?source=primekg&condition=PCOS&outcome=off_label"
    items = known.client.get(route).json()["items"]
    assert {(each["condition"], each["outcome"]) for each in items} == {("pcos", "off_label")}
    flags = ("--source", "primekg", "--condition", "PCOS", "--outcome", "off_label")
    assert known.whel.json("validation", "signals", *flags)["items"] == items
    assert len(known.client.get(f"{route}&format=tsv").text.splitlines()) == len(items) + 1
    for missing in ("/v1/validation/signals?source=matrix", "/v1/signals/nothing/validation"):
        assert known.client.get(missing).status_code == 404


def test_a_damaged_source_is_reported_and_the_others_still_answer(known, tmp_path):
    whel = known.whel.copy(tmp_path / "home")
    (whel.home / "outside" / "primekg.zip").write_bytes(b"damaged")
    with whel.client() as client:
        damaged = Loaded(whel, client)
        check = damaged.check("metformin", "pcos", "primekg")
        assert (check["reason"], check["contraindicated"]) == ("unreadable", None)
        assert damaged.check("metformin", "pcos", "drkg")["outcome"] == "indication"
        assert [each["name"] for each in client.get("/v1/validation").json()["unreadable"]] == ["primekg"]


def test_of_a_large_table_only_the_conditions_scores_are_kept(mapped, tmp_path, monkeypatch):
    monkeypatch.setattr(scores, "KEEP_ALL_UP_TO", 2)
    whel = mapped.copy(tmp_path / "home")
    rows = [f"CHEBI:6801,MONDO:{number:07},3.5,12" for number in (8487, 1, 2)]
    table = write(tmp_path / "matrix.csv", "source,target,transformed_treat_score,rank_drug", *rows)
    drugs = write(tmp_path / "drug-list.csv", "id,translator_id,drugbank_id", "EC:1,CHEBI:6801,DB00331")
    assert whel.json("validation", "load", table, drugs)["sources"][0]["rows_not_kept"] == 2
    items = whel.json("validation", "signals", "--outcome", "score")["items"]
    (finding,) = next(each for each in items if each["drug"] == "metformin")["findings"]
    assert (finding["score"]["rank"], finding["precision"]) == (12, "exact")
