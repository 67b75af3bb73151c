"""Names against the reference registry. The expected answers are model-labelled."""

import json
from collections import defaultdict

import pytest

from domain.drugs import NameKind
from knowledge_graph.resolution.stored import resolver_of
from stores import snapshots
from stores.snapshots import Snapshots

ESTRADIOL = "CHEMBL.COMPOUND:CHEMBL135"
CITALOPRAM = "CHEMBL.COMPOUND:CHEMBL549"
ESCITALOPRAM = "CHEMBL.COMPOUND:CHEMBL1508"


@pytest.fixture(scope="module")
def client(corpus):
    with corpus.client() as client:
        yield client


@pytest.fixture(scope="module")
def resolve(client):
    def ask(name, kind="drug"):
        response = client.post("/v1/resolve", json={"kind": kind, "names": [name]})
        assert response.status_code == 200, response.text
        return response.json()["items"][0]

    return ask


@pytest.mark.parametrize(
    ("name", "generic", "method"),
    [
        ("chembl:CHEMBL1703", "METFORMIN", "id"),
        ("DB00331", "METFORMIN", "id"),
        ("Metformin HCl 500 mg", "METFORMIN", "salt"),
        ("metformin, extended release", "METFORMIN", "name"),
        ("metformin for PCOS", "METFORMIN", "name"),
        ("Glucophage XR", "METFORMIN", "synonym"),
        ("Lupron Depot (leuprolide acetate)", "LEUPROLIDE", "synonym"),
        ("17β-oestradiol", "ESTRADIOL", "synonym"),
        ("oestradiol valerate", "ESTRADIOL VALERATE", "synonym"),
        ("norethisterone acetate", "NORETHINDRONE ACETATE", "synonym"),
        ("Red Clover", "CLOVER, RED", "name"),
        ("Acid, Folic", "FOLIC ACID", "name"),
        ("vitamin D3", "CHOLECALCIFEROL", "synonym"),
        ("vitamin D2", "ERGOCALCIFEROL", "synonym"),
        ("tranexamic acid (TXA)", "TRANEXAMIC ACID", "name"),
        ("52 mg levonorgestrel-releasing intrauterine system", "LEVONORGESTREL", "name"),
        ("the SSRI sertraline", "SERTRALINE", "name"),
        ("Ganirelix Acetate", "GANIRELIX ACETATE", "name"),
        ("estradiol (as valerate)", "ESTRADIOL VALERATE", "name"),
        ("metformin 850 mg b.i.d. p.o.", "METFORMIN", "name"),
        ("letrozole versus placebo", "LETROZOLE", "name"),
        ("Mirena coil", "LEVONORGESTREL", "synonym"),
        ("Puregon", "FOLLITROPIN BETA", "synonym"),
        ("XL-418", "XL-418", "name"),
    ],
)
def test_one_drug(resolve, name, generic, method):
    found = resolve(name)
    assert (found["kind"], found["enrichment"]["generic_name"], found["method"]) == ("drug", generic, method)
    assert len(found["ids"]) == 1


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Janumet XR 50/1000", "METFORMIN + SITAGLIPTIN"),
        ("Prempro", "ESTROGENS, CONJUGATED + MEDROXYPROGESTERONE ACETATE"),
        ("Angeliq", "ESTRADIOL + DROSPIRENONE"),
        ("Symbyax", "OLANZAPINE + FLUOXETINE"),
        ("Marvelon", "DESOGESTREL + ETHINYL ESTRADIOL"),
        ("Claritin-D", "LORATADINE + PSEUDOEPHEDRINE"),
        ("Yaz (drospirenone/ethinyl estradiol)", "DROSPIRENONE + ETHINYL ESTRADIOL"),
        ("2% amitriptyline/2% baclofen cream", "AMITRIPTYLINE + BACLOFEN"),
        ("desipramine with or without lidocaine", "DESIPRAMINE + LIDOCAINE"),
        ("DROSPIRENONE\\ETHINYL ESTRADIOL", "DROSPIRENONE + ETHINYL ESTRADIOL"),
        ("Daktacort", "MICONAZOLE + HYDROCORTISONE"),
        ("CEE + MPA", "ESTROGENS, CONJUGATED + MEDROXYPROGESTERONE ACETATE"),
        ("EE 30 mcg/dienogest 2 mg (21/7)", "ETHINYL ESTRADIOL + DIENOGEST"),
        ("metformin alone or in combination with clomiphene", "METFORMIN + CLOMIPHENE"),
        ("metformin-clomiphene", "METFORMIN + CLOMIPHENE"),
        ("vitamins C and E", "ASCORBIC ACID + VITAMIN E"),
        ("aromatase inhibitors combined with GnRH analogue", "aromatase inhibitors + GnRH agonists"),
        ("metformin plus lifestyle changes", "METFORMIN"),
    ],
)
def test_combination(resolve, name, parts):
    found = resolve(name)
    assert (found["kind"], " + ".join(part["name"] for part in found["components"])) == ("combination", parts)
    assert set(found["ids"]) == {curie for part in found["components"] for curie in part["ids"]}


