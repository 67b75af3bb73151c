"""The served ranking, measured on Hetionet: by cross-validation over its treatments, and on a user's answer key."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from adapters.tables import read_table, write_tsv
from domain.biology import Interactions
from domain.errors import InputError
from domain.wording import counted
from knowledge_graph.hypotheses.dwpc import Floats
from knowledge_graph.hypotheses.evaluation.accuracy import Accuracy, Mask, accuracy
from knowledge_graph.hypotheses.evaluation.hetionet import Hetnet, read_hetionet
from knowledge_graph.hypotheses.evaluation.hetionet_facts import facts_of, read_interactions
from knowledge_graph.hypotheses.evaluation.path_counts import Recovery, degree_baseline, measure_path_counts
from knowledge_graph.hypotheses.evaluation.published_counts import Reproduction, reproduce
from knowledge_graph.hypotheses.ranking.ranker import Ranker, total
from stores.files import staged

_FOLDS = 5
_SEED = 0
_LIMITS = (
    "Hetionet records no action types and no warnings, so these figures test neither direction nor safety. "
    "A pair that is not in an answer key counts as wrong, though it may only be untried."
)


@dataclass(frozen=True, slots=True)
class KeyResult:
    """The served ranking and the degree baseline, on the same `positives` among the same `pairs`."""

    answer_key: str
    positives: int
    pairs: int
    served: Accuracy
    degree_baseline: Accuracy


@dataclass(frozen=True, slots=True)
class Evaluation:
    """`evidence` measures the ranking by lines of evidence, and `items` the plain path counts.

    `published` is None if the folder has no dwpc/reference_values.tsv.
    """

    treatments: int
    pairs: int
    items: tuple[Recovery, ...]
    published: Reproduction | None
    evidence: tuple[KeyResult, ...]
    notes: tuple[str, ...]


def measure_hypotheses(
    folder: Path,
    progress: Callable[[str], None],
    *,
    interactions_file: Path | None = None,
    holdout_file: Path | None = None,
    scores_file: Path | None = None,
) -> Evaluation:
    """Nothing is fitted. The hold-out is read for judging alone, so it changes no score."""
    progress(f"Reading {folder}")
    graph = read_hetionet(folder, ("CbG", "DaG", "GpPW", "CtD"), optional=("DrD", "CpD"))
    treats = graph.adjacency("C", "t", "D").toarray() > 0
    known = treats | (graph.adjacency("C", "p", "D").toarray() > 0) if graph.edges["CpD"] else treats
    if known.all(axis=0).any():
        raise InputError(f"In {folder} every compound treats one disease, so nothing can be ranked. Give all nodes.")
    notes = [_LIMITS]
    interactions = _interactions(interactions_file, graph, notes)
    holdout = _read_holdout(holdout_file, graph, known, notes) if holdout_file else None

    progress(f"Ranking {treats.shape[0]:,} compounds for {treats.shape[1]:,} diseases")
    scores = _scores(graph, treats, interactions)
    if scores_file:
        _write_scores(scores_file, graph, scores)
    baseline = degree_baseline(graph)

    def judge(answer_key: str, judged_scores: Floats, positive: Mask, negative: Mask) -> KeyResult:
        return KeyResult(
            answer_key=answer_key,
            positives=int(positive.sum()),
            pairs=int(positive.sum() + negative.sum()),
            served=accuracy(judged_scores, positive=positive, negative=negative),
            degree_baseline=accuracy(baseline, positive=positive, negative=negative),
        )

    results = []
    if holdout is not None:
        others = ~known & ~holdout
        results.append(judge("Hold-out, among all pairs", scores, holdout, others))
        if (same_diseases := others & holdout.any(axis=0)).any():
            results.append(judge("Hold-out, among the pairs of its own diseases", scores, holdout, same_diseases))
    for answer_key, folds in _fold_plans(treats):
        progress(answer_key)
        results.append(judge(answer_key, _cross_validated(graph, treats, interactions, folds), treats, ~known))

    published_values = folder / "dwpc" / "reference_values.tsv"
    return Evaluation(
        treatments=int(treats.sum()),
        pairs=treats.size,
        items=measure_path_counts(graph, treats),
        published=reproduce(published_values) if published_values.exists() else None,
        evidence=tuple(results),
        notes=tuple(notes),
    )


def _interactions(path: Path | None, graph: Hetnet, notes: list[str]) -> Interactions:
    if path is None:
        notes.append("No interactions were given, so that line of evidence adds nothing.")
        return Interactions.none()
    interactions, unknown = read_interactions(path, graph)
    notes.append(f"{counted(len(interactions), 'interaction')} used; {unknown:,} more name a gene that Hetionet lacks.")
    return interactions


def _scores(graph: Hetnet, treats: Mask, interactions: Interactions) -> Floats:
    """The served ranking, with `treats` as the known approvals."""
    compounds = list(graph.nodes["C"])
    diseases = list(graph.nodes["D"])
    treatments = [(compounds[row], diseases[column]) for row, column in np.argwhere(treats)]
    ranker = Ranker(facts_of(graph, treatments, interactions))
    return total(ranker.points(diseases).drugs)[[ranker.drugs.position[compound] for compound in compounds]]


def _fold_plans(treats: Mask) -> Iterator[tuple[str, NDArray[np.int64]]]:
    """Two ways to give every pair a fold. The first is the harder: nothing is known of what the compound treats."""
    random = np.random.default_rng(_SEED)
    of_compound = random.permutation(len(treats)) % _FOLDS
    by_compound = np.broadcast_to(of_compound[:, np.newaxis], treats.shape)
    yield f"Treatments, {_FOLDS}-fold cross-validation by compound", by_compound
    yield f"Treatments, {_FOLDS}-fold cross-validation by pair", random.integers(_FOLDS, size=treats.shape)


def _cross_validated(graph: Hetnet, treats: Mask, interactions: Interactions, folds: NDArray[np.int64]) -> Floats:
    """Each pair's score from a ranking that saw no treatment of that pair's fold."""
    scores = np.zeros(treats.shape)
    for fold in np.unique(folds):
        hidden = folds == fold
        scores[hidden] = _scores(graph, treats & ~hidden, interactions)[hidden]
    return scores


def _read_holdout(path: Path, graph: Hetnet, known: Mask, notes: list[str]) -> Mask:
    compounds = {_bare(node).casefold(): row for node, row in graph.nodes["C"].items()}
    diseases = {_bare(node).casefold(): column for node, column in graph.nodes["D"].items()}
    aliases = {"compound": ["compound_id", "drugbank_id", "drug"], "disease": ["disease_id", "doid_id"]}
    listed = np.zeros_like(known)
    outside = 0
    for pair in read_table(path, ["compound", "disease"], aliases=aliases):
        row = compounds.get(_bare(pair.text("compound")).casefold())
        column = diseases.get(_bare(pair.text("disease")).casefold())
        if row is None or column is None:
            outside += 1
        else:
            listed[row, column] = True
    holdout = listed & ~known
    if not holdout.any() or (known | holdout).all():
        raise InputError(
            f"{path} must hold some, but not all, of Hetionet's pairs that are no known indication. "
            "Give a `compound` such as DB00014 and a `disease` such as DOID:11476 in each row."
        )
    notes.append(
        f"Left out of the hold-out: {counted(outside, 'row')} with an id that Hetionet lacks, "
        f"and {counted(int((listed & known).sum()), 'known indication')}."
    )
    return holdout


def _write_scores(path: Path, graph: Hetnet, scores: Floats) -> None:
    diseases = list(map(_bare, graph.nodes["D"]))
    rows = (
        (compound, disease, score)
        for compound, own_scores in zip(map(_bare, graph.nodes["C"]), scores.tolist(), strict=True)
        for disease, score in zip(diseases, own_scores, strict=True)
    )
    with staged(path) as draft:
        draft.write_text(write_tsv(("compound", "disease", "score"), rows), encoding="utf-8")


def _bare(node_id: str) -> str:
    """`Compound::DB00014` without its kind."""
    return node_id.rpartition("::")[2]
