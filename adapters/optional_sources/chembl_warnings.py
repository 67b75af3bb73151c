"""ChEMBL's withdrawals and boxed warnings: its `drug_warning` table, and the two flags that a molecule carries."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from adapters.chembl_file import ChemblFile
from adapters.contract import Scope, SourceFolder
from adapters.drug_warnings import WarningsAdapter
from domain.graph import Edge, Origin
from domain.identifiers import drug_curie, fold

# The warning type that each flag of molecule_dictionary stands for.
_FLAGS = {"withdrawn_flag": "withdrawn", "black_box_warning": "black box warning"}


def find(sources: SourceFolder) -> "ChemblWarnings | None":
    file = ChemblFile(sources)
    has_flags = _FLAGS.keys() & file.columns("molecule_dictionary")
    return ChemblWarnings(file) if has_flags or "drug_warning" in file.tables else None


class ChemblWarnings(WarningsAdapter):
    def __init__(self, file: ChemblFile) -> None:
        super().__init__()
        self._file = file

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        return {self._file.origin: [self._file.path]}

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        explained = set()
        for molecule_id, warning_type, details in self._rows():
            explained.add((scope.parents.get(molecule_id), fold(warning_type or "")))
            yield from self.chembl_edges(scope, self._file.origin, molecule_id, warning_type, **details)
        # A parent may be flagged for its salt's warning, so a flag counts only where no row says which molecule it is.
        for molecule_id, warning_type in self._flags():
            if (scope.parents.get(molecule_id), warning_type) not in explained:
                yield from self.chembl_edges(scope, self._file.origin, molecule_id, warning_type)

    def _rows(self) -> Iterator[tuple[str, str | None, dict[str, Any]]]:
        if "drug_warning" not in self._file.tables:
            return
        columns = {
            "toxicity_class": "warning_class",
            "text": "warning_description",
            "countries": "warning_country",
            "year": "warning_year",
        }
        for chembl_id, warning_type, *details in self._file.query(
            f"""SELECT chembl_id, warning_type, {self._file.or_null("drug_warning", *columns.values())}
            FROM drug_warning LEFT JOIN molecule_dictionary USING (molregno)"""
        ):
            yield drug_curie(chembl_id or ""), warning_type, dict(zip(columns, details, strict=True))

    def _flags(self) -> Iterator[tuple[str, str]]:
        for flag in sorted(_FLAGS.keys() & self._file.columns("molecule_dictionary")):
            for (chembl_id,) in self._file.query(f"SELECT chembl_id FROM molecule_dictionary WHERE {flag} = 1"):
                yield drug_curie(chembl_id or ""), _FLAGS[flag]
