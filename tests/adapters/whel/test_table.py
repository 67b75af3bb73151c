"""`whel build --signals TABLE`."""

import csv
import io
import json
from itertools import groupby

import pytest
from openpyxl import Workbook

from adapters.whel.table import read_signal_table
from domain.errors import InputError
from domain.headline import headline, rubric_tiers
from tests.harness import Whel

HEADER = "drug,condition,tier,arm,aspect,corroboration,rigor,specificity,plausibility,consistency,band"
CLEAN = f"""{HEADER}
danazol,endometriosis,strong,,,,,,,,
metformin,pcos,moderate,direct,efficacy,2,2,1,1,1,F2
metformin,pcos,moderate,pathway,,1,1,1,2,1,F4
"estradiol, oral",menopause,,direct,safety,1,2,2,1,1,F1
sertraline,pmdd,,,,,,,,,
=Crème + 1,vulvodynia,exploratory,,,,,,,,
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def delimited(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def typed(row):
    return [int(cell) if cell.isdigit() else cell or None for cell in row]


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(typed(row))
    for cell in book.active["A"]:
        cell.data_type = "s"
    book.save(file := io.BytesIO())
    return file.getvalue()


def untidy(rows):
    yield from (["Our signals, December"], [])
    yield ["Drug Name ", "DISEASE", "Evidence tier", *(f" {label.title()}" for label in rows[0][3:]), "Notes"]
    for drug, condition, *grades in rows[1:]:
        yield [f" {drug} ", condition, *(f"{cell},0" if cell.isdigit() else cell.upper() for cell in grades)]
        yield [""]


def json_lines(rows):
    return "\n".join(json.dumps(dict(zip(rows[0], typed(row), strict=True))) for row in rows[1:])


FORMS = {
    "excel.csv": lambda rows: delimited(rows, ",").encode("utf-8-sig"),
    "book.xlsx": lambda rows: workbook([["Our signals"], [], *rows]),
    "lines.jsonl": json_lines,
    "unicode.txt": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "european.csv": lambda rows: delimited(untidy(rows), ";").encode("cp1252"),
}


def saved(folder, content, name="signals.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def signals(whel):
    with whel.client() as client:
        return {signal["drug"]: signal for signal in client.get("/v1/signals").json()["items"]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Each signal comes from a table of another form."""
    folder, options = tmp_path_factory.mktemp("table"), []
    for (name, form), (_, rows) in zip(FORMS.items(), groupby(ROWS[1:], lambda row: row[0]), strict=True):
        options += ["--signals", saved(folder, form([ROWS[0], *rows]), name)]
    whel = Whel(folder / "home")
    whel.run("build", "--example", *options)
    return whel


def test_a_row_is_graded_by_its_scores_or_its_tier_or_not_at_all(built):
    served = signals(built)
    assert {drug: (s["condition"], s["tier"], s["score"], len(s["arms"])) for drug, s in served.items()} == {
        "danazol": ("endometriosis", "strong", None, 0),
        "metformin": ("pcos", "moderate", 7.0, 2),
        "estradiol, oral": ("menopause", "moderate", 7.0, 1),
        "sertraline": ("pmdd", None, None, 0),
        "=Crème + 1": ("vulvodynia", "exploratory", None, 0),
    }
    assert served["estradiol, oral"]["headline_aspect"] == "safety"
    assert served["danazol"]["graph_support"]["tag"] == "supports"
    assert served["=Crème + 1"]["resolution"]["status"] == "needs_review"


def test_an_export_neutralises_a_name_that_is_a_formula(built):
    with built.client() as client:
        export = client.get("/v1/signals", params={"format": "tsv"}).text
    cells = {cell for row in csv.reader(io.StringIO(export), delimiter="\t") for cell in row}
    assert "'=Crème + 1" in cells
    assert not [cell for cell in cells if cell.startswith("=")]


