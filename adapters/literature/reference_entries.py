"""One entry of a reference list, in the Vancouver, APA, Harvard, Nature, MLA or IEEE style."""

import re
from dataclasses import replace

from domain.cited_ids import find_identifiers
from domain.references import MAX_FIELD_LENGTH, Reference, stated_reference

CAPITAL = "A-ZÀ-ÖØ-ÞĀ-ŽȘȚ"
_PARTICLES = r"(?:(?:van|von|de[nrl]?|d[aiu]|l[ae]|te[nr]|al)[ -]|d['’]){0,2}"
SURNAME = rf"{_PARTICLES}[{CAPITAL}][^\W\d_]{{0,30}}(?:['’‐-][^\W\d_]{{1,30}}){{0,3}}"
YEAR = r"(?:1[6-9]|20)[0-9]{2}"

# The parts of a list of authors: a surname of up to three words, "A. B.", what joins two names, and "et al."
_FAMILY = rf"{SURNAME}(?: {SURNAME}){{0,2}}?"
_DOTTED = rf"[{CAPITAL}]\.(?:[ -]?[{CAPITAL}]\.){{0,3}}"
_AND = r"(?:,? (?:and|&) |[,;] )"
_OTHERS = r"(?:,? et al\b\.?)?"
# Vancouver's "Lee AB".
_PLAIN = rf"{_FAMILY} [{CAPITAL}](?:-?[{CAPITAL}]){{0,3}}(?: Jr| [23][nr]d)?\b"
_AUTHOR_LISTS = [
    re.compile(pattern)
    for pattern in (
        # APA, Harvard and Nature: "Lee, A., & Kim, B."
        rf"(?P<first>{_FAMILY}, {_DOTTED})"
        rf"(?:(?:{_AND}|,? (?:\.\.\.|…|\. \. \.) (?:& )?){_FAMILY}, {_DOTTED})*+{_OTHERS}",
        # Vancouver: "Lee A, Kim B; A Study Group."
        rf"(?P<first>{_PLAIN})(?:{_AND}{_PLAIN})*+(?:,? et al\b)?(?:; [^.]{{1,200}})?(?:[.:]|(?= \())",
        # IEEE: "A. Lee and B. Kim,"
        rf"(?P<first>{_DOTTED} {_FAMILY})(?:{_AND}{_DOTTED} {_FAMILY})*{_OTHERS}[,.]",
        # MLA: "Lee, Ann, and Jo Kim." before a quoted title
        rf"(?P<first>{_FAMILY}, {SURNAME})[^“\"0-9]{{0,150}}\.(?= [“\"])",
        # A group's name has no form of its own, so what follows must be unmistakably a reference.
        rf"(?P<first>[{CAPITAL}][^.()]{{2,150}})\.(?= \({YEAR}\)\. | [^.]+[.?] [^.]+\. {YEAR}[^;.]{{0,12}};[0-9])",
    )
]
# A year stands right after the authors, as in APA, or among the volume and the pages, as in Vancouver.
_EARLY_YEAR = re.compile(rf",? \(?({YEAR})[a-z]?(?:(?:, [^()]{{1,20}})?\)[.,:]?|[.,])(?= )")
_LATE_YEAR = re.compile(rf"\(({YEAR})\)|(?<![\w:–-])({YEAR})(?![\w–-])")
# Another paper's citation, and the labels of links.
_ASIDES = re.compile(r"\b(?:Erratum|Update|Retraction|Comment) in:.*?(?=PMID|$)|(?<= )\[[A-Za-z ]{3,25}\](?=[( ]|\.?$)")
_ADDRESS = re.compile(r"https?://|\b(?:Available (?:from|at)|Retrieved from|Accessed|Epub|Published)\b[: ]")
# A word of "2019 May;9(2):1-7" or "vol. 12, no. 3": one with a digit, a label, a month or a season.
_LOCATOR_WORD = re.compile(
    r".*[0-9].*|\W*(?:vol|no|pp?|suppl|pt|article|doi|preprint|jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec"
    r"|[a-z]{3}-[a-z]{3}|spring|summer|fall|winter|)\W*",
    re.IGNORECASE,
)
# A title in quotation marks, and the journal or book after it.
_QUOTED = re.compile(
    r"[“\"‘'](?P<title>.+?)(?:[,.][”\"’']|(?<=[?!])[”\"’']|[”\"’'][,.])(?: (?:[Ii]n:? )?(?P<rest>.*))?"
)
_STOP = re.compile(r"(?<=[.?!]) ")
_MAX_SENTENCES = 4
_MAX_WORDS_AFTER = 8


def read_entry(key: str, text: str) -> Reference | None:
    """None unless the text has the shape of one reference: authors, a title, and a year or an id."""
    if len(text) > 2 * MAX_FIELD_LENGTH:
        return None
    text = _ASIDES.sub("", " ".join(text.split()))
    authors = next(filter(None, (pattern.match(text) for pattern in _AUTHOR_LISTS)), None)
    mentions = find_identifiers(text)
    ids = tuple(dict.fromkeys(mention.identifier for mention in mentions))
    if authors is None or len({identifier.scheme for identifier in ids}) < len(ids):
        return None
    if mentions and len(re.findall(r"\b[a-z]+ ", text[mentions[0].end :])) > _MAX_WORDS_AFTER:
        return None
    early = _EARLY_YEAR.match(text, authors.end())
    body = _ADDRESS.split(text[(early or authors).end() : mentions[0].start if mentions else None])[0].strip()
    described, locator = _without_locator(body)
    late = [found[1] or found[2] for found in sorted(_LATE_YEAR.finditer(locator), key=lambda found: not found[1])]
    parts = _title_and_container(described, body)
    if mentions:
        late += re.findall(rf"^, ({YEAR})\b", text[mentions[-1].end :])
    year = early[1] if early else next(iter(late), None)
    if parts is None or not (year or (ids and parts[1])):
        return None
    fields = {"title": parts[0], "container": parts[1], "first_author": authors["first"], "year": year}
    return replace(stated_reference(key, [], fields), identifiers=ids)


def _without_locator(body: str) -> tuple[str, str]:
    """The date, volume and pages at the end, and all that stands before them."""
    tokens = body.split()
    kept = len(tokens)
    while kept and _LOCATOR_WORD.fullmatch(tokens[kept - 1]):
        kept -= 1
    return " ".join(tokens[:kept]), " ".join(tokens[kept:])


def _title_and_container(described: str, body: str) -> tuple[str, str | None] | None:
    if quoted := _QUOTED.fullmatch(described):
        return quoted["title"], (quoted["rest"] or "").strip(" .,") or None
    pieces = _STOP.split(described)
    if not described or (pieces[0].split()[0].isalpha() and pieces[0].split()[0].islower()):
        return None
    if len(pieces) == 1:  # no journal, so a number at the title's end is the title's own
        return _STOP.split(body)[0].strip(" .,("), None
    cut = len(pieces) - 1
    while cut > 1 and re.fullmatch(rf"(?:[{CAPITAL}]\w* )?[{CAPITAL}][a-z]*\.", pieces[cut - 1]):  # N. Engl. J. Med.
        cut -= 1
    if cut > _MAX_SENTENCES:
        return None
    return " ".join(pieces[:cut]).removesuffix("."), " ".join(pieces[cut:]).strip(" .,")
