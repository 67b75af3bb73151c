"""The outcome tables of ClinicalTrials.gov records."""

from collections.abc import Iterator

from pydantic import AliasPath, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from domain.errors import InputError
from domain.trial_results import Contrast, Group, Measurement, PostedOutcome, ResultRow


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Cell(_Part):
    group_id: str
    value: str = ""
    spread: str | None = None
    lower_limit: str | None = None
    upper_limit: str | None = None


class _Denominator(_Part):
    units: str = ""
    counts: list[_Cell] = []


class _Category(_Part):
    title: str = ""
    measurements: list[_Cell] = []


class _Class(_Part):
    title: str = ""
    denoms: list[_Denominator] = []
    categories: list[_Category] = []


class _Group(_Part):
    id: str
    title: str = ""
    description: str = ""


class _Analysis(_Part):
    group_ids: tuple[str, ...] = ()
    param_type: str = ""
    param_value: str = ""
    ci_pct_value: str | None = None
    ci_num_sides: str = "TWO_SIDED"
    ci_lower_limit: str | None = None
    ci_upper_limit: str | None = None
    group_description: str = ""
    estimate_comment: str = ""


class _Outcome(_Part):
    title: str = ""
    time_frame: str = ""
    param_type: str = ""
    dispersion_type: str = ""
    unit_of_measure: str = ""
    type_units_analyzed: str = ""
    groups: list[_Group] = []
    denoms: list[_Denominator] = []
    classes: list[_Class] = []
    analyses: list[_Analysis] = []


class _Study(_Part):
    outcomes: list[_Outcome] = Field(
        [], validation_alias=AliasPath("resultsSection", "outcomeMeasuresModule", "outcomeMeasures")
    )


def parse_results(document: object) -> list[PostedOutcome]:
    """The posted outcomes of one study's decoded JSON."""
    try:
        return [_outcome(outcome) for outcome in _Study.model_validate(document).outcomes]
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(f"Its results are not in the format of ClinicalTrials.gov v2 ({where}).") from None


def _outcome(posted: _Outcome) -> PostedOutcome:
    return PostedOutcome(
        title=posted.title,
        time_frame=posted.time_frame,
        statistic=posted.param_type.lower().replace("_", " "),
        dispersion=posted.dispersion_type.lower().replace("_", " "),
        unit=posted.unit_of_measure,
        groups=tuple(Group(group.id, group.title, group.description) for group in posted.groups),
        rows=tuple(_rows(posted)),
        contrasts=tuple(_contrast(analysis) for analysis in posted.analyses if analysis.ci_num_sides == "TWO_SIDED"),
    )


def _rows(posted: _Outcome) -> Iterator[ResultRow]:
    """A row's own denominator stands before the outcome's."""
    for block in posted.classes:
        people = [
            denominator for denominator in block.denoms or posted.denoms if denominator.units.lower() == "participants"
        ]
        sizes = {
            cell.group_id: cell.value
            for denominator in people
            for cell in denominator.counts
            if not posted.type_units_analyzed
        }
        for category in block.categories:
            cells = {
                c.group_id: Measurement(c.value, sizes.get(c.group_id), c.spread, c.lower_limit, c.upper_limit)
                for c in category.measurements
            }
            yield ResultRow(tuple(filter(None, (block.title, category.title))), cells)


def _contrast(analysis: _Analysis) -> Contrast:
    limits = analysis.ci_pct_value, analysis.ci_lower_limit, analysis.ci_upper_limit
    comment = f"{analysis.group_description} {analysis.estimate_comment}".strip()
    return Contrast(analysis.group_ids, analysis.param_type, analysis.param_value, *limits, comment)
