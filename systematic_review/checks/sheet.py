"""The workings for one record: the values known so far, how each was derived, and what was found."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal

from systematic_review.checks.records import ARM_FIELDS
from systematic_review.checks.results import Derivation, Finding, Problem, Severity

_NAME = re.compile(r"\b[a-z][a-z0-9_]*\b(?!\()")
_ARM_FIELD = re.compile(rf"\b(?:{'|'.join(ARM_FIELDS)})\b(?!\()")


def rounding(value: float) -> float:
    """The most that rounding can have moved a printed value: 0.005 for 1.18."""
    exponent = int(Decimal(repr(value)).normalize().as_tuple().exponent)
    return 0.5 * 10.0 ** min(exponent, 0) + 1e-9 * abs(value)


@dataclass(frozen=True, slots=True)
class Sheet:
    """An arm's sheet is a view of the record's, in which `sd` means `sd_t` or `sd_c`."""

    values: dict[str, float]
    derivations: list[Derivation] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    suffix: str = ""

    def arms(self) -> tuple["Sheet", "Sheet"]:
        return replace(self, suffix="_t"), replace(self, suffix="_c")

    def name(self, name: str) -> str:
        return name + self.suffix if name in ARM_FIELDS else name

    def has(self, *names: str) -> bool:
        return all(self.name(name) in self.values for name in names)

    def __getitem__(self, name: str) -> float:
        return self.values[self.name(name)]

    def show(self, name: str) -> str:
        return f"{self.name(name)} ({self[name]:.10g})"

    def derive(self, name: str, value: float, formula: str, method: str) -> float:
        formula = _ARM_FIELD.sub(lambda match: self.name(match[0]), formula)
        inputs = {used: self.values[used] for used in _NAME.findall(formula)}
        self.values[self.name(name)] = value = float(value)
        self.derivations.append(Derivation(self.name(name), value, formula, inputs, method))
        return value

    def error(self, problem: Problem, message: str) -> None:
        self.findings.append(Finding(problem, Severity.ERROR, message))

    def warn(self, problem: Problem, message: str) -> None:
        self.findings.append(Finding(problem, Severity.WARNING, message))
