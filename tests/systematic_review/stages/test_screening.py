"""Thresholds, decisions, and the PRISMA counts that follow from them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.literature.trial_json import parse_trial
from domain.publications import Publication
from systematic_review.contents.catalogue import Catalogue
from systematic_review.contents.documents import Document, Override, OverrideAction, Role
from systematic_review.contents.full_texts import FullTexts
from systematic_review.contents.prisma import flow
from systematic_review.contents.question import Question
from systematic_review.contents.records import Search, SourceKind
from systematic_review.contents.screening import Screening
from systematic_review.contents.screening_decisions import (
    Method,
    ScreeningDecision,
    ScreeningPlan,
    ScreeningRules,
    Status,
)
from systematic_review.contents.state import Review
from systematic_review.contents.trials import Link, LinkType
from systematic_review.search.duplicates import Library
from tests.anthropic_server import anthropic_server, refusal
from tests.systematic_review.stages.library import judged, nbib, record, show, take

EDGES = {
    "yes 0.7": "included",
    "yes 0.6999": "unsure",
    "unclear 0.9": "unsure",
    "unclear 0.4": "unsure",
    "unclear 0.3999": "excluded",
    "no 0.4": "unsure",
    "no 0.3999": "excluded",
    "yes 0.1": "unsure",
}


def as_titled(asked):
    match, confidence = asked.user.partition("Title: ")[2].split()[:2]
    return judged(match, float(confidence))


def screen(whel, answer, *options):
    with anthropic_server(answer) as model:
        return whel.with_env(**model.env).json("study", "screen", "r", *options)["decided"], model.asked


def statuses(whel):
    return {each["title"]: each["status"] for each in whel.json("study", "records", "r")["items"]}


def test_thresholds_hold_at_their_edges_and_can_be_moved(blank):
    bare = nbib(21, "unclear 0.1") + nbib(22, "no 0.1")
    take(blank, "".join(nbib(pmid, title, AB="Text.") for pmid, title in enumerate(EDGES, 1)) + bare)
    screen(blank, as_titled)
    expected = EDGES | {"unclear 0.1": "unsure", "no 0.1": "excluded"}
    assert statuses(blank) == expected
    blank.run("study", "edit", "r", "--include-at", 0.6, "--exclude-below", 0.5)
    screen(blank, as_titled, "--records", "unsure")
    assert statuses(blank) == expected | {"yes 0.6999": "included", "unclear 0.4": "excluded", "no 0.4": "excluded"}


def test_instructions_of_2000_characters_reach_the_model(blank):
    take(blank, nbib(1, "yes 0.9"))
    blank.run("study", "edit", "r", "--instructions", "é" * 2000)
    assert "2000" in blank.error("study", "edit", "r", "--instructions", "x" * 2001)
    assert "é" * 2000 in screen(blank, as_titled)[1][0].system


def test_screening_again_keeps_people_s_decisions_and_survives_a_failing_model(blank):
    take(blank, nbib(1, "yes 0.9") + nbib(2, "yes 0.8"))
    screen(blank, as_titled)
    blank.run("study", "decide", "r", "exclude", "2")
    blank.run("study", "edit", "r", "--instructions", "Be strict.")
    assert screen(blank, lambda _: refusal(), "--records", "all")[0] == {"unchanged": 1}
    assert statuses(blank) == {"yes 0.9": "included", "yes 0.8": "excluded"}


def test_undoing_walks_back_and_is_kept(blank):
    take(blank, nbib(1, "One") + nbib(2, "Two"))
    seen = []
    for action in ("include", "exclude", "undo"):
        blank.run("study", "decide", "r", action, "1")
        seen.append(record(blank, "1")["status"])
    assert "no decision to undo" in blank.error("study", "decide", "r", "undo", "1", "2")
    blank.run("study", "decide", "r", "undo", "1", "--reviewer", "two")
    found = record(blank, "1")
    assert [*seen, found["status"]] == ["included", "excluded", "included", "unscreened"]
    history = [(each["status"], each["by"]) for each in found["history"]]
    assert history == [("included", "one"), ("excluded", "one"), (None, "one"), (None, "two")]


def test_an_edit_changes_only_what_it_names(blank):
    options = ("--comparator", "rest", "--outcome", "pain", "--outcome", "Pain", "--population-term", "gravid")
    blank.run("study", "edit", "r", *options, "--to-year", 2020)
    assert '"gravid"[tiab]' in blank.json("study", "search", "r", "--dry-run")["queries"]["pubmed"]
    before = show(blank)["question"]
    assert (before["comparator"], before["outcomes"]) == ("rest", ["pain"])
    after = blank.json("study", "edit", "r", "--comparator", "", "--population-term", "")["question"]
    assert after == before | {"comparator": None, "population_terms": []}
    assert "from_year" in blank.error("study", "edit", "r", "--from-year", 2021, "--title", "New")
    assert show(blank)["question"] == after


@pytest.mark.parametrize("value", ["0.39", "1.1", "nan"])
def test_an_impossible_threshold_is_refused(blank, value):
    assert "include_at" in blank.error("study", "edit", "r", "--include-at", value)


NCTS = [f"NCT0000000{number}" for number in (1, 2, 3)]
PAPERS = st.builds(
    Publication,
    title=st.sampled_from(["A trial", "A study protocol", "A systematic review", "A secondary analysis"]),
    pmid=st.sampled_from("12345678"),
    nct_ids=st.lists(st.sampled_from(NCTS), max_size=2).map(tuple),
    retracted=st.sampled_from([False, False, True]),
)


@st.composite
def reviews(draw):
    library = Library({})
    papers = [library.add_paper(each, "PubMed") for each in draw(st.lists(PAPERS, min_size=1, max_size=10))]
    hits = list(papers)
    for nct_id in draw(st.lists(st.sampled_from(NCTS), max_size=4)):
        study = {"protocolSection": {"identificationModule": {"nctId": nct_id}}, "hasResults": draw(st.booleans())}
        hits.append(library.add_trial(parse_trial(study), "Registry"))

    def some(*choices):
        return draw(st.lists(st.tuples(st.sampled_from(hits), *map(st.sampled_from, choices)), max_size=12))

    links = [Link(a, b, kind, "") for a, b, kind in some(papers, [*LinkType, None])[:2] if a != b]
    decided = some([Status.INCLUDED, Status.EXCLUDED, Status.UNSURE, None])
    catalogue = Catalogue(
        library.records, [Search(SourceKind.DATABASE, "All", "", "", len(hits), tuple(hits))], (), links
    )
    log = [ScreeningDecision(key, status, Method.PERSON, "", "") for key, status in decided]
    return Review(
        *("r", "", "", Question("", "", ""), ScreeningRules(), ScreeningPlan()),
        catalogue=catalogue,
        screening=Screening(catalogue.records, screeners=1).after(log),
        texts=FullTexts(
            [Document("", key, role, "", "", "", "", 1, 0) for key, role in some(Role)],
            [Override(key, action, "", "", "why") for key, action in some(OverrideAction)[:3]],
        ),
        retrievals={},
    )


@given(reviews())
def test_each_stage_of_the_prisma_flow_adds_up(review):
    counts = flow(review)
    assert counts.identified - counts.duplicates == counts.records == len(review.records)
    assert counts.records == counts.unscreened + counts.unsure + counts.excluded + counts.sought
    assert counts.sought == counts.not_retrieved + counts.ineligible + counts.included_reports
    assert counts.excluded == sum(counts.excluded_by_reason.values())
    assert counts.included_reports == sum(len(review.data_sources(trial)) for trial in review.included_trials)
    assert counts.included_trials <= counts.included_reports
    assert sorted(each.id for trial in review.trials for each in trial.records) == sorted(review.records)
