"""What every route and command starts from."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from domain.errors import ConflictError, UnavailableError, WhelError
from knowledge_graph.settings import Settings
from stores.snapshots import Snapshot
from stores.store import GraphStore
from stores.workspace import Workspace

if TYPE_CHECKING:
    from knowledge_graph.resolution.resolver import Resolver
    from knowledge_graph.served import ServedGraph

_WATCH_SECONDS = 0.25
_RETRY_SECONDS = 2.0
# The embedded store is made ahead of the first query, but not while a new snapshot takes its first requests.
_SETTLE_SECONDS = 10.0
_log = logging.getLogger("whel")


class Service:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.load()
        self.workspace = Workspace(self.settings.home)
        self.workspace.refuse_newer()
        self._graph: ServedGraph | None = None
        self._names: tuple[str, Resolver] | None = None
        self._opening = threading.Lock()
        self._watched = False
        self._loading = threading.Lock()
        self._load_failure = ""

    @cached_property
    def store(self) -> GraphStore:
        settings = self.settings
        if settings.neo4j_uri is None:
            from stores.embedded import EmbeddedStore

            return EmbeddedStore(self.workspace.home)
        from stores.neo4j_store import Neo4jStore

        auth = (settings.neo4j_user, settings.neo4j_password.get_secret_value()) if settings.neo4j_password else None
        holds = self.workspace.snapshots.holds
        return Neo4jStore(settings.neo4j_uri, auth, settings.neo4j_database, settings.neo4j_retry_seconds, holds)

    def graph(self) -> "ServedGraph":
        """The live snapshot's graph. Ask once for each job, and use that graph throughout."""
        return self.watched_graph() or self._refresh()

    def resolver(self) -> "Resolver":
        """The live snapshot's names, without reading its graph unless that is open already."""
        if self._watched or self._graph is not None:
            return self.graph().resolver
        from knowledge_graph.resolution.stored import resolver_of

        snapshot_id = self._live_id()
        if self._names is None or self._names[0] != snapshot_id:
            self._names = snapshot_id, resolver_of(self.workspace.snapshots.open(snapshot_id))
        return self._names[1]

    def watched_graph(self) -> "ServedGraph | None":
        """The graph, if a server has one ready: this never blocks."""
        return self._graph if self._watched else None

    def live_snapshot(self) -> Snapshot:
        return self.workspace.snapshots.open(self._live_id())

    def restore_store(self, snapshot: Snapshot) -> None:
        """Load the live snapshot if Neo4j lacks it: the database is new, or a load was cut short."""
        if self.store.holds(snapshot):
            return
        try:
            with self.workspace.snapshots.locked():
                if self._live_id() == snapshot.id and not self.store.holds(snapshot):
                    _log.info("Loading snapshot %s into the %s store", snapshot.id, self.store.name)
                    self.store.load(snapshot, replace_foreign=False)
        except ConflictError:
            raise UnavailableError("The graph is being loaded. Try again when that build or load has ended.") from None

    def require_store(self, snapshot: Snapshot) -> None:
        """A command waits for the store to be loaded. A server's request does not: the load goes on without it."""
        if not self._watched:
            self.restore_store(snapshot)
        elif not self.store.holds(snapshot):
            failure = self._load_failure
            self._load_in_background(snapshot)
            raise UnavailableError(
                failure or "The graph is being loaded into Neo4j. Try again soon; only Cypher has to wait."
            )

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Follow the live snapshot in the background. The previous graph answers until the next is ready."""
        stop = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(stop,), name="snapshot-watcher", daemon=True)
        self._watched = True
        watcher.start()
        try:
            yield
        finally:
            stop.set()
            watcher.join(10)
            self._watched = False

    def close(self) -> None:
        if "store" in self.__dict__:
            self.store.close()

    def _live_id(self) -> str:
        snapshot_id = self.workspace.snapshots.current_id()
        if snapshot_id is None:
            raise UnavailableError(
                f"No graph has been built in {self.workspace.home}. "
                "Run `whel build --sources DIR --signals PATH`, or `whel build --example`."
            )
        return snapshot_id

    def _refresh(self) -> "ServedGraph":
        from knowledge_graph.served import ServedGraph

        with self._opening:
            if self._graph is None or self._graph.snapshot.id != self._live_id():
                snapshot = self.live_snapshot()
                graph = ServedGraph(snapshot)
                if self._watched:
                    graph.warm_up()
                    _log.info("Serving snapshot %s from the %s store", snapshot.id, self.store.name)
                self._graph = graph
            return self._graph

    def _watch(self, stop: threading.Event) -> None:
        pause = 0.0
        reported = None
        served_id = None
        load_at = None
        while not stop.wait(pause):
            try:
                snapshot = self._refresh().snapshot
            except Exception as error:  # noqa: BLE001 - whatever is wrong with one snapshot, the next may be sound
                if str(error) != reported:
                    _log.warning("%s", error, exc_info=not isinstance(error, WhelError | OSError))
                reported = str(error)
                pause = _RETRY_SECONDS if self.workspace.snapshots.current_id() else _WATCH_SECONDS
                continue
            pause = _WATCH_SECONDS
            reported = None
            if snapshot.id != served_id:
                served_id = snapshot.id
                load_at = time.monotonic() + (0 if self.settings.neo4j_uri else _SETTLE_SECONDS)
            if load_at is not None and time.monotonic() >= load_at:
                load_at = None
                self._load_in_background(snapshot)

    def _load_in_background(self, snapshot: Snapshot) -> None:
        def load() -> None:
            earlier_failure = self._load_failure
            self._load_failure = ""
            try:
                if self.settings.neo4j_uri:
                    self.restore_store(snapshot)
                else:
                    self.store.load(snapshot, replace_foreign=False)
            except (WhelError, OSError) as error:
                if str(error) != earlier_failure:
                    _log.warning("%s", error)
                self._load_failure = str(error)
            finally:
                self._loading.release()

        if self._loading.acquire(blocking=False):
            threading.Thread(target=load, name="store-loader", daemon=True).start()
