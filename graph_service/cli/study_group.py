"""The `whel study` group, and what its commands share."""

from typing import Annotated

import typer

from graph_service.cli.app import EVIDENCE, group

study = group("study", "Run a systematic review, from a question to a pooled effect.", EVIDENCE)

StudyId = Annotated[str, typer.Argument(metavar="STUDY", help="The review's id, as `whel study list` shows it.")]
