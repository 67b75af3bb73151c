"""Imports that are taken back or repeated, and people's word on duplicates."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from systematic_review.contents.prisma import flow
from systematic_review.questions import NewStudy, create_study
from systematic_review.search.importing import import_files
from systematic_review.search.withdrawing import withdraw_search
from systematic_review.storage.parts import load_review
from tests.systematic_review.stages.library import nbib, record, ris, show, take

TITLE = "Exercise for smoking cessation in pregnancy"
PAPER = {"AU": "Ussher, M.", "PY": 2015, "JO": "BMJ"}


def counts(whel):
    found = show(whel)["flow"]
    return found["identified"], found["duplicates"], found["records"]


def import_as(whel, name, text, *options):
    file = whel.home.parent / name
    file.write_text(text)
    return whel.json("study", "import", "r", file, *options)["items"][0]


def test_an_export_counts_once_under_any_name_and_in_any_order(blank):
    import_as(blank, "a.nbib", nbib(1, "One") + nbib(2, "Two"))
    again = import_as(blank, "a (1).nbib", nbib(2, "Two") + nbib(1, "One"))
    assert "as a.nbib" in again["problem"] and counts(blank) == (2, 0, 2)


def test_overlapping_exports_of_one_database_are_no_duplicates_and_another_database_s_are(blank):
    import_as(blank, "1.nbib", nbib(1, "One") + nbib(2, "Two"), "--database", "MEDLINE")
    import_as(blank, "2.nbib", nbib(2, "Two") + nbib(3, "Three"), "--database", "Medline")
    assert show(blank)["flow"]["identified_by_source"] == {"MEDLINE": 3}
    import_as(blank, "3.nbib", nbib(3, "Three"), "--database", "Embase")
    assert counts(blank) == (4, 1, 3)


def test_taking_an_import_back_removes_its_records_and_what_it_added_to_others(blank):
    import_as(blank, "first.ris", ris(TITLE, **PAPER))
    [before] = blank.json("study", "records", "r")["items"]
    wrong = nbib(1, TITLE, FAU="Ussher, M", DP=2015, JT="BMJ", AB="Added.") + nbib(2, "Diet")
    import_as(blank, "wrong.nbib", wrong)
    blank.run("study", "decide", "r", "include", "2")
    blank.run("study", "relink", "r", before["id"], "2", "secondary")

    assert blank.json("study", "withdraw", "r", "wrong.nbib")["records_removed"] == 1
    kept = record(blank, before["id"])["record"]
    assert (kept["sources"], kept["publication"]["pmid"], kept["publication"]["sections"]) == (["first.ris"], None, [])
    assert counts(blank) == (1, 0, 1) and show(blank)["flow"]["sought"] == 0
    assert "taken back already" in blank.error("study", "withdraw", "r", "wrong.nbib")

    import_as(blank, "wrong.nbib", wrong)
    assert record(blank, "2")["status"] == "included"


def test_a_confirmed_duplicate_counts_as_one_keeps_the_inclusion_and_can_be_undone(blank):
    take(blank, nbib(1, "One") + nbib(2, "One again", AB="Its abstract."))
    blank.run("study", "decide", "r", "exclude", "1")
    blank.run("study", "decide", "r", "include", "2")
    assert blank.json("study", "pair", "r", "same", "1", "2")["first"]["id"] == "PMID2"
    assert counts(blank) == (2, 1, 1) and record(blank, "PMID1")["status"] == "included"
    assert show(blank)["flow"]["excluded"] == 0
    assert "Undo" in blank.error("study", "pair", "r", "different", "PMID1", "PMID2", "--reviewer", "two")
    blank.run("study", "pair", "r", "undo", "PMID1", "PMID2")
    assert counts(blank) == (2, 0, 2) and record(blank, "1")["status"] == "excluded"
    assert blank.json("study", "duplicates", "r")["total"] == show(blank)["possible_duplicates"] == 1


def test_an_abstract_and_its_paper_are_put_to_a_person_and_then_count_as_one_trial(blank):
    abstract = ris(TITLE, AU="Ussher, M.", PY=2014, JO="Meeting of the Society", M3="Conference Abstract")
    take(blank, abstract, nbib(1, TITLE, FAU="Ussher, M", DP=2015, JT="BMJ"))
    [pair] = blank.json("study", "duplicates", "r")["items"]
    blank.run("study", "pair", "r", "same_trial", pair["first"]["id"], pair["second"]["id"])
    [trial] = blank.json("study", "trials", "r")["items"]
    assert trial["records"] == ["PMID1", pair["first"]["id"]] and counts(blank) == (2, 0, 2)


def test_a_merge_by_the_rules_can_be_split(blank):
    take(blank, ris(TITLE, **PAPER), ris(TITLE, **PAPER, AB="Another trial of the same name."))
    [merge] = blank.json("study", "duplicates", "r", "--list", "merged")["items"]
    blank.run("study", "decide", "r", "exclude", merge["record_id"])
    assert [copy["can_split"] for copy in merge["copies"]] == [False, True]
    new = blank.json("study", "split", "r", merge["record_id"], merge["copies"][1]["id"])
    assert counts(blank) == (2, 0, 2) and record(blank, new["id"])["status"] == "unscreened"
    assert record(blank, merge["record_id"])["record"]["publication"]["sections"] == []
    assert blank.json("study", "withdraw", "r", "export-1.txt")["records_removed"] == 1


def test_labels_of_the_flow_are_whole_and_ignore_letter_case(blank):
    long = "Participants had surgery in the three months before they entered the trial"
    take(blank, "".join(nbib(number, f"Paper {number}") for number in range(1, 10)))
    reasons = ["Wrong population", "wrong population", "WRONG  POPULATION.", long, *"abcde"]
    for number, reason in enumerate(reasons, start=1):
        blank.run("study", "decide", "r", "exclude", number, "--reason", reason)
    assert show(blank)["flow"]["excluded_by_reason"]["Wrong population"] == 3
    with blank.client() as client:
        figure = client.get("/v1/studies/r/figures/prisma").text
    assert all(word in figure for word in long.split()) and "e: 1" in figure and "…" not in figure


@settings(max_examples=15)
@given(st.lists(st.lists(st.integers(1, 5), min_size=1, max_size=4), min_size=2, max_size=3, unique_by=frozenset))
def test_taking_an_import_back_is_as_if_it_had_never_been(exports):
    files = [
        (f"{place}.nbib", "".join(nbib(pmid, f"Paper {pmid}", PT=f"Type {place}") for pmid in pmids).encode())
        for place, pmids in enumerate(exports)
    ]
    with tempfile.TemporaryDirectory() as home:
        service = Service(Settings(home=Path(home)))
        for study_id, own in (("all", files), ("rest", files[1:])):
            create_study(service, NewStudy(id=study_id, population="a", intervention="b"))
            import_files(service, study_id, own)
        withdraw_search(service, "all", "0.nbib", "one")
        taken_back = load_review(service, "all")
        never = load_review(service, "rest")
    assert taken_back.records == never.records and flow(taken_back) == flow(never)
