"""Some of everything that users store, put into the example workspace through its commands and routes."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.claim_servers import CLAIM

STUDY = "metformin-pcos"
REVIEWER = "reviewer-1"
OUTCOME = "ovulation"

_FULL_TEXT = b"""<article><front><article-meta><title-group><article-title>Trial 1 of metformin in polycystic ovary
syndrome</article-title></title-group></article-meta></front><body><sec><title>Results</title><p>Ovulation occurred in
23 of 50 women on metformin and in 12 of 50 on placebo.</p></sec></body></article>"""
# Made up, in DRKG's layout.
_TRIPLES = (
    "Compound::CHEMBL1479\tHetionet::CtD::Compound:Disease\tDisease::MESH:D004715",
    "Compound::CHEMBL1431\tHetionet::CtD::Compound:Disease\tDisease::MESH:D011085",
    "Compound::CHEMBL1479\tHetionet::CbG::Compound:Gene\tGene::367",
    "Disease::MESH:D004715\tHetionet::DaG::Disease:Gene\tGene::367",
)


def use(whel):
    """`whel` needs the environment of `outside_services`. Gives the ids of what was made, by their names in routes."""
    with TemporaryDirectory() as folder:
        (triples := Path(folder, "drkg.tsv")).write_text("\n".join(_TRIPLES) + "\n")
        whel.run("validation", "load", triples)
    with whel.client() as client:

        def post(path, **body):
            response = client.post(f"/v1/{path}", json=body)
            assert response.is_success, f"{path}: {response.text}"
            return response.json()

        item = client.get("/v1/review").json()["items"][0]["id"]
        post(
            "review/decisions", reviewer=REVIEWER, decisions=[{"item": item, "action": "reject", "note": "A mixture."}]
        )
        post("citations", name="draft", text="Metformin was tried (PMID: 1).")
        claim = post("claims", claim=CLAIM, speaker="Speaker A")["items"][0]["id"]
        post(f"claims/{claim}/saved", reader="reader-1", saved=True)
        return {"item_id": item, "claim_id": claim} | _review(post)


def _review(post):
    post("studies", id=STUDY, drug="metformin", condition="pcos")
    study = f"studies/{STUDY}"
    post(f"{study}/searches")
    post(f"{study}/screening")
    file = {"name": "trial-1.xml", "content": b64encode(_FULL_TEXT).decode(), "record": "PMID:1", "role": "main"}
    document = post(f"{study}/documents", files=[file])["items"][0]["document"]["id"]
    for record in ("PMID:2", "PMID:3"):
        post(f"{study}/overrides", reviewer=REVIEWER, record=record, action="extract", reason="Read on paper.")
    post(f"{study}/outcomes", name=OUTCOME, measure="rr", better="higher")
    counts = {"outcome": OUTCOME, "n_t": 50, "events_c": 12, "n_c": 50}
    rows = [{"study": f"PMID:{n}", "events_t": 20 + 3 * n} | counts for n in (1, 2, 3)]
    post(f"{study}/entries", reviewer=REVIEWER, rows=rows)
    post(f"{study}/appraisals", reviewer=REVIEWER, study="PMID:1", risk_of_bias="low")
    run = post(f"{study}/runs")["items"][0]["id"]
    pinned = post(f"{study}/board", kind="forest", run=run)["id"]
    post(f"{study}/drafts", audience="clinical", rules_only=True)
    return {"study_id": STUDY, "run_id": run, "draft_id": 1, "board_id": pinned, "document_id": document}
