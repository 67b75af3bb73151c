"""Measuring the direction rule on pairs that are labelled as indications and contraindications.

The calls come from the code that serves them. Nothing here is used to answer users.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from adapters.tables import Row, read_table, write_tsv
from domain.drugs import Drug
from domain.effect_direction import DirectionCall
from domain.errors import InputError
from domain.identifiers import parse_drug_id, parse_term_id
from domain.metrics import Proportion
from knowledge_graph.support.index import SupportIndex
from stores.files import staged


class PairLabel(StrEnum):
    INDICATION = "indication"
    CONTRAINDICATION = "contraindication"


@dataclass(frozen=True, slots=True)
class LabelledPair:
    """`drug` and `disease` are as the file spells them."""

    drug: str
    disease: str
    drug_id: str
    disease_id: str
    label: PairLabel | None


@dataclass(frozen=True, slots=True)
class DirectionFigure:
    """`met` is None where there is no case to measure."""

    measure: str
    result: Proportion
    target: float
    met: bool | None


@dataclass(frozen=True, slots=True)
class DirectionReport:
    """`unknown_drugs` and `unknown_diseases` count the pairs with an id that the sources lack, and so with no call."""

    pairs: int
    calls: dict[str, int]
    unknown_drugs: int
    unknown_diseases: int
    items: tuple[DirectionFigure, ...]


def read_labelled_pairs(path: Path) -> list[LabelledPair]:
    pairs = read_table(path, required=("drug", "disease"), optional=("label",)).convert(_pair)
    if not pairs:
        raise InputError(f"{path} has no pairs. Give rows with a ChEMBL id as drug and a Mondo id as disease.")
    return pairs


def measure_direction(
    index: SupportIndex, registry: Mapping[str, Drug], pairs: Sequence[LabelledPair], out: Path | None
) -> DirectionReport:
    """Call every pair, and write the calls to `out` in the order of the pairs."""
    parents = {other_id: drug.id for drug in registry.values() for other_id in drug.other_ids}
    drug_ids = [parents.get(pair.drug_id, pair.drug_id) for pair in pairs]
    calls = [
        index.directions(pair.disease_id).of_drug(drug_id).call for pair, drug_id in zip(pairs, drug_ids, strict=True)
    ]
    called = list(zip(pairs, calls, strict=True))
    if out:
        rows = [(pair.drug, pair.disease, call) for pair, call in called]
        with staged(out) as draft:
            draft.write_text(write_tsv(("drug", "disease", "call"), rows), encoding="utf-8", newline="")

    counts = Counter(calls)
    aligned = _share_labelled(called, DirectionCall.ALIGNED, PairLabel.INDICATION)
    opposed = _share_labelled(called, DirectionCall.OPPOSED, PairLabel.CONTRAINDICATION)
    decided = Proportion.of(counts[DirectionCall.ALIGNED] + counts[DirectionCall.OPPOSED], len(calls))
    return DirectionReport(
        pairs=len(pairs),
        calls={call.value: counts[call] for call in DirectionCall},
        unknown_drugs=sum(drug_id not in registry for drug_id in drug_ids),
        unknown_diseases=sum(pair.disease_id not in index.biology.conditions for pair in pairs),
        items=(
            _figure("aligned pairs that are indications", aligned, target=0.95),
            _figure("opposed pairs that are contraindications", opposed, target=0.6),
            _figure("pairs that are called aligned or opposed", decided, target=0.15),
        ),
    )


def _pair(row: Row) -> LabelledPair:
    drug = row.text("drug")
    drug_id = parse_drug_id(drug)
    if drug_id is None:
        raise row.error("drug", "this is no ChEMBL id. Write one such as CHEMBL1431.")
    disease = row.text("disease")
    disease_id = parse_term_id(disease)
    if disease_id is None:
        raise row.error("disease", "this is no Mondo id. Write one such as MONDO:0005133.")
    return LabelledPair(drug, disease, drug_id, disease_id, row.optional_choice("label", PairLabel))


def _share_labelled(
    called: Sequence[tuple[LabelledPair, DirectionCall]], call: DirectionCall, label: PairLabel
) -> Proportion:
    labels = [pair.label for pair, its_call in called if its_call is call and pair.label]
    return Proportion.of(labels.count(label), len(labels))


def _figure(measure: str, result: Proportion, target: float) -> DirectionFigure:
    return DirectionFigure(measure, result, target, met=None if result.value is None else result.value >= target)
