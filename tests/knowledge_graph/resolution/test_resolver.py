"""The rules, on a small registry with invented ids and the shipped files. The expected answers are model-labelled."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.configuration import CONDITIONS, parse_conditions
from domain.conditions import Term
from domain.drugs import Drug, DrugName, Mechanism, NameKind
from domain.errors import InputError, NotFoundError
from knowledge_graph.editable_files import with_shipped
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.resolution.outcomes import label_of
from knowledge_graph.resolution.resolver import Resolver

_numbers = count(9000)


def record(name, *, gene=None, action="AGONIST", atc=None, synonyms=(), salts=(), phase=4):
    names = [DrugName(text, NameKind.SYNONYM) for text in synonyms] + [DrugName(text, NameKind.SALT) for text in salts]
    return Drug(
        id=f"CHEMBL.COMPOUND:CHEMBL{next(_numbers)}",
        name=name,
        names=tuple(names),
        atc_codes=(atc,) if atc else (),
        mechanisms=(Mechanism(action, None, None, (gene,)),) if gene else (),
        max_phase=phase,
    )


# Each family is one drug: its annotated record, then its twins.
FAMILIES = [
    [record("LIRAGLUTIDE", gene="GLP1R"), record("LIRAGLUTIDE", synonyms=["Saxenda", "Victoza"])],
    [
        record("METFORMIN", gene="GPD2", synonyms=["Glucophage"], salts=["METFORMIN HYDROCHLORIDE"]),
        record("METFORMIN XR", synonyms=["Metforal"], phase=3),
        record("METFORMIN GLYCINATE"),
    ],
    [record("LEUPROLIDE", gene="GNRHR"), record("LEUPROLIDE MESYLATE", gene="GNRHR", synonyms=["Camcevi"])],
    [record("CEFEPIME HYDROCHLORIDE", gene="PBP"), record("CEFEPIME", synonyms=["Maxipime"])],
    [record("CLOBETASOL PROPIONATE", gene="NR3C1"), record("CLOBETASOL")],
]
DRUGS = [
    *(drug for family in FAMILIES for drug in family),
    *(record(name, gene="ESR1") for name in ("ESTRADIOL", "ESTRADIOL VALERATE", "ESTRIOL", "ETHINYL ESTRADIOL")),
    *(record(name, gene="PGR") for name in ("PROGESTERONE", "DIENOGEST", "DROSPIRENONE", "LEVONORGESTREL")),
    record("DIETHYLSTILBESTROL", gene="ESR1", atc="G03CB02"),
    record("ESTROGENS, CONJUGATED", gene="ESR1", synonyms=["Prempro"]),
    record("MEDROXYPROGESTERONE ACETATE", gene="PGR"),
    record("SPIRONOLACTONE", gene="NR3C2", action="ANTAGONIST"),
    record("ENZALUTAMIDE", gene="AR", action="ANTAGONIST"),
    record("GALETERONE", gene="AR", action="ANTAGONIST", phase=3),
    record("CITALOPRAM", gene="SLC6A4", synonyms=["Celexa"]),
    record("ESCITALOPRAM", gene="SLC6A4"),
    record("VENLAFAXINE", gene="SLC6A2"),
    record("OXYBUTYNIN", gene="CHRM3"),
    record("SIMVASTATIN", atc="C10AA01"),
    *(record(name) for name in ("ADEMETIONINE", "CURCUMIN", "DRONABINOL", "MAGNESIUM", "LITHIUM", "LITHIUM CITRATE")),
]
TERMS = [
    Term(id="MONDO:0005133", name="endometriosis"),
    Term(id="MONDO:9000001", name="endometritis"),
    Term(id="MONDO:9000002", name="chronic obstructive lung disease", synonyms=("cold", "COLD", "COPD")),
    Term(id="MONDO:9000003", name="common cold"),
    Term(id="MONDO:9000004", name="diffuse idiopathic skeletal hyperostosis", synonyms=("DISH",)),
]
SHIPPED = with_shipped({})
CONDITIONS_LISTED = parse_conditions(SHIPPED[CONDITIONS])


def resolver_with(files=SHIPPED, terms=TERMS):
    return Resolver(drugs=DRUGS, terms=terms, conditions=CONDITIONS_LISTED, files=files, decisions={})


RESOLVER = resolver_with()


def drugs_of(found):
    return {drug.name.lower() for drug in DRUGS if drug.id in found.ids}


@st.composite
def a_family_and_one_of_its_names(draw):
    family = draw(st.sampled_from(FAMILIES))
    names = st.sampled_from([text for drug in family for text in (drug.name, *(name.text for name in drug.names))])
    before = draw(st.sampled_from(["", "oral ", "low-dose ", "extended-release "]))
    after = draw(st.sampled_from(["", " XR", " 500 mg tablets", " prefilled pen", f" ({draw(names)})", "® daily"]))
    in_any_case = draw(st.sampled_from([str.lower, str.upper, str.title]))
    return family, in_any_case(before + draw(names) + after)


@given(a_family_and_one_of_its_names())
def test_every_brand_synonym_salt_and_formulation_gets_the_drugs_answer(case):
    family, name = case
    found = RESOLVER.drug(name)
    assert found.ids == (family[0].id,)
    assert found.enrichment == RESOLVER.drug(family[0].id).enrichment
    assert found.enrichment.targets


def test_a_twins_id_is_the_drug_but_an_ester_and_a_minerals_salt_are_not_merged():
    for family in FAMILIES:
        assert {RESOLVER.drug(drug.id).ids for drug in family} == {(family[0].id,)}
    for name in ("estradiol valerate", "lithium citrate"):
        assert drugs_of(RESOLVER.drug(name)) == {name}


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Dienogest (Visanne, BAY86-5258)", "DIENOGEST"),
        ("metformin (1500 mg/day in divided doses)", "METFORMIN"),
        ("metformin (immediate or extended release)", "METFORMIN"),
        ("metformin 1 or 2&nbsp;g", "METFORMIN"),
        ("estradiol (for hot flashes)", "ESTRADIOL"),
        ("estradiol (as valerate)", "ESTRADIOL VALERATE"),
        ("oxybutynin (anticholinergic)", "OXYBUTYNIN"),
        ("liraglutide (Saxenda; GLP-1 analogue)", "LIRAGLUTIDE"),
        ("enzalutamide (anti-androgen)", "ENZALUTAMIDE"),
        ("group B: metformin", "METFORMIN"),
        ("menopausal hormone therapy (HT)", "menopausal hormone therapy"),
        ("metformin in addition to dienogest", "METFORMIN + DIENOGEST"),
        ("THC", "DRONABINOL"),
        ("curcumin (turmeric)", "CURCUMIN"),
        ("magnesium (glycinate/citrate)", "MAGNESIUM"),
        ("progesterone in sesame oil", "PROGESTERONE"),
        ("SAMe 400 mg", "ADEMETIONINE"),
        ("progestins (dienogest, MPA)", "progestogens"),
        ("SSRIs (as a class)", "selective serotonin reuptake inhibitors"),
        ("HRT (estrogen + progesterone)", "menopausal hormone therapy"),
        ("hormone therapy (estrogen plus progestin)", "estrogens + progestogens"),
        ("Yaz 3/0.02", "DROSPIRENONE + ETHINYL ESTRADIOL"),
        ("CEE + MPA", "ESTROGENS, CONJUGATED + MEDROXYPROGESTERONE ACETATE"),
    ],
)
def test_a_clear_name_is_settled(name, label):
    assert label_of(RESOLVER.drug(name)) == label


@pytest.mark.parametrize(
    "name",
    [
        *("Celexa (escitalopram)", "Yaz (drospirenone)", "SSRIs (e.g., venlafaxine)", "citalopram (SNRI)"),
        *("estradiol (blocker)", "estradiol (EE)", "citalopram (R-enantiomer)", "metformin (in combination)"),
        *("metformin (for those on citalopram)", "metformin (Glucophage + ABC-123)", "metformin (placebo)"),
        *("metformin (in place of surgery)", "COC (drospirenone)", "metformin or placebo", "MPA", "turmeric"),
        *("metformin after placebo", "same", "same dose", "hormone therapy", "group A: zorbatrol", "TC"),
    ],
)
def test_doubt_goes_to_review(name):
    assert RESOLVER.drug(name).status == "needs_review"


@pytest.mark.parametrize("name", ["metformin placebo", "placebo to match dienogest", "support group", "copper IUD"])
def test_not_a_drug(name):
    assert RESOLVER.drug(name).status == "not_a_drug"


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("Premprro", "Prempro"),
        ("Yasminn", "Yasmin"),
        ("Yazz", "Yaz"),
        ("statns", "statins"),
        ("Saxendda", "LIRAGLUTIDE"),
        ("leuprorelinn 3.75 mg", "LEUPROLIDE"),
    ],
)
def test_a_slip_offers_the_whole_of_what_was_meant(slip, meant):
    found = RESOLVER.drug(slip)
    assert (found.ids, found.candidates[0].name) == ((), meant)
    for candidate in found.candidates:
        assert RESOLVER.drug(candidate.name).ids == RESOLVER.drug(candidate.id).ids != ()


def test_a_misspelt_brand_is_never_offered_as_one_ingredient():
    assert "ESTROGENS, CONJUGATED" not in [candidate.name for candidate in RESOLVER.drug("Premprro").candidates]


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("anti-androgens", {"spironolactone"}),
        ("low-dose vaginal estrogen", {"estradiol", "estriol", "estrogens, conjugated"}),
        ("estrogen (patch)", {"estradiol"}),
        ("progestin IUD", {"levonorgestrel"}),
        ("drospirenone-containing COCs", {"drospirenone", "estradiol", "estradiol valerate", "ethinyl estradiol"}),
    ],
)
def test_a_class_holds_the_members_that_are_meant(name, members):
    assert drugs_of(RESOLVER.drug(name)) == members


def test_a_member_that_is_rarely_meant_keeps_its_class():
    assert "diethylstilbestrol" not in drugs_of(RESOLVER.drug("estrogens"))
    assert RESOLVER.drug("diethylstilbestrol").enrichment.classes == ("estrogens",)
    assert RESOLVER.drug("oral and vaginal estrogen").ids == RESOLVER.drug("estrogens").ids


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("HRT", ["estrogens", "progestogens"]),
        ("metformin + COCs", ["METFORMIN", "estrogens", "progestogens"]),
        ("statins", ["statins"]),
        ("Saxenda", ["LIRAGLUTIDE"]),
        ("yoga", []),
    ],
)
def test_components_are_what_is_taken_together(name, parts):
    found = RESOLVER.drug(name)
    components = RESOLVER.components(found)
    assert [part.name for part in components] == parts
    assert {drug_id for part in components for drug_id in part.ids} == set(found.ids)


def test_synonyms_can_be_edited_and_an_older_snapshot_gets_the_shipped_ones():
    edited = resolver_with(SHIPPED | {"drug_synonyms.yaml": "synonyms: {metformin: [Sugarbane]}"})
    assert label_of(edited.drug("sugarbane 1 g")) == "METFORMIN"
    older = resolver_with({name: text for name, text in SHIPPED.items() if name != "drug_synonyms.yaml"})
    assert label_of(older.drug("Visanne")) == "DIENOGEST"
    twice = resolver_with(SHIPPED | {"drug_synonyms.yaml": "synonyms: {metformin: [Twin], dienogest: [twin]}"})
    with pytest.raises(InputError, match="in two entries"):
        twice.drug("metformin")


def test_other_decisions_leave_the_first_resolver_as_it_was():
    choice = {"kind": "drug", "ids": [FAMILIES[1][0].id]}
    assert RESOLVER.drug("sugar-bane 5 mg").ids == ()
    decided = RESOLVER.with_decisions({"drug_name": {"sugarbane": choice}})
    assert label_of(decided.drug("sugar-bane 5 mg")) == "METFORMIN"
    assert RESOLVER.drug("sugarbane").ids == ()


def test_a_listed_condition_and_a_drug_need_no_mondo():
    resolver = resolver_with(terms=lambda: pytest.fail("Mondo was read"))
    assert resolver.identify_condition("Polycystic Ovarian Syndrome").slug == "pcos"
    assert resolver.drug("metformin").ids


@pytest.mark.parametrize(
    ("name", "is_resolved"),
    [("cold", False), ("COLD", False), ("Dish", False), ("DISH", True), ("copd", True), ("common cold", True)],
)
def test_an_ordinary_word_is_no_acronym(name, is_resolved):
    assert bool(RESOLVER.condition(name).ids) is is_resolved


@pytest.mark.parametrize(("slip", "meant"), [("endometrosis", "Endometriosis"), ("PCSO", "Polycystic ovary syndrome")])
def test_an_unknown_condition_suggests_the_listed_one(slip, meant):
    conditions = ListedConditions(CONDITIONS_LISTED, RESOLVER.identify_condition)
    with pytest.raises(NotFoundError, match=f"Did you mean {meant}\\?"):
        conditions.find(slip)
    assert conditions.find(meant).name == meant
    assert conditions.suggestions("endometritis") == []


_PIECES = [
    *("metformin", "Yaz", "SSRIs", "HRT", "diet", "placebo", "containing", "agonist", "oral", "5 mg"),
    *("+", "/", "(", ")", ",", "or", "e.g.", "for", "-"),
]


@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=4), max_size=8))
def test_any_text_is_answered_and_only_a_resolved_name_has_ids(pieces):
    for found in (RESOLVER.drug(" ".join(pieces)), RESOLVER.condition(" ".join(pieces))):
        assert bool(found.ids) == (found.status == "resolved")
        assert (found.reason is not None) == (found.status == "needs_review")


def test_a_name_has_a_longest_length():
    assert "300 characters" in RESOLVER.drug("metformin " * 100).detail
