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

SETTING_GROUPS: tuple[type[EnvironmentSettings], ...] = (
    Settings,
    LogSettings,
    CypherSettings,
    WebSettings,
    FetchSettings,
    LiteratureSettings,
    ModelSettings,
    SexEquitySettings,
    CitationSettings,
    GroundingSettings,
    SecondGraderSettings,
    AudioSettings,
    RetrievalSettings,
)


def variables_of(group: type[EnvironmentSettings]) -> set[str]:
    prefix = group.model_config.get("env_prefix", "")
    aliases = {name: field.validation_alias for name, field in group.model_fields.items()}
    return {(alias if isinstance(alias, str) else prefix + name).upper() for name, alias in aliases.items()}
