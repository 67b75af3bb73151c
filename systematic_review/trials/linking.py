"""Links between registry entries and papers, read from both sides."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from domain.publications import Publication, Trial
from systematic_review.contents.genres import Genre, genre
from systematic_review.contents.records import Record
from systematic_review.contents.trials import Link, LinkType

_NCT = re.compile(r"\bNCT[ -]?([0-9]{8})\b", re.IGNORECASE)
_DOI = re.compile(r"\bdoi: ?(10\.\S+?)\.?(?:\s|$)", re.IGNORECASE)
_MOST_TRIALS_IN_A_REPORT = 2


@dataclass(frozen=True, slots=True)
class _Tie:
    """How a paper and a trial refer to each other. `listed` is the registry's type of reference."""

    record: Record
    paper: Publication
    named: bool
    listed: str | None

    @property
    def basis(self) -> str:
        sides = ["the paper names the trial"] * self.named
        return "; ".join(sides + [f"the registry lists it as {self.listed}"] * bool(self.listed))


def named_trials(paper: Publication) -> list[str]:
    """The NCT numbers in a paper's index record, title and abstract."""
    in_text = (f"NCT{digits}" for digits in _NCT.findall(f"{paper.title}\n{paper.abstract}"))
    return list(dict.fromkeys((*paper.nct_ids, *in_text)))


def is_trial_report(paper: Publication) -> bool:
    """False for reviews, comments and papers on many trials at once."""
    return genre(paper) not in (Genre.REVIEW, Genre.COMMENT) and len(named_trials(paper)) <= _MOST_TRIALS_IN_A_REPORT


def standing_links(records: Mapping[str, Record], by_people: Iterable[Link]) -> list[Link]:
    """The rules' links, with each person's latest word on a pair in their place."""
    people = {(link.trial_id, link.report_id): link for link in by_people}
    links: dict[tuple[str, str], Link] = {}
    chosen = {link.trial_id for link in people.values() if link.type is LinkType.PRIMARY}
    for trial_id, trial, ties in _ties(records):
        open_ties = [tie for tie in ties if (trial_id, tie.record.id) not in people]
        links |= {(trial_id, link.report_id): link for link in _typed(trial_id, trial, open_ties, trial_id in chosen)}
    return [link for link in (links | people).values() if link.type]


def _ties(records: Mapping[str, Record]) -> Iterator[tuple[str, Trial, list[_Tie]]]:
    papers = {record.id: record.publication for record in records.values() if record.publication}
    by_key = {key.lower(): record_id for record_id, paper in papers.items() for key in (paper.pmid, paper.doi) if key}
    naming: dict[str, list[str]] = {}
    for record_id, paper in papers.items():
        for nct_id in named_trials(paper):
            naming.setdefault(nct_id, []).append(record_id)
    for record in records.values():
        trial = record.trial
        if trial is None:
            continue
        named = [paper_id for nct_id in (trial.nct_id, *trial.aliases) for paper_id in naming.get(nct_id, ())]
        listed: dict[str, str] = {}
        for reference in trial.references:
            keys = (reference.pmid or "", *_DOI.findall((reference.citation or "").lower()))
            listed |= {by_key[key]: reference.kind or "background" for key in keys if key in by_key}
        ids = dict.fromkeys((*named, *listed))
        yield (
            record.id,
            trial,
            [_Tie(records[paper_id], papers[paper_id], paper_id in named, listed.get(paper_id)) for paper_id in ids],
        )


def _typed(trial_id: str, trial: Trial, ties: list[_Tie], has_primary: bool) -> Iterator[Link]:
    """One report is primary: the earliest report of a trial that is not retracted or secondary by its title."""
    types = {tie.record.id: _type(trial, tie) for tie in ties}
    rivals = [tie for tie in ties if types[tie.record.id] is LinkType.PRIMARY]
    first = None if has_primary else min(rivals, key=_precedence, default=None)
    for tie in ties:
        demoted = types[tie.record.id] is LinkType.PRIMARY and tie is not first
        yield Link(trial_id, tie.record.id, LinkType.SECONDARY if demoted else types[tie.record.id], tie.basis)


def _type(trial: Trial, tie: _Tie) -> LinkType:
    """Sponsors list earlier work of others as `result`, so a paper from before the trial's start is never one."""
    paper = tie.paper
    kind = genre(paper)
    others = [] if tie.named else named_trials(paper)
    if not tie.named and (tie.listed == "background" or (others and tie.listed != "derived")):
        return LinkType.OTHER
    if kind is Genre.PROTOCOL:
        return LinkType.PROTOCOL
    too_early = paper.year and trial.start_year and paper.year < trial.start_year + (not tie.named)
    if too_early or not is_trial_report(paper):
        return LinkType.OTHER
    return LinkType.SECONDARY if kind is Genre.SECONDARY else LinkType.PRIMARY


def _precedence(tie: _Tie) -> tuple[bool, bool, int, bool, int]:
    """The year comes before the registry's type: sponsors list follow-ups as `result`, and leave the main paper out."""
    paper = tie.paper
    is_trial = any("trial" in name.lower() for name in paper.publication_types) or "trial" in paper.title.lower()
    return paper.retracted, not is_trial, paper.year or 9999, tie.listed != "result", int(paper.pmid or 10**9)