@pytest.mark.parametrize(
    ("name", "member", "outsider"),
    [
        ("SSRIs (e.g., sertraline, fluoxetine)", "paroxetine", "amitriptyline"),
        ("SSRIs or SNRIs", "venlafaxine", "bupropion"),
        ("gonadotropin-releasing hormone (GnRH) agonists", "goserelin", "elagolix"),
        ("oral GnRH receptor antagonists", "elagolix", "goserelin"),
        ("aromatase inhibitor", "letrozole", "tamoxifen"),
        ("low-dose vaginal oestrogen", "estriol", "diethylstilbestrol"),
        ("anti-androgens", "spironolactone", "enzalutamide"),
        ("antifungals", "fluconazole", "metronidazole"),
        ("vitamin D", "cholecalciferol", "calcitriol"),
    ],
)
def test_class(resolve, name, member, outsider):
    found = resolve(name)
    assert found["kind"] == "class"
    assert resolve(member)["ids"][0] in found["ids"]
    assert resolve(outsider)["ids"][0] not in found["ids"]


@pytest.mark.parametrize(
    "name",
    ["cold knife vestibulectomy", "copper IUD", "tryptophan-rich diet", "carbon dioxide laser", "ice packs", "N/A"],
)
def test_not_a_drug(resolve, name):
    assert (resolve(name)["status"], resolve(name)["ids"]) == ("not_a_drug", [])


@pytest.mark.parametrize(
    "name",
    [
        *("Celexa (escitalopram)", "Yaz (drospirenone)", "SSRIs (e.g., venlafaxine)", "metformin or placebo"),
        *("MPA", "thyroxine", "Canesten HC", "metformin combination therapy"),
        *("17α-estradiol", "R-citalopram", "D-chiro-inositol", "testosterone acetate", "DHEA sulfate"),
        *("tacrolimus + MPA", "Depo + estradiol", "letrozole vs clomiphene", "coconut oil", "calcium 45"),
        *("testosterone blocker", "non-metformin therapy", "insulin resistance", "lidocaine nerve block"),
    ],
)
def test_doubt_goes_to_review(resolve, name):
    found = resolve(name)
    assert (found["status"], found["reason"], found["ids"]) == ("needs_review", "ambiguous", [])


@pytest.mark.parametrize(
    ("name", "nearest"), [("citalopam", CITALOPRAM), ("escitalopran", ESCITALOPRAM), ("estradol", ESTRADIOL)]
)
def test_a_near_match_is_only_a_candidate(resolve, name, nearest):
    found = resolve(name)
    assert (found["reason"], found["ids"], found["candidates"][0]["id"]) == ("no_match", [], nearest)


