"""One fetch: pin the releases, get each source, check the whole, and put it in place."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

from adapters.configuration import CONDITIONS, parse_conditions
from adapters.fetch.chembl_api import ChemblApi
from adapters.fetch.chembl_database import row_counts, write_database
from adapters.fetch.mondo_file import fetch_mondo
from adapters.fetch.opentargets_api import Association, OpenTargetsApi, write_associations
from adapters.fetch.opentargets_files import OPTIONAL, OpenTargetsFiles
from adapters.fetch.settings import FetchSettings
from adapters.fetch.staging import GRAPHS, Staging, exclusive, staged
from adapters.http import HttpClient, HttpPolicy, RemoteNotFoundError
from adapters.mondo import MondoAdapter
from adapters.outside_graphs.downloads import download_graphs, downloadable
from domain.conditions import Condition, Term
from domain.errors import InputError, UnavailableError
from domain.rejections import Rejections
from knowledge_graph.building.fetch.disease_ids import DiseaseIds
from knowledge_graph.building.fetch.pins import Pins
from knowledge_graph.building.fetch.report import FetchedCondition, FetchedDataset, FetchReport
from knowledge_graph.building.sources import open_sources
from knowledge_graph.editable_files import read_configuration
from knowledge_graph.settings import Settings


def fetch_sources(out: Path, pins: Pins, graphs: Sequence[str], progress: Callable[[str], None]) -> FetchReport:
    """Write the source folder `out` for the listed conditions, then download the named outside graphs into it."""
    conditions = parse_conditions(read_configuration(Settings.load())[CONDITIONS])
    settings = FetchSettings.load()
    policy = settings.http_policy(progress)
    downloadable(graphs)
    with staged(out) as staging, ExitStack() as clients:
        try:
            report = _Fetch(staging, settings, policy, clients).run(conditions, pins)
        except UnavailableError as error:
            raise UnavailableError(f"{error} {out} is unchanged; the same command resumes the fetch.") from error
        # Still under the lock, so that no other fetch moves the folder from under these downloads.
        try:
            files = download_graphs(graphs, staging.out / GRAPHS, policy, settings.graph_urls)
        except (UnavailableError, RemoteNotFoundError) as error:
            raise UnavailableError(
                f"{error} The sources in {out} are complete; add --graphs-only to resume the outside graphs."
            ) from error
    return replace(report, graph_files=files)


def fetch_graphs(out: Path, graphs: Sequence[str], progress: Callable[[str], None]) -> FetchReport:
    """Download the named outside graphs into `out`, and leave whatever else it holds alone."""
    if not downloadable(graphs):
        raise InputError("--graphs-only has nothing to download. Name a graph, as in --graph drkg.")
    settings = FetchSettings.load()
    with exclusive(out):
        files = download_graphs(graphs, out.resolve() / GRAPHS, settings.http_policy(progress), settings.graph_urls)
    return FetchReport(out.resolve(), {}, [], [], [], files)


class _Fetch:
    def __init__(self, staging: Staging, settings: FetchSettings, policy: HttpPolicy, clients: ExitStack) -> None:
        def client(service: str, url: str) -> HttpClient:
            return clients.enter_context(HttpClient(service, url, policy))

        self._staging = staging
        self._say = policy.notify
        self._api = OpenTargetsApi(client("Open Targets", settings.opentargets_api_url))
        self._files = client("Open Targets' download site", settings.opentargets_files_url)
        self._chembl = ChemblApi(client("ChEMBL", settings.chembl_url))
        self._mondo = client("Mondo's download site", settings.mondo_url)
        self._releases: dict[str, str] = {}
        self._datasets: list[FetchedDataset] = []
        self._notes: list[str] = []

    def run(self, conditions: Sequence[Condition], pins: Pins) -> FetchReport:
        served, api_version = self._served()
        pins.require(served)
        self._releases |= served
        terms = self._fetch_mondo(pins.mondo)
        self._fetch_datasets()
        fetched = self._fetch_associations(conditions, terms)
        self._fetch_chembl()
        self._confirm(served)
        self._staging.publish(
            {
                **self._releases,
                "opentargets_api": api_version,
                "fetched_at": datetime.now(UTC).isoformat(timespec="seconds"),
                "conditions": [asdict(condition) for condition in fetched],
            }
        )
        return FetchReport(self._staging.out, self._releases, self._datasets, fetched, self._notes)

    def _served(self) -> tuple[dict[str, str], str]:
        with _address_in("WHEL_OPENTARGETS_API_URL"):
            meta = self._api.meta()
        with _address_in("WHEL_CHEMBL_URL"):
            return {"opentargets": meta.release, "chembl": self._chembl.release()}, meta.api_version

    def _fetch_mondo(self, pin: str | None) -> Mapping[str, Term]:
        self._say(f"Mondo: {pin or 'the latest release'}")
        kept = self._staging.cache("mondo", pin or "latest") / "mondo.obo"
        self._releases["mondo"] = fetch_mondo(self._mondo, pin, kept)
        folder = self._put(kept, "mondo")
        try:
            terms = MondoAdapter(folder, Rejections()).terms
        except InputError:
            self._staging.discard_cache("mondo")
            raise
        self._count("mondo", {"terms": len(terms)})
        return terms

    def _fetch_datasets(self) -> None:
        release = self._releases["opentargets"]
        files = OpenTargetsFiles(self._files, release, self._staging.cache("opentargets", release))
        rows = files.fetch(self._staging.new / "opentargets")
        self._count("opentargets", rows)
        self._notes += [
            f"Open Targets {release} has no {name}; it is optional." for name in OPTIONAL if name not in rows
        ]
        if not files.has_checksums:
            self._notes.append(f"Open Targets {release} gives no checksums; parts were checked by size and form.")

    def _fetch_associations(self, conditions: Sequence[Condition], terms: Mapping[str, Term]) -> list[FetchedCondition]:
        release, root = self._releases["opentargets"], self._staging.new / "opentargets"
        ids, cache = DiseaseIds(root, release, terms), self._staging.cache("opentargets", release) / "pages"
        found: dict[str, list[Association]] = {}
        fetched = []
        for condition in conditions:
            for term_id, xrefs in ((condition.id, condition.xrefs), *((proxy, ()) for proxy in condition.proxies)):
                self._say(f"Open Targets {release}: associations of {condition.slug}, {term_id}")
                asked = ids.to_ask(term_id, xrefs)
                found |= {each: self._api.associations(each, cache, listed=listed) for each, listed in asked.items()}
                targets = {each: len(found[each]) for each in asked}
                fetched.append(FetchedCondition(condition.slug, term_id, term_id != condition.id, targets))
        self._count("opentargets", write_associations(root, found))
        self._notes += [
            f"Open Targets {release} has no association for {each.condition}, so the graph will be silent on it."
            for each in fetched
            if not each.proxy and not any(each.targets.values())
        ]
        return fetched

    def _fetch_chembl(self) -> None:
        release = self._releases["chembl"]
        cache = self._staging.cache("chembl", release)
        if not (database := cache / f"chembl_{release}.db").exists():
            write_database(database, release, self._chembl.records(cache / "pages"))
        self._put(database, "chembl")
        self._count("chembl", row_counts(database))

    def _confirm(self, pinned: Mapping[str, str]) -> None:
        """The APIs take no release in a request, so rows of two releases are ruled out by asking again at the end."""
        self._say("Checking the new folder")
        now, _ = self._served()
        if moved := [source for source in pinned if now[source] != pinned[source]]:
            for source in moved:
                self._staging.discard_cache(source)
            changes = ", ".join(f"{source} {pinned[source]} to {now[source]}" for source in moved)
            raise UnavailableError(f"A release changed during the fetch ({changes}).")
        open_sources(self._staging.new, Rejections()).registry()

    def _put(self, file: Path, source: str) -> Path:
        (folder := self._staging.new / source).mkdir()
        shutil.copy(file, folder)
        return folder

    def _count(self, source: str, rows: Mapping[str, int]) -> None:
        self._datasets += [FetchedDataset(source, self._releases[source], name, n) for name, n in rows.items()]


@contextmanager
def _address_in(setting: str) -> Iterator[None]:
    try:
        yield
    except RemoteNotFoundError as error:
        raise InputError(f"{error} Check {setting}.") from None
