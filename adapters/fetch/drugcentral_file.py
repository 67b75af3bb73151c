"""DrugCentral's table of drugs and their targets, from its download site."""

import gzip
import zlib
from pathlib import Path

from adapters.downloads import download
from adapters.http import HttpClient, TransientError

FILE_NAME = "drug.target.interaction.tsv.gz"
# The site has no address for its latest export, so one is named.
RELEASE = "2021-09-01"
PATH = f"{RELEASE.replace('-', '_')}/{FILE_NAME}"


def fetch_drugcentral(http: HttpClient, target: Path) -> int:
    """Download the table, and give its number of rows."""
    download(http, PATH, target, check=_row_count)
    return _row_count(target)


def _row_count(path: Path) -> int:
    try:
        with gzip.open(path) as file:
            if b"DRUG_NAME" in file.readline(4096):
                return sum(1 for _ in file)
    except (OSError, EOFError, zlib.error):
        pass
    raise TransientError(f"its download is not {FILE_NAME}")
