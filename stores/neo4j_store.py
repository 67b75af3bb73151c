"""A Neo4j server, cluster or Aura instance, which may hold other people's data too.

One marker node says which snapshot the database holds and whether all of it is there.
"""

import logging
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from domain.errors import ConflictError, InputError, UnavailableError
from stores.neo4j_loading import MARKER, Write, differences, index_statements, write_graph
from stores.snapshots import Snapshot
from stores.store import Row

_COMPLETE = f"MATCH {MARKER} SET marker.complete = true"

# The driver logs each retry; we report the outcome once.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Neo4jStore:
    """`is_ours` tells whether a snapshot id belongs to this workspace."""

    name = "neo4j"

    def __init__(
        self,
        uri: str,
        auth: tuple[str, str] | None,
        database: str | None,
        retry_seconds: float,
        is_ours: Callable[[str], bool],
    ) -> None:
        self.database = database
        self._is_ours = is_ours
        if "@" in uri:
            raise InputError("WHEL_NEO4J_URI holds a login. Give it in WHEL_NEO4J_USER and WHEL_NEO4J_PASSWORD.")
        self._uri = uri
        try:
            self.driver = neo4j.GraphDatabase.driver(
                uri,
                auth=auth,
                max_transaction_retry_time=retry_seconds,
                connection_timeout=10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (ConfigurationError, ValueError) as error:
            raise InputError(f"WHEL_NEO4J_URI is not valid: {error}. Write it like neo4j://localhost:7687.") from None

    def check(self) -> None:
        self._marker()

    def check_at_once(self) -> None:
        """As `check`, without the retries that a build can afford."""
        with self.translated_errors(), self.driver.session(database=self.database) as session:
            try:
                session.run("RETURN 1").consume()
            except DriverError:  # the pooled connection may be to a server that has been restarted since
                session.run("RETURN 1").consume()

    def holds(self, snapshot: Snapshot) -> bool:
        marker = self._marker()
        return marker.get("snapshot") == snapshot.id and marker.get("complete") is True

    def load(self, snapshot: Snapshot, *, replace_foreign: bool) -> None:
        held = self._marker().get("snapshot")
        if held and not replace_foreign and not self._is_ours(held):
            raise UnavailableError(
                f"Neo4j at {self._uri} holds snapshot {held} of another workspace. "
                "Run `whel load` to replace it, or name another database."
            )
        write = self._begin(snapshot)
        write_graph(write, self._stream, snapshot)
        write(_COMPLETE)

    def adopt(self, snapshot: Snapshot) -> None:
        """Take over a graph that neo4j-admin imported, after comparing it with the snapshot."""
        difference = next(differences(self._stream, snapshot), None)
        if difference:
            raise InputError(
                f"Neo4j does not hold a bulk import of snapshot {snapshot.id}: {difference}. "
                "Run that snapshot's import call, or `whel load` without --imported."
            )
        self._begin(snapshot)(_COMPLETE)

    @contextmanager
    def unchanged(self, snapshot: Snapshot) -> Iterator[None]:
        """Leaving the block fails if a load began meanwhile, since what was read may then be of half a graph."""
        before = self._marker()
        if before.get("snapshot") == snapshot.id and before.get("complete"):
            yield
            if self._marker() == before:
                return
        raise UnavailableError(f"Neo4j is being loaded, or holds another snapshot than {snapshot.id}. Try again soon.")

    def close(self) -> None:
        self.driver.close()

    @contextmanager
    def translated_errors(self) -> Iterator[None]:
        try:
            yield
        except AuthError:
            raise UnavailableError(
                f"Neo4j at {self._uri} refused the login. Check WHEL_NEO4J_USER and WHEL_NEO4J_PASSWORD."
            ) from None
        except Neo4jError as error:
            raise UnavailableError(
                f"Neo4j at {self._uri} refused a query: {error.message} Check WHEL_NEO4J_DATABASE and the server's log."
            ) from error
        except (DriverError, OSError, ValueError) as error:
            raise UnavailableError(
                f"Neo4j at {self._uri} cannot be reached ({str(error).splitlines()[0]}). "
                "Start it, or unset WHEL_NEO4J_URI to use the embedded store."
            ) from error

    def _run(self, query: str, *, write: bool = False, **parameters: Any) -> list[Row]:
        """One transaction, which the driver routes, retries and orders after our earlier ones."""
        routing = neo4j.RoutingControl.WRITE if write else neo4j.RoutingControl.READ
        with self.translated_errors():
            result = self.driver.execute_query(query, parameters, routing_=routing, database_=self.database)
        return [dict(record) for record in result.records]

    def _stream(self, query: str) -> Iterator[Row]:
        """For a result too large to hold. It is not retried."""
        with self.translated_errors(), self.driver.session(database=self.database, fetch_size=20_000) as session:
            yield from map(dict, session.run(query))

    def _marker(self) -> Row:
        # Asked of the leader, since a replica may not have heard yet that a load has begun.
        found = self._run(f"MATCH {MARKER} RETURN properties(marker) AS marker", write=True)
        return dict(found[0]["marker"]) if found else {}

    def _begin(self, snapshot: Snapshot) -> Write:
        """Claim the marker. Each write checks the claim in its own transaction, so an overtaken load stops."""
        load = uuid.uuid4().hex
        for statement in index_statements(snapshot.manifest.schema):
            self._run(statement, write=True)
        self._run("CALL db.awaitIndexes(3600)", write=True)
        claim = f"MERGE {MARKER} SET marker.snapshot = $snapshot, marker.complete = false, marker.load = $load"
        self._run(claim, write=True, snapshot=snapshot.id, load=load)

        def write(statement: str, **parameters: Any) -> int:
            guarded = (
                f"MATCH {MARKER} SET marker.lock = true REMOVE marker.lock WITH marker WHERE marker.load = $load "
                f"CALL {{ {statement} RETURN count(*) AS written }} RETURN written"
            )
            result = self._run(guarded, write=True, load=load, **parameters)
            if not result:
                raise ConflictError("Another load of this Neo4j database began, so this one stopped. Let that one end.")
            return int(result[0]["written"])

        return write
