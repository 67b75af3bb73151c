import csv
import gzip
import io
import json
import sys

import pytest

from tests.harness import Whel

TRIAL = "We randomised 200 patients (120 women, 80 men)."
JATS = """<article><front><article-meta><article-id pub-id-type="pmc">7</article-id>
<title-group><article-title>A trial</article-title></title-group><abstract><p>Pain fell.</p></abstract>
</article-meta></front><body>
<sec><title>Introduction</title><p>One trial enrolled 900 men.</p></sec>
<sec><title>Methods</title><p>Pregnant women were excluded.</p>
<table-wrap><label>Table 1</label><caption><p>Baseline characteristics</p></caption><table>{}</table></table-wrap>
</sec></body></article>"""
DIFFERENCES = "Drug,Worse in women,Finding,Citation\n"


def pubmed(abstract, *tags):
    headings = "".join(f"<MeshHeading><DescriptorName>{tag}</DescriptorName></MeshHeading>" for tag in tags)
    return (
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>5</PMID><Article><ArticleTitle>A trial</ArticleTitle>"
        f"<Abstract><AbstractText>{abstract}</AbstractText></Abstract></Article>"
        f"<MeshHeadingList>{headings}</MeshHeadingList></MedlineCitation></PubmedArticle></PubmedArticleSet>"
    )


def registration(sex, criteria):
    return {
        "protocolSection": {
            "identificationModule": {"nctId": "NCT00000001", "briefTitle": "A trial"},
            "designModule": {"enrollmentInfo": {"count": 50, "type": "ESTIMATED"}},
            "eligibilityModule": {"sex": sex, "eligibilityCriteria": criteria},
        }
    }


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Whel(tmp_path_factory.mktemp("home")).client() as client:
        yield client


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("rows", "female", "male"),
    [
        (["|Drug (n=20)|Placebo (n=20)|P", "Female, n (%)|12 (60)|10 (50)|0.5", "Male, n (%)|8 (40)|10 (50)|"], 22, 18),
        (["|All (n=40)|Drug (n=20)|Placebo (n=20)", "Women|22 (55%)|12 (60%)|10 (50%)"], 22, None),
        (["|Drug (n=20)|Placebo (n=20)", "Sex (male/female)|8/12|10/10"], 22, 18),
        (["|Drug (n=200)|Placebo (n=200)", "Female (%)|60|50"], None, None),
    ],
)
def test_a_full_text_is_counted_from_its_table(client, rows, female, male):
    table = "".join(f"<tr><td>{row.replace('|', '</td><td>')}</td></tr>" for row in rows)
    found = client.post("/v1/sex-equity", json={"jats_xml": JATS.format(table)}).json()
    assert (found["id"], found["n_female"], found["n_male"]) == ("PMC7", female, male)
    assert found["provenance"]["n_female"]["location"] == ("Table 1 Baseline characteristics" if female else None)
    assert found["provenance"]["pregnancy_excluded"]["source"] == "full_text"


@pytest.mark.parametrize(
    ("abstract", "tags", "composition", "source"),
    [
        ("Pain fell.", ["Humans", "Female"], "female_only", "structured_field"),
        (TRIAL, ["Humans", "Female"], "mixed", "abstract"),
        ("Pain fell.", ["Humans", "Animals", "Male"], "unknown", "unavailable"),
    ],
)
def test_mesh_fills_in_only_what_the_abstract_leaves_out(client, abstract, tags, composition, source):
    found = client.post("/v1/sex-equity", json={"pubmed_xml": pubmed(abstract, *tags)}).json()
    assert (found["composition"], found["provenance"]["composition"]["source"]) == (composition, source)


@pytest.mark.parametrize(
    ("sex", "criteria", "composition", "excluded"),
    [
        ("ALL", "Inclusion Criteria:\n* Adults\nExclusion Criteria:\n* Pregnancy", "unknown", True),
        ("FEMALE", "Inclusion Criteria:\n* Negative pregnancy test", "female_only", True),
        ("FEMALE", "Inclusion:\n\n* Pregnant women\n\nExclusion:\n\n* Pregnant women with gout", "female_only", False),
    ],
)
def test_a_registration_gives_its_design_and_no_count(client, sex, criteria, composition, excluded):
    found = client.post("/v1/sex-equity", json={"trial": registration(sex, criteria)}).json()
    assert (found["composition"], found["pregnancy_excluded"], found["n_female"]) == (composition, excluded, None)


