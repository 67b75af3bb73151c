"""Small inputs that would take gigabytes are refused, with a reason, by a process that has no gigabyte to give."""

import gzip
import io
import json
import random
import re
import sys
import zipfile
from functools import cache

import openpyxl
import pytest

from knowledge_graph.building.example.folder import write_example
from tests.anthropic_server import KEY
from tests.capped import cap_memory, error_when_capped
from tests.harness import loopback
from tests.loopback_services import all_sent_to

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a running process's memory"),
    pytest.mark.xdist_group("bombs"),
]

MIB = 2**20
JSON = {"Content-Type": "application/json"}
DEEP_JSON = '{"a":' * 100_000 + "1" + "}" * 100_000
DEEP_XML = "<article>" + "<sec>" * 100_000 + "</sec>" * 100_000 + "</article>"
ENTITIES = '<!DOCTYPE a [<!ENTITY e0 "ha">{}]>'.format(
    "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
)
EXPANDING_XML = f"{ENTITIES}<article>&e10;</article>"
NOISE = random.Random(0).randbytes(200_000)
SHEET = "xl/worksheets/sheet1.xml"


@cache
def gzipped(unit=b"a", mib=2048, head=b""):
    """Gzip members may follow each other, so a mebibyte is packed once."""
    return gzip.compress(head) + gzip.compress(unit * (MIB // len(unit))) * mib


def dense(unit, head, mib=60):
    """Under the limit on bytes, and not packed, but of more values than fit in memory."""
    return head + unit * (mib * MIB // len(unit))


def zipped(members, swollen=None):
    """The member named `swollen` is a gibibyte of spaces."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
        if swollen:
            with archive.open(swollen, "w") as member:
                member.writelines([b" " * MIB] * 1024)
    return file.getvalue()


@cache
def office_bomb():
    """Word and Excel files are both zip archives, and are told apart only once they are opened."""
    return zipped({"[Content_Types].xml": "<Types/>"}, "word/document.xml")


def workbook(rows, prologue=""):
    openpyxl.Workbook().save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return zipped(
        members | {SHEET: f'{prologue}<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData></worksheet>'}
    )


def drkg(unit):
    return gzipped(unit, head=b"Compound::DB00001\tDRUGBANK::treats::Compound:Disease\tDisease::MESH:D004715\n")


SUPPORT = ("support", "--file")
FILES = {
    "table.csv.gz": (SUPPORT, gzipped, "limit"),
    "cells.csv": (SUPPORT, lambda: dense(b"ab,", b"drug,condition\n"), "cells"),
    "rows.csv": (SUPPORT, lambda: dense(b"ab," * 99 + b"ab\n", b"drug,condition\n"), "cells"),
    "lists.jsonl": (SUPPORT, lambda: dense(b"[],", b'{"drug": ['), "values"),
    "deep.jsonl": (SUPPORT, lambda: DEEP_JSON, "nested"),
    "swollen.xlsx": (SUPPORT, office_bomb, "limit"),
    "entities.xlsx": (SUPPORT, lambda: workbook('<row><c t="str"><v>&e10;</v></c></row>', ENTITIES), "not a readable"),
    "cells.xlsx": (SUPPORT, lambda: workbook(f"<row>{'<c/>' * 25_000_000}</row>"), "unpacks"),
    "row.xlsx": (SUPPORT, lambda: workbook(f"<row>{'<c/>' * 5_000_000}</row>", f"<!--{NOISE.hex()}-->"), "a row of"),
    "swollen.docx": (("verify", "citations"), office_bomb, "Word or RTF file"),
    "library.ris.gz": (("verify", "citations"), gzipped, "limit"),
    "lists.json": (("verify", "citations"), lambda: dense(b"[],", b'{"citations": [', 30), "values"),
    "deep.json": (("verify", "citations"), lambda: DEEP_JSON, "deep"),
    "readings.json": (("rubric",), lambda: DEEP_JSON, "recursion|deep"),
    "trials.csv.gz": (("pool", "--measure", "rr"), gzipped, "limit"),
    "deep.xml": (("sex-equity",), lambda: DEEP_XML, "deep"),
    "entities.xml": (("sex-equity",), lambda: EXPANDING_XML, "entities"),
    "trial.json": (("sex-equity",), lambda: DEEP_JSON, "deep|JSON"),
    "trials.json": (("sex-equity",), lambda: dense(b"[],", b'{"studies": ['), "values"),
    "talk.vtt.gz": (("claims", "add"), gzipped, "limit"),
    "line.tsv.gz": (("validation", "load"), lambda: drkg(b"a"), "unpacks"),
    "blank.tsv.gz": (("validation", "load"), lambda: drkg(b"\n"), "unpacks"),
    "backup.zip": (("restore",), office_bomb, "no backup"),
}


@pytest.fixture
def no_services():
    with loopback(lambda request: request.reply(status=503)) as url:
        yield all_sent_to(url)


@pytest.mark.parametrize("name", FILES)
def test_files(whel, no_services, tmp_path, name):
    command, make, reason = FILES[name]
    data = make()
    (file := tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    assert re.search(reason, error_when_capped(whel.with_env(**no_services), *command, file).replace(name, ""))
    file.unlink()


DOCUMENTS = {
    "swollen.docx": (office_bomb, "unpack|limit|MB"),
    "deep.docx": (lambda: zipped({"word/document.xml": DEEP_XML}), "deep"),
    "entities.docx": (lambda: zipped({"word/document.xml": EXPANDING_XML}), "entities"),
    "elements.docx": (lambda: zipped({"word/document.xml": f"<body>{'<p/>' * 10_000_000}</body>"}), "elements|unpack"),
    "cells.csv": (lambda: dense(b"ab,", b"arm,n\n", 45), "cells"),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_full_texts(whel, tmp_path, name):
    make, reason = DOCUMENTS[name]
    whel.run("study", "new", "--id", "one", "--population", "PCOS", "--intervention", "metformin")
    (file := tmp_path / name).write_bytes(make())
    assert re.search(reason, error_when_capped(whel, "study", "upload", "one", file).replace(name, ""))


@pytest.mark.parametrize("unit", [b"a", b"\n", b"name: a\n"], ids=["one line", "empty lines", "short lines"])
def test_a_gzipped_ontology(whel, tmp_path, unit):
    sources, signals = write_example(tmp_path / "data")
    [obo] = sources.rglob("*.obo*")
    obo.write_bytes(gzipped(unit, head=b"[Term]\nid: MONDO:0000001\n"))
    assert "unpacks to" in error_when_capped(whel, "build", "--sources", sources, "--signals", signals)


@pytest.mark.parametrize(
    ("make", "reason"),
    [(gzipped, "limit"), (lambda: DEEP_JSON.encode(), "deep"), (lambda: dense(b"[],", b"["), "values")],
    ids=["swollen", "deep", "lists"],
)
def test_signals(whel, tmp_path, make, reason):
    sources, signals = write_example(tmp_path / "data")
    signals.write_bytes(make())
    assert reason in error_when_capped(whel, "build", "--sources", sources, "--signals", signals)


REPLIES = {
    "gzip": (gzipped, {"Content-Encoding": "gzip"}),
    "gzip twice": (lambda: gzip.compress(gzipped()), {"Content-Encoding": "gzip, gzip"}),
    "lists": (lambda: gzipped(b"[],", 60, b'{"message": [') + gzip.compress(b"[]]}"), {"Content-Encoding": "gzip"}),
    "deep json": (lambda: DEEP_JSON, {}),
    "deep xml": (lambda: DEEP_XML, {}),
    "entities": (lambda: EXPANDING_XML, {}),
}


@pytest.mark.parametrize("kind", REPLIES)
def test_replies_of_literature_services(whel, tmp_path, kind):
    make, headers = REPLIES[kind]
    (text := tmp_path / "draft.txt").write_text("See PMID: 1 and doi:10.1000/1.")
    body = make()
    with loopback(lambda request: request.reply(body, headers=JSON | headers)) as url:
        whel = whel.with_env(**all_sent_to(url) | {"WHEL_HTTP_ATTEMPTS": 1})
        error_when_capped(whel, "verify", "citations", text, "--strict")
    outcomes = [each["outcome"] for each in whel.json("audit", "citations")["items"]]
    assert outcomes == ["could_not_check"] * 2


@pytest.mark.parametrize("kind", ["gzip", "lists", "deep json"])
def test_replies_of_the_model(example, tmp_path, kind):
    make, headers = REPLIES[kind]
    (talk := tmp_path / "talk.txt").write_text("Guest: Metformin improves ovulation in PCOS.")
    body = make()
    with loopback(lambda request: request.reply(body, headers=JSON | headers)) as url:
        whel = example.copy(tmp_path / "home").with_env(ANTHROPIC_API_KEY=KEY, **all_sent_to(url))
        assert "not one of Anthropic's API" in error_when_capped(whel, "claims", "add", talk)


def test_request_bodies(whel):
    bodies = [
        (413, (b" " * MIB for _ in range(1024)), {}),
        (415, gzipped(), {"Content-Encoding": "gzip"}),
        (400, DEEP_JSON, {}),
        (413, json.dumps({"jats_xml": DEEP_XML}), {}),
        (422, json.dumps({"jats_xml": EXPANDING_XML}), {}),
    ]
    with whel.serving() as client:
        cap_memory(client.process.pid)
        for status, body, headers in bodies:
            assert client.post("/v1/sex-equity", content=body, headers=JSON | headers).status_code == status
        for path, field in (("sex-equity/batch", "items"), ("meta-analysis", "studies"), ("score", "readings")):
            body = json.dumps({field: [{}] * 2_000_000})
            assert client.post(f"/v1/{path}", content=body, headers=JSON).status_code in (413, 422)
        assert client.post("/v1/sex-equity", json={"abstract": "We studied 24 women."}).status_code == 200
