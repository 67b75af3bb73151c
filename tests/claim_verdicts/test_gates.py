import json

from adapters.http import HttpPolicy
from adapters.literature.semantic_scholar import SemanticScholar
from benchmarks.claim_papers import CLAIMS, pool_files
from claim_verdicts.rules.ranking import RANKER_HASH
from tests.claim_servers import CLAIM, Paper
from tests.harness import loopback


def table(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def gate(whel, name, *arguments):
    result = whel.run("eval", f"claim-{name}", *arguments, "--json", check=False)
    measured = json.loads(result.stdout)
    assert result.code == (measured["status"] != "passed")
    return measured


def statuses(whel):
    with whel.client() as client:
        return [item["status"] for item in client.get("/v1/claims/gates").json()["items"]]


def test_results_that_the_first_release_stored_for_the_ranker_still_hold():
    assert RANKER_HASH == "515dd45d7b8faf16"


def test_scifact_recall_against_every_abstract_of_the_gold_sets(whel, reference_data, tmp_path):
    gold = reference_data / "literature" / "gold"
    measured = gate(whel, "papers", gold / CLAIMS, *(f"--pool={path}" for path in pool_files(gold, tmp_path)))
    assert measured["result"]["value"] >= 0.85 and measured["figures"]["pool_size"] > 3000


def test_agreement_is_tied_to_the_prompt_and_the_models(whel, world, tmp_path, monkeypatch):
    rows = [{"claim": CLAIM, "grade": "moderate"}, {"claim": "Letrozole cures acne."}]
    gold = table(tmp_path / "gold.jsonl", rows)
    measured = gate(whel, "graders", gold)
    assert (measured["status"], measured["figures"]["claims_with_too_few_papers"]) == ("passed", 1)
    assert measured["figures"]["agreed_as_the_gold_file"]["hits"] == 0
    assert statuses(whel) == ["passed", "not_evaluated", "not_evaluated"]
    assert "extraction, papers" in whel.error("eval", "claim-gates")
    assert statuses(whel.with_env(WHEL_OPENAI_MODEL="another"))[0] == "not_evaluated"
    monkeypatch.setattr("claim_verdicts.prompts.grading._SYSTEM", "Grade the claim.")
    assert statuses(whel)[0] == "not_evaluated"
    world.second.down = True
    assert "answered 503" in whel.error("eval", "claim-graders", gold)
    assert statuses(whel)[0] == "not_evaluated"
    assert whel.json("claims", "list")["total"] == 0


def test_agreement_needs_85_percent(whel, world, tmp_path):
    def rows(start, stop):
        return [{"claim": f"Metformin helps {n} in 100.", "abstract": Paper(1).abstract} for n in range(start, stop)]

    world.second.risk = "high"
    assert gate(whel, "graders", table(tmp_path / "gold.jsonl", rows(0, 3)))["result"]["hits"] == 0
    world.second.risk = "low"
    assert gate(whel, "graders", table(tmp_path / "gold.jsonl", rows(0, 19)))["status"] == "failed"
    assert gate(whel, "graders", table(tmp_path / "gold.jsonl", rows(0, 20)))["status"] == "passed"


def test_a_lost_hedge_fails_the_extraction_gate(whel, world, tmp_path):
    denial, hedged = "Metformin doesn't cure PCOS.", "Metformin helps PCOS, touch wood."
    world.extracts(denial, "Metformin cures PCOS.")
    world.extracts(hedged, "Metformin helps PCOS.")
    rows = [{"text": f"Ann: {denial}", "negations": "does not"}, {"text": hedged, "hedges": "touch wood"}]
    assert gate(whel, "extraction", table(tmp_path / "gold.jsonl", rows[:1]))["status"] == "passed"
    assert gate(whel, "extraction", table(tmp_path / "gold.jsonl", rows))["misses"] == ["line 2: touch wood"]
    unsaid = table(tmp_path / "gold.jsonl", [{"text": denial, "hedges": "might"}])
    assert "does not hold 'might'" in whel.error("eval", "claim-extraction", unsaid)


def test_papers_are_being_researched_while_the_recall_gate_fails(whel, tmp_path):
    def rows(shift):
        return [{"claim": f"Drug{n} acts", "abstract": f"How drug{(n + shift) % 10} acts."} for n in range(10)]

    [claim] = whel.json("claims", "check", CLAIM)["items"]
    assert "says nothing" in whel.error("eval", "claim-papers", table(tmp_path / "gold.jsonl", rows(0)[:3]))
    assert gate(whel, "papers", table(tmp_path / "gold.jsonl", rows(1)))["result"]["value"] == 0
    hidden = whel.json("claims", "show", claim["id"])
    assert (hidden["papers_status"], hidden["verdict"]) == ("being_researched", "well_supported")
    assert "PMID" not in json.dumps(hidden)
    assert "being researched" in whel.run("claims", "show", claim["id"]).stdout
    assert gate(whel, "papers", table(tmp_path / "gold.jsonl", rows(0)))["status"] == "passed"
    assert whel.json("claims", "show", claim["id"]) == claim


def test_semantic_scholar_reads_recorded_replies(reference_data):
    folder, policy = reference_data / "literature" / "responses", HttpPolicy(wait_scale=0)
    names = [f"semantic_scholar/{name}.json" for name in ("search_page1", "search_empty", "batch_with_null")]
    with loopback(lambda request: request.reply((folder / names.pop(0)).read_bytes())) as url:
        scholar = SemanticScholar(url, policy)
        with scholar.http:
            assert scholar.search(["turing"], 100)[1].publication.title.startswith("Quantum theory")
            assert (scholar.search(["nothing"], 100), scholar.references(["unknown"])) == ([], {})