@pytest.mark.parametrize("name", FORMS)
def test_a_table_as_people_save_it_reads_like_the_clean_one(tmp_path, name):
    clean = read_signal_table(saved(tmp_path, CLEAN), str, rubric_tiers)
    assert read_signal_table(saved(tmp_path, FORMS[name](ROWS), name), str, rubric_tiers) == clean


def test_bad_rows_are_reported_together_and_nothing_is_imported(built, tmp_path):
    whel = built.copy(tmp_path / "home")
    rows = "zzzumab,pcos,strong\nletrozole,pcos,stronk\n\nletrozole,gout of the ear,strong\n,pcos,strong\n"
    file = saved(tmp_path, "drug,condition,tier\n" + rows)
    error = whel.error("build", "--example", "--signals", file)
    assert "3 rows cannot be read, so none was used" in error
    assert f"{file}, line 3, column 'tier': 'stronk' is not known. Write one of strong, moderate" in error
    assert f"{file}, line 5, column 'condition'" in error and "conditions.yaml" in error
    assert f"{file}, line 6, column 'drug'" in error
    assert signals(whel) == signals(built)
    assert "zzzumab" not in whel.run("review", "list").stdout


SCORED = "a,pcos,,direct,,1,1,1,1,1,F1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER, "has a header but no signals"),
        (f"{HEADER}\na,pcos,,direct,,1,3,1,1,1,F1", "line 2, column 'rigor': '3' is too large. Write 2 or less"),
        (f"{HEADER}\na,pcos,,direct,,1,1.5,1,1,1,F1", "column 'rigor': '1.5' has a fraction"),
        (f"{HEADER}\na,pcos,,direct,,1,1,1,1,1,", r"column 'band': .* Fill in band \(F4 where"),
        (f"{HEADER}\na,pcos,strong,,safety,,,,,,", "column 'aspect': without scores this would read as .* benefit"),
        (f"{HEADER}\n{SCORED}\nA,pcos,,direct,,1,2,1,1,1,F1", "line 3, column 'rigor': line 2 scores .* differently"),
        (f"{HEADER}\n{SCORED}\na,pcos,strong", "line 3, column 'tier': line 2 gives this pair scores"),
        (f"{HEADER}\na,pcos,strong\n{SCORED}", "line 3, column 'arm': line 2 gives this pair a tier alone"),
        (f"{HEADER}\na,pcos,strong\na,pcos,emerging", "line 2 gives this pair the tier strong"),
        (f"drug,condition\n{'a' * 501},pcos", "over 500 characters"),
        (
            f"{HEADER}\na,pcos,strong,direct,,1,1,1,1,1,F1",
            "line 2, column 'tier': the scores give emerging, not strong",
        ),
        ("drug,condition,teir\na,pcos,", "'teir' looks like 'tier'"),
        ("drug,condition,Grade\na,pcos,Strong\nb,pcos,", "'Grade' looks like 'tier'"),
        (f"{HEADER.replace('aspect', 'kind')}\na,pcos,,direct,Safety,1,1,1,1,1,F1", "'kind' looks like 'aspect'"),
    ],
)
def test_a_row_or_a_column_that_could_be_misread_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_signal_table(saved(tmp_path, text), str, rubric_tiers)


def test_rows_of_one_pair_make_one_signal_whose_id_ignores_spelling_and_order(tmp_path):
    def ids(text):
        return sorted(signal.id for signal in read_signal_table(saved(tmp_path, text), str.lower, rubric_tiers).signals)

    plain = ids("drug,condition\nvitamin d,pcos\ndanazol,pcos")
    assert len(plain) == 2
    assert ids("condition,drug,pain,tier\nPCOS,Danazol,moderate,\npcos,Vitamin  D,,\npcos,VITAMIN D,,") == plain


WITH_DIRECTIONS = """Drug,Condition,Tier,Direction,PMID,Reference,Notes,Entered by
danazol,pcos,strong,Harm,123,,Made symptoms worse,AB
gabapentin,vulvodynia,moderate,no effect,,doi:10.1000/xyz; NCT00000001,,AB
metformin,pcos,strong,benefit,,A textbook,,AB
sertraline,pmdd,strong,positive,,,,AB
sertraline,pmdd,strong,harmful,,,,AB
naproxen,adenomyosis,,harm,,,,AB
"""


