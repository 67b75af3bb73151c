"""A source folder, opened."""

import json
from dataclasses import dataclass
from pathlib import Path

from adapters.chembl import ChemblAdapter
from adapters.chembl_file import ChemblFile
from adapters.contract import Adapter, SourceFolder
from adapters.mondo import MondoAdapter
from adapters.opentargets.adapter import OpenTargetsAdapter
from adapters.optional_sources import find_optional_sources
from adapters.tables import read_text
from domain.conditions import Term
from domain.errors import InputError
from domain.rejections import Rejections
from knowledge_graph.building.disease_ids import with_open_targets_ids
from knowledge_graph.building.registry import Registry, merge_registry


@dataclass(frozen=True, slots=True)
class Sources:
    """`optional` has None for each optional source that is absent. `rejections` collects the rows left out."""

    folder: Path
    opentargets: OpenTargetsAdapter
    chembl: ChemblAdapter
    mondo: MondoAdapter
    optional: dict[str, Adapter | None]
    rejections: Rejections

    @property
    def adapters(self) -> list[Adapter]:
        """Where two name a node differently, the earlier one's name stands."""
        return [self.chembl, self.mondo, self.opentargets, *filter(None, self.optional.values())]

    @property
    def files(self) -> set[Path]:
        """All that a build reads. Mondo's adapter would have to read its whole file before it could name it."""
        others = [adapter for adapter in self.adapters if adapter is not self.mondo]
        files = {path for adapter in others for paths in adapter.inputs.values() for path in paths}
        return files | {self.mondo.path, *self.folder.glob("releases.json")}

    @property
    def notes(self) -> list[str]:
        notes = [note for adapter in self.adapters for note in adapter.notes]
        if absent := [name for name, adapter in self.optional.items() if adapter is None]:
            notes.append(f"Optional sources that are absent: {', '.join(absent)}.")
        return notes

    def registry(self) -> Registry:
        return merge_registry(
            molecules=[*self.chembl.molecules(), *self.opentargets.molecules()],
            actions=[*self.chembl.actions, *self.opentargets.actions],
            symbols=self.opentargets.genes.symbols,
        )

    def terms(self) -> dict[str, Term]:
        return with_open_targets_ids(self.mondo.terms, self.opentargets.diseases)


def open_sources(folder: Path, rejections: Rejections, *, all_diseases: bool = False) -> Sources:
    """Find every file that a build needs, so that a missing one is reported before any long read."""
    if missing := [name for name in ("opentargets", "chembl", "mondo") if not (folder / name).is_dir()]:
        cause = f"has no folder {', '.join(missing)}" if folder.is_dir() else "is not a folder"
        raise InputError(
            f"{folder} {cause}. A source folder holds opentargets/, chembl/ and mondo/; "
            "`whel fetch --out DIR` writes one, and `whel build --example` needs none."
        )
    sources = SourceFolder(folder, _releases(folder / "releases.json"))
    opentargets = OpenTargetsAdapter(sources, rejections, all_diseases=all_diseases)
    return Sources(
        folder=folder,
        opentargets=opentargets,
        chembl=ChemblAdapter(ChemblFile(sources), opentargets.genes, rejections),
        mondo=MondoAdapter(folder / "mondo", rejections),
        optional=find_optional_sources(sources),
        rejections=rejections,
    )


def _releases(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        return {name: str(release) for name, release in json.loads(read_text(path), parse_float=str).items() if release}
    except (ValueError, AttributeError, RecursionError) as error:
        raise InputError(
            f'{path} is not valid ({error}). Write it as {{"opentargets": "26.09"}}, or delete it.'
        ) from None
