"""The sentences in which Whel states an openFDA count or an Open Targets attribution, read back into fields."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from urllib.parse import unquote_plus

from domain.identifiers import fold
from domain.references import Reference, ReportCount

_NUMBER = r"(?<![0-9,])(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
_REPORTS = r"report(?:s|\(s\))?"
_COUNT_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"^(?:FDA )?(?:AEMS|FAERS): (?P<reaction>.+?) \((?:n ?= ?)?(?P<count>{_NUMBER})"
        rf"(?: {_REPORTS})?(?P<sample> in [^()]*sample)?\)",
        rf"Query: (?P<drug>.+?) [—–-]+ (?:(?P<relevant>{_NUMBER}) condition-relevant {_REPORTS} out of )?"
        rf"(?P<total>{_NUMBER}) (?P<female>female-patient )?{_REPORTS}",
        rf"(?P<count>{_NUMBER}) {_REPORTS} of (?P<reaction>.{{1,200}}?) were recorded for (?P<drug>.{{1,200}}?) among "
        rf"(?P<female>female) patients(?: \(of (?P<total>{_NUMBER}) female)?",
    )
]
_QUERIED = {
    "drug": re.compile(r'(?:generic_name|medicinalproduct)(?:\.exact)?:"([^"]+)"'),
    "reaction": re.compile(r'reactionmeddrapt(?:\.exact)?:"([^"]+)"'),
}
_ATTRIBUTION = re.compile(
    r"Open Targets: (?P<drug>.+?)(?: [—–-]+ (?:.*?\(targets?: (?P<targets>.+?)(?P<score>, OT score: [^()]*)?\)|.*))?\.?"
)
_RENDERED = re.compile(
    r"Per Open Targets[^,]*, (?P<drug>.+?) (?:\(an? [^()]*\) )?(?:is|has|was) (?:.*? on target (?P<targets>.+?)\.|.*)"
)
_NEXT_TARGET = re.compile(r"(?: / | and |; |(?<=\)), )(?![^()]*\))")
_NAME_LENGTH = 80
_DATE_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def report_counts(key: str, statement: str, url: str, retrieved: str | None) -> Reference:
    """The statement and the query in its link must be about the same drug and reaction."""
    found = next(filter(None, (form.search(" ".join(statement.split())) for form in _COUNT_FORMS)), None)
    query = unquote_plus(url)
    queried = {name: hit[1] for name, pattern in _QUERIED.items() if (hit := pattern.search(query))}
    stated = {name: value for name, value in found.groupdict().items() if value} if found else {}
    drug = queried.get("drug") or stated.get("drug", "")
    if not stated or not all(re.search(r"\w", name) for name in (drug, stated.get("reaction", drug))):
        example = '"AEMS: Hot flush (3 reports)", with the openFDA query as its url'
        return Reference(key, unreadable=f"No count of a drug's reports can be read in it. Write it as {example}.")
    numbers = {name: int(stated[name].replace(",", "")) for name in ("count", "total", "relevant") if name in stated}
    female_only = "female" in stated or "patientsex:2" in query
    total = ReportCount(drug, numbers.get("total", 0), None, female_only, retrieved=_day(retrieved))
    counts = [total] if "total" in numbers else []
    if "count" in numbers:
        counts.append(replace(total, count=numbers["count"], reaction=stated["reaction"], of_sample="sample" in stated))
    faults = [
        f"It names {stated[name]}, but its link asks about {queried[name]}."
        for name in _QUERIED
        if name in stated and name in queried and _letters(stated[name]) != _letters(queried[name])
    ]
    if (part := numbers.get("relevant", numbers.get("count", 0))) > numbers.get("total", part):
        faults.append(f"It counts {part:,} reports among only {numbers['total']:,}.")
    unchecked = ("Which reports are condition-relevant is not stated, so their number is not checked.",)
    return Reference(
        key, drug=drug, counts=tuple(counts), faults=tuple(faults), unchecked=unchecked if "relevant" in stated else ()
    )


def target_claim(reference: Reference, statement: str) -> Reference:
    """A drug's row has no bibliographic fields: its title is an attribution, or just the drug's name."""
    bare = Reference(reference.key, reference.identifiers, faults=reference.faults)
    statement = " ".join(statement.split())
    if not (found := _ATTRIBUTION.fullmatch(statement) or _RENDERED.fullmatch(statement)):
        if len(statement) <= _NAME_LENGTH:
            return replace(bare, drug=statement or None)
        example = '"Open Targets: Letrozole — for endometriosis (target: aromatase (CYP19A1))"'
        return replace(bare, unreadable=f"No drug or target can be read in its title. Write it as {example}.")
    direct, _, downstream = (found["targets"] or "").partition("→")
    unchecked = [f"{downstream.strip()} is cited as downstream, and is not checked."] if downstream else []
    if found.groupdict().get("score"):
        unchecked.append("The association score changes with each release, and is not checked.")
    parts = [direct] if found.re is _RENDERED else _NEXT_TARGET.split(direct)
    targets = tuple(gene for part in parts for gene in _genes(part))
    return replace(bare, drug=found["drug"], targets=targets, unchecked=tuple(unchecked))


def _genes(text: str) -> list[tuple[str, ...]]:
    """In brackets, "PTGS2/COX-2" are two names of one gene, and "MAPK8/MAPK9" are two genes."""
    name, _, bracket = text.strip().removesuffix(")").rpartition(" (") if " (" in text else (text.strip(), "", "")
    others = [other.strip() for other in bracket.split("/") if other.strip()]
    if len(others) > 1 and len({other.rstrip("0123456789") for other in others}) == 1:
        return [(symbol,) for symbol in others]
    return [(name, *others)] if name else []


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _day(text: str | None) -> date | None:
    """None unless it can be one day only: 04/05/2026 could be either of two."""
    written = " ".join(re.findall(r"[0-9]+|[A-Za-z]+", (text or "")[:40])[:3])
    days = set()
    for form in _DATE_FORMS:
        with suppress(ValueError):
            days.add(datetime.strptime(written, form).replace(tzinfo=UTC).date())
    return days.pop() if len(days) == 1 else None
