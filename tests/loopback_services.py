"""Every outside service at once, on loopback, for tests that drive the whole product. All their data is made up."""

import json
from contextlib import contextmanager
from typing import get_args

from pydantic import SecretStr

from graph_service.operation.settings_catalogue import SETTING_GROUPS, variables_of
from tests.anthropic_server import anthropic_server
from tests.claim_servers import OPENAI_KEY, World
from tests.harness import loopback

TRIAL = "NCT00000001"
_ROUTES = {"WHEL_SEMANTIC_SCHOLAR_URL": "s2", "OPENAI_BASE_URL": "openai/v1"}


def _settings(wanted):
    """Found and not listed, so that a new service or key cannot be forgotten."""
    found = set()
    for group in SETTING_GROUPS:
        for name, field in group.model_fields.items():
            if wanted(name, field):
                found |= variables_of(group) & {f"WHEL_{name.upper()}", field.validation_alias}
    return sorted(found)


def secret_settings():
    return _settings(lambda _, field: SecretStr in (field.annotation, *get_args(field.annotation)))


def all_sent_to(url):
    """The environment in which each service is a folder of `url`, and nothing pauses."""
    names = _settings(lambda name, _: name.endswith("_url"))
    folders = {name: name.removeprefix("WHEL_").removesuffix("_URL").lower() for name in names} | _ROUTES
    pauses = {"WHEL_HTTP_WAIT_SCALE": 0, "WHEL_HTTP_ATTEMPTS": 2}
    return {name: f"{url}/{folder}" for name, folder in folders.items()} | pauses


class Services(World):
    """Three papers and one registered trial of metformin in PCOS. The other services know nothing."""

    def answer_as_claude(self, asked):
        if asked.output in ("SpokenClaims", "ClaimGrading"):
            return super().answer_as_claude(asked)
        if asked.output == "Draft":
            return {"paragraphs": [{"sentences": [{"text": "The evidence is limited.", "sources": ["S1"]}]}]}
        schema = asked.params["output_config"]["format"]["schema"]
        return _plainest(schema, schema.get("$defs"))

    def _pubmed(self, path, request):
        if request.command == "POST":
            pmids = [str(paper.number) for paper in self.papers]
            return {"esearchresult": {"count": len(pmids), "idlist": pmids}}, 200
        return super()._pubmed(path, request)

    def _clinicaltrials(self, _, request):
        study = {"protocolSection": {"identificationModule": {"nctId": TRIAL, "briefTitle": "Metformin in PCOS"}}}
        studies = [study] if TRIAL in request.query.get("filter.ids", TRIAL) else []
        return {"studies": studies, "totalCount": len(studies)}, 200

    def _doi(self, *_):
        return {"responseCode": 100}, 404

    def _arxiv(self, *_):
        return '<feed xmlns="http://www.w3.org/2005/Atom"/>', 200

    def _openfda(self, *_):
        return {"error": {"code": "NOT_FOUND", "message": "No matches found!"}}, 404

    def _opentargets_api(self, _, request):
        names = json.loads(request.body)["variables"].get("names", ())
        return {"data": {"drugs": [], "mapIds": {"mappings": [{"term": name, "hits": None} for name in names]}}}, 200

    def _europe_pmc(self, *_):
        return {"resultList": {"result": []}}, 200

    def _unpaywall(self, *_):
        return {"error": True}, 404

    def _chembl(self, *_):
        return {"molecules": []}, 200


def _plainest(schema, definitions):
    """A value that fits a model's output schema."""
    if "$ref" in schema:
        return _plainest(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return _plainest(schema["anyOf"][0], definitions)
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: _plainest(part, definitions) for name, part in schema["properties"].items()}
    return {"array": [], "string": "metformin", "boolean": True, "null": None}.get(schema["type"], 1)


@contextmanager
def outside_services():
    services = Services()
    with anthropic_server(services.answer_as_claude) as anthropic, loopback(services.respond) as url:
        services.asked_claude = anthropic.asked
        services.env = all_sent_to(url) | anthropic.env | {"OPENAI_API_KEY": OPENAI_KEY}
        yield services
