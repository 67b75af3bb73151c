"""What a team stores: people, jobs, blind votes, verdicts on duplicates, and appraisals by domain."""

from base64 import b64encode
from io import StringIO
from unittest import mock

from tests.harness import wait_for
from tests.systematic_review.stages.library import ris
from tests.used_workspace import OUTCOME, REVIEWER, STUDY

BLIND_STUDY = "blind"
PASSWORD = "a made-up password"
KNOWLEDGE = "subject,relation,object,source\nSLC6A4,associated_with,PMDD,A reading list\n"

_TITLE = "Gabapentin for provoked vulvodynia: a made-up trial"


def work_as_a_team(whel):
    """Goes on from `used_workspace.use`. The user comes last, since every later request must sign in."""
    with whel.client() as client:

        def post(path, **body):
            return client.post(f"/v1/{path}", json=body).raise_for_status().json()

        _appraise(post)
        _screen_blind(client, post)
        job = post("jobs/study-linking", study=STUDY)["id"]
        wait_for(lambda: client.get(f"/v1/jobs/{job}").json()["state"] == "succeeded")
    with mock.patch("sys.stdin", StringIO(f"{PASSWORD}\n")):
        whel.run("users", "add", REVIEWER, "--role", "curator")
    whel.run("users", "token", REVIEWER, "--label", "a-program")


def _appraise(post):
    domains = {"missing_data": {"risk": "high", "note": "A third dropped out."}}
    post(f"studies/{STUDY}/appraisals", reviewer=REVIEWER, study="PMID:2", domains=domains)
    post(f"studies/{STUDY}/runs")
    lowered = {
        "risk_of_bias": {"levels": 1, "reason": "Many dropped out."},
        "indirectness": {"levels": 0},
        "publication_bias": {"levels": 0},
    }
    post(f"studies/{STUDY}/certainty", reviewer=REVIEWER, outcome=OUTCOME, lowered=lowered)


def _screen_blind(client, post):
    study = f"studies/{BLIND_STUDY}"
    post("studies", id=BLIND_STUDY, population="vulvodynia", intervention="gabapentin")
    client.patch(f"/v1/{study}", json={"screeners": 2}).raise_for_status()
    exports = {
        "kept.ris": ris(_TITLE, AU="Author, A", PY=2020) + ris(_TITLE, AU="Other, B", PY=2020),
        "mistake.ris": ris("An export that was meant for another review"),
    }
    for name, export in exports.items():
        post(f"{study}/imports", name=name, content=b64encode(export.encode()).decode())
    post(f"{study}/withdrawals", reviewer=REVIEWER, search="mistake.ris")
    first, second = [record["id"] for record in client.get(f"/v1/{study}/records").json()["items"]]
    post(f"{study}/duplicates", reviewer=REVIEWER, first=first, second=second, verdict="different")
    for reviewer, action in ((REVIEWER, "include"), ("reviewer-2", "exclude")):
        vote = {"record": first, "action": action, "reason": "Read."}
        post(f"{study}/decisions", reviewer=reviewer, decisions=[vote])
