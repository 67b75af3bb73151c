"""The choices in a meta-analysis."""

from pydantic import Field

from systematic_review.checks import Conversions, Measure
from systematic_review.checks.measures import AnyCaseEnum
from systematic_review.checks.records import Label


class Model(AnyCaseEnum):
    FIXED = "fixed"
    MH = "mh"
    DL = "dl"
    REML = "reml"
    PM = "pm"

    @property
    def is_random(self) -> bool:
        return self not in (Model.FIXED, Model.MH)

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Model.FIXED: "Fixed effect (inverse variance)",
    Model.MH: "Fixed effect (Mantel-Haenszel)",
    Model.DL: "Random effects (DerSimonian-Laird)",
    Model.REML: "Random effects (REML)",
    Model.PM: "Random effects (Paule-Mandel)",
}


class PoolingOptions(Conversions):
    measure: Measure
    model: Model = Model.REML
    outcome: Label | None = Field(None, description="The outcome to pool, if the records have several.")
    knapp_hartung: bool = Field(False, description="Use Knapp-Hartung for the main interval and p-value.")
    drop_double_zeros: bool = Field(False, description="Leave out of RR and OR the studies without any events.")
    mh_correction: bool = Field(False, description="Add 0.5 to tables with a zero cell under Mantel-Haenszel too.")
    include_invalid: bool = Field(False, description="Pool invalid records too, where they give an effect.")
