"""The files that are kept of each release, in a folder named for it."""

import gzip
import json
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from pydantic import BaseModel

from adapters.models.interface import Prompt
from knowledge_graph.language_model import open_model
from knowledge_graph.service import Service

FOLDER = Path(__file__).parent
RELEASES = sorted(each.parent for each in FOLDER.glob("*/workspace.zip"))


class Answer(BaseModel):
    drug: str


def read(release, name):
    return json.loads(gzip.decompress((release / f"{name}.json.gz").read_bytes()))


def write(release, name, value):
    (release / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(value, indent=1).encode(), mtime=0))


@contextmanager
def admin_client(whel):
    """A workspace that has users answers only those who sign in."""
    token = "the-token-of-the-release-tests"
    with whel.with_env(WHEL_API_TOKEN=token).client() as client:
        client.headers["Authorization"] = f"Bearer {token}"
        yield client


def ask_the_same_question(whel):
    """The product's own prompts may change, so the reply cache is tried with one that never does."""
    with mock.patch.dict("os.environ", whel.env | {"WHEL_MODEL": "a-model"}):
        [reply] = open_model(Service()).ask_all([Prompt("Name a drug.", "Any will do.", Answer)])
    return reply.value
