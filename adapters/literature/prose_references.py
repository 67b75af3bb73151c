"""The references of plain text or Markdown: the entries of its list, and the ids that its sentences cite."""

import re
from collections.abc import Iterator
from dataclasses import replace

from adapters.literature.reference_entries import CAPITAL, SURNAME, YEAR, read_entry
from domain.cited_ids import PAPER_SCHEMES, Identifier, Mention, Scheme, find_identifiers
from domain.identifiers import fold
from domain.references import Reference
from domain.sentences import split_sentences

# What opens a list item or a heading: "[1]", "1.", a bullet or "#".
_MARKER = re.compile(r"\s*(?:\[\^?[0-9]{1,4}\]:?|[0-9]{1,4}[.):]|[-*•]|#{1,6})\s+")
# A line that begins with an author starts a new entry if the line above ended in pages or an id.
_ENTRY_START = re.compile(rf"\s*{SURNAME}(?: {SURNAME}){{0,2}}(?: [{CAPITAL}]{{1,4}}[,.]|, [{CAPITAL}]\.)")
_CLOSED = re.compile(r"[0-9]\S{0,80}\s*$")
# Markdown's asterisks and underscores, but not those inside an address.
_EMPHASIS = re.compile(r"(?<![\w/])[*_]{1,3}(?=\w)|(?<=[\w.,])[*_]{1,3}(?![\w/])")
# Capitalised words that stand before a year without being an author: "Since 2011", "March, 2011".
_NOT_A_NAME = (
    r"(?!(?:In|Since|From|By|Until|However|Thus|Also|Here|Then|First|Second|Overall|Moreover|Furthermore|Recently"
    r"|The|This|That|These|Our|Their|Its|One|Another|Both|See|Unlike"
    r"|Similarly|Finally|Notably|January|February|March|April|May|June|July|August|September|October|November"
    r"|December)\b)"
)
_JOURNAL = r"(?!(?:Table|Figure|Fig|Phase|RCT|Review|PubMed|Trial|Study)\b)(?:[A-Z][A-Za-z.:]*+(?: of| and| &)? ?){1,7}"
# "Lee et al.", with or without a journal and a year, or "Lee and Kim (2020)".
_BY_AUTHOR = re.compile(
    rf"(?<![\w'’-]){_NOT_A_NAME}(?P<author>{SURNAME})(?: [A-Z]{{1,3}}\b)?"
    rf"(?:(?P<others>,? et al\b\.?| and colleagues)(?:,? (?P<journal>{_JOURNAL})?\(?(?P<year>{YEAR})[a-z]?\b\)?)?"
    rf"|(?:(?:, {SURNAME}){{0,9}},? (?:and|&) {SURNAME},? \(?|, | \()(?P<dated>{YEAR})[a-z]?\b\)?)"
)
# All that may stand between an author and the id: a quoted title and a journal.
_DETAILS = re.compile(
    rf"[ ,;:(\[]*(?:[“\"](?P<title>[{CAPITAL}][^“”\"]{{15,500}}?)[,.]?[”\"][ ,.(]*)?"
    rf"(?:(?P<journal>{_JOURNAL})[,;] )?[ (\[\]]*"
)
_BETWEEN_IDS = re.compile(r"[\s,;./|()\[\]<>]*")
_LOOK_BACK = 1000


def read_prose(text: str) -> list[Reference]:
    """Keyed by line. "Smith et al. 2020" with no id here or in the list is kept, as a reference that lacks one."""
    cited: list[Reference] = []
    bare: list[Reference] = []
    for line, block in _blocks(text):
        if entry := read_entry(f"line {line}", block):
            cited.append(entry)
            continue
        position = 0
        for sentence in split_sentences(block):
            line = line + block.count("\n", position, sentence.start)
            position = sentence.start
            for reference in _in_sentence(f"line {line}", " ".join(sentence.text.split())):
                (cited if reference.identifiers else bare).append(reference)
    listed = {
        (word, year)
        for reference in cited
        for word in fold(reference.first_author or "").replace(",", " ").split()
        for year in (reference.year, None)
    }
    cited += [named for named in bare if (fold(named.first_author or "").split()[-1], named.year) not in listed]
    distinct: dict[Reference, Reference] = {}
    for reference in cited:
        distinct.setdefault(replace(reference, key=""), reference)
    return sorted(distinct.values(), key=lambda reference: int(reference.key.split()[1]))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Paragraphs and list items, with their first lines. Entries need no marker or blank line between them."""
    first = 1
    lines = list[str]()
    for number, line in enumerate([*text.split("\n"), ""], 1):
        marker = _MARKER.match(line)
        if marker and lines and re.match(rf"\s*{YEAR}[.)]", line):  # a wrapped entry's year
            marker = None
        plain = _EMPHASIS.sub("", line[marker.end() :] if marker else line)
        after_entry = lines and _ENTRY_START.match(plain) and (len(lines[-1]) < 20 or _CLOSED.search(lines[-1][-100:]))
        if lines and (marker or after_entry or not line.strip()):
            yield first, "\n".join(lines)
            lines = []
        if line.strip():
            first = first if lines else number
            lines.append(plain)


def _in_sentence(key: str, sentence: str) -> Iterator[Reference]:
    """Ids take the last author named before them: one that stands right there, or the only one since the last id."""
    position = 0
    for run in _runs(sentence):
        before = sentence[position : run[0].start]
        authors = list(_BY_AUTHOR.finditer(before))
        details = _DETAILS.fullmatch(before[authors[-1].end() :][:_LOOK_BACK]) if authors else None
        ids = tuple(dict.fromkeys(mention.identifier for mention in run))
        papers = tuple(identifier for identifier in ids if identifier.scheme in PAPER_SCHEMES)
        one_work = papers and _one_work(ids, papers)
        if one_work and (details or (len(authors) == 1 and authors[0]["others"])):
            yield replace(_by_author(key, authors.pop(), details), identifiers=papers)
        elif one_work and (";" not in sentence[run[0].end : run[-1].start] or papers[-1].scheme is Scheme.PMCID):
            yield Reference(key, papers)
        else:
            papers = ()
            authors = authors[:-1] if details else authors
        yield from (Reference(key, (identifier,)) for identifier in ids if identifier not in papers)
        yield from (_by_author(key, author) for author in authors if author["others"])
        position = run[-1].end
    yield from (_by_author(key, author) for author in _BY_AUTHOR.finditer(sentence, position) if author["others"])


def _one_work(ids: tuple[Identifier, ...], papers: tuple[Identifier, ...]) -> bool:
    """Each is of another kind, and no trial or drug stands between them."""
    side_by_side = ids.index(papers[-1]) - ids.index(papers[0]) == len(papers) - 1
    return side_by_side and len({identifier.scheme for identifier in papers}) == len(papers)


def _runs(sentence: str) -> list[list[Mention]]:
    """Ids with nothing but punctuation between them."""
    runs: list[list[Mention]] = []
    for mention in find_identifiers(sentence):
        if runs and _BETWEEN_IDS.fullmatch(sentence, runs[-1][-1].end, mention.start):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


def _by_author(key: str, author: re.Match[str], details: re.Match[str] | None = None) -> Reference:
    year = author["year"] or author["dated"]
    journal = author["journal"] or (details["journal"] if details else None)
    is_acronym = author["author"].isupper() and not author["others"]  # "WHI (2002)" names a study
    return Reference(
        key,
        title=details["title"] if details else None,
        first_author=None if is_acronym else author["author"],
        container=journal.strip() if journal else None,
        year=int(year) if year else None,
    )
