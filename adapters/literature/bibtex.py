"""BibTeX and BibLaTeX files."""

import logging
import re

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Block, Entry, Field, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

from adapters.literature.author_names import parse_author
from adapters.literature.export_records import ExportRecord, StatedId, stated_dois, with_linked_ids
from domain.cited_ids import Scheme
from domain.english import any_of
from domain.references import MAX_FIELD_LENGTH, Reference, stated_reference

# "@article{key," or "@string{name =". Scopus leaves the spaces of a surname in its keys.
BIBTEX_START = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(]\s*[^\n,{}=]{0,200}\s*[,=]", re.MULTILINE)

_ID_FIELDS = {"pmid": Scheme.PMID, "pubmed_id": Scheme.PMID, "pmcid": Scheme.PMCID, "arxivid": Scheme.ARXIV}
_LINK_FIELDS = ("url", "note", "howpublished", "journal", "volume")
_CLAIM_FIELDS = ("title", "subtitle", "author", "journal", "journaltitle", "booktitle", "year", "date")
_COMPARED = frozenset({"doi", "eprint", *_ID_FIELDS, *_CLAIM_FIELDS})
_SWALLOWED_FIELD = re.compile(rf'[}}"]\s+{any_of({*_COMPARED, "url"})}\s*=', re.IGNORECASE)
_BARE_SPECIAL = re.compile(r"(?<!\\)([%&])")
_LATEX = re.compile(r"[\\{}$~`]|--|''")

# What the libraries would log is reported on the reference itself.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def read_bibtex(text: str, source: str) -> list[ExportRecord]:
    """A record for each entry. One that cannot be parsed is kept as unreadable, and the rest are still read."""
    blocks = parse_string(text).blocks
    return [_record(block) for block in blocks if isinstance(block, Entry | ParsingFailedBlock)]


def _record(block: Block) -> ExportRecord:
    line = f"line {(block.start_line or 0) + 1}"
    entry: Block | None = block
    while isinstance(entry, ParsingFailedBlock):  # a repeated key or field still leaves a whole entry
        entry = entry.ignore_error_block
    if not isinstance(entry, Entry) or not _is_sound(entry):
        why = f"The entry at {line} has a missing brace or comma, stray text, or a field twice."
        return ExportRecord(Reference(line, unreadable=why))
    try:
        return _from_entry(entry)
    except (RecursionError, IndexError, KeyError, TypeError, AttributeError):
        # pylatexenc fails in each of these ways on a macro that lacks its arguments or nests too deep.
        why = f"The LaTeX of the entry at {line} cannot be read. Simplify it."
        return ExportRecord(Reference(entry.key, unreadable=why))


def _is_sound(entry: Entry) -> bool:
    """Whether every compared field can be read. The others may repeat or have odd names, as Scopus's do."""
    values: dict[str, str] = {}
    for field in entry.fields:
        name = _name(field)
        value = str(field.value)
        # Without its comma a field swallows the next one, and stray text becomes part of the next one's name.
        swallows = value.startswith(("{", '"')) and _SWALLOWED_FIELD.search(value)
        last_word = re.split(r"[^\w-]", name)[-1]
        is_hidden = name != last_word and last_word in _COMPARED
        disagrees = name in _COMPARED and values.setdefault(name, value) != value
        if swallows or is_hidden or disagrees:
            return False
    return True


def _name(field: Field) -> str:
    """The parser leaves a comment line in the name of the field below it."""
    return re.sub(r"%.*\n", "", field.key).strip().lower()


def _from_entry(entry: Entry) -> ExportRecord:
    raw = {_name(field): str(field.value) for field in entry.fields}

    def plain(*names: str) -> str | None:
        return next((_plain(raw[name]) for name in names if raw.get(name)), None)

    written_names = split_multiple_persons_names(raw.get("author", "")[:MAX_FIELD_LENGTH])
    authors = [_plain(name) for name in written_names if name != "others"]
    claims = {
        "title": ": ".join(filter(None, (plain("title"), plain("subtitle")))),
        "first_author": authors[0] if authors else None,
        "container": plain("journal", "journaltitle", "booktitle"),
        "year": plain("year", "date"),
    }
    # An abstract's dollar signs and backslashes are seldom LaTeX, so it only loses its braces and escapes.
    unescaped = {name: " ".join(re.sub(r"[\\{}]", "", value).split()) for name, value in raw.items()}
    return ExportRecord(
        cited=stated_reference(entry.key, _ids(unescaped), claims),
        authors=tuple(map(parse_author, authors)),
        abstract=unescaped.get("abstract"),
        keywords=tuple(filter(None, re.split(r" ?[;,] ?", unescaped.get("keywords", "")))),
        types=tuple(filter(None, [unescaped.get("type")])),
    )


def _ids(fields: dict[str, str]) -> list[StatedId]:
    ids = stated_dois([fields.get("doi", "")])
    ids += [(scheme, fields.get(name, "")) for name, scheme in _ID_FIELDS.items()]
    archive = fields.get("archiveprefix", fields.get("eprinttype", "")).lower()
    if archive in ("arxiv", "pubmed"):
        ids.append((Scheme.ARXIV if archive == "arxiv" else Scheme.PMID, fields.get("eprint", "")))
    return with_linked_ids(ids, (fields.get(name, "") for name in _LINK_FIELDS))


def _plain(latex: str) -> str:
    latex = latex[:MAX_FIELD_LENGTH]
    if not _LATEX.search(latex):  # the converter is slow, and most values need nothing
        return latex
    return str(LatexNodes2Text().latex_to_text(_BARE_SPECIAL.sub(r"\\\1", latex)))
