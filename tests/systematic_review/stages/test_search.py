"""The search agent, the registry's pages, and duplicates."""

import pytest

from tests.anthropic_server import anthropic_server, error
from tests.systematic_review.stages.library import judged, nbib, record, registry_entry, ris, show, take

TITLE = "Exercise for smoking cessation in pregnancy"
REGISTRY = ("study", "search", "r", "--source", "clinicaltrials")


@pytest.fixture
def refine(online, catalogue):
    """Papers 1 and 2 are relevant, and 3 to 9 are not. The model proposes the given queries in turn."""
    for pmid in range(1, 10):
        catalogue.add_article(str(pmid), f"{'Women' if pmid < 3 else 'Mice'} {pmid}", abstract="They ran.")
    hits = {"wide": "13456", "narrow": "123", "wider": "134567", "lossy": "2", "none": "", "mice": "89"}
    catalogue.hits = {query: list(pmids) for query, pmids in hits.items()} | {"down": 503}

    def run(steps, *proposals, first="wide"):
        def answer(asked):
            if asked.output == "Screening":
                return judged("yes", 0.9) if "Women" in asked.user else judged("no", 0.1)
            proposal = proposals[asked.user.count("Query: ") - 1]
            return {"query": proposal} if isinstance(proposal, str | None) else proposal

        with anthropic_server(answer) as model:
            options = ("--source", "pubmed", "--pubmed-query", first, "--refine", steps)
            done = online.with_env(**model.env).json("study", "search", "r", *options)
        return done["refinement"], [each.user for each in model.asked if each.output == "Proposal"]

    return run


def test_the_agent_takes_a_second_query_that_is_precise_enough(refine, online):
    done, prompts = refine(5, "narrow")
    assert [(each["query"], each["precision"]) for each in done["steps"]] == [("wide", 0.2), ("narrow", 2 / 3)]
    assert done["query"] == "narrow" and "Mice 4" in prompts[0] and len(prompts) == 1
    searches = [(each["query"], each["taken"], bool(each["problem"])) for each in show(online)["searches"]]
    assert searches == [("wide", 5, True), ("narrow", 3, False)]


def test_the_agent_stops_at_its_budget_with_its_best_query_and_every_sample(refine, online):
    done, prompts = refine(2, "wider", "narrow")
    assert (done["query"], done["stopped"], len(prompts)) == ("wide", "the step budget ran out", 1)
    assert show(online)["flow"]["records"] == 6


def test_the_agent_never_takes_a_query_that_loses_a_relevant_record(refine):
    done, prompts = refine(3, "lossy", None)
    assert (done["steps"][1]["precision"], done["steps"][1]["lost"], done["query"]) == (1, ["PMID1"], "wide")
    assert "not found by this query: Women 1" in prompts[1]


def test_the_agent_prefers_any_hits_to_none(refine):
    assert refine(2, "mice", first="none")[0]["query"] == "mice"


@pytest.mark.parametrize("proposal", ["down", "(unpaired", error(400)], ids=["outage", "bad query", "refusal"])
def test_an_agent_cut_short_still_searches(refine, online, proposal):
    done, _ = refine(3, proposal)
    assert (done["query"], len(done["steps"])) == ("wide", 1)
    assert show(online)["searches"][0]["problem"] is None and show(online)["flow"]["records"] == 5


def test_registry_pages_are_followed_past_an_empty_one_and_kept_through_an_outage(online, catalogue):
    first = {"totalCount": 21, "studies": [registry_entry(number) for number in range(1, 6)], "nextPageToken": "a"}
    second = {"studies": [registry_entry(number) for number in range(6, 11)], "nextPageToken": "b"}
    catalogue.pages = {None: first, first["nextPageToken"]: {"studies": [], "nextPageToken": "on"}, "on": second}
    [limited] = online.json(*REGISTRY, "--limit", 7)["results"]
    assert (limited["found"], limited["taken"]) == (21, 7) and "14 hits were not taken" in limited["problem"]
    assert online.run(*REGISTRY, check=False).code == 1
    assert show(online)["flow"]["records"] == 10
    catalogue.pages = {}
    online.error(*REGISTRY)
    assert [(each["found"], each["taken"]) for each in show(online)["searches"]] == [(21, 10)]


