"""Where the files that users edit are found."""

from collections.abc import Mapping
from pathlib import Path

from adapters.configuration import BIOCYPHER, CONDITIONS, SCHEMA
from adapters.graph_schema import overlaid_schema
from adapters.tables import read_text
from domain.errors import InputError
from knowledge_graph.settings import Settings

_PACKAGE = Path(__file__).parent
# A wheel carries the files inside the package; a checkout has them at its top.
_SHIPPED = _PACKAGE / "defaults" if (_PACKAGE / "defaults").is_dir() else _PACKAGE.parent

FILE_NAMES = (
    BIOCYPHER,
    "combination_brands.yaml",
    CONDITIONS,
    "drug_classes.yaml",
    "drug_forms.yaml",
    "drug_synonyms.yaml",
    "net_effects.yaml",
    SCHEMA,
    "textbook_knowledge.csv",
)


def shipped_text(name: str) -> str:
    return _text(_SHIPPED / name)


def with_shipped(configuration: Mapping[str, str]) -> dict[str, str]:
    """A snapshot's editable files, with the shipped text of any that came after it was built."""
    return {name: configuration[name] if name in configuration else shipped_text(name) for name in FILE_NAMES}


def read_configuration(settings: Settings) -> dict[str, str]:
    """Each file's text, from WHEL_CONFIG_DIR or else the working directory if it is there, or else as shipped."""
    folder = settings.config_dir or Path.cwd()
    if not folder.is_dir():
        raise InputError(f"WHEL_CONFIG_DIR names {folder}, which is no folder. `whel config {folder}` makes it.")
    paths = {name: folder / name if (folder / name).is_file() else _SHIPPED / name for name in FILE_NAMES}
    texts = {name: _text(path) for name, path in paths.items()}
    return texts | {SCHEMA: overlaid_schema(shipped_text(SCHEMA), texts[SCHEMA])}


def write_configuration(folder: Path) -> dict[str, str]:
    """Copy the shipped files into a folder for editing, keeping any that are already there."""
    folder.mkdir(parents=True, exist_ok=True)
    outcomes = {name: "kept" if (folder / name).exists() else "written" for name in FILE_NAMES}
    for name in FILE_NAMES:
        if outcomes[name] == "written":
            (folder / name).write_bytes((_SHIPPED / name).read_bytes())
    return outcomes


def _text(path: Path) -> str:
    return read_text(path).replace("\r\n", "\n")
