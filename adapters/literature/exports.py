"""The one reader of files of references, which tells the formats apart by their content."""

import re
import unicodedata
from dataclasses import dataclass

from adapters.literature.bibtex import BIBTEX_START, read_bibtex
from adapters.literature.endnote import ENDNOTE_TAGGED_START, is_endnote_xml, read_endnote_tagged, read_endnote_xml
from adapters.literature.export_records import Export, ExportRecord
from adapters.literature.nbib import NBIB_START, read_nbib
from adapters.literature.pubmed_xml import parse_pubmed_xml
from adapters.literature.reference_json import read_json
from adapters.literature.reference_tables import has_fields_by_row, has_header, read_fields_by_row, read_reference_table
from adapters.literature.ris import RIS_START, read_ris
from adapters.literature.safe_xml import parse_xml
from adapters.literature.web_of_science import WEB_OF_SCIENCE_START, read_web_of_science
from adapters.tables import decode, is_workbook
from adapters.tables.json_lines import JSON_START
from adapters.tables.text import MAX_BYTES, unpack
from domain.cited_ids import Scheme
from domain.errors import InputError
from domain.publications import Publication
from domain.references import MAX_REFERENCES, stated_reference, within_limit

EXPORT_ENDINGS = (".ris", ".nbib", ".txt", ".bib", ".xml", ".enw", ".ciw", ".csv", ".tsv", ".xlsx", ".json", ".gz")

_REMEDY = "Export it as RIS or NBIB, or as BibTeX, EndNote XML, Web of Science text or CSV."
_TAGGED_FORMATS = (
    ("RIS", RIS_START, read_ris),
    ("NBIB", NBIB_START, read_nbib),
    ("BibTeX", BIBTEX_START, read_bibtex),
    ("Web of Science", WEB_OF_SCIENCE_START, read_web_of_science),
    ("EndNote", ENDNOTE_TAGGED_START, read_endnote_tagged),
)
_TABLE_ENDINGS = (".csv", ".tsv", ".jsonl", ".ndjson")
_EXPORT_ONLY_ENDINGS = (".ris", ".nbib", ".bib", ".bibtex", ".enw", ".ciw")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\u2060\x1a"))
_FENCED = re.compile(r"```\w*\n((?:(?!```).)*+)```", re.DOTALL)
_XML_START = re.compile(
    r"\s*(?:<!--.{0,2000}?-->\s*)?<(\?xml|!DOCTYPE (?!html)|[A-Za-z][\w:.-]*(?=[\s>]))", re.I | re.S
)
# A web page, or Markdown that begins with a tag, is prose.
_HTML_TAG = re.compile(r"html|body|div|p|h[1-6]|[ou]l|a|b|i|em|strong|span|img|sup|center|details|section", re.I)
# The lines of the labelled formats that are not read: Ovid's, RefWorks', CENTRAL's and Embase's text, YAML.
_FRONT_MATTER = re.compile(r"\A---\n.{0,2000}?\n---\n", re.DOTALL)
_LABEL = r"^[ \t-]*(?:(?:{tags})(?: *[-:])? +\S|(?i:{words})[ \t]*(?:[:=]|$))"
_TITLE_LINE = re.compile(_LABEL.format(tags="TI|T1|%T", words="(?:article )?title"), re.MULTILINE)
_AUTHOR_LINE = re.compile(_LABEL.format(tags="AU|A1|%A", words=r"author(?:s|\(s\)| names)?"), re.MULTILINE)
_SOURCE_LINE = re.compile(_LABEL.format(tags="SO|DO|DI|UI", words="source|journal|doi|pmid"), re.MULTILINE)
# PubMed's "Abstract (text)", Scopus's plain text, and JSON or XML with other text round it.
_OTHER_EXPORT = re.compile(
    r'^Author information: *\n\(1\)|^SOURCE: Scopus *$|"(?i:title)" *: *"|<titles>|<ArticleTitle>', re.MULTILINE
)


@dataclass(frozen=True, slots=True)
class Imported:
    """A paper for each record of a file, even for an empty one. `warnings` name what could not be kept."""

    papers: list[Publication]
    warnings: list[str]


def read_import(name: str, data: bytes) -> Imported:
    """The papers of an export, for a systematic review. One record that cannot be parsed refuses the whole file."""
    export = read_export(unpack(data, name, MAX_BYTES), name, MAX_REFERENCES, needs_ids=False)
    if isinstance(export, str) or not export.records:
        raise InputError(f"{name} holds no records in a format that Whel Graph reads. {_REMEDY}")
    references = [record.cited for record in export.records]
    unreadable = [reference.unreadable for reference in references if reference.unreadable]
    if unreadable:
        others = f" So have {len(unreadable) - 1:,} more." if len(unreadable) > 1 else ""
        raise InputError(f"{name}: {unreadable[0]}{others} Nothing was imported; mend the file or export it again.")
    faults = [f"{reference.key}: {fault}" for reference in references for fault in reference.faults]
    warnings = [f"{len(faults):,} ids could not be used; their records were kept. First, {faults[0]}"] if faults else []
    warnings += [f"{skipped.count:,} rows were left out: {skipped.reason}." for skipped in export.skipped]
    return Imported([record.publication() for record in export.records], warnings)