def test_endless_empty_pages_end_the_search(online, catalogue):
    catalogue.pages = dict.fromkeys((None, "on"), {"studies": [], "nextPageToken": "on"})  # noqa: RUF024
    online.error(*REGISTRY)
    assert "empty pages" in show(online)["searches"][0]["problem"]


def test_a_query_that_would_be_misread_is_not_sent(online, catalogue):
    assert "quotation mark" in online.error("study", "search", "r", "--pubmed-query", '"pain')
    online.run("study", "edit", "r", "--population", "*")
    assert "holds no term" in online.error("study", "search", "r")
    assert not catalogue.requests


def test_one_paper_from_ris_nbib_and_a_search_is_one_record(online, catalogue):
    catalogue.add_article("101", f"{TITLE}.", "Üssher", "British Medical Journal", 2015, "10.1000/a", "From PubMed.")
    catalogue.hits = {"q": ["101"]}
    bare = ris(TITLE.upper(), AU="Ussher, M.", PY=2014, JO="Br Med J", AB="Cut short", M3="Article")
    medline = nbib(101, TITLE, FAU="Ussher, M", DP=2015, PT="Clinical Trial Protocol", LID="10.1000/a [doi]")
    assert take(online, bare, medline, ris("Exercise", DO="https://doi.org/10.1000/A")) == [1, 0, 0]
    online.run("study", "search", "r", "--source", "pubmed", "--pubmed-query", "q")
    merged, flow = record(online, "101")["record"], show(online)["flow"]
    assert (flow["identified"], flow["duplicates"], len(merged["sources"])) == (4, 3, 4)
    assert merged["publication"]["sections"][0]["text"] == "From PubMed."
    assert "Clinical Trial Protocol" in merged["publication"]["publication_types"]


def test_papers_that_only_look_alike_stay_apart(blank):
    paper = {"AU": "Ussher, M.", "PY": 2015, "JO": "BMJ"}
    others = ({}, {"AU": "Daley, A."}, {"PY": 2017}, {"JO": "Conference abstracts"})
    abstracts = [ris(f"Abstract by {name}", AU=name, DO="10.1000/meeting") for name in ("Lee", "Kim")]
    exports = ("".join(ris(TITLE, **paper | each) for each in others), nbib(1, TITLE) + nbib(2, TITLE))
    assert take(blank, *exports, "".join(abstracts)) == [4, 2, 2]
    assert "Give the id" in blank.error("study", "decide", "r", "exclude", "10.1000/meeting")


@pytest.mark.parametrize("text", [ris(TITLE, AU="Üssher, M.") + ris("Diet"), nbib(1, TITLE, FAU="Ü, M") + nbib(2, "B")])
def test_exports_read_alike_however_they_were_saved(blank, text):
    windows = text.replace("\n", "\r\n")
    saved = [windows.encode(encoding) for encoding in ("utf-8-sig", "utf-16")]
    assert take(blank, text, *saved, text.replace("\n", "\r"), f"\n\n{text}") == [2, 0, 0, 0, 0]
    assert show(blank)["flow"]["identified"] == 2


def test_a_bad_export_stores_nothing_of_its_batch(blank, tmp_path):
    (good := tmp_path / "good.ris").write_text(ris(TITLE))
    (bad := tmp_path / "bad.ris").write_text(ris(TITLE) + nbib(1, TITLE))
    assert "mixes RIS and NBIB" in blank.error("study", "import", "r", good, bad)
    assert show(blank)["flow"]["records"] == 0
