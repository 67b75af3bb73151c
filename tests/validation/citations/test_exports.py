"""The databases' exports, in citation checks and in review import."""

import pytest

from adapters.literature.author_names import parse_author, split_authors
from adapters.literature.bibliography import read_bibliography
from adapters.literature.exports import read_import
from domain.errors import InputError
from systematic_review.search.duplicates import Library
from tests.validation.citations.exports import ABSTRACT, DOI, EXPORTS, JOURNAL, TITLE


def papers(text, name="upload"):
    return read_import(name, text.encode()).papers


@pytest.mark.parametrize("name", EXPORTS)
def test_all_four_claims_are_compared_whatever_the_file_is_called(verify, name):
    [true] = verify(EXPORTS[name], name)["items"]
    assert (true["outcome"], true["notes"]) == ("match", []), true["summary"]
    false = EXPORTS[name]
    for right, wrong in (
        ("Estriol ", "Turmeric "),
        ("Müller", "Nobody"),
        ("2011", "2003"),
        ("Fertil", "Annal"),
        ("FERTIL", "A"),
    ):
        false = false.replace(right, wrong)
    [found] = verify(false.replace("\n", "\r\n").encode("utf-16"), "unnamed")["items"]
    assert found["mismatched"] == ["title", "first_author", "container", "year"]


def test_every_export_of_a_paper_is_imported_whole_and_they_are_one_record():
    library = Library({})
    for name, text in EXPORTS.items():
        [paper] = papers(text)
        assert (paper.title.rstrip("."), paper.abstract, paper.year) == (TITLE, ABSTRACT, 2011), name
        assert paper.authors[0].family == "Müller", name
        assert paper.pmid in (None, "111111") and paper.doi in (None, DOI) and (paper.pmid or paper.doi), name
        library.add_paper(paper, name)
    assert (len(library.records), library.doubtful) == (1, [])


@pytest.mark.parametrize(
    "name", [name for name in EXPORTS if name.endswith((".ris", ".bib", ".enw", "s.txt", "row.csv"))]
)
def test_files_joined_end_to_end_keep_their_records_apart(name):
    other = EXPORTS[name].replace("Estriol ", "Danazol ").replace("Müller", "Pellam")
    read = [(paper.title[:7], paper.authors[0].family) for paper in papers(f"{EXPORTS[name]}\n\ufeff{other}")]
    assert read == [("Estriol", "Müller"), ("Danazol", "Pellam")]


def test_ris_without_its_ends_is_read_only_where_that_is_safe():
    assert len(papers(EXPORTS["rayyan.ris"].replace("ER  -\n", "") * 2)) == 2
    with pytest.raises(InputError, match="unclear whose"):
        papers(EXPORTS["type-last.ris"].replace("ER  - \n", "") * 2)


def test_an_accession_number_of_ovids_embase_is_no_pmid():
    assert papers(EXPORTS["ovid.ris"].replace("D=med8", "D=emed12"))[0].pmid is None


@pytest.mark.parametrize(
    "text",
    [
        f"<?xml version='1.0'?><mods><titleInfo>Turmeric</titleInfo><identifier>{DOI}</identifier></mods>",
        f"<records><rec><atl>Turmeric</atl><ui>{DOI}</ui></rec></records>",
        EXPORTS["endnote.xml"][:-30],
        f"RT Journal Article\nA1 Nobody, A\nT1 Turmeric\nDO {DOI}\n",
        f"<1>\nUI  - 111111\nTI  - Turmeric\nDO  - {DOI}\n",
        f"Record #1 of 1\nAU: Nobody A\nTI: Turmeric\nDOI: {DOI}\n",
        f"Title\n  Turmeric\nSource\n  Annals of Nothing\nDOI\n  {DOI}\n",
        f"references:\n- title: Turmeric\n  doi: {DOI}\n",
        f"// saved on Monday\n{EXPORTS['zotero.json']}",
        rf"{{\rtf1 Turmeric {DOI}}}",
    ],
)
def test_another_structure_is_refused_and_not_read_as_prose(text):
    with pytest.raises(InputError, match=r"Export it as|Save it as|not well-formed"):
        read_bibliography(text.encode(), "the request")


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: A draft\nauthor: Me\n---\n\nIt helps (PMID: 111111).",
        "<p>It helps (PMID: 111111).</p>",
        "Title: A draft\nAuthor: Me\n\nIt helps (PMID: 111111).",
        "DO women benefit?\n\nIt helps (PMID: 111111).",
    ],
)
def test_a_draft_is_still_prose(text):
    assert len(read_bibliography(text.encode(), "draft.md").references) == 1


def test_a_table_in_a_draft_is_read_as_a_table(verify):
    table = f"| Title | Year | DOI |\n|---|--:|---|\n| Turmeric cures | 2011 | {DOI} |\n"
    items = verify(f"It helps (PMID: 222222).\n\n{table}\nThe end.", "draft.md")["items"]
    assert [(item["key"], item["mismatched"]) for item in items] == [("line 5", ["title"]), ("line 1", [])]


def test_columns_that_look_like_claims_and_are_not_compared_are_named(whel, verify, tmp_path):
    header = "Titel,Journal,Journal Name,Volume,Pages,Author Address,Date Added,DOI"
    audit = verify(f"{header}\nTurmeric,{JOURNAL},Annals of Nothing,9,,Oslo,2026,{DOI}\n", "a.csv")
    assert audit["summary"]["uncompared_columns"] == ["Titel", "Volume", "journal name"]
    assert "not compared: Titel, Volume" in whel.run("audit", "citations").stdout


def test_import_takes_titles_alone_and_names_what_it_cannot_keep():
    assert papers("Title,Authors,Year\nA paper,Lee A,2020\n")[0].title == "A paper"
    imported = read_import("a.ris", b"TY  - JOUR\nTI  - A paper\nDO  - 10.oops\nER  - \n")
    assert "'10.oops'" in imported.warnings[0]
    with pytest.raises(InputError, match=r"line 1.*Nothing was imported"):
        papers("@article{broken,\n title = {No end,\n" + EXPORTS["scopus.bib"])
    with pytest.raises(InputError, match="no records"):
        papers("Lee A. Pain. Cell. 2019;1:2. PMID: 7")


@pytest.mark.parametrize(
    ("cell", "families"),
    [
        ("Marlowe, Ines", ["Marlowe"]),
        ("Garcia Lopez, Maria", ["Garcia Lopez"]),
        ("Marlowe, I, van der Berg, AB, Li, W", ["Marlowe", "van der Berg", "Li"]),
        ("Marlowe I.J., van der Berg A.-B., Li W, et al.", ["Marlowe", "van der Berg", "Li"]),
        ("Ines Marlowe, Anna van der Berg and Wen Li", ["Marlowe", "van der Berg", "Li"]),
        ("Marlowe, I., Okonde, T., & Li, W.", ["Marlowe", "Okonde", "Li"]),
        ("Pain and Fertility Study Group", ["Pain and Fertility Study Group"]),
    ],
)
def test_a_cell_of_authors_is_parted_in_each_style(cell, families):
    assert [parse_author(name).family for name in split_authors(cell)] == families
