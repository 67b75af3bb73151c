"""Open Targets, ChEMBL and Mondo as one loopback service, serving a source folder's rows in each one's own format."""

import gzip
import hashlib
import json
import random
import uuid
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlencode

from graphql import execute_sync, parse, validate

from tests.knowledge_graph.building.fetch.rows import Rows

DRKG = gzip.compress(b"Compound::DB00331\tDRUGBANK::target::Compound:Gene\tGene::5564\n", mtime=0)
PRIMEKG = b"relation,display_relation,x_index,x_id\ndrug_protein,target,1,DB00331\n"
COLLECTIONS = {
    "mechanism": "mechanisms",
    "drug_indication": "drug_indications",
    "drug_warning": "drug_warnings",
    "molecule": "molecules",
    "target": "targets",
}


@dataclass
class Upstream:
    """`interfere(request)` sees each request first, and returns true if it has dealt with it."""

    rows: Rows
    opentargets: str = "26.09"
    chembl: str = "36"
    part_names: int = 0
    has_checksums: bool = True
    shuffles_ties: bool = False
    drugcentral: bytes | None = None
    interfere: object = None
    seen: list = field(default_factory=list)

    @staticmethod
    def environment(url):
        return {
            "WHEL_OPENTARGETS_API_URL": f"{url}/graphql",
            "WHEL_OPENTARGETS_FILES_URL": f"{url}/files",
            "WHEL_CHEMBL_URL": f"{url}/mirror/chembl/api/data",
            "WHEL_MONDO_URL": f"{url}/mondo",
            "WHEL_DRUGCENTRAL_URL": f"{url}/drugcentral",
            **{f"WHEL_{graph}_URL": f"{url}/graphs" for graph in ("DRKG", "PRIMEKG", "MATRIX")},
            "WHEL_HTTP_WAIT_SCALE": "0",
        }

    def __call__(self, request):
        self.seen.append(request.path + request.body.decode())
        if not (self.interfere and self.interfere(request)):
            request.reply(*self.answer(request))

    def answer(self, request):
        """The body, status and headers of a healthy service."""
        service, *path = request.route.strip("/").split("/")
        if service == "graphql":
            return self._graphql(**json.loads(request.body))
        if service == "mirror":
            return self._chembl(path[-1].removesuffix(".json"), request.query)
        if service == "files" and path[0] in (self.opentargets, "latest"):
            return self._files(request, path[1:])
        if request.route in ("/mondo/latest/download/mondo.obo", "/mondo/download/v2026-05-05/mondo.obo"):
            return b"", 302, {"Location": "/assets/1"}
        if service == "drugcentral" and self.drugcentral:
            return _ranged(request, self.drugcentral)
        if service == "assets":
            return _ranged(request, self.rows.mondo)
        if request.route.endswith("drkg.tar.gz"):
            return _ranged(request, DRKG)
        if request.route == "/graphs/api/access/datafile/6180620":
            return _ranged(request, PRIMEKG)
        return b"<html>Not found</html>", 404, {}

    def _graphql(self, query, variables=None):
        document = parse(query)
        if errors := validate(self.rows.schema, document):
            return _json({"errors": [error.formatted for error in errors]}, 400)
        year, month = self.opentargets.split(".")
        meta = {"apiVersion": {"x": year, "y": month, "z": "0"}, "dataVersion": {"year": year, "month": month}}
        root = {"meta": meta, "disease": self._disease}
        return _json(execute_sync(self.rows.schema, document, root, variable_values=variables).formatted)

    def _disease(self, _, efoId):
        def targets(_, page):
            assert 0 < page["size"] <= 3000
            rows = list(self.rows.associations[efoId])
            if self.shuffles_ties:
                random.Random(len(self.seen)).shuffle(rows)
            rows.sort(key=lambda row: -row["score"])
            return {"count": len(rows), "rows": rows[page["index"] * page["size"] :][: page["size"]]}

        return {"associatedTargets": targets} if efoId in self.rows.associations else None

    def _chembl(self, resource, query):
        if resource == "status":
            return _json({"chembl_db_version": f"ChEMBL_{self.chembl}", "status": "UP"})
        rows = self.rows.chembl[resource]
        for name, value in query.items():
            if name.endswith("__in"):
                wanted = set(value.split(","))
                rows = [row for row in rows if row[name[:-4]] in wanted]
            elif name.endswith("__isnull"):
                rows = [row for row in rows if (row[name[:-8]] is None) == (value == "true")]
        offset, limit = int(query.get("offset", 0)), min(int(query.get("limit", 20)), 1000)
        page = sorted(rows, key=lambda row: row[query["order_by"]])[offset : offset + limit]
        if "only" in query:
            page = [{name: row[name] for name in query["only"].split(",") if name in row} for row in page]
        following = f"/chembl/api/data/{resource}.json?{urlencode(query | {'offset': offset + limit})}"
        meta = {"limit": limit, "offset": offset, "total_count": len(rows)}
        return _json(
            {
                COLLECTIONS[resource]: page,
                "page_meta": meta | {"next": following if offset + limit < len(rows) else None},
            }
        )

    def _files(self, request, path):
        files = {
            f"output/{dataset}/part-{number:05}-{uuid.UUID(int=self.part_names)}-c000.snappy.parquet": data
            for dataset, parts in self.rows.parts.items()
            for number, data in enumerate(parts)
        }
        name = "/".join(path)
        if name in files:
            return _ranged(request, files[name])
        if name == "release_data_integrity" and self.has_checksums:
            return (
                "".join(f"{hashlib.sha1(data).hexdigest()}  ./{each}\n" for each, data in files.items()).encode(),
                200,
                {},
            )
        if parts := [each.rpartition("/")[2] for each in files if each.startswith(name + "/")]:
            links = "".join(
                f'<a href="{link}">{link[:20]}..&gt;</a>' for link in ("?C=N;O=D", "../", "_SUCCESS", *parts)
            )
            return f"<html><h1>Index of /{name}</h1>{links}</html>".encode(), 200, {"Content-Type": "text/html"}
        return b"<html>Not found</html>", 404, {}


