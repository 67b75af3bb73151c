"""How the manifest describes what a build read."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from domain.graph import Origin
from domain.manifest import Input
from stores.files import file_sha256


def describe_files(origin: Origin, paths: Collection[Path]) -> Input:
    digests = sorted(map(file_sha256, paths))
    digest = digests[0] if len(digests) == 1 else text_sha256("".join(f"{digest}\n" for digest in digests))
    return _input(origin, digest, file_count=len(digests))


def describe_text(origin: Origin, text: str) -> Input:
    return _input(origin, text_sha256(text), file_count=1)


def text_sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def _input(origin: Origin, digest: str, file_count: int) -> Input:
    return Input(
        dataset=origin.dataset,
        source=origin.source,
        release=origin.version,
        licence=origin.licence,
        sha256=digest,
        file_count=file_count,
    )
