"""Which records a review merges, which it keeps apart, and which it asks a person about."""

import random
from dataclasses import replace

import pytest

from domain.publications import AbstractSection, Author, Publication
from systematic_review.search import duplicates
from systematic_review.search.duplicates import Library

PAPER = Publication(
    title="Metformin and live birth in lean women: a randomised trial",
    authors=(Author("Li", "Wen"),),
    container="Human Reproduction",
    years=(2018,),
)
DOI = {"doi": "10.1000/suppl1"}
OTHER_TITLE = {"title": "Sperm freezing in a rural clinic: ten years of audit"}
OTHER_AUTHOR = {"authors": (Author("Lindqvist", "Maja"),)}


def abstract(text):
    return {"sections": (AbstractSection(text),)}


def taken(papers, library=None):
    library = Library(library.records if library else {})
    for paper in papers:
        library.add_paper(paper, "file")
    return library


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ({}, {"title": PAPER.title.upper() + ".", "container": "Hum Reprod", "authors": (Author("Li W"),)}, "merged"),
        (DOI, DOI | {"title": "Metformin and live birth in lean women"}, "merged"),
        (DOI, DOI | {"title": PAPER.title.replace("ised", "ized"), "years": (2019,)}, "merged"),
        (DOI, DOI | {"title": "", "authors": ()}, "merged"),
        (DOI, {"years": (2019,)}, "merged"),
        ({"pmid": "1"}, {"pmid": "1", "title": "[Metformina y nacidos vivos]"}, "merged"),
        (DOI, DOI | OTHER_TITLE | OTHER_AUTHOR, "apart"),
        ({}, OTHER_AUTHOR, "apart"),
        ({}, {"authors": (Author("Li", "Jun"),)}, "apart"),
        ({}, {"years": (2012,)}, "apart"),
        (DOI, DOI | OTHER_TITLE, "doubtful"),
        (DOI, DOI | OTHER_AUTHOR, "doubtful"),
        (DOI, DOI | {"title": PAPER.title + ": part 2"}, "doubtful"),
        (DOI, {"doi": "10.1101/preprint"}, "doubtful"),
        ({"pmid": "1"}, {"pmid": "2"}, "doubtful"),
        ({"pmid": "1"}, {"pmid": "1"} | OTHER_TITLE | OTHER_AUTHOR, "doubtful"),
        ({}, {"container": "Human Reproduction Open"}, "doubtful"),
        ({}, {"years": (2019,)}, "doubtful"),
        ({}, {"authors": ()}, "doubtful"),
        ({}, {"title": PAPER.title.replace("lean", "obese")}, "doubtful"),
        ({"publication_types": ("Article",)}, {"publication_types": ("Conference Abstract",)}, "doubtful"),
        ({"nct_ids": ("NCT00000001",)}, {"nct_ids": ("NCT00000002",)}, "doubtful"),
        (abstract("Forty women in Oslo took part."), abstract("We followed 900 patients for a decade."), "doubtful"),
        ({"title": "Reply"}, {"title": "Reply"}, "doubtful"),
    ],
)
def test_a_pair_has_one_fate_in_either_order_and_on_a_second_import(one, other, expected):
    pair = [replace(PAPER, **one), replace(PAPER, **other)]
    for papers in (pair, pair[::-1]):
        library = taken(papers)
        fate = "merged" if len(library.records) == 1 else "doubtful" if library.doubtful else "apart"
        assert fate == expected
        again = taken(papers, library)
        assert (again.records.keys(), again.doubtful) == (library.records.keys(), [])


def test_a_bare_doi_is_not_given_to_one_of_a_supplements_abstracts():
    library = taken([replace(PAPER, **DOI), replace(PAPER, **DOI | OTHER_TITLE | OTHER_AUTHOR), Publication(**DOI)])
    assert (len(library.records), len(library.doubtful)) == (3, 2)


@pytest.mark.parametrize("shared", [{}, DOI, {"authors": PAPER.authors}])
def test_hundreds_that_share_a_title_cost_a_few_comparisons_each_and_copies_are_still_found(shared, monkeypatch):
    compare = duplicates.compare
    compared = []
    monkeypatch.setattr(duplicates, "compare", lambda *pair, **options: compared.append(1) or compare(*pair, **options))
    papers = [
        replace(PAPER, **{"authors": (Author(f"Author{number}"),), "years": (1000 + 3 * number,)} | shared)
        for number in range(300)
    ]
    copies = [replace(paper, title=paper.title.upper()) for paper in random.Random(0).sample(papers, 300)]
    library = taken(papers + copies)
    assert len(library.records) == 300
    assert len(compared) < 600 * 25
    assert len(library.doubtful) <= 300 * 3
