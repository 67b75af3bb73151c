import pytest

from scoring.sex_equity import assess_text, body_band

WOMEN, MEN, SILENT, RATS = "We enrolled 90 women.", "We enrolled 10 men.", "We enrolled 50 patients.", "Rats were fed."


@pytest.mark.parametrize(
    ("abstracts", "female_specific", "band"),
    [
        ([], False, "F4"),
        ([RATS], True, "F4"),
        ([RATS, WOMEN], False, "F1"),
        ([WOMEN, MEN, MEN], False, "F1"),
        ([WOMEN, SILENT], False, "F4"),
        ([WOMEN, SILENT], True, "F1"),
        ([MEN], True, "F5"),
    ],
)
def test_one_band_for_several_studies(abstracts, female_specific, band):
    assert body_band([assess_text("", text) for text in abstracts], female_specific=female_specific).band == band


@pytest.mark.parametrize("name", ["Endometriosis", "Polycystic ovary syndrome", "Premenstrual dysphoric disorder"])
def test_a_female_specific_condition_implies_a_composition_but_reports_none(name):
    found = assess_text(name, "")
    assert (found.composition, found.sex_reported, found.band) == ("female_only", False, "F1")
