"""Which signals show that a drug works, and so transfer to another condition."""

from types import SimpleNamespace

import pytest

from domain.biology import Named
from domain.conditions import Condition
from domain.grades import GradedSignal
from domain.headline import headline
from domain.resolution import EntityKind, Resolution, ResolutionStatus
from domain.signals import (
    Arm,
    Aspect,
    Band,
    Claim,
    Dimensions,
    Direction,
    Document,
    Pipeline,
    PublishedCap,
    Reading,
    Signal,
    StatedEffect,
    Tier,
)
from knowledge_graph.hypotheses.records import DrugRecords


def signal(*directions, aspect=Aspect.EFFICACY, kind=EntityKind.DRUG, cap=None, source=Pipeline.PUBMED, effect=None):
    claims = tuple(Claim("c", source, "", "", aspect=aspect, direction=way and Direction(way)) for way in directions)
    reading = Reading(Arm.DIRECT, aspect, Dimensions(1, 1, 1, 1, 1), Band.F1)
    stated = Signal(
        "s", "x", "y", (reading,), published_cap=cap and PublishedCap(Tier.EXPLORATORY, cap), stated_effect=effect
    )
    resolution = Resolution("x", ResolutionStatus.RESOLVED, kind, ("drug",))
    return GradedSignal(stated, Condition("y", "Y:1", "Y"), resolution, headline(stated, claims), (), claims)


def records(*signals):
    documents = {pipeline: Document(pipeline, pipeline) for pipeline in Pipeline}
    return DrugRecords(
        SimpleNamespace(forms={"ester": (Named("drug", "DRUG"),)}), [], signals, documents, drug_name=str
    )


def transferable(found):
    return found.benefits("drug", "y")


@pytest.mark.parametrize(
    ("graded", "finding"),
    [
        (signal("null"), "no_benefit"),
        (signal("null", "negative"), "no_benefit"),
        (signal(cap="Negative or null result."), "no_benefit"),
        (signal("null", cap="Community-reported only."), "no_benefit"),
        (signal("positive", aspect=Aspect.SAFETY), "safety_only"),
        (signal("negative"), "inconclusive"),
        (signal("unclear"), "inconclusive"),
        (signal("null", aspect=Aspect.OTHER), "inconclusive"),
        (signal(effect=StatedEffect.HARM), "no_benefit"),
        (signal(None, source=Pipeline.OPENTARGETS), "trial"),
        (signal(None, source=Pipeline.CLINICALTRIALS), "trial"),
    ],
)
def test_a_signal_without_a_positive_finding_does_not_transfer(graded, finding):
    assert [record.finding for record in records(graded).here("drug", "y")] == [finding]
    assert transferable(records(graded)) == ()


@pytest.mark.parametrize(
    ("graded", "caveats"),
    [
        (signal("positive"), ()),
        (signal("positive", source=Pipeline.CLINICALTRIALS), ()),
        (signal("positive", "null"), ("mixed results",)),
        (signal(), ("the direction of its findings is not recorded",)),
        (signal("positive", kind=EntityKind.CLASS), ("about a class, not this drug alone",)),
    ],
)
def test_a_positive_signal_transfers_with_its_caveats(graded, caveats):
    assert [record.caveats for record in transferable(records(graded))] == [caveats]


def test_a_drug_that_failed_itself_does_not_borrow_its_classs_signal():
    assert transferable(records(signal("positive", kind=EntityKind.CLASS), signal("null"))) == ()


def test_another_forms_record_is_shown_as_that_forms_and_is_no_benefit_of_this_one():
    found = records(signal("positive"))
    (record,) = found.here("ester", "y")
    assert (record.other_form.name, record.summary) == ("DRUG", "a positive signal in Y, as drug")
    assert found.benefits("ester", "y") == ()
