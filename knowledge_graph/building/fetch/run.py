"""One fetch: pin the releases, get each source, check the whole, and put it in place."""

import shutil
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from adapters.configuration import CONDITIONS, parse_conditions
from adapters.fetch import drugcentral_file
from adapters.fetch.chembl_api import ChemblApi
from adapters.fetch.chembl_database import has_every_table, row_counts, write_database
from adapters.fetch.mondo_file import fetch_mondo
from adapters.fetch.opentargets_api import Association, OpenTargetsApi, write_associations
from adapters.fetch.opentargets_extracts import write_evidence, write_interactions
from adapters.fetch.opentargets_files import OPTIONAL, OpenTargetsFiles
from adapters.fetch.settings import FetchSettings
from adapters.http import HttpClient, HttpPolicy, RemoteNotFoundError
from adapters.mondo import MondoAdapter
from adapters.optional_sources.genetic_directions import DATASOURCES
from adapters.outside_graphs.downloads import download_graphs, downloadable
from domain.conditions import Condition
from domain.errors import InputError, UnavailableError
from domain.hierarchy import reachable
from domain.rejections import Rejections
from knowledge_graph.building.fetch.disease_ids import DiseaseIds
from knowledge_graph.building.fetch.pins import Pins
from knowledge_graph.building.fetch.report import FetchedCondition, FetchedDataset, FetchReport
from knowledge_graph.building.fetch.staging import GRAPHS, Staging, exclusive, replacing
from knowledge_graph.building.sources import open_sources
from knowledge_graph.editable_files import read_configuration
from knowledge_graph.settings import Settings
from stores.files import staged


class OptionalSource(StrEnum):
    """What a build can do without, and is large or on another site."""

    GENETICS = "genetics"
    INTERACTIONS = "interactions"
    DRUGCENTRAL = "drugcentral"


