"""Counts of adverse-event reports from openFDA's drug/event endpoint."""

import re
from dataclasses import dataclass
from datetime import date

from pydantic import AliasPath, BaseModel, Field

from adapters.http import HttpClient, HttpPolicy, Reply, TransientError
from adapters.literature.replies import MISSING, checked
from domain.errors import InputError

OPENFDA_URL = "https://api.fda.gov"
MOST_TERMS = 999  # openFDA documents 1,000, but is reported to refuse that many without a key

_NAME = "patient.drug.openfda.generic_name"
_MOST_NAMES = 50  # of one drug, to keep the address short
# Where an ingredient begins in a generic name such as "ESTRADIOL AND NORETHINDRONE ACETATE".
_INGREDIENT_START = r"(?:^|[,;/(+&] ?| AND | WITH )(?:(?:MICRONIZED|ANHYDROUS|ORAL|TOPICAL|VAGINAL) )?"
_REACTION = "patient.reaction.reactionmeddrapt.exact"


@dataclass(frozen=True, slots=True)
class ReportTotal:
    """`last_updated` is the date of openFDA's data. It gives none when nothing matches."""

    count: int
    last_updated: str | None


@dataclass(frozen=True, slots=True)
class ReactionCounts:
    """Reports by MedDRA term, in capitals, the commonest first. A report's drugs are not tied to its reactions."""

    counts: dict[str, int]
    last_updated: str | None


class _Dated(BaseModel):
    last_updated: str | None = Field(None, validation_alias=AliasPath("meta", "last_updated"))


class _Search(_Dated):
    total: int = Field(validation_alias=AliasPath("meta", "results", "total"))


class _Term(BaseModel):
    term: str
    count: int


class _Counts(_Dated):
    results: list[_Term]


class OpenFda:
    """A drug's reports are those of the products that have it as an ingredient, alone or in a combination.

    No match is a count of 0; an outage raises `UnavailableError`.
    """

    def __init__(self, base_url: str, policy: HttpPolicy, api_key: str | None = None) -> None:
        secrets = {"api_key": api_key} if api_key else None
        self.http = HttpClient("openFDA", base_url, policy, requests_per_second=4, secret_params=secrets)
        self._names: dict[str, list[str]] = {}

    def total(
        self, drug: str, reaction: str | None = None, *, female_only: bool = True, received_by: date | None = None
    ) -> ReportTotal:
        terms = [self.search(drug, female_only=female_only)]
        if reaction:
            terms.append(f"{_REACTION}:{_phrase(reaction.upper())}")
        if received_by:
            terms.append(f"receivedate:[19000101 TO {received_by:%Y%m%d}]")
        params = {"search": " AND ".join(terms), "limit": "1"}
        return self.http.request("GET", "drug/event.json", checked(_total), params=params, accept=MISSING)

    def reactions(self, drug: str, *, female_only: bool = True, limit: int = 100) -> ReactionCounts:
        """The `limit` commonest reactions, up to `MOST_TERMS`."""
        return self._count(self.search(drug, female_only=female_only), _REACTION, limit)

    def search(self, drug: str, *, female_only: bool = True) -> str:
        """The `search` parameter that finds the drug's reports."""
        names = [f"{_NAME}.exact:{_phrase(name)}" for name in self._generic_names(drug)]
        products = names[0] if len(names) == 1 else f"({' OR '.join(names)})"
        return f"{products} AND patient.patientsex:2" if female_only else products

    def _generic_names(self, drug: str) -> list[str]:
        """The whole names of the drug's products, such as "METFORMIN HYDROCHLORIDE".

        A search by words finds "estradiol" in "ETHINYL ESTRADIOL", and one by the whole name misses the salts. So the
        first lists the names, and those in which an ingredient begins with the drug are kept.
        """
        name = " ".join(drug.upper().split())
        if name not in self._names:
            listed = self._count(f"{_NAME}:{_phrase(name)}", f"{_NAME}.exact", MOST_TERMS).counts
            spelling = r"\W+".join(re.findall(r"\w+", name))
            own = [product for product in listed if re.search(rf"{_INGREDIENT_START}{spelling}\b", product)]
            self._names[name] = list(dict.fromkeys([name, *own]))[:_MOST_NAMES]
        return self._names[name]

    def _count(self, search: str, field: str, limit: int) -> ReactionCounts:
        params = {"search": search, "count": field, "limit": str(min(limit, MOST_TERMS))}
        return self.http.request("GET", "drug/event.json", checked(_counts), params=params, accept=MISSING)


def _phrase(text: str) -> str:
    """A quotation mark or a backslash would end the phrase and turn the rest into query syntax."""
    if not (words := re.sub(r'["\\\x00-\x1f\ud800-\udfff]', " ", text).split()):
        raise InputError("A drug or reaction to look up in openFDA is empty. Give its name.")
    return f'"{" ".join(words)}"'


def _no_match(reply: Reply) -> bool:
    if reply.status in MISSING and '"NOT_FOUND"' not in reply.text:
        raise TransientError(f"HTTP {reply.status}; check its address")
    return reply.status in MISSING


def _total(reply: Reply) -> ReportTotal:
    if _no_match(reply):
        return ReportTotal(0, None)
    search = _Search.model_validate_json(reply.content)
    return ReportTotal(search.total, search.last_updated)


def _counts(reply: Reply) -> ReactionCounts:
    if _no_match(reply):
        return ReactionCounts({}, None)
    counted = _Counts.model_validate_json(reply.content)
    return ReactionCounts({row.term.upper(): row.count for row in counted.results}, counted.last_updated)