def _json(body, status=200):
    return json.dumps(body).encode(), status, {"Content-Type": "application/json"}


def _ranged(request, data):
    headers = {"ETag": f'"{len(data)}"'}
    if request.headers.get("If-Range") != headers["ETag"]:
        return data, 200, headers
    start = int(request.headers["Range"][6:-1])
    return data[start:], 206, headers | {"Content-Range": f"bytes {start}-{len(data) - 1}/{len(data)}"}


class Unreliable:
    """Spoils about a third of the requests, in each of the ways that the real services do."""

    WAYS = ("throttled", "html 500", "error under 200", "dropped", "hung up")

    def __init__(self, upstream):
        self._upstream = upstream
        self._random = random.Random(0)
        self._in_a_row = 0
        self.spoilt = Counter()

    def __call__(self, request):
        body, status, headers = self._upstream.answer(request)
        first_part_of_a_file = "ETag" in headers and "Range" not in request.headers
        if self._in_a_row == 4 or (self._random.random() > 1 / 3 and not first_part_of_a_file):
            self._in_a_row = 0 if status != 302 else self._in_a_row
            request.reply(body, status, headers)
            return True
        way = "dropped" if first_part_of_a_file else self._random.choice(self.WAYS)
        self._in_a_row += 1
        self.spoilt[way] += 1
        if way == "throttled":
            request.reply("", 429, {"Retry-After": 2})
        elif way == "html 500":
            request.reply("<html>Internal Server Error</html>", 500)
        elif way == "error under 200" and "json" in headers.get("Content-Type", ""):
            request.reply({"data": {"disease": None}, "errors": [{"message": "Timeout"}]})
        elif way == "dropped":
            request.reply(body[: len(body) // 2], status, headers | {"Content-Length": len(body)})
        request.close_connection = way not in ("throttled", "html 500")
        return True