def test_recorded_records(whel, reference_data):
    folder = reference_data / "literature" / "responses"
    names = ["clinicaltrials/study_NCT02552212.json", "pmc/PMC4590707.nxml", "ncbi/efetch_two_old.xml"]
    items = whel.json("sex-equity", *(folder / name for name in names))["items"]
    assert [(each["id"], each["n_female"], each["n_male"]) for each in items] == [
        ("NCT02552212", 163, 154),
        ("PMC4590707", 81, None),
        ("12091962", None, None),
        ("9997", None, None),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"Abstract\n\n{TRIAL}"),
        ("a.txt", TRIAL.replace("women, ", "women,\r\n").encode("utf-16")),
        ("a.csv", f"PMID;Title;Abstract\r\n5;A trial;{TRIAL}\r\n"),
        ("export.txt", f"title\tabstract\nA trial\t{TRIAL}\n"),
        ("a.jsonl", json.dumps({"id": 5, "abstract": TRIAL})),
        ("a.json", json.dumps([{"title": None, "abstract": TRIAL}], indent=2)),
        ("a.xml.gz", gzip.compress(pubmed(TRIAL).encode(), mtime=0)),
    ],
)
def test_each_kind_of_file(whel, save, name, content):
    [found] = whel.json("sex-equity", save(name, content))["items"]
    assert (found["n_female"], found["n_male"]) == (120, 80)


def test_standard_input_and_options_answer_as_the_route_does(whel, client, monkeypatch):
    answer = client.post("/v1/sex-equity", json={"abstract": TRIAL}).json()
    assert whel.json("sex-equity", "--abstract", TRIAL)["items"] == [answer]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TRIAL.encode())))
    printed = whel.run("sex-equity", "-").stdout
    assert TRIAL in printed and "Band F3: 60% female" in printed


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", " \n", "holds no study"),
        ("a.csv", "id,summary\n1,Pain\n", "no column 'abstract'"),
        ("a.csv", "id,abstract\n1,Pain\n2,\n", "line 3: There is neither a title nor an abstract"),
        ("a.xml", pubmed(TRIAL)[:-30], "not well-formed"),
        ("a.json", '{\n"protocolSection": {', "not valid JSON"),
        ("a.json", "// saved today\n{}", "not valid JSON"),
        ("a.ris", "TY  - JOUR\nAB  - Pain\nER  - \n", "Export it as CSV"),
        ("a.pdf", "%PDF-1.7", "is a PDF"),
        pytest.param("a.txt", "word " * 20_001, "over 100,000 characters", id="too long"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(whel, save, name, content, message):
    error = whel.error("sex-equity", save(name, content))
    assert name in error and message in error


def test_a_batch_keeps_its_order_and_its_failures(client):
    items = [
        {"id": "a", "abstract": TRIAL},
        {"id": "b"},
        {"abstract": TRIAL, "pubmed_xml": pubmed(TRIAL)},
        {"abstract": "x" * 100_001},
        {"abstract": "We studied 24 men."},
    ]
    answers = client.post("/v1/sex-equity/batch", json={"items": items}).json()["items"]
    assert [each.get("band") or each["error"]["status"] for each in answers] == ["F3", 422, 422, 413, "F5"]
    assert [each["id"] for each in answers[:2]] == ["a", "b"]
    assert client.post("/v1/sex-equity/batch", json={"items": items[:1] * 1001}).status_code == 422


def test_findings_are_exported_as_text_and_never_over_an_input(whel, save, tmp_path):
    table = save("in.csv", f'id,abstract\n=1+1,"{TRIAL}"\nb,Pain fell.\n')
    assert "1 of 2 studies report sex" in whel.run("sex-equity", table, "--out", tmp_path / "out.csv").stdout
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    assert [(row["id"], row["n_female"], row["n_female_quote"]) for row in rows] == [
        ("'=1+1", "120", TRIAL),
        ("b", "", ""),
    ]
    assert "not an input" in whel.error("sex-equity", table, "--out", table)


def test_f6_comes_only_from_a_cited_disadvantage(whel, save):
    table = save("d.csv", DIFFERENCES + "Zolpidem,yes,Cleared more slowly,doi:10.1000/x\nAspirin,no,Works as well,\n")
    with whel.with_env(WHEL_SEX_DIFFERENCES=table).client() as client:
        items = [{"abstract": TRIAL, "drug": drug} for drug in ("zolpidem", "aspirin", "metformin", None)]
        answers = client.post("/v1/sex-equity/batch", json={"items": items}).json()["items"]
    assert [each["band"] for each in answers] == ["F6", "F3", "F3", "F3"]
    assert (answers[0]["study_band"], answers[0]["disadvantage"]["citation"]) == ("F3", "doi:10.1000/x")
    assert "Add --drug" in whel.error("sex-equity", "--abstract", TRIAL, "--sex-differences", table)
    uncited = save("u.csv", DIFFERENCES + "Zolpidem,yes,Cleared more slowly,N/A\n")
    error = whel.error("sex-equity", "--abstract", TRIAL, "--drug", "zolpidem", "--sex-differences", uncited)
    assert "line 2, column 'citation'" in error


def test_with_a_graph_f6_follows_the_drug_under_its_other_names(corpus, save):
    table = save("d.csv", DIFFERENCES + "paroxetine,yes,An invented finding,doi:10.1000/x\n")
    names = {"Paxil": "F6", "paroxetine hydrochloride": "F6", "paroxetine + metformin": "F6", "SSRIs": "F3", "x": "F3"}
    studies = save("s.tsv", "drug\tabstract\n" + "".join(f"{name}\t{TRIAL}\n" for name in names))
    items = corpus.json("sex-equity", studies, "--sex-differences", table)["items"]
    assert [each["band"] for each in items] == list(names.values())
