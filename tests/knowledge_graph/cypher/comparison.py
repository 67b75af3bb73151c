"""One query on the embedded engine and on Neo4j, in this process, since there are thousands."""

import json
import math
from dataclasses import dataclass

from domain.errors import InputError
from stores.cypher.caches import cached_file
from stores.cypher.dialect.translation import translate
from stores.cypher.guard import check
from stores.cypher.on_kglite import KgliteEngine
from stores.cypher.on_neo4j import Neo4jEngine
from stores.cypher.protocol import Failure, FileTarget, Neo4jTarget, Request
from stores.embedded import stored_graph
from stores.snapshots import Snapshots

MAX_ROWS = 20_000
ENDLESS = (
    "UNWIND range(1, 5000) AS a "
    "RETURN sum(reduce(s = 0, b IN range(1, 5000) | s + size([c IN range(1, 5000) WHERE a + b + c < 0])))"
)


@dataclass
class Outcome:
    """`verdict` is same, different, refused, or invalid if Neo4j itself fails."""

    verdict: str
    detail: str = ""


class Engines:
    def __init__(self, home, uri, password, seconds=120):
        snapshots = Snapshots(home)
        self.graph = stored_graph(snapshots.open(snapshots.current_id()))
        self.embedded = KgliteEngine(FileTarget(str(cached_file(home, self.graph))))
        self.neo4j = Neo4jEngine(Neo4jTarget(uri, "neo4j", password, None))
        self.seconds = seconds

    def on_embedded(self, query, parameters):
        check(query)
        written = translate(query, parameters, self.graph.catalog, max_rows=MAX_ROWS)
        try:
            table = self.embedded.run(self._request(written.text, written.parameters))
        except Failure as failure:
            raise InputError(written.stop_in(failure.detail) or f"kglite: {failure.cause} {failure.detail}") from None
        return table._replace(columns=written.columns)

    def on_neo4j(self, query, parameters):
        return self.neo4j.run(self._request(check(query).text, parameters))

    def compare(self, query, parameters=None, *, ordered=False):
        try:
            expected = self.on_neo4j(query, parameters or {})
        except Failure as failure:
            return Outcome("invalid", f"{failure.cause} {failure.detail}")
        try:
            found = self.on_embedded(query, parameters or {})
        except InputError as error:
            return Outcome("refused", str(error))
        if found.columns == expected.columns and same_rows(found.rows, expected.rows, ordered=ordered):
            return Outcome("same")
        return Outcome("different", f"Neo4j: {str(expected[:2])[:400]}\nembedded: {str(found[:2])[:400]}")

    def _request(self, query, parameters):
        return Request(query, parameters, MAX_ROWS, 2**27, self.seconds)


def same_rows(found, expected, *, ordered):
    if not ordered:
        found, expected = (sorted(rows, key=_sort_key) for rows in (found, expected))
    return _same(found, expected)


def _sort_key(row):
    return json.dumps(json.loads(json.dumps(row), parse_float=lambda text: f"{float(text) + 0:.8e}"), sort_keys=True)


def _same(found, expected):
    """An integer is no float. Floats may differ in their last digits, as they are added in another order."""
    if type(found) is not type(expected):
        return False
    if isinstance(found, list):
        return len(found) == len(expected) and all(map(_same, found, expected))
    if isinstance(found, dict):
        return found.keys() == expected.keys() and all(_same(found[key], expected[key]) for key in found)
    return math.isclose(found, expected, rel_tol=1e-9, abs_tol=1e-12) if isinstance(found, float) else found == expected
