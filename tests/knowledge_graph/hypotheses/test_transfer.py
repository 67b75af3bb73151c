"""Which signals transfer to another condition."""

from types import SimpleNamespace

import pytest

from domain.conditions import Condition
from domain.grades import GradedSignal
from domain.headline import headline
from domain.resolution import EntityKind, Resolution, ResolutionStatus
from domain.signals import Arm, Aspect, Band, Claim, Dimensions, Direction, PublishedCap, Reading, Signal, Tier
from knowledge_graph.hypotheses.records import records_by_drug, transferable


def signal(*directions, aspect=Aspect.EFFICACY, kind=EntityKind.DRUG, cap=None):
    claims = tuple(Claim("c", "d", "", "", aspect=aspect, direction=Direction(each)) for each in directions)
    reading = Reading(Arm.DIRECT, aspect, Dimensions(2, 2, 2, 1, 1), Band.F1)
    stated = Signal("s", "x", "y", (reading,), published_cap=cap and PublishedCap(Tier.EXPLORATORY, cap))
    resolution = Resolution("x", ResolutionStatus.RESOLVED, kind, ("drug",))
    return GradedSignal(stated, Condition("y", "Y:1", "Y"), resolution, headline(stated, claims), (), claims)


def records(*signals):
    return records_by_drug(SimpleNamespace(indications={}), [], signals)["drug"]["y"]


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
    ],
)
def test_a_signal_without_a_positive_finding_does_not_transfer(graded, finding):
    assert [record.finding for record in records(graded)] == [finding]
    assert transferable(records(graded)) == ()


@pytest.mark.parametrize(
    ("graded", "caveats"),
    [
        (signal("positive"), ()),
        (signal("positive", "null"), ("mixed results",)),
        (signal(), ("the direction of its findings is not recorded",)),
        (signal("positive", kind=EntityKind.CLASS), ("about a class, not this drug alone",)),
    ],
)
def test_a_positive_signal_transfers_with_its_caveats(graded, caveats):
    assert [record.caveats for record in transferable(records(graded))] == [caveats]


def test_a_drug_that_failed_itself_does_not_borrow_its_classs_signal():
    assert transferable(records(signal("positive", kind=EntityKind.CLASS), signal("null"))) == ()