def fetch_sources(
    out: Path, pins: Pins, graphs: Sequence[str], progress: Callable[[str], None], *, without: Collection[str] = ()
) -> FetchReport:
    """Write the source folder `out` for the listed conditions, then download the named outside graphs into it."""
    conditions = parse_conditions(read_configuration(Settings.load())[CONDITIONS])
    settings = FetchSettings.load()
    policy = settings.http_policy(progress)
    downloadable(graphs)
    if unknown := {name.lower() for name in without} - set(OptionalSource):
        raise InputError(f"--without cannot leave out {min(unknown)[:50]!r}. Choose from {', '.join(OptionalSource)}.")
    wanted = set(OptionalSource) - {name.lower() for name in without}
    with replacing(out) as staging, ExitStack() as clients:
        try:
            report = _Fetch(staging, settings, policy, clients).run(conditions, pins, wanted)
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
    return FetchReport(folder=out.resolve(), releases={}, datasets=[], conditions=[], notes=[], graph_files=files)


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
        self._drugcentral = client("DrugCentral's download site", settings.drugcentral_url)
        self._releases: dict[str, str] = {}
        self._datasets: list[FetchedDataset] = []
        self._notes: list[str] = []

    def run(self, conditions: Sequence[Condition], pins: Pins, wanted: Collection[OptionalSource]) -> FetchReport:
        served, api_version = self._served()
        pins.require(served)
        self._releases |= served
        mondo = self._fetch_mondo(pins.mondo)
        release = self._releases["opentargets"]
        files = OpenTargetsFiles(self._files, release, self._staging.cache("opentargets", release))
        self._fetch_datasets(files)
        ids = DiseaseIds(self._staging.new / "opentargets", release, mondo.terms)
        fetched = self._fetch_associations(conditions, ids)
        self._fetch_chembl()
        if OptionalSource.GENETICS in wanted:
            self._fetch_genetics(files, disease_ids=_with_subtypes(conditions, ids, mondo))
        if OptionalSource.INTERACTIONS in wanted:
            self._fetch_interactions(files)
        if OptionalSource.DRUGCENTRAL in wanted:
            self._fetch_drugcentral()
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

    def _fetch_mondo(self, pin: str | None) -> MondoAdapter:
        self._say(f"Mondo: {pin or 'the latest release'}")
        kept = self._staging.cache("mondo", pin or "latest") / "mondo.obo"
        self._releases["mondo"] = fetch_mondo(self._mondo, pin, kept)
        folder = self._put(kept, "mondo")
        try:
            mondo = MondoAdapter(folder, Rejections())
            terms = mondo.terms
        except InputError:
            self._staging.discard_cache("mondo")
            raise
        self._count("mondo", {"terms": len(terms)})
        return mondo

    def _fetch_datasets(self, files: OpenTargetsFiles) -> None:
        release = self._releases["opentargets"]
        rows = files.fetch(self._staging.new / "opentargets")
        self._count("opentargets", rows)
        self._note_absent([name for name in OPTIONAL if name not in rows])
        if not files.has_checksums:
            self._notes.append(f"Open Targets {release} gives no checksums; parts were checked by size and form.")

    def _fetch_associations(self, conditions: Sequence[Condition], ids: DiseaseIds) -> list[FetchedCondition]:
        release = self._releases["opentargets"]
        root = self._staging.new / "opentargets"
        cache = self._staging.cache("opentargets", release) / "pages"
        found: dict[str, list[Association]] = {}
        fetched = []
        for condition in conditions:
            for term_id, xrefs in ((condition.id, condition.xrefs), *((proxy, ()) for proxy in condition.proxies)):
                self._say(f"Open Targets {release}: associations of {condition.slug}, {term_id}")
                asked = ids.to_ask(term_id, xrefs)
                for disease_id, is_listed in asked.items():
                    found[disease_id] = self._api.associations(disease_id, cache, listed=is_listed)
                targets = {disease_id: len(found[disease_id]) for disease_id in asked}
                fetched.append(FetchedCondition(condition.slug, term_id, term_id != condition.id, targets))
        self._count("opentargets", write_associations(root, found))
        self._notes += [
            f"Open Targets {release} has no association for {term.condition}, so the graph will be silent on it."
            for term in fetched
            if not term.proxy and not any(term.targets.values())
        ]
        return fetched

    def _fetch_chembl(self) -> None:
        release = self._releases["chembl"]
        cache = self._staging.cache("chembl", release)
        database = cache / f"chembl_{release}.db"
        if not has_every_table(database):
            records = self._chembl.records(cache / "pages")
            with staged(database) as draft:
                write_database(draft, release, records)
        self._put(database, "chembl")
        self._count("chembl", row_counts(database))

    def _fetch_genetics(self, files: OpenTargetsFiles, *, disease_ids: Collection[str]) -> None:
        absent = []
        for name in (f"evidence_{datasource}" for datasource in DATASOURCES):
            if parts := files.parts_of(name):
                rows = write_evidence(parts, self._staging.new / "opentargets" / name, disease_ids=disease_ids)
                self._count("opentargets", {name: rows})
            else:
                absent.append(name)
        self._note_absent(absent)

    def _fetch_interactions(self, files: OpenTargetsFiles) -> None:
        if parts := files.parts_of("interaction"):
            rows = write_interactions(parts, self._staging.new / "opentargets" / "interaction")
            self._count("opentargets", {"interaction": rows})
        else:
            self._note_absent(["interaction"])

    def _fetch_drugcentral(self) -> None:
        """A fetch that worked before this source was added must not fail for want of it, so its failure is a note."""
        self._say("DrugCentral: drugs and their targets")
        kept = self._staging.cache("drugcentral", drugcentral_file.RELEASE) / drugcentral_file.FILE_NAME
        try:
            rows = drugcentral_file.fetch_drugcentral(self._drugcentral, kept)
        except (UnavailableError, RemoteNotFoundError) as error:
            self._notes.append(
                f"DrugCentral was not fetched, so some drugs, such as dienogest, will have no target. {error} "
                "Fetch again later, or check WHEL_DRUGCENTRAL_URL."
            )
            return
        self._releases["drugcentral"] = drugcentral_file.RELEASE
        self._put(kept, "drugcentral")
        self._count("drugcentral", {"drug.target.interaction": rows})

    def _note_absent(self, names: Sequence[str]) -> None:
        if names:
            release = self._releases["opentargets"]
            self._notes.append(f"Open Targets {release} has no {', '.join(names)}; a build does without.")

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
        folder = self._staging.new / source
        folder.mkdir()
        shutil.copy(file, folder)
        return folder

    def _count(self, source: str, rows: Mapping[str, int]) -> None:
        self._datasets += [FetchedDataset(source, self._releases[source], name, n) for name, n in rows.items()]


def _with_subtypes(conditions: Sequence[Condition], ids: DiseaseIds, mondo: MondoAdapter) -> set[str]:
    """Open Targets' ids of the conditions, their proxies and their descendants in Mondo."""
    xrefs = {condition.id: condition.xrefs for condition in conditions}
    listed = [term_id for condition in conditions for term_id in (condition.id, *condition.proxies)]
    return {
        disease_id
        for term_id in reachable(listed, mondo.children)
        for disease_id in ids.to_ask(term_id, xrefs.get(term_id, ()))
    }


@contextmanager
def _address_in(setting: str) -> Iterator[None]:
    try:
        yield
    except RemoteNotFoundError as error:
        raise InputError(f"{error} Check {setting}.") from None
