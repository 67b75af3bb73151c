"""What the queue shows and offers for each topic, and what follows from a decision."""

from domain.resolution import Candidate
from domain.review_queue import Action, Flag, Topic
from graph_service.wiring import topic_handlers
from knowledge_graph.decisions.deciding import decide
from knowledge_graph.decisions.handlers import Ruling
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from stores.workspace import Workspace
from tests.harness import wait_for

FLAGS = [
    Flag(Topic.CONDITION_NAME, "polycystik", "polycystik", "no_match"),
    Flag(Topic.GENE_NAME, "esr", "ESR", "no_match", candidates=(Candidate("ENSEMBL:ENSG00000091831", "ESR1"),)),
    Flag(Topic.EVIDENCE, "negative_only:gone", "a drug for pcos", "negative_claims_only"),
    Flag(Topic.MODEL_OUTPUT, "claim:1", "A claim", "quote_not_found"),
    Flag(Topic.TEXTBOOK, "row", "A textbook row", "model_labelled"),
]
TYPED = {Topic.DRUG_NAME: "metformin", Topic.CONDITION_NAME: "pcos", Topic.GENE_NAME: "ESR2"}


def test_every_topic_has_a_handler_and_every_offer_works(queued):
    service = Service(Settings(home=queued.home))
    service.workspace.review.raise_flags("test", FLAGS)
    handlers = topic_handlers()
    assert set(handlers) == set(Topic)
    offered = {}
    for item in service.workspace.review.all_items():
        for offer in handlers[item.topic].describe(service, item).offers:
            offered.setdefault(item.topic, set()).add(offer.action)
            to = (*offer.to, *(TYPED[item.topic] for _ in offer.fields))
            ruling = Ruling(item=item.id, action=offer.action, to=to, kind=offer.kind)
            (decided,) = decide(service, "first", [ruling], handlers=handlers)
            undo = Ruling(item=item.id, action=Action.UNDO, withdraws=decided.decision.number)
            assert decide(service, "first", [undo], handlers=handlers)[0].decision is None
    assert (offered[Topic.EVIDENCE], offered[Topic.MODEL_OUTPUT]) == ({Action.ACCEPT}, {Action.REJECT})


def test_an_undo_withdraws_only_the_decision_that_it_names(queued):
    first = queued.json("queue", "reject", "letrazole")["items"][0]["decision"]["number"]
    queued.run("queue", "undo", "letrazole", "--decision", first)
    queued.run("queue", "accept", "letrazole", "--to", "letrozole", "--reviewer", "second")
    with queued.client() as client:
        stale = {"reviewer": "first", "decisions": [{"item": "letrazole", "action": "undo", "withdraws": first}]}
        answer = client.post("/v1/review/decisions", json=stale)
    assert (answer.status_code, "by second" in answer.json()["detail"]) == (409, True)
    assert queued.json("queue", "show", "letrazole")["status"] == "accepted"


def test_textbook_rows_are_listed_only_when_asked_for(queued):
    Workspace(queued.home).review.raise_flags("test", FLAGS)
    assert "A textbook row" not in queued.run("queue", "list").stdout
    assert "A textbook row" in queued.run("queue", "list", "--topic", "textbook").stdout


def test_a_decision_announces_the_spellings_that_it_settles_and_a_rebuild_applies_it(whel, tmp_path):
    names = ("zorbafen-X", "Zorbafen X", "zorbafen x 20 mg", "zorbafen x + metformin", "zorbafen y")
    (tmp_path / "signals.csv").write_text("drug,condition\n" + "".join(f"{name},pcos\n" for name in names))
    whel.run("build", "--example", "--signals", tmp_path / "signals.csv")
    with whel.client() as client:
        assert "also settles “Zorbafen X”" in client.get("/review/zorbafen-X").text
        ruling = {"item": "zorbafen-X", "action": "override", "to": ["letrozole"]}
        announced = client.post("/v1/review/decisions", json={"reviewer": "first", "decisions": [ruling]}).json()
        assert set(announced["also_settles"]) == set(names[1:4])
        assert "The decision on “zorbafen-X” also settles this name" in client.get("/review/Zorbafen X").text
        assert [item["text"] for item in client.get("/v1/review/pending").json()["items"]] == ["zorbafen-X"]

        job = f"/v1/jobs/{client.post('/v1/jobs/rebuild', json={}).json()['id']}"
        wait_for(lambda: client.get(job).json()["ended_at"])
        assert client.get(job).json()["state"] == "succeeded"
        assert client.get("/v1/review/pending").json()["total"] == 0
        cleared = client.get("/v1/review?status=cleared").json()["items"]
        assert {item["text"] for item in cleared} == set(announced["also_settles"])

        whel.run("queue", "undo", "zorbafen-X")
        assert client.get("/v1/review/pending").json()["total"] == 1
        (tmp_path / "signals.csv").unlink()
        assert "signals.csv" in client.post("/v1/jobs/rebuild", json={}).json()["detail"]