def test_direction_citations_and_notes_are_read_and_other_columns_reported(whel, tmp_path):
    built = whel.run("build", "--example", "--signals", saved(tmp_path, WITH_DIRECTIONS))
    assert "Ignored 1 column of a signal table: 'Entered by'" in built.stdout + built.stderr
    served = signals(whel)
    assert {drug: (signal["tier"], signal["notices"]) for drug, signal in served.items()} == {
        "danazol": ("exploratory", ["evidence of harm, not of benefit"]),
        "gabapentin": ("exploratory", ["the evidence shows no benefit"]),
        "metformin": ("strong", []),
        "sertraline": ("strong", []),
        "naproxen": (None, ["evidence of harm, not of benefit"]),
    }
    assert (served["danazol"]["rubric_tier"], served["sertraline"]["contradiction_count"]) == ("strong", 1)
    with whel.client() as client:
        claims = {drug: client.get(f"/v1/signals/{signal['id']}").json()["claims"] for drug, signal in served.items()}
        pages = {
            drug: client.get(f"/signals/{signal['id']}").raise_for_status().text for drug, signal in served.items()
        }
    assert [(claim["text"], claim["document"]["external_id"]) for claim in claims["danazol"]] == [
        ("Made symptoms worse", "123")
    ]
    assert {claim["document"]["external_id"] for claim in claims["gabapentin"]} == {"doi:10.1000/xyz", "NCT00000001"}
    assert "Made symptoms worse" in pages["danazol"]
    assert "A textbook" in pages["metformin"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("drug,condition,direction\ndanazol,pcos,upwards\n", "Write one of benefit, harm, no_effect, unclear"),
        ("drug,condition,Result\ndanazol,pcos,harm\nmetformin,pcos,benefit\n", "'Result' looks like 'direction'"),
        ("drug,condition,Directon\ndanazol,pcos,benefit\n", "'Directon' looks like 'direction'"),
    ],
)
def test_a_direction_that_cannot_be_read_is_never_taken_for_benefit(tmp_path, text, said):
    with pytest.raises(InputError, match=said):
        read_signal_table(saved(tmp_path, text), str, rubric_tiers)


def test_a_side_effect_does_not_cap_a_benefit(tmp_path):
    text = f"{HEADER},direction\nmetformin,pcos,,direct,efficacy,2,2,2,2,2,F1,benefit\n"
    text += "metformin,pcos,,direct,safety,2,2,2,2,2,F1,harm\n"
    read = read_signal_table(saved(tmp_path, text), str, rubric_tiers)
    assert (headline(read.signals[0], read.claims).tier, read.contradictions) == ("strong", ())


def test_the_graphs_direction_in_an_export_is_not_taken_for_a_finding(tmp_path):
    export = "drug,condition,tier,tag,direction\nestradiol,endometriosis,strong,supports,opposed\n"
    read = read_signal_table(saved(tmp_path, export), str, rubric_tiers)
    assert read.signals[0].stated_effect is None
    assert "'tag', 'direction'" in read.notes[0]


@pytest.mark.parametrize(
    ("cell", "pmids"),
    [
        ("12,345,678", ["12345678"]),
        ("12345678.0", ["12345678"]),
        ("12345678; 23456789", ["12345678", "23456789"]),
        ("1.23E+07", [None]),
        ("see 2019 review", [None]),
        ("n/a", []),
    ],
)
def test_a_pmid_is_never_made_from_a_part_of_its_cell(tmp_path, cell, pmids):
    read = read_signal_table(saved(tmp_path, f'drug,condition,PMID\ndanazol,pcos,"{cell}"\n'), str, rubric_tiers)
    assert [document.external_id for document in read.documents] == pmids
