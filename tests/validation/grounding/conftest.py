import pytest

from domain.errors import UnavailableError
from tests.harness import unavailable
from validation.grounding.models import GroundingSettings, open_models


@pytest.fixture(scope="session")
def models(_clean_environment):
    """The real default models, which commands and routes in this process then share."""
    try:
        encoder, entailment = open_models(GroundingSettings.load())
        encoder.embed(["Loaded."])
        entailment.infer([("Loaded.", "Loaded.")])
    except UnavailableError as error:
        unavailable(str(error))
    return encoder, entailment
