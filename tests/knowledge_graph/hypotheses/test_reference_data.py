"""The six shortlists on the reference data with its extras."""

import shutil

import pytest

from tests.harness import Whel


@pytest.fixture(scope="module")
def client(reference_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("extra")
    for sources in ("sources", "extra/sources"):
        for file in filter(lambda path: path.is_file(), (reference_data / sources).rglob("*")):
            copy = folder / "sources" / file.relative_to(reference_data / sources)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    signals = next((reference_data / "whel").rglob("corpus-snapshot.json"))
    tables = [f"--knowledge={reference_data}/extra/knowledge/{name}.csv" for name in ("genes", "warnings")]
    whel = Whel(folder / "home")
    whel.run("build", "--sources", folder / "sources", "--signals", signals, *tables)
    with whel.client() as client:
        yield client


def items(client, condition, **query):
    return client.get("/v1/shortlist", params={"condition": condition} | query).json()["items"]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("endometriosis", {"ELAGOLIX", "DIENOGEST", "LETROZOLE"}),
        ("pcos", {"LETROZOLE", "METFORMIN", "SPIRONOLACTONE"}),
        ("adenomyosis", {"ELAGOLIX", "DIENOGEST", "TRANEXAMIC ACID"}),
        ("pmdd", {"SERTRALINE"}),
        ("vulvodynia", {"PREGABALIN", "DULOXETINE", "LIDOCAINE"}),
        ("menopause", {"ESTRADIOL", "FEZOLINETANT", "PAROXETINE"}),
    ],
)
def test_each_top_ten_holds_what_clinicians_use(client, condition, expected):
    top = items(client, condition, limit=10)
    assert len(top) == 10
    assert expected <= {drug["name"] for item in top for drug in item["drugs"]}


@pytest.mark.parametrize("condition", ["endometriosis", "adenomyosis"])
def test_no_estrogen_or_estrogen_modulator_is_listed_where_estrogen_drives_the_disease(client, condition):
    listed = items(client, condition, limit=1000, max_chains=0)
    assert not [item for item in listed if {"ESR1", "ESR2"} & set(item["genes"]) and item["action"] != "lowers"]
    assert {"DIETHYLSTILBESTROL", "TAMOXIFEN", "ANASTROZOLE"}.isdisjoint(
        drug["name"] for item in listed for drug in item["drugs"]
    )


def test_other_forms_and_other_terms_count_as_tried(client):
    drugs = {drug["name"]: drug for drug in items(client, "adenomyosis", drug="ulipristal", include="all")[0]["drugs"]}
    assert "as ulipristal acetate" in drugs["ULIPRISTAL"]["tested_summary"]
    (item,) = items(client, "menopause", drug="fezolinetant")
    assert item["standard_care"]
    assert "approved for hot flashes" in item["drugs"][0]["tested_summary"].lower()
