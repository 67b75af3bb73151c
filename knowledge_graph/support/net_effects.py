"""What a drug does to its target, by net_effects.yaml."""

from collections.abc import Mapping, Set
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from adapters.yaml_files import parse_yaml
from domain.biology import Biology, Targeting
from domain.effect_direction import TargetEffect
from domain.errors import InputError
from domain.identifiers import fold
from knowledge_graph.editable_files import shipped_text

NET_EFFECTS = "net_effects.yaml"


class NetEffect(NamedTuple):
    """`why` is set where an exception overrules the action type."""

    effect: TargetEffect
    why: str | None = None


def _action_key(action_type: str) -> str:
    return fold(action_type.replace("_", " "))


_ActionType = Annotated[str, AfterValidator(_action_key)]


class _Exception(BaseModel):
    model_config = ConfigDict(extra="forbid")

    genes: list[Annotated[str, AfterValidator(str.upper)]] = Field(min_length=1)
    drugs: list[Annotated[str, AfterValidator(fold)]] = []
    actions: list[_ActionType] = []
    effect: TargetEffect
    why: str

    def fits(self, drug_name: str, action_type: str) -> bool:
        if self.actions and action_type not in self.actions:
            return False
        return not self.drugs or any(fnmatchcase(fold(drug_name), pattern) for pattern in self.drugs)


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    raises: list[_ActionType]
    lowers: list[_ActionType]
    exceptions: list[_Exception] = []


class NetEffects:
    def __init__(self, text: str) -> None:
        table = parse_yaml(text, NET_EFFECTS, _File)
        listed_twice = set(table.raises) & set(table.lowers)
        if listed_twice:
            raise InputError(f"{NET_EFFECTS} has {min(listed_twice)!r} under both raises and lowers. Keep one.")

        self._by_action = dict.fromkeys(table.raises, TargetEffect.RAISES)
        self._by_action |= dict.fromkeys(table.lowers, TargetEffect.LOWERS)
        self._exceptions_by_symbol: dict[str, list[_Exception]] = {}
        for exception in table.exceptions:
            for symbol in exception.genes:
                self._exceptions_by_symbol.setdefault(symbol, []).append(exception)

    @classmethod
    def of_configuration(cls, files: Mapping[str, str]) -> Self:
        """A snapshot that was built before this file existed gets the shipped one."""
        return cls(files[NET_EFFECTS] if NET_EFFECTS in files else shipped_text(NET_EFFECTS))

    def of(self, biology: Biology, drug_id: str, targeting: Targeting) -> NetEffect:
        action_type = _action_key(targeting.action_type or "")
        symbol = biology.genes[targeting.gene_id].name.upper()
        for exception in self._exceptions_by_symbol.get(symbol, ()):
            if exception.fits(biology.drugs[drug_id].name, action_type):
                return NetEffect(exception.effect, exception.why)
        return NetEffect(self._by_action.get(action_type, TargetEffect.OTHER))


class Action(NamedTuple):
    """What a drug does to one gene. `notes` say why the action type was overruled, or who supplied it."""

    gene_id: str
    effect: TargetEffect
    notes: tuple[str, ...]


class DrugActions:
    """The net effects of one graph's drugs."""

    def __init__(self, biology: Biology, net_effects: NetEffects) -> None:
        self._biology = biology
        self._net_effects = net_effects
        self._by_drug: dict[str, tuple[Action, ...]] = {}

    def effect_of(self, drug_id: str, targeting: Targeting) -> NetEffect:
        return self._net_effects.of(self._biology, drug_id, targeting)

    def of(self, drug_id: str) -> tuple[Action, ...]:
        if drug_id not in self._by_drug:
            actions = {self._action(drug_id, targeting) for targeting in self._biology.targets.get(drug_id, ())}
            self._by_drug[drug_id] = tuple(sorted(actions))
        return self._by_drug[drug_id]

    def moves_of(self, drug_id: str) -> set[tuple[str, TargetEffect]]:
        """The genes that the drug raises or lowers, each with which of the two."""
        return {(gene_id, effect) for gene_id, effect, _ in self.of(drug_id) if effect is not TargetEffect.OTHER}

    def drugs_that(self, effect: TargetEffect, gene_id: str) -> Set[str]:
        return self._drugs_by_move.get((gene_id, effect), frozenset())

    def mechanism_count(self, drug_id: str) -> int:
        """A complex or a family is one mechanism. So are two sources' words for an action on the same genes."""
        genes_by_wording: dict[tuple[str | None, str | None], set[str]] = {}
        for targeting in self._biology.targets.get(drug_id, ()):
            genes_by_wording.setdefault((targeting.mechanism, targeting.target_name), set()).add(targeting.gene_id)

        gene_sets = {frozenset(genes) for genes in genes_by_wording.values()}
        return sum(not any(genes < larger for larger in gene_sets) for genes in gene_sets)

    def _action(self, drug_id: str, targeting: Targeting) -> Action:
        effect, why = self.effect_of(drug_id, targeting)
        notes = [why] if why else []
        if targeting.supplied:
            notes.append(f"a target supplied from {targeting.supplied.source}")
        return Action(targeting.gene_id, effect, tuple(notes))

    @cached_property
    def _drugs_by_move(self) -> dict[tuple[str, TargetEffect], set[str]]:
        drugs: dict[tuple[str, TargetEffect], set[str]] = {}
        for drug_id in self._biology.targets:
            for move in self.moves_of(drug_id):
                drugs.setdefault(move, set()).add(drug_id)
        return drugs
