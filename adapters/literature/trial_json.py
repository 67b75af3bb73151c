"""Study records of the ClinicalTrials.gov API, version 2."""

import re
from collections import Counter
from typing import Any

from pydantic import AliasPath, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from domain.errors import InputError
from domain.publications import BaselineSex, EligibleSex, Intervention, Trial, TrialDesign, TrialReference

_SEX_MEASURE = re.compile(r"(?:sex|gender)\b", re.IGNORECASE)
_SEXES = {"female": "female", "females": "female", "women": "female", "male": "male", "males": "male", "men": "male"}


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Measurement(_Part):
    group_id: str
    value: str = ""


class _Category(_Part):
    title: str | None = None
    measurements: list[_Measurement] = []


class _Class(_Part):
    title: str | None = None
    categories: list[_Category] = []


class _Measure(_Part):
    title: str = ""
    unit_of_measure: str = "participants"
    classes: list[_Class] = []


class _Group(_Part):
    id: str
    title: str = ""


class _Baseline(_Part):
    groups: list[_Group] = []
    measures: list[_Measure] = []


class _Intervention(_Part):
    name: str = ""
    type: str | None = None
    other_names: list[str] = []


class _Reference(_Part):
    type: str | None = None
    pmid: str | None = None
    citation: str | None = None


class _Outcome(_Part):
    measure: str = ""


def _at(module: str, *path: str, default: Any = None) -> Any:
    return Field(default, validation_alias=AliasPath("protocolSection", f"{module}Module", *path))


class _Study(_Part):
    nct_id: str = _at("identification", "nctId", default=...)
    aliases: tuple[str, ...] = _at("identification", "nctIdAliases", default=())
    title: str = _at("identification", "briefTitle", default="")
    official_title: str | None = _at("identification", "officialTitle")
    acronym: str | None = _at("identification", "acronym")
    summary: str | None = _at("description", "briefSummary")
    description: str | None = _at("description", "detailedDescription")
    status: str | None = _at("status", "overallStatus")
    start: str = _at("status", "startDateStruct", "date", default="")
    sponsor: str | None = _at("sponsorCollaborators", "leadSponsor", "name")
    study_type: str | None = _at("design", "studyType")
    phases: tuple[str, ...] = _at("design", "phases", default=())
    allocation: str | None = _at("design", "designInfo", "allocation")
    assignment: str | None = _at("design", "designInfo", "interventionModel")
    observation: str | None = _at("design", "designInfo", "observationalModel")
    masking: str | None = _at("design", "designInfo", "maskingInfo", "masking")
    enrolment: int | None = _at("design", "enrollmentInfo", "count")
    enrolment_type: str | None = _at("design", "enrollmentInfo", "type")
    eligibility: str | None = _at("eligibility", "eligibilityCriteria")
    sex: str | None = _at("eligibility", "sex")
    minimum_age: str | None = _at("eligibility", "minimumAge")
    maximum_age: str | None = _at("eligibility", "maximumAge")
    conditions: tuple[str, ...] = _at("conditions", "conditions", default=())
    interventions: tuple[_Intervention, ...] = _at("armsInterventions", "interventions", default=())
    outcomes: tuple[_Outcome, ...] = _at("outcomes", "primaryOutcomes", default=())
    references: tuple[_Reference, ...] = _at("references", "references", default=())
    baseline: _Baseline | None = Field(
        None, validation_alias=AliasPath("resultsSection", "baselineCharacteristicsModule")
    )
    has_results: bool = False


def parse_trials(document: object, name: str = "The trial record") -> list[Trial]:
    """The trials of decoded JSON: one study, a list of them, or a page of a search."""
    studies = document.get("studies", [document]) if isinstance(document, dict) else document
    return [parse_trial(study, name) for study in (studies if isinstance(studies, list) else [studies])]


def parse_trial(document: object, name: str = "The trial record") -> Trial:
    """The trial of one study's decoded JSON. Modules that it lacks leave their fields empty."""
    try:
        study = _Study.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}" if first["loc"] else "it is not a JSON object"
        raise InputError(f"{name} is not a ClinicalTrials.gov v2 study ({cause}).") from None
    return Trial(
        nct_id=study.nct_id.upper(),
        title=study.title,
        official_title=study.official_title,
        acronym=study.acronym,
        aliases=study.aliases,
        summary=study.summary,
        description=study.description,
        status=_lower(study.status),
        sponsor=study.sponsor,
        start_year=int(study.start[:4]) if study.start[:4].isdecimal() else None,
        design=TrialDesign(
            study_type=_lower(study.study_type),
            allocation=_lower(study.allocation),
            model=_lower(study.assignment or study.observation),
            masking=_lower(study.masking),
            phases=tuple(phase.lower() for phase in study.phases),
        ),
        enrolment=study.enrolment,
        enrolment_is_actual=study.enrolment_type == "ACTUAL",
        eligibility=study.eligibility,
        eligible_sex=next((sex for sex in EligibleSex if sex == _lower(study.sex)), None),
        minimum_age=study.minimum_age,
        maximum_age=study.maximum_age,
        baseline_sex=_baseline_sex(study.baseline) if study.baseline else None,
        conditions=study.conditions,
        interventions=tuple(Intervention(i.name, _lower(i.type), tuple(i.other_names)) for i in study.interventions),
        primary_outcomes=tuple(outcome.measure for outcome in study.outcomes),
        references=tuple(TrialReference(_lower(r.type), r.pmid, r.citation) for r in study.references),
        has_results=study.has_results or study.baseline is not None,
    )


def _lower(term: str | None) -> str | None:
    return term.lower() if term else None


def _baseline_sex(baseline: _Baseline) -> BaselineSex | None:
    """The registry adds a last column for the total whenever there are several arms, under no fixed title."""
    if not baseline.groups:
        return None
    last = baseline.groups[-1]
    if len(baseline.groups) > 1 and not last.title.lower().startswith("total"):
        return None
    counted = (_count(measure, last.id) for measure in baseline.measures if _SEX_MEASURE.match(measure.title))
    return next(filter(None, counted), None)


def _count(measure: _Measure, group_id: str) -> BaselineSex | None:
    """None for percentages and other units, and for a sex listed twice: its rows (periods, cohorts) may overlap."""
    unit = measure.unit_of_measure.lower()
    if "percent" in unit or "%" in unit or not re.search("participant|subject|patient", unit):
        return None
    counts: Counter[str] = Counter()
    for row in measure.classes:
        for category in row.categories:
            sex = _SEXES.get((category.title or row.title or "").strip().lower(), "other")
            value = next((cell.value for cell in category.measurements if cell.group_id == group_id), "")
            if not re.fullmatch("[0-9]{1,9}", value) or (sex != "other" and sex in counts):
                return None
            counts[sex] += int(value)
    if counts.keys() <= {"other"}:
        return None
    return BaselineSex(measure.title, counts.get("female"), counts.get("male"), counts["other"])
