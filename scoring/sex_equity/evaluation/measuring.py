"""Measure the sex-equity rules against labels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from domain.metrics import Confusion, Proportion
from scoring.sex_equity import Composition, SexEquity, assess_record, assess_text
from scoring.sex_equity.evaluation import gold
from scoring.sex_equity.evaluation.gold import CountedPaper, ModelLabel, TaggedAbstract

Assessed = Sequence[tuple[TaggedAbstract, SexEquity]]

_ONLY_TAG = {Composition.FEMALE_ONLY: (True, False), Composition.MALE_ONLY: (False, True)}


@dataclass(frozen=True, slots=True)
class Figure:
    """`met` is None where there is no target."""

    gold_set: str
    measure: str
    result: Proportion
    target: float | None
    met: bool | None


def measure_sex_equity(folder: Path) -> list[Figure]:
    """The rules see a title and an abstract only, never the MeSH tags that they are measured against."""
    labels = gold.model_labels()
    assessed = [(record, assess_text(record.title or "", record.abstract)) for record in gold.tagged_abstracts(folder)]
    held_out = [(record, found) for record, found in assessed if record.pmid in labels]
    return [
        *label_figures(held_out, labels),
        *unseen_figures(gold.unseen_abstracts(folder)),
        *mesh_figures("mesh", assessed),
        *mesh_figures("mesh_held_out", held_out),
        *count_figures("spans", gold.span_papers(folder)),
        *count_figures("tables", gold.table_papers(folder)),
        *count_figures("trial_totals", gold.trial_abstracts(folder)),
    ]


def label_figures(assessed: Assessed, labels: Mapping[str, ModelLabel]) -> Iterator[Figure]:
    pairs = [(found, labels[record.pmid]) for record, found in assessed]
    targets = {"sex_reported": (0.95, 0.85), "analysed_by_sex": (None, None), "pregnancy_excluded": (None, None)}
    for name, (precision, recall) in targets.items():
        confusion = Confusion.of((getattr(found, name), getattr(label, name)) for found, label in pairs)
        yield _figure("model_labels", f"{name}_precision", confusion.precision, precision)
        yield _figure("model_labels", f"{name}_recall", confusion.recall, recall)
    same = _share(found.composition is label.composition for found, label in pairs)
    yield _figure("model_labels", "composition_agreement", same)


def unseen_figures(labelled: Sequence[tuple[str, bool]]) -> Iterator[Figure]:
    confusion = Confusion.of((assess_text("", abstract).sex_reported, label) for abstract, label in labelled)
    yield _figure("model_labels_unseen", "sex_reported_precision", confusion.precision, 0.95)
    yield _figure("model_labels_unseen", "sex_reported_recall", confusion.recall, 0.85)


def mesh_figures(name: str, assessed: Assessed) -> Iterator[Figure]:
    """An abstract with neither tag counts against a single-sex answer, though indexers often leave both out."""
    single = [(record, found) for record, found in assessed if found.composition in _ONLY_TAG]
    agreed = _share((record.mesh_female, record.mesh_male) == _ONLY_TAG[found.composition] for record, found in single)
    yield _figure(name, "single_sex_agreement", agreed, 0.9)
    found_female = _share(
        found.composition is Composition.FEMALE_ONLY
        for record, found in assessed
        if record.mesh_humans and record.mesh_female and not record.mesh_male and not record.mesh_animals
    )
    yield _figure(name, "female_only_recall", found_female, 0.8)


def count_figures(name: str, papers: Sequence[CountedPaper]) -> Iterator[Figure]:
    """Each count of a sex that people labelled is judged; a paper is covered if it gets a right count."""
    judged = [judge_counts(paper, assess_record(paper.article)) for paper in papers if paper.female or paper.male]
    yield _figure(name, "count_precision", _share(right for paper in judged for right in paper), 0.97)
    yield _figure(name, "count_coverage", _share(any(paper) for paper in judged))


def judge_counts(paper: CountedPaper, found: SexEquity) -> list[bool]:
    given = ((found.n_female, paper.female), (found.n_male, paper.male))
    return [count in labelled for count, labelled in given if count is not None and labelled]


def _share(outcomes: Iterable[bool]) -> Proportion:
    listed = list(outcomes)
    return Proportion.of(sum(listed), len(listed))


def _figure(gold_set: str, measure: str, result: Proportion, target: float | None = None) -> Figure:
    return Figure(gold_set, measure, result, target, None if target is None else (result.value or 0) >= target)
