"""An answer as separate statements, for a model to cite."""

from collections.abc import Iterator, Mapping, Sequence

from domain.biology import Biology
from domain.drugs import Drug
from domain.support import NOT_INDEPENDENT, Basis, Level, Path, Support
from domain.wording import listed
from knowledge_graph.support.basis import best_basis
from knowledge_graph.support.wording import BASES

CIRCULAR = "CIRCULAR: this link may come from the drug's own trials, so it is no independent support."

# A class can have enough paths or reasons to fill any budget, so only the first few go before the other kinds.
_LEADING = 3


def ranked_facts(biology: Biology, registry: Mapping[str, Drug], support: Support, condition_id: str) -> Iterator[str]:
    """From the most telling to the least."""
    if not support.drug.ids:
        return
    drugs = [registry[drug_id] for drug_id in support.drug.ids]
    paths = _path_facts(support.paths)
    directions = [f"Direction: {reason.summary}" for reason in support.direction.reasons if reason.kind]

    yield from paths[:_LEADING]
    yield from directions[:_LEADING]
    if support.warnings:
        yield support.warnings_summary
    yield from paths[_LEADING:]
    yield from directions[_LEADING:]
    yield from _other_mechanisms(drugs, support)
    yield from _indications(biology, drugs, condition_id)
    for proxy in support.proxies:
        yield f"For {proxy.name}, a related term and not the condition itself: {proxy.summary.rstrip('.')}."
    for binding in support.binding_leads:
        yield (
            f"{binding.drug.name} binds {binding.gene.name} in an assay ({binding.provenance.source}). "
            "That is no established mechanism, and no support."
        )
    for lead in support.leads:
        yield (
            f"{lead.event.name.capitalize()}, a symptom of the condition, is a reported adverse event of "
            f"{lead.drug.name} ({lead.provenance.source}). Reports are confounded by indication and are no support."
        )


def _path_facts(paths: Sequence[Path]) -> list[str]:
    """One fact for each mechanism and pathway, however many genes it has."""
    groups: dict[tuple[object, ...], list[Path]] = {}
    for path in paths:
        groups.setdefault((path.drug, path.action_type, path.mechanism, path.pathway), []).append(path)
    return [_path_fact(group) for group in sorted(groups.values(), key=_weakness)]


def _weakness(paths: Sequence[Path]) -> tuple[int, bool, float]:
    basis = best_basis(path.basis for path in paths)
    return list(Basis).index(basis), all(path.circular for path in paths), -paths[0].score


def _path_fact(paths: Sequence[Path]) -> str:
    first = paths[0]
    targets = sorted({path.target.name for path in paths})
    sentences = [_action(first.drug.name, first.action_type, first.target_name, targets)]
    if first.pathway:
        pathway = f"{first.pathway.name} ({first.pathway.gene_count} genes)"
        sentences.append(f"The target shares the pathway {pathway} with other genes.")
    elif first.level is Level.INTERACTION:
        sentences.append("The target interacts with other genes.")

    scores = dict.fromkeys(_score(path) for path in paths)
    sentences.append(f"Association with the condition, from 0 to 1: {listed(list(scores))}.")

    basis = best_basis(path.basis for path in paths)
    if basis is Basis.OTHER_DRUGS:
        other_drugs = sorted({drug.name for path in paths for drug in path.other_drugs})
        sentences.append(f"Rests on {BASES[basis]} ({listed(other_drugs)}).")
    else:
        sentences.append(f"Rests on {BASES[basis]}.")
    if basis in NOT_INDEPENDENT and any(path.circular for path in paths):
        sentences.append(CIRCULAR)

    sources = {source for path in paths for edge in path.provenance for source in edge.source.split("; ")}
    sentences.append(f"Sources: {', '.join(sorted(sources))}.")
    return " ".join(sentences)


def _score(path: Path) -> str:
    return f"{path.gene.name} {path.score:.2f}" if path.has_score else f"{path.gene.name} (no score)"


def _other_mechanisms(drugs: Sequence[Drug], support: Support) -> Iterator[str]:
    on_paths = {(mechanism.drug.id, mechanism.action_type, mechanism.mechanism) for mechanism in support.mechanisms}
    for drug in drugs:
        for mechanism in drug.mechanisms:
            if mechanism.genes and (drug.id, mechanism.action_type, mechanism.description) not in on_paths:
                action = _action(drug.name, mechanism.action_type, mechanism.target_name, mechanism.genes)
                yield f"{action} This is not among the supporting paths."


def _indications(biology: Biology, drugs: Sequence[Drug], condition_id: str) -> Iterator[str]:
    indications = biology.indications.get(condition_id, {})
    for drug in drugs:
        indication = indications.get(drug.id)
        if indication is None:
            continue
        stage = indication.stage.replace("_", " ")
        status = "is approved for" if indication.approved else f"has been studied ({stage}; result not recorded) for"
        yield f"{drug.name} {status} the condition ({indication.provenance.source}). That is no graph support."


def _action(drug: str, action_type: str | None, target_name: str | None, genes: Sequence[str]) -> str:
    target = f"{target_name} ({listed(genes)})" if target_name else listed(genes)
    return f"{drug} acts on {target}; action: {(action_type or 'not stated').lower()}."
