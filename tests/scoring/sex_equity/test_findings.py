import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.harness import Whel

TRIAL = "We randomised 200 patients (120 women, 80 men). "


@pytest.fixture(scope="module")
def assess(tmp_path_factory):
    with Whel(tmp_path_factory.mktemp("home")).client() as client:

        def post(abstract, title=""):
            reply = client.post("/v1/sex-equity", json={"title": title, "abstract": abstract})
            assert reply.status_code == 200, reply.text
            return reply.json()

        yield post


@pytest.mark.parametrize(
    ("abstract", "composition", "female", "male", "band"),
    [
        (TRIAL, "mixed", 120, 80, "F3"),
        ("Two hundred and ten women aged 45 to 60 years were randomized.", "female_only", 210, None, "F1"),
        ("120 women were randomized to metformin (n = 60) or placebo (n = 60).", "female_only", 120, None, "F1"),
        ("Of 1,250 participants, 1,000 (80%) were women.", "mixed", 1000, None, "F1"),
        ("We studied 24 healthy male subjects.", "male_only", None, 24, "F5"),
        ("Of 300 participants, 60 were women and 240 were men.", "mixed", 60, 240, "F5"),
        ("We enrolled 100 patients (30 women).", "mixed", 30, None, "F4"),
        ("We enrolled 20 patients (8 men, 12 women) and 10 controls (4 men, 6 women).", "mixed", 18, 12, "F3"),
        ("A total of 45 patients (27 F/18 M) completed the study.", "mixed", 27, 18, "F3"),
        ("A total of 500 adults (60% female) were randomized.", "mixed", None, None, "F3"),
        ("Women were excluded. We enrolled 50 patients.", "male_only", None, None, "F5"),
        ("No women were enrolled. Forty veterans received prazosin.", "male_only", None, None, "F5"),
        ("We screened 900 women, of whom 210 were randomised.", "female_only", None, None, "F1"),
        ("We enrolled 200 patients with migraine. Two women with rash stopped it.", "unknown", None, None, "F4"),
        ("We randomised 800 patients. In the subgroup of 90 older women, urate fell.", "unknown", None, None, "F4"),
        ("Thirty transgender men received testosterone.", "unknown", None, None, "F4"),
        ("The patients were mostly young men.", "mixed", None, None, "F4"),
        ("We enrolled 80 patients with migraine.", "unknown", None, None, "F4"),
    ],
)
def test_who_took_part(assess, abstract, composition, female, male, band):
    found = assess(abstract)
    assert (found["composition"], found["n_female"], found["n_male"], found["band"]) == (
        composition,
        female,
        male,
        band,
    )
    assert found["sex_reported"] is (composition != "unknown")


@pytest.mark.parametrize(
    "abstract",
    [
        "Women aged 18 to 45 years were enrolled for 12 weeks.",
        "In 2015, women were recruited from 12 clinics.",
        "We will enrol 300 women.",
        "We studied 40 women with PCOS and 20 controls.",
        "We enrolled 30 patients (12 women) and 25 healthy controls.",
        "In all, 573 women were screened and 373 were randomized.",
        "We enrolled 50 patients (30 women, 30 men).",
        "The trial included 400 women in the screening group and 390 in the control group.",
        "A total of 180 participants (90 mothers and 90 infants) were followed.",
        "We scanned 32 volunteers (21 females). Two were excluded from the analysis.",
    ],
)
def test_a_number_that_is_not_the_whole_population_is_no_count(assess, abstract):
    found = assess(abstract)
    assert (found["n_female"], found["n_male"]) == (None, None)
    assert found["provenance"]["n_female"] == {"source": "unavailable", "quote": None, "location": None}


def test_the_final_sample_counts_unless_people_were_randomised(assess):
    loss, final = "Two were excluded from the analysis.", "The final sample consisted of 30 people (20 women)."
    assert assess(f"We recruited 32 people (21 women). {loss} {final}")["n_female"] == 20
    assert assess(f"We randomised 32 people (21 women). {loss}")["n_female"] == 21


@pytest.mark.parametrize(
    ("abstract", "reporting", "reported"),
    [
        (TRIAL, "sex_data_reported", True),
        ("Women with PCOS were randomized to metformin or placebo.", "single_sex_by_design", True),
        ("Men and women with gout were randomized.", "both_sexes_uncounted", True),
        ("We treated patients with endometriosis. Endometriosis pain fell.", "implied_only", False),
        ("Migraine affects 18% of women. We enrolled 80 patients.", "not_reported", False),
        ("Data came from the Women's Health Initiative. We analysed 5000 participants.", "not_reported", False),
        ("Forty female mice and 20 male mice were treated.", "no_human_participants", False),
        ("Endometriosis affects 10% of women. Female rats (n = 40) were treated.", "no_human_participants", False),
    ],
)
def test_how_much_is_reported(assess, abstract, reporting, reported):
    found = assess(abstract)
    assert (found["reporting"], found["sex_reported"]) == (reporting, reported)
    assert (found["n_female"] is not None) is (reporting == "sex_data_reported")


