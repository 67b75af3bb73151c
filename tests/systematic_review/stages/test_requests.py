"""Bad requests to the routes, and what every command shares."""

import base64

from typer.main import get_command

from graph_service.cli.study_group import study
from tests.systematic_review.stages.library import nbib, show, take

FILE = {"name": "a.ris", "content": base64.b64encode(b"Not an export").decode()}
OVERRIDE = {"reviewer": "one", "record": "1", "action": "exclude", "reason": "why"}
LINK = {"reviewer": "one", "trial": "1", "report": "2", "type": "primary"}


def deciding(*actions, reviewer="one", record="1"):
    return {"reviewer": reviewer, "decisions": [{"record": record, "action": each} for each in actions]}


REFUSED = [
    ("POST", "", {"population": "women"}, 422, "needs a drug or an intervention"),
    ("POST", "", {"id": "../r", "population": "a", "intervention": "b"}, 422, "id"),
    ("POST", "", {"id": "r", "population": "a", "intervention": "b"}, 409, "already"),
    ("POST", "", {"drug": "danazol", "population": "a"}, 503, "build"),
    ("GET", "/other", None, 404, "no review"),
    ("PATCH", "/r", {"exclude_below": 0.8}, 422, "must not be above"),
    ("PATCH", "/r", {"instructions": "x" * 2001}, 422, "2000"),
    ("PATCH", "/r", {"colour": "red"}, 422, "colour"),
    ("POST", "/r/searches", {"limit": 10_001, "dry_run": True}, 422, "limit"),
    ("POST", "/r/searches", {"pubmed_query": ")(", "dry_run": True}, 422, "brackets"),
    ("POST", "/r/imports", FILE, 422, "RIS or NBIB"),
    ("POST", "/r/imports", FILE | {"content": "é"}, 422, "base64"),
    ("POST", "/r/links", LINK | {"report": "9"}, 404, "no record"),
    ("POST", "/r/links", LINK | {"type": "main"}, 422, "type"),
    ("GET", "/r/records?status=maybe", None, 422, "status"),
    ("GET", "/r/records/9", None, 404, "no record"),
    ("POST", "/r/decisions", deciding(), 422, "decisions"),
    ("POST", "/r/decisions", deciding("include", "exclude"), 422, "twice"),
    ("POST", "/r/decisions", deciding("include", reviewer=" "), 422, "reviewer"),
    ("POST", "/r/decisions", deciding("include", record=""), 404, "no record"),
    ("POST", "/r/decisions", deciding("undo"), 409, "no decision"),
    ("POST", "/r/screening", {}, 503, "whel study records"),
    ("POST", "/r/documents", {"files": [FILE] * 51}, 422, "50"),
    ("GET", "/r/documents/none", None, 404, "no document"),
    ("DELETE", "/r/documents/none", None, 404, "no document"),
    ("POST", "/r/overrides", OVERRIDE, 409, "not passed screening"),
    ("POST", "/r/overrides", OVERRIDE | {"reason": " "}, 422, "needs a reason"),
    ("POST", "/r/overrides", OVERRIDE | {"action": "undo"}, 409, "no override"),
]


def test_a_bad_request_is_refused_with_its_cause_and_changes_nothing(blank):
    take(blank, nbib(1, "One") + nbib(2, "Two"))
    before, wrong = show(blank), []
    with blank.client() as client:
        for method, path, body, status, cause in REFUSED:
            answer = client.request(method, f"/v1/studies{path}", json=body)
            if answer.status_code != status or cause not in answer.text:
                wrong.append((path, status, answer.status_code, answer.text))
    assert not wrong and show(blank) == before


def test_every_command_takes_json(blank):
    commands = get_command(study).commands
    assert {"new", "export"} <= commands.keys()
    assert not [name for name, each in commands.items() if not any("--json" in p.opts for p in each.params)]