def read_publications(name: str, data: bytes) -> list[Publication]:
    return read_import(name, data).papers


def read_export(data: bytes, source: str, limit: int, *, needs_ids: bool) -> Export | str:
    """The records of a structured file, or else its text. A structure that cannot be read is refused.

    With `needs_ids`, so is a table that has titles but no column of ids. `source` names the bytes in errors.
    """
    if data.startswith((b"%PDF", b"{\\rtf")) or (data.startswith(b"PK") and b"word/document.xml" in data):
        remedy = "Save it as plain text or Markdown." if needs_ids else _REMEDY
        raise InputError(f"{source} is a PDF, Word or RTF file. {remedy}")
    if is_workbook(data):
        return read_reference_table(data, source, limit, needs_ids=needs_ids)
    text = _tidy(decode(data, source))
    export = _structured(text, source, limit, needs_ids=needs_ids)
    if export is None:
        _refuse_other_structures(text, source)
        return text
    within_limit(len(export.records), source, limit)
    return export


def _tidy(text: str) -> str:
    """Without what an editor, a web page or a chat window adds."""
    text = unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text).translate(_INVISIBLE))
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    fenced = _FENCED.fullmatch(text.strip())
    return fenced[1] if fenced else text


def _structured(text: str, source: str, limit: int, *, needs_ids: bool) -> Export | None:
    if JSON_START.match(text) or (_has_ending(source, ".json") and text.strip()):
        return read_json(text, source, limit, needs_ids=needs_ids)
    first_tag = _XML_START.match(text)
    if (first_tag and not _HTML_TAG.fullmatch(first_tag[1])) or (_has_ending(source, ".xml") and text.strip()):
        return _xml(text, source)
    present = [(name, start, read) for name, start, read in _TAGGED_FORMATS if start.search(text)]
    if len(present) > 1:
        names = " and ".join(name for name, _, _ in present)
        raise InputError(f"{source} mixes {names} records. Give each format a file of its own.")
    if present:
        _, start, read = present[0]
        within_limit(len(start.findall(text)), source, limit)
        return Export(tuple(read(text, source)))
    if has_fields_by_row(text):
        return read_fields_by_row(text, source)
    if has_header(text) or (_has_ending(source, *_TABLE_ENDINGS) and re.search(r"[^\W\d]", text)):
        return read_reference_table(text.encode(), source, limit, needs_ids=needs_ids)
    return None


def _has_ending(source: str, *endings: str) -> bool:
    return source.lower().removesuffix(".gz").endswith(endings)


def _xml(text: str, source: str) -> Export:
    root = parse_xml(text, source)
    if root.tag.startswith("Pubmed"):
        return Export(tuple(map(_from_pubmed, parse_pubmed_xml(text, source))))
    if not is_endnote_xml(root):
        raise InputError(f"{source} is XML, but holds no records of EndNote's or PubMed's. {_REMEDY}")
    return Export(tuple(read_endnote_xml(root)))


def _from_pubmed(paper: Publication) -> ExportRecord:
    claims = {
        "title": paper.title,
        "first_author": paper.authors[0].family if paper.authors else None,
        "container": paper.container,
        "year": str(paper.year or ""),
    }
    ids = [(Scheme.PMID, paper.pmid or ""), (Scheme.DOI, paper.doi or "")]
    return ExportRecord(
        cited=stated_reference(paper.pmid or "", ids, claims),
        authors=paper.authors,
        abstract=paper.abstract,
        keywords=paper.mesh_terms,
        types=paper.publication_types,
        pmcid=paper.pmcid,
        trial_numbers=" ".join(paper.nct_ids),
    )


def _refuse_other_structures(text: str, source: str) -> None:
    """As prose, such a file would have its ids looked up and its titles ignored, so false references would pass."""
    body = _FRONT_MATTER.sub("", text)
    titles = len(_TITLE_LINE.findall(body))
    # A draft may give its own title and author.
    is_labelled = (titles and _SOURCE_LINE.search(body)) or (titles > 1 and _AUTHOR_LINE.search(body))
    if is_labelled or _OTHER_EXPORT.search(body) or (_has_ending(source, *_EXPORT_ONLY_ENDINGS) and body.strip()):
        raise InputError(f"{source} looks like an export, but not in a format that Whel Graph reads. {_REMEDY}")