@pytest.mark.parametrize(
    ("sentence", "difference", "band"),
    [
        ("Models were adjusted for age and sex.", None, "F3"),
        ("Randomization was stratified by sex and site.", None, "F3"),
        ("The groups did not differ in age or sex at baseline.", None, "F3"),
        ("Results were not analyzed by sex.", None, "F3"),
        ("Outcomes were analysed separately for men and women.", "not_stated", "F3"),
        ("The treatment effect did not differ by sex.", "none_found", "F2"),
        ("There was no sex-by-treatment interaction.", "none_found", "F2"),
        ("Pain improved in women but not in men.", "found", "F3"),
        ("Levels were higher in females than males, consistent with the label.", "found", "F3"),
        ("Efficacy was similar in men and women. Nausea was more common in women than in men.", "found", "F3"),
    ],
)
def test_analysis_by_sex(assess, sentence, difference, band):
    found = assess(TRIAL + sentence)
    assert (found["analysed_by_sex"], found["sex_difference"], found["band"]) == (bool(difference), difference, band)


@pytest.mark.parametrize(
    ("sentence", "pregnancy", "lactation"),
    [
        ("Pregnant or breastfeeding women were excluded.", True, True),
        ("Exclusion criteria were pregnancy and renal failure.", True, False),
        ("Non-lactating women were eligible.", False, True),
        ("Pregnancy was not an exclusion criterion.", False, False),
        ("Those with a multiple pregnancy were excluded.", False, False),
        ("The pregnancy rate was 30%.", False, False),
    ],
)
def test_exclusions(assess, sentence, pregnancy, lactation):
    found = assess(TRIAL + sentence)
    assert (found["pregnancy_excluded"], found["lactation_excluded"]) == (pregnancy, lactation)
    assert found["provenance"]["pregnancy_excluded"]["quote"] == (sentence if pregnancy else None)


def test_reproductive_contexts_are_present_omitted_or_not_applicable(assess):
    women = assess("We studied 30 premenopausal women in the luteal phase.")["reproductive_contexts"]
    assert women == {"cycle_phase": "present", "contraception": "omitted", "menopause": "present"}
    assert set(assess("We studied 24 men.")["reproductive_contexts"].values()) == {"not_applicable"}


@pytest.mark.parametrize(
    ("abstract", "severity", "worst_gap"),
    [
        ("We enrolled 80 patients.", "high", "sex_not_reported"),
        ("We studied 24 healthy men.", "high", "no_females"),
        ("We enrolled 100 patients (29 women).", "high", "females_underrepresented"),
        ("Men and women with gout were randomized.", "moderate", "no_counts_by_sex"),
        (TRIAL, "moderate", "no_analysis_by_sex"),
        ("We enrolled 80 women.", "low", "no_reproductive_context"),
        ("We enrolled 80 postmenopausal women.", "none", None),
        ("We enrolled 80 men with prostate cancer.", "none", None),
    ],
)
def test_absence_check(assess, abstract, severity, worst_gap):
    check = assess(abstract)["sabv"]
    assert check["severity"] == severity
    assert next((each["gap"] for each in check["absences"] if each["severity"] == severity), None) == worst_gap


@given(female=st.integers(1, 1800), male=st.integers(1, 1800), women_first=st.booleans())
def test_stated_counts_come_back_with_their_band(assess, female, male, women_first):
    parts = [f"{female:,} women", f"{male:,} men"][:: 1 if women_first else -1]
    found = assess(f"We enrolled {female + male:,} patients ({' and '.join(parts)}).")
    assert (found["n_female"], found["n_male"], found["n_total"]) == (female, male, female + male)
    share = 100 * female / (female + male)
    assert found["band"] == ("F1" if share >= 80 else "F3" if share >= 50 else "F4" if share >= 30 else "F5")


WORDS = (
    "12,0,30%,n =,(,),. ,\n,women,men,female,patients,were,enrolled,and,of,by sex,pregnant,excluded,rats,İ,٣,METHODS:"
)


@given(st.lists(st.sampled_from(WORDS.split(",")) | st.text(max_size=3), max_size=40).map(" ".join))
def test_any_text_gets_verbatim_quotes_and_no_invented_count(assess, text):
    found = assess(text, "A study")
    for evidence in found["provenance"].values():
        assert (evidence["source"] == "unavailable") is (evidence["quote"] is None)
        assert (evidence["quote"] or "") in text or evidence["location"] == "title"
    for name in ("n_female", "n_male"):
        assert found[name] is None or any(map(str.isdigit, found["provenance"][name]["quote"]))


def test_a_pregnancy_during_the_study_was_no_bar_to_entry(assess):
    assert not assess(TRIAL + "Women who became pregnant were excluded from the analysis.")["pregnancy_excluded"]
