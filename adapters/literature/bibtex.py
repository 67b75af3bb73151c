"""BibTeX and BibLaTeX files."""

import logging
import re

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Block, DuplicateBlockKeyBlock, Entry, Field, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

from domain.cited_ids import PAPER_SCHEMES, Scheme, find_identifiers
from domain.references import MAX_FIELD_LENGTH, Reference, stated_reference

BIBTEX_START = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(]\s*[^\s,{}]*\s*[,=]", re.MULTILINE)

_BARE_SPECIAL = re.compile(r"(?<!\\)([%&])")
_ID_FIELDS = {"doi": Scheme.DOI, "pmid": Scheme.PMID, "pmcid": Scheme.PMCID, "arxivid": Scheme.ARXIV}
_LINK_FIELDS = ("url", "note", "howpublished", "journal", "volume")

# What the libraries would log is reported on the reference itself.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def read_bibtex(text: str) -> list[Reference]:
    """A reference for each entry. One that cannot be parsed is kept as unreadable, and the rest are still read."""
    blocks = parse_string(text).blocks
    return [_reference(block) for block in blocks if isinstance(block, Entry | ParsingFailedBlock)]


def _reference(block: Block) -> Reference:
    entry = block.ignore_error_block if isinstance(block, DuplicateBlockKeyBlock) else block
    line = f"line {(block.start_line or 0) + 1}"
    if isinstance(entry, Entry) and all(map(_is_sound, entry.fields)):
        try:
            return _from_entry(entry)
        except (RecursionError, IndexError, KeyError, TypeError, AttributeError):
            # pylatexenc fails in each of these ways on a macro that lacks its arguments or nests too deep.
            return Reference(entry.key, unreadable=f"The LaTeX of the entry at {line} cannot be read. Simplify it.")
    return Reference(
        line, unreadable=f"The entry at {line} has a missing brace or comma, stray text, or a field twice."
    )


def _is_sound(field: Field) -> bool:
    """Without its comma a field swallows the next one, and stray text becomes part of the next one's name."""
    value = str(field.value)
    runs_on = value.startswith(("{", '"')) and re.search(r'[}"]\s+[A-Za-z]+\s*=', value)
    return not runs_on and re.fullmatch(r"[\w%:.+-]+", _name(field)) is not None


def _name(field: Field) -> str:
    """The parser leaves a comment line in the name of the field below it."""
    return re.sub(r"%.*\n", "", field.key).strip().lower()


def _from_entry(entry: Entry) -> Reference:
    raw = {_name(field): str(field.value) for field in entry.fields}

    def plain(*names: str) -> str | None:
        return next((_plain(raw[name]) for name in names if raw.get(name)), None)

    authors = split_multiple_persons_names(raw.get("author", "")[:MAX_FIELD_LENGTH])
    fields = {
        "title": ": ".join(filter(None, (plain("title"), plain("subtitle")))),
        "first_author": _plain(authors[0]) if authors else None,
        "container": plain("journal", "journaltitle", "booktitle"),
        "year": plain("year", "date"),
    }
    return stated_reference(entry.key, _ids({name: re.sub(r"[\\{}]", "", raw[name]) for name in raw}), fields)


def _ids(raw: dict[str, str]) -> list[tuple[Scheme, str]]:
    ids = {scheme: raw[name] for name, scheme in _ID_FIELDS.items() if raw.get(name)}
    archive = raw.get("archiveprefix", raw.get("eprinttype", "")).lower()
    if raw.get("eprint") and archive in ("arxiv", "pubmed"):
        ids.setdefault(Scheme.ARXIV if archive == "arxiv" else Scheme.PMID, raw["eprint"])
    for mention in find_identifiers(" ".join(raw.get(name, "") for name in _LINK_FIELDS)):
        if mention.identifier.scheme in PAPER_SCHEMES or not ids:
            ids.setdefault(mention.identifier.scheme, str(mention.identifier))
    return list(ids.items())


def _plain(latex: str) -> str:
    return str(LatexNodes2Text().latex_to_text(_BARE_SPECIAL.sub(r"\\\1", latex[:MAX_FIELD_LENGTH])))
