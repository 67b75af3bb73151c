"""Every group of settings. `whel doctor` and the settings reference read this list."""

from adapters.fetch.settings import FetchSettings
from adapters.http.settings import WebSettings
from adapters.literature.clients import LiteratureSettings
from adapters.settings import EnvironmentSettings
from claim_verdicts.graders import SecondGraderSettings
from claim_verdicts.intake import AudioSettings
from graph_service.operation.logs import LogSettings
from knowledge_graph.cypher.running import CypherSettings
from knowledge_graph.language_model import ModelSettings
from knowledge_graph.settings import Settings
from scoring.sex_equity.differences import SexEquitySettings
from systematic_review.fulltext.retrieval import RetrievalSettings
from validation.citations.verification import CitationSettings
from validation.grounding.models import GroundingSettings

# Each with its heading in the reference.
SETTING_GROUPS: dict[type[EnvironmentSettings], str] = {
    Settings: "The workspace, the store and the server",
    LogSettings: "Logs",
    CypherSettings: "Cypher",
    WebSettings: "Requests to outside services",
    FetchSettings: "Sources",
    LiteratureSettings: "Literature services",
    RetrievalSettings: "Full texts",
    ModelSettings: "The language model",
    SecondGraderSettings: "The second grader",
    AudioSettings: "Transcription",
    SexEquitySettings: "Sex equity",
    CitationSettings: "Citations",
    GroundingSettings: "Grounding",
}

# Variables that no settings class reads.
OTHER_VARIABLES = {
    "WHEL_REVIEWER": "The name that commands record with a decision, in place of `--reviewer`.",
    "WHEL_DATA": "For Docker Compose: the folder that is mounted at /data.",
    "WHEL_BUILD_OPTIONS": "For Docker Compose: the options of its `whel build`.",
    "WHEL_REFERENCE_DATA": "For the tests and benchmarks: the folder of reference data.",
}


def variable_of(group: type[EnvironmentSettings], field_name: str) -> str:
    """A field is read from WHEL_ and its name, unless it takes a vendor's own variable."""
    alias = group.model_fields[field_name].validation_alias
    return alias if isinstance(alias, str) else f"WHEL_{field_name.upper()}"


def variables_of(group: type[EnvironmentSettings]) -> set[str]:
    return {variable_of(group, field_name) for field_name in group.model_fields}
