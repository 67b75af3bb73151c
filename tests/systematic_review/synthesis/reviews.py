"""Invented trials of danazol in endometriosis, and a model's replies about them."""

import os
import re
from unittest import mock

from adapters.literature.trial_json import parse_trial
from domain.publications import AbstractSection, Author, Publication
from knowledge_graph.service import Service
from systematic_review.contents.documents import Document, Override, OverrideAction, Role
from systematic_review.contents.records import SourceKind
from systematic_review.screening.deciding import Verdicts, decide
from systematic_review.search.intake import Intake
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import DOCUMENTS, OVERRIDES, TEXTS
from tests.systematic_review.stages.library import Catalogue

ID, NCT = "danazol-endometriosis", "NCT09000001"
# PMID: author, year, title, events and size on danazol, the same on placebo.
PAPERS = {
    "90000001": ("Alder", 2015, "Danazol for endometriosis: a randomised trial", 60, 200, 100, 200),
    "90000002": ("Birch", 2018, "Danazol for endometriosis: long-term follow-up of a trial", 70, 150, 80, 150),
    "90000003": ("Cedar", 2016, "A randomised trial of danazol in endometriosis pain", 40, 120, 62, 118),
    "90000004": (
        "Damson",
        2019,
        "Low-dose danazol after surgery for endometriosis: a randomised study",
        25,
        90,
        41,
        92,
    ),
}
_RESULT = re.compile(r"Pain recurred in (\d+) of (\d+) women on danazol and (\d+) of (\d+) on placebo\.")


def abstract(pmid):
    *_, a, n, b, m = PAPERS[pmid]
    registered = f" Registration: {NCT}." * (pmid in ("90000001", "90000002"))
    result = f"Pain recurred in {a} of {n} women on danazol and {b} of {m} on placebo."
    return f"We randomised {n + m} women with endometriosis. {result}{registered}"


def registration(events_t=60):
    def cells(treated, control):
        return [{"groupId": "OG000", "value": str(control)}, {"groupId": "OG001", "value": str(treated)}]

    outcome = {
        "title": "Number of Participants With Pain Recurrence",
        "paramType": "COUNT_OF_PARTICIPANTS",
        "unitOfMeasure": "Participants",
        "groups": [{"id": "OG000", "title": "Placebo for danazol"}, {"id": "OG001", "title": "Danazol 200 mg"}],
        "denoms": [{"units": "Participants", "counts": cells(200, 200)}],
        "classes": [{"categories": [{"measurements": cells(events_t, 100)}]}],
    }
    protocol = {
        "identificationModule": {"nctId": NCT, "briefTitle": "Danazol in Endometriosis"},
        "designModule": {"designInfo": {"allocation": "RANDOMIZED"}},
        "eligibilityModule": {"sex": "FEMALE"},
    }
    results = {"outcomeMeasuresModule": {"outcomeMeasures": [outcome]}}
    return {"protocolSection": protocol, "resultsSection": results, "hasResults": True}


def literature():
    """Every search finds the invented trials."""
    services = Catalogue()
    for pmid, (author, year, title, *_) in PAPERS.items():
        services.add_article(pmid, title, author, "Invented Journal", year, abstract=abstract(pmid))
    services.hits = {None: list(PAPERS)}
    services.pages = {None: {"totalCount": 1, "studies": [registration()]}}
    return services


def read_faithfully(asked):
    if not (found := _RESULT.search(asked.user)):
        return {"outcomes": []}
    fields = zip(("events_t", "n_t", "events_c", "n_c"), found.groups(), strict=True)
    values = [{"field": name, "value": int(n), "snippet": found[0], "confidence": 0.95} for name, n in fields]
    return reply_with(values)


def reply_with(values):
    arms = {"treatment_arm": "danazol", "control_arm": "placebo"}
    return {"outcomes": [{"outcome": 1, **arms, "timepoint": None, "unit": None, "contrast": None, "values": values}]}


def include(whel, study_id, pmids=(), registrations=()):
    """Put records into a review as screened in and eligible."""
    papers = [
        Publication(title, pmid, sections=(AbstractSection(abstract(pmid)),), authors=(Author(name),), years=(year,))
        for pmid in pmids
        for name, year, title, *_ in [PAPERS[pmid]]
    ]
    with mock.patch.dict(os.environ, whel.env):
        service = Service()
        intake = Intake(service, study_id, SourceKind.DATABASE, "PubMed", "danazol")
        records = intake.add(len(papers), papers, [(parse_trial(each), each) for each in registrations])
        intake.finish()
        decisions = [{"record": each.id, "action": "include"} for each in records]
        decide(service, study_id, Verdicts(reviewer="tester", decisions=decisions))
        with studies_of(service).open(study_id, write=True) as study:
            for record in records:
                study.append(OVERRIDES, Override(record.id, OverrideAction.EXTRACT, "tester", "2026", "abstract"))


def attach(whel, record_id, article):
    with mock.patch.dict(os.environ, whel.env), studies_of(Service()).open(ID, write=True) as study:
        study.put(DOCUMENTS, Document("d1", record_id, Role.MAIN, "paper.pdf", "upload", "", "2026", 1, 1), "d1")
        study.put(TEXTS, article, "d1")


def start(whel, events_t=60):
    whel.run("study", "new", "--drug", "danazol", "--condition", "endometriosis", "--comparator", "placebo")
    include(whel, ID, PAPERS, [registration(events_t)])
    whel.run("study", "outcome", ID, "pain recurrence", "--measure", "RR", "--better", "lower")
    return whel


def enter(whel, trial, *counts):
    numbers = (f"{name}={n}" for name, n in zip(("events_t", "n_t", "events_c", "n_c"), counts, strict=True))
    return whel.json("study", "enter", ID, trial, *numbers, "--outcome", "pain recurrence")


def pooled_without_a_model(whel):
    whel.run("study", "extract", ID)
    for pmid in ("90000003", "90000004"):
        enter(whel, f"PMID{pmid}", *PAPERS[pmid][3:])
    whel.run("study", "pool", ID)
    return whel
