"""Studies to assess, from the body of a request or from a file."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from adapters.expansion import refuse_dense_json
from adapters.literature.jats import JATS_ROOTS, parse_jats
from adapters.literature.pubmed_xml import parse_pubmed_xml
from adapters.literature.trial_json import parse_trial, parse_trials
from adapters.tables import Row, decode, is_workbook, parse_table
from adapters.tables.json_lines import JSON_START
from domain.articles import Article
from domain.errors import InputError, TooLargeError
from domain.publications import Trial
from scoring.sex_equity import Record

MAX_TEXT_CHARACTERS = 100_000
MAX_FULL_TEXT_CHARACTERS = 1_000_000

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]

_TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".xlsx", ".xls", ".jsonl", ".ndjson"}
_ALIASES = {
    "abstract": ["abstract note", "abstract text", "text"],
    "title": ["article title"],
    "id": ["pmid", "pubmed id"],
}
# A column named abstract, beside at least one other: "pmid,abstract".
_TABLE_HEADER = re.compile(r'(?im)(?:^|[,;\t])"?abstract"?[,;\t]|[,;\t]"?abstract"?\r?$')
# The name of the first element, without its namespace: "<jats:article".
_XML_ROOT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)")
_XML_COMMENT = re.compile(r"<!--(?:.*?-->|.*)", re.DOTALL)
# A declaration or a known root, so that an abstract which opens with "<5% of" is not taken for XML.
_XML_START = re.compile(r"\s*<(?:[?!]|(?:Pubmed\w+|pmc-articleset|article|html)\b)")
# The first line of a record in RIS, MEDLINE or BibTeX: "TY  - JOUR".
_REFERENCE_EXPORT = re.compile(r"(?m)^(?:TY  - |PMID- |@\w+\{)")
# How many characters are read to tell a file's kind.
_HEAD = 20_000


@dataclass(frozen=True, slots=True)
class Study:
    record: Record
    id: str | None = None
    drug: str | None = None


class StudyRequest(BaseModel):
    """One study: a title and an abstract, or else one of the three kinds of record."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str | None = None
    abstract: str | None = None
    pubmed_xml: str | None = Field(None, description="One record, as efetch gives it for db=pubmed.")
    jats_xml: str | None = Field(None, description="One full text, with its tables.")
    trial: dict[str, Any] | None = Field(None, description="One ClinicalTrials.gov v2 study.")
    id: Name | None = Field(None, description="Returned as it is. A record's own id is the default.")
    drug: Name | None = Field(None, description="Looked up in the table of sex differences, for band F6.")

    def study(self) -> Study:
        given: list[Sequence[Record]] = []
        if self.pubmed_xml is not None:
            given.append(parse_pubmed_xml(self.pubmed_xml, "`pubmed_xml`"))
        if self.jats_xml is not None:
            given.append(parse_jats(self.jats_xml, "`jats_xml`"))
        if self.trial is not None:
            given.append([parse_trial(self.trial, "`trial`")])
        if not given:
            return text_study(self.title or "", self.abstract or "", self.id, self.drug)
        if len(given) > 1 or self.title or self.abstract:
            raise InputError("Give `title` and `abstract`, or only one of `pubmed_xml`, `jats_xml` and `trial`.")
        if len(given[0]) != 1:
            raise InputError(f"The XML holds {len(given[0])} records. Send exactly one, or use `whel sex-equity`.")
        return _study(given[0][0], self.id, self.drug)


def text_study(title: str, abstract: str, name: str | None = None, drug: str | None = None) -> Study:
    if not title.strip() and not abstract.strip():
        raise InputError("There is neither a title nor an abstract. Give at least one.")
    return _study(Article(_encodable(title), _encodable(abstract)), name, drug)


def _encodable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which could not be quoted back."""
    return text.encode(errors="replace").decode()


def parse_studies(data: bytes, source: str) -> list[Study]:
    """The studies of an unpacked file. Its name or its opening tells its kind; all else is one abstract."""
    if data.startswith(b"%PDF"):
        raise InputError(f"{source} is a PDF. Give the paper's abstract as text, or its JATS XML.")
    text = "" if is_workbook(data) else decode(data, source)
    suffix = PurePath(source.lower().removesuffix(".gz")).suffix
    if _XML_START.match(text) or suffix in (".xml", ".nxml"):
        studies = [_study(record) for record in _xml_records(text, source)]
    elif JSON_START.match(text) or suffix == ".json":
        studies = _json_studies(text, source)
    elif is_workbook(data) or suffix in _TABLE_SUFFIXES or _TABLE_HEADER.search(text, 0, 500):
        studies = _table_studies(data, source)
    elif _REFERENCE_EXPORT.search(text, 0, _HEAD):
        raise InputError(f"{source} is a reference manager's export. Export it as CSV, or as PubMed XML.")
    else:
        studies = [text_study("", text, source)] if text.strip() else []
    if not studies:
        raise InputError(f"{source} holds no study. Check that it is the file you meant.")
    return studies


def _xml_records(text: str, source: str) -> Sequence[Record]:
    root = _XML_ROOT.search(_XML_COMMENT.sub("", text[:_HEAD]))
    return parse_jats(text, source) if root and root[1] in JATS_ROOTS else parse_pubmed_xml(text, source)


def _json_studies(text: str, source: str) -> list[Study]:
    """Trials, or else abstracts: one object, a list of them, or one a line."""
    refuse_dense_json(text, source)
    try:
        document = json.loads(text)
    except RecursionError:
        raise TooLargeError(f"{source} is nested too deeply to be a study.") from None
    except ValueError as error:
        first_line = text.lstrip().partition("\n")[0]
        is_json_lines = first_line.rstrip().endswith("}")
        if not is_json_lines:
            raise InputError(f"{source} is not valid JSON ({error}). Save or download it again.") from None
        return _table_studies(text.encode(), source)
    if '"protocolSection"' in text or (isinstance(document, dict) and "studies" in document):
        return [_study(trial) for trial in parse_trials(document, source)]
    lines = map(json.dumps, document if isinstance(document, list) else [document])
    return _table_studies("\n".join(lines).encode(), source)


def _table_studies(data: bytes, source: str) -> list[Study]:
    return parse_table(data, source, ["abstract"], ["title", "id", "drug"], _ALIASES).convert(_row_study)


def _row_study(row: Row) -> Study:
    name = row.optional_text("id") or f"line {row.line}"
    title = row.optional_text("title") or ""
    abstract = row.optional_text("abstract") or ""
    return text_study(title, abstract, name, row.optional_text("drug"))


def _study(record: Record, name: str | None = None, drug: str | None = None) -> Study:
    if isinstance(record, Trial):
        own_id: str | None = record.nct_id
        texts = [record.summary, record.description, record.eligibility, *record.primary_outcomes]
    else:
        pmcid = record.pmcid if isinstance(record, Article) else None
        own_id = pmcid or record.pmid or record.doi
        texts = [record.abstract]
    named = name or own_id or None
    _limit(named, [record.title, *texts], MAX_TEXT_CHARACTERS, "outside its full text")
    if isinstance(record, Article):
        cells = [cell.text for table in record.tables for cell in table.cells]
        _limit(named, [*cells, *(part.text for part in record.paragraphs)], MAX_FULL_TEXT_CHARACTERS, "of full text")
    return Study(record, named, drug)


def _limit(name: str | None, texts: Sequence[str | None], most: int, kind: str) -> None:
    if sum(len(text or "") for text in texts) > most:
        raise TooLargeError(f"{name or 'The study'} has over {most:,} characters {kind}. Give one study at a time.")
