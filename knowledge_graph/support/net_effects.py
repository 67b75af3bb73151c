"""What a drug does to its target, by net_effects.yaml."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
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
