"""Biolink's qualifiers, which say in which direction an edge acts."""

from domain.effect_direction import TargetEffect
from domain.graph import Relation
from knowledge_graph.exports.records import Properties
from knowledge_graph.served import ServedGraph

QUALIFIER_COLUMNS = (
    "qualified_predicate",
    "subject_form_or_variant_qualifier",
    "object_aspect_qualifier",
    "object_direction_qualifier",
    "causal_mechanism_qualifier",
)

_INCREASED = "increased"
_DECREASED = "decreased"
_ACTIVITY = {TargetEffect.RAISES: _INCREASED, TargetEffect.LOWERS: _DECREASED}
_MECHANISMS = {
    "ACTIVATOR": "activation",
    "AGONIST": "agonism",
    "ANTAGONIST": "antagonism",
    "BINDING AGENT": "binding",
    "BLOCKER": "molecular_channel_blockage",
    "DEGRADER": "degradation",
    "INHIBITOR": "inhibition",
    "INVERSE AGONIST": "inverse_agonism",
    "MODULATOR": "modulation",
    "NEGATIVE ALLOSTERIC MODULATOR": "negative_allosteric_modulation",
    "OPENER": "molecular_channel_opening",
    "PARTIAL AGONIST": "partial_agonism",
    "POSITIVE ALLOSTERIC MODULATOR": "positive_allosteric_modulation",
    "POSITIVE MODULATOR": "positive_modulation",
}
_VARIANTS = {"loss_of_function": "loss_of_function_variant_form", "gain_of_function": "gain_of_function_variant_form"}
_RISK = {"risk": _INCREASED, "protect": _DECREASED}


def qualifiers(graph: ServedGraph, relation: str, start: str, edge: Properties) -> Properties:
    match relation:
        case Relation.TARGETS:
            return _of_action(graph, start, edge)
        case Relation.AFFECTS_RISK_OF:
            return {
                "subject_form_or_variant_qualifier": _VARIANTS.get(edge.get("direction_on_target", "").lower()),
                "object_direction_qualifier": _RISK.get(edge.get("direction_on_trait", "").lower()),
            }
        case Relation.DRIVES:
            return {"object_direction_qualifier": _INCREASED}
        case Relation.PROTECTS_AGAINST:
            return {"object_direction_qualifier": _DECREASED}
    return {}


def _of_action(graph: ServedGraph, drug_id: str, edge: Properties) -> Properties:
    """The direction is the net effect, so a sustained GnRH agonist has `agonism` and yet `decreased`."""
    found: Properties = {"causal_mechanism_qualifier": _MECHANISMS.get(edge.get("action_type", "").upper())}
    for targeting in graph.biology.targets.get(drug_id, ()):
        direction = _ACTIVITY.get(graph.index.effect_of(drug_id, targeting).effect)
        if direction and targeting.provenance.edge == edge["id"]:
            found["qualified_predicate"] = "biolink:causes"
            found["object_aspect_qualifier"] = "activity"
            found["object_direction_qualifier"] = direction
    return found
