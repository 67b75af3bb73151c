"""Schema names that stay as they were released, wherever their classes live.

Pydantic tells two classes of one name apart by their modules' paths, and generated clients use those names. When one
of these classes moves or is renamed, change its key here. Give every new class a name that no other schema has.
"""

from typing import Any

RELEASED_NAMES = {
    "claim_verdicts.vocabulary.Change": "domain__verdicts__Change",
    "claim_verdicts.vocabulary.Verdict": "domain__verdicts__Verdict",
    "domain.articles.Cell": "domain__articles__Cell",
    "domain.biology.Provenance": "domain__biology__Provenance",
    "domain.outside_checks.Finding": "validation__outside__answers__Finding",
    "domain.outside_checks.SharedGene": "validation__outside__answers__SharedGene",
    "domain.outside_checks.Step": "validation__outside__mapping__Step",
    "domain.outside_graphs.Absence": "domain__outside__Absence",
    "domain.outside_graphs.Outcome": "domain__outside__Outcome",
    "domain.outside_graphs.Source": "domain__outside__Source",
    "domain.resolution.Candidate": "domain__resolution__Candidate",
    "domain.support.Outcome": "domain__support__Outcome",
    "graph_service.api.problems.Problem": "graph_service__api__problems__Problem",
    "knowledge_graph.hypotheses.overlap.SharedGene": "graph_service__hypotheses__overlap__SharedGene",
    "knowledge_graph.hypotheses.results.Method": "graph_service__hypotheses__results__Method",
    "knowledge_graph.snapshots.results.Cause": "graph_service__changes__results__Cause",
    "knowledge_graph.snapshots.results.Change": "graph_service__changes__results__Change",
    "scoring.caps.Rule": "scoring__caps__Rule",
    "scoring.evidence.Finding": "scoring__evidence__Finding",
    "scoring.sex_equity.findings.Absence": "scoring__sex_equity__findings__Absence",
    "scoring.sex_equity.findings.Severity": "scoring__sex_equity__findings__Severity",
    "scoring.sex_equity.findings.Source": "scoring__sex_equity__findings__Source",
    "systematic_review.checks.results.Finding": "literature__checks__results__Finding",
    "systematic_review.checks.results.Problem": "literature__checks__results__Problem",
    "systematic_review.checks.results.Severity": "literature__checks__results__Severity",
    "systematic_review.contents.screening_decisions.Method": "literature__review__decisions__Method",
    "systematic_review.contents.screening_decisions.Status": "literature__review__decisions__Status",
    "systematic_review.extraction.cells.Candidate": "literature__extraction__cells__Candidate",
    "systematic_review.extraction.cells.Cell": "literature__extraction__cells__Cell",
    "systematic_review.extraction.cells.Status": "literature__extraction__cells__Status",
    "systematic_review.extraction.outcomes.Outcome": "literature__extraction__outcomes__Outcome",
    "systematic_review.extraction.quality.Reason": "literature__extraction__quality__Reason",
    "systematic_review.extraction.records.Method": "literature__extraction__records__Method",
    "systematic_review.extraction.records.Provenance": "literature__extraction__records__Provenance",
    "systematic_review.reports.document.Source": "literature__reports__document__Source",
    "systematic_review.screening.deciding.Verdict": "graph_service__studies__screening__Verdict",
    "systematic_review.screening.diagnostics.Cause": "literature__screening__diagnostics__Cause",
    "systematic_review.search.agent.Step": "literature__search__agent__Step",
    "validation.citations.results.Outcome": "validation__citations__results__Outcome",
    "validation.grounding.results.Method": "validation__grounding__verdicts__Method",
    "validation.grounding.results.Reason": "validation__grounding__verdicts__Reason",
    "validation.prose.guard.Rule": "validation__prose__guard__Rule",
}
# Names for classes whose namesakes reached the document after the first release. The released class keeps its name.
_NAMESAKES = {
    "claim_verdicts.vocabulary.Risk": "Risk",
    "knowledge_graph.hypotheses.results.Finding": "HypothesisFinding",
    "knowledge_graph.hypotheses.results.Record": "HypothesisRecord",
    "knowledge_graph.hypotheses.results.Risk": "HypothesisRisk",
    "knowledge_graph.hypotheses.results.Source": "HypothesisSource",
    "systematic_review.contents.records.Record": "Record",
}

_REFERENCE = "#/components/schemas/"


def keep_released_names(document: dict[str, Any]) -> None:
    schemas = document["components"]["schemas"]
    renamed = {}
    for class_path, released in RELEASED_NAMES.items():
        with_module = class_path.replace(".", "__")
        class_name = class_path.rpartition(".")[2]
        if with_module in schemas:
            renamed[with_module] = released
        elif class_name in schemas:  # no other class has its name any longer
            renamed[class_name] = released
    renamed |= {class_path.replace(".", "__"): name for class_path, name in _NAMESAKES.items()}
    document["components"]["schemas"] = {renamed.get(name, name): schema for name, schema in schemas.items()}
    _rename_references(document, renamed)


def _rename_references(part: object, renamed: dict[str, str]) -> None:
    if isinstance(part, list):
        for item in part:
            _rename_references(item, renamed)
    elif isinstance(part, dict):
        if isinstance(part.get("$ref"), str):
            name = part["$ref"].removeprefix(_REFERENCE)
            part["$ref"] = _REFERENCE + renamed.get(name, name)
        for value in part.values():
            _rename_references(value, renamed)