def test_a_combination_with_an_unknown_part_offers_no_candidate(resolve):
    found = resolve("metformin + letrazole")
    assert (found["status"], found["candidates"]) == ("needs_review", [])
    assert "LETROZOLE" in found["detail"]


def test_qualifiers_and_enrichment(resolve):
    found = resolve("oral letrozole 2.5 mg daily")
    assert found["qualifiers"] == ["oral", "2.5 mg", "daily"]
    assert found["enrichment"] == {
        "generic_name": "LETROZOLE",
        "classes": ["aromatase inhibitors"],
        "atc_codes": ["L02BG04"],
        "targets": ["CYP19A1"],
        "lineage": [],
    }


@pytest.mark.parametrize(
    ("name", "curie", "slug", "method"),
    [
        ("Polycystic Ovary Syndrome (PCOS)", "MONDO:0008487", "pcos", "name"),
        ("Stein-Leventhal syndrome", "MONDO:0008487", "pcos", "synonym"),
        ("mesh:D004715", "MONDO:0005133", "endometriosis", "xref"),
        ("Perimenopause / Menopause", "GO:0042697", "menopause", "name"),
        ("premature menopause", "MONDO:0001119", None, "name"),
        ("premenstrual syndrome", "MONDO:0004169", None, "synonym"),
        ("MONDO:0000002", "MONDO:0009299", None, "replaced_by"),
    ],
)
def test_condition(resolve, name, curie, slug, method):
    found = resolve(name, "condition")
    assert (found["ids"], found["slug"], found["method"]) == ([curie], slug, method)


def test_condition_lineage_and_doubts(resolve):
    assert resolve("PMDD", "condition")["enrichment"]["lineage"][0] == "MONDO:0004169"
    for name in ("endometriosys", "PMS", "breast cancer (PCOS)", "endometriosis and adenomyosis"):
        assert resolve(name, "condition")["status"] == "needs_review", name


def test_the_names_of_one_drug_share_its_answer(corpus):
    """Over the whole registry: no name of a drug leads to an empty record when another leads to its mechanism."""
    store = Snapshots(corpus.home)
    snapshot = store.open(store.current_id())
    drugs = {drug.id: drug for drug in snapshot.read(snapshots.DRUGS)}
    resolver = resolver_of(snapshot, list(drugs.values()))
    by_name = defaultdict(list)
    for drug in drugs.values():
        by_name[drug.name].append(drug)
    twins = [records for records in by_name.values() if len(records) > 1]
    assert len(twins) > 50
    for records in twins:
        (answer,) = resolver.drug(records[0].id).ids
        assert bool(drugs[answer].mechanisms) >= any(record.mechanisms for record in records)
        names = [name.text for record in records for name in record.names if name.kind is not NameKind.MINED]
        found = {curie for name in (*names, *(record.id for record in records)) for curie in resolver.drug(name).ids}
        assert found & {record.id for record in records} <= {answer}, records[0].name
    for name, generic in (("Saxenda", "liraglutide"), ("Victoza", "liraglutide"), ("Metformin XR", "metformin")):
        assert resolver.drug(name).ids == resolver.drug(generic).ids


def test_audit_of_the_corpus(client):
    audit = client.get("/v1/audit/resolution?sample=3").json()
    overall = audit["overall"]
    assert overall["names"] == overall["resolved"] + overall["not_a_drug"] + overall["needs_review"] == 170
    assert overall["settled_rate"] >= 0.9
    assert audit["flagged"] == sum(audit["flagged_by_reason"].values()) == overall["needs_review"]
    assert len(audit["unresolved_sample"]) == 3
    assert len(audit["by_condition"]) == 6
    assert {"pubmed", "reddit", "opentargets"} <= {rate["group"] for rate in audit["by_pipeline"]}
    drugs = audit["drug_enrichment"]
    assert drugs["mean_fields"] == pytest.approx(sum(drugs["filled"].values()) / overall["resolved"])
    assert "Mazdutide" in json.dumps(client.get("/v1/audit/resolution").json()["unresolved_sample"])
