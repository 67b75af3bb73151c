"""Measuring the ranking on a labelled set."""

from pathlib import Path

from adapters.tables import read_table, read_text
from domain.errors import InputError
from domain.publications import AbstractSection, Publication
from domain.references import within_limit
from systematic_review.contents.records import Record
from systematic_review.evaluation.simulation import Simulation, simulate
from systematic_review.screening.ranking import ranking_text


def evaluate_screening(gold: Path, question: Path) -> Simulation:
    table = read_table(gold, ["title", "abstract", "label_included"], ["keywords"], {"label_included": ["included"]})
    within_limit(len(table.rows), str(gold))
    texts = []
    labels = []
    for row in table.rows:
        title, abstract, keywords = (row.optional_text(name) or "" for name in ("title", "abstract", "keywords"))
        paper = Publication(title, sections=(AbstractSection(abstract),), mesh_terms=(keywords,))
        texts.append(ranking_text(Record("", paper)))
        labels.append(row.boolean("label_included"))
    if not any(labels):
        raise InputError(f"{gold} has no included record, so recall has no meaning. Label some with 1.")
    return simulate(read_text(question), texts, labels)
