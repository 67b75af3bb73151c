import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.literature.bibliography import read_bibliography
from domain.errors import InputError


def read(text):
    return [
        (" ".join(map(str, each.identifiers)), each.first_author, each.year, each.title, each.container)
        for each in read_bibliography(text.encode(), "text").references
    ]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (
            "2. van der Berg AB, O'Byrne PM, et al; A Group. Does it work? A trial in COVID-19."
            " *Lancet*. 2020;395(1):497-506."
            " Epub 2019 Dec 1. Erratum in: Lancet. 2021;3:4. doi: 10.1016/x. PMID: 1234567; PMCID: PMC7159299.",
            ("PMID:1234567 PMC7159299", "van der Berg AB", 2020, "Does it work? A trial in COVID-19", "Lancet"),
        ),
        (
            "Lee, S. et al. Graphs for all. Nat. Biotechnol. 41, 2015–2019 (2023). https://doi.org/10.1038/x",
            ("doi:10.1038/x", "Lee, S.", 2023, "Graphs for all", "Nat. Biotechnol"),
        ),
        (
            '[1] A. Lee and N. Kim, "Attention again," arXiv preprint arXiv:1706.03762, 2017.',
            ("arXiv:1706.03762", "A. Lee", 2017, "Attention again", "arXiv"),
        ),
        (
            "Lee, Ann, and Jo Kim. “Women’s health.” The Lancet, vol. 12, no. 3, 2019, pp. 1-10. doi:10.1000/abc.",
            ("doi:10.1000/abc", "Lee, Ann", 2019, "Women’s health", "The Lancet"),
        ),
        (
            "Lee, B. and Kim, C. (2018) 'Pain', Pain Reports, 3(2), pp. 1-9. Available at: https://doi.org/10.1000/xyz.",
            ("doi:10.1000/xyz", "Lee, B.", 2018, "Pain", "Pain Reports"),
        ),
        (
            "Writing Group for the Trial. Risks of estrogen. JAMA. 2002;288:321. [PubMed](https://pubmed.gov/121/)",
            ("PMID:121", "Writing Group for the Trial", 2002, "Risks of estrogen", "JAMA"),
        ),
        ("- Lee AB. It has no id. J Imag Res. 2021;1:1-2.", ("", "Lee AB", 2021, "It has no id", "J Imag Res")),
    ],
)
def test_an_entry_is_read_in_each_style(entry, expected):
    assert read(entry) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vitamin D. Deficiency is common (PMID: 333333).", [("PMID:333333", None, None)]),
        ("However, Lee and Kim (2020) [PMID: 4] disagree.", [("PMID:4", "Lee", 2020)]),
        ("Lee et al., 2011 found that it helps (PMC3141646, PMID 2).", [("PMC3141646 PMID:2", "Lee", 2011)]),
        ("PMID:2, CHEMBL25, doi:10.1000/x", [(each, None, None) for each in ("PMID:2", "CHEMBL25", "doi:10.1000/x")]),
        ("In March, 2011 (PMID 2) it ended.", [("PMID:2", None, None)]),
        ("Two trials (PMID 555555, 666666) agree.", [("PMID:555555", None, None), ("PMID:666666", None, None)]),
        ("Lee et al. 2019 agree. See NCT00536198.", [("NCT00536198", None, None), ("", "Lee", 2019)]),
        ("Lee et al. (2019) agree.\n\nLee A. Pain. Cell. 2019;1:2. PMID: 7", [("PMID:7", "Lee A", 2019)]),
        (
            "Kim H, Lee J. One. Cell. 1999;1:2. PMID: 1\nPark S. Two. BMJ 2001;3:4. PMID: 2",
            [("PMID:1", "Kim H", 1999), ("PMID:2", "Park S", 2001)],
        ),
    ],
)
def test_an_id_takes_the_author_that_the_sentence_gives_it(text, expected):
    assert [each[:3] for each in read(text)] == expected


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("literature/responses/exports/pubmed.nbib", 50),
        ("literature/responses/exports/cochrane.ris", 3),
        *((f"literature/responses/exports/{name}.ris", 10) for name in ("embase", "endnote", "scopus", "zotero")),
        ("whel/citations/sources-audit-snapshot.json", 1976),
        ("whel/substrate/documents.csv", 178),
    ],
)
def test_real_files_are_read_whole(reference_data, path, count):
    references = read_bibliography((reference_data / path).read_bytes(), path).references
    assert len(references) == count
    assert all(each.identifiers or each.counts for each in references)
    assert not any(each.faults or each.unreadable for each in references)


PIECES = [
    "Lee AB",
    ", ",
    ". ",
    " et al.",
    " (2020)",
    "2020;1:2",
    "\n",
    "“",
    "”",
    "Title",
    " PMID: 12 ",
    "(",
    "[A b]",
    " ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_prose_never_loses_an_id(text):
    try:
        found = " ".join(each[0] for each in read(text))
    except InputError:
        found = ""
    assert ("PMID:12" in found) == ("PMID: 12" in text)


def test_a_studys_acronym_is_no_author():
    (reference,) = read_bibliography(b"The WHI (2002; PMID 12117397) found otherwise.", "draft.md").references
    assert reference.first_author is None
