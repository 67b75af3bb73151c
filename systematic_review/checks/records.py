"""What a study reports for one outcome."""

import unicodedata
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

MAX_LABEL_CHARACTERS = 300

Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LABEL_CHARACTERS)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
QuantileMethod = Literal["luo", "wan", "hozo"]
Distribution = Literal["t", "normal"]


def label_key(label: str | None) -> str:
    """What two spellings of one study or outcome share. Signs are kept: "ER+" is not "ER-"."""
    return " ".join(unicodedata.normalize("NFKC", label or "").casefold().split())


class EffectRecord(BaseModel):
    """The numbers as reported, however wrong. `_t` is the treatment arm and `_c` the control arm."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    study: Label
    outcome: Label | None = None

    arm_t: Label | None = Field(None, description="The arm's name, such as 'metformin'.")
    n_t: Number | None = None
    events_t: Number | None = None
    percent_t: Number | None = Field(None, description="Participants with the event, from 0 to 100.")
    mean_t: Number | None = None
    sd_t: Number | None = None
    se_t: Number | None = Field(None, description="The standard error of the arm's mean.")
    ci_low_t: Number | None = None
    ci_high_t: Number | None = None
    min_t: Number | None = None
    q1_t: Number | None = None
    median_t: Number | None = None
    q3_t: Number | None = None
    max_t: Number | None = None

    arm_c: Label | None = None
    n_c: Number | None = None
    events_c: Number | None = None
    percent_c: Number | None = None
    mean_c: Number | None = None
    sd_c: Number | None = None
    se_c: Number | None = None
    ci_low_c: Number | None = None
    ci_high_c: Number | None = None
    min_c: Number | None = None
    q1_c: Number | None = None
    median_c: Number | None = None
    q3_c: Number | None = None
    max_c: Number | None = None

    ratio: Number | None = Field(None, description="A ratio as printed, such as 0.72.")
    estimate: Number | None = Field(None, description="A difference, or the natural logarithm of a ratio.")
    se: Number | None = Field(None, description="The standard error of `estimate`.")
    variance: Number | None = Field(None, description="The variance of `estimate`.")
    ci_low: Number | None = Field(None, description="On the scale of `ratio` if that is given, else of `estimate`.")
    ci_high: Number | None = None
    level: Number | None = Field(None, description="The confidence level of this record's intervals; 95 if absent.")

    def numbers(self) -> dict[str, float]:
        return {name: value for name in NUMBER_FIELDS if (value := getattr(self, name)) is not None}


TEXT_FIELDS = ("study", "outcome", "arm_t", "arm_c")
NUMBER_FIELDS = tuple(name for name in EffectRecord.model_fields if name not in TEXT_FIELDS)
ARM_FIELDS = tuple(name.removesuffix("_t") for name in NUMBER_FIELDS if name.endswith("_t"))


class Conversions(BaseModel):
    """Choices among the published ways to fill in a mean or an SD."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    quantiles: QuantileMethod = Field("luo", description="How a median, quartiles and a range become a mean and an SD.")
    arm_ci: Distribution = Field("t", description="The distribution behind the confidence interval of an arm's mean.")
