"""PubMed's XML records, as efetch and the bulk files give them."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from adapters.literature.safe_xml import flat_text, parse_xml
from domain.errors import InputError
from domain.publications import AbstractSection, Author, Publication

_RECORDS = ("PubmedArticle", "PubmedBookArticle")
_YEAR = re.compile(r"\b(?:1[5-9]|20)[0-9]{2}\b")
_NCT = re.compile(r"NCT[0-9]{8}")
_DATES = (
    "Journal/JournalIssue/PubDate",
    "ArticleDate",
    "DateRevised",
    "ContributionDate",
    "Book/PubDate",
)


def parse_pubmed_xml(data: bytes | str, name: str = "The PubMed XML") -> list[Publication]:
    """The articles and book chapters of a `PubmedArticleSet`, or the one of a bare record."""
    root = parse_xml(data, name)
    if root.tag not in ("PubmedArticleSet", *_RECORDS):
        raise InputError(f"{name} holds <{root.tag[:40]}> and not <PubmedArticleSet>. Save efetch's XML for db=pubmed.")
    return [_publication(record, name) for record in (root, *root) if record.tag in _RECORDS]


def _publication(record: Element, name: str) -> Publication:
    book = record.find("BookDocument")
    citation = record.find("MedlineCitation") if book is None else book
    article = record.find("MedlineCitation/Article") if book is None else book
    if citation is None or article is None or not (pmid := flat_text(citation.find("PMID"))):
        raise InputError(f"{name} has a record with no PMID or no article.")
    titles = _texts(article, "ArticleTitle", "VernacularTitle") or _texts(article, "Book/BookTitle")
    containers = _texts(article, "Journal/Title", "Journal/ISOAbbreviation", "Book/BookTitle", "Book/CollectionTitle")
    containers = _distinct((*containers, *_texts(citation, "MedlineJournalInfo/MedlineTA")))
    types = _texts(article, "PublicationTypeList/PublicationType", "PublicationType")
    links = {link.get("RefType") for link in citation.iterfind("CommentsCorrectionsList/CommentsCorrections")}
    # These paths are exact because ReferenceList holds other papers' ids.
    dois = _own_ids(record, "doi") + _texts(article, "ELocationID[@EIdType='doi'][@ValidYN!='N']")
    accessions = _texts(article, "DataBankList/DataBank/AccessionNumberList/AccessionNumber")
    return Publication(
        title=titles[0] if titles else "",
        pmid=pmid,
        doi=dois[0].lower() if dois else None,
        pmcid=next(iter(_own_ids(record, "pmc")), None),
        other_titles=titles[1:],
        sections=_sections(article),
        authors=_authors(article),
        container=containers[0] if containers else None,
        other_container_names=containers[1:],
        years=_years(record, article),
        publication_types=types,
        mesh_terms=_texts(citation, "MeshHeadingList/MeshHeading/DescriptorName"),
        nct_ids=_distinct(_NCT.findall(" ".join(accessions).upper())),
        retracted="Retracted Publication" in types or "RetractionIn" in links,
        concern="ExpressionOfConcernIn" in links,
    )


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))


def _texts(element: Element, *paths: str) -> tuple[str, ...]:
    return _distinct(flat_text(found) for path in paths for found in element.iterfind(path))


def _own_ids(record: Element, kind: str) -> tuple[str, ...]:
    return _texts(record, f"*/ArticleIdList/ArticleId[@IdType='{kind}']")


def _sections(article: Element) -> tuple[AbstractSection, ...]:
    return tuple(
        AbstractSection(text, None if part.get("Label") == "UNLABELLED" else part.get("Label"), part.get("NlmCategory"))
        for part in article.iterfind("Abstract/AbstractText")
        if (text := flat_text(part))
    )


def _authors(article: Element) -> tuple[Author, ...]:
    authors = []
    for author in article.findall("AuthorList/Author") or article.findall("Book/AuthorList/Author"):
        if author.get("ValidYN") == "N":  # a misspelling that an erratum has corrected
            continue
        if group := flat_text(author.find("CollectiveName")):
            authors.append(Author(group, collective=True))
        elif family := flat_text(author.find("LastName")):
            authors.append(Author(family, next(iter(_texts(author, "ForeName", "Initials")), None)))
    return tuple(authors)


def _years(record: Element, article: Element) -> tuple[int, ...]:
    dates = [date for path in _DATES for date in article.iterfind(path)]
    for status in ("epublish", "aheadofprint"):
        dates += record.iterfind(f"PubmedData/History/PubMedPubDate[@PubStatus='{status}']")
    years = [int(year) for date in dates for year in _YEAR.findall(" ".join(date.itertext()))]
    # Not every publisher gives its online date, but a paper that PubMed had before its issue was online by then.
    entered = flat_text(record.find("PubmedData/History/PubMedPubDate[@PubStatus='pubmed']/Year"))
    if years and entered == str(years[0] - 1):
        years.append(years[0] - 1)
    return tuple(dict.fromkeys(years))
