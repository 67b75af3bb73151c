import pytest

from domain.publications import Author
from validation.citations.authors import same_first_author
from validation.citations.containers import same_container
from validation.citations.titles import compare_titles


@pytest.mark.parametrize(
    ("cited", "recorded", "agrees"),
    [
        ("TNF-alpha in leiomyoma", "TNF-α in <i>leiomyomas</i>.", True),
        ("Type II diabetes in women", "Type 2 diabetes in women", True),
        ("Metformin in polycystic ovary syndrme and endometriosis", "Metformin in PCOS and endometriosis", False),
        ("Danazol for endometrosis", "Danazol for endometriosis", True),
        ("Meditation for hot flashes", "Medication for hot flashes", False),
        ("Vitamin A in pregnancy", "Vitamin D in pregnancy", False),
        ("Estrogen improves sleep", "Estrogen does not improve sleep", False),
        ("Hyperthyroidism in menopause", "Hypothyroidism in menopause", False),
        ("Danazol for pain: a trial", "Danazol for pain: a review", False),
        ("Danazol for pain", "Danazol for pain: authors' reply", False),
        ("Danazol for pain", "RETRACTED: Danazol for pain", True),
    ],
)
def test_titles(cited, recorded, agrees):
    assert compare_titles(cited, recorded).agrees is agrees


@pytest.mark.parametrize(
    ("cited", "recorded", "agrees"),
    [
        ("Sanz", Author("Zunzunegui Sanz", "Iratxe"), True),
        ("Berg AB", Author("van der Berg", "Anna B"), True),
        ("Wang Y", Author("Wang", "Li"), False),
        ("Taylor & Giudice", Author("Taylor", "Hugh S"), True),
        ("Giudice and Taylor", Author("Taylor", "Hugh S"), False),
        ("Wong", Author("Wang", "Li"), False),
        ("Kim, Lee", Author("Lee", "Kim"), False),
    ],
)
def test_first_authors(cited, recorded, agrees):
    assert same_first_author(cited, [recorded]) is agrees


@pytest.mark.parametrize(
    ("cited", "recorded", "agrees"),
    [
        ("NEJM", "The New England journal of medicine", True),
        ("Proc Natl Acad Sci U S A", "Proceedings of the National Academy of Sciences", True),
        ("Menopause", "Menopause (New York, N.Y.)", True),
        ("Lancet", "The Lancet. Oncology", False),
        ("Hum Reprod", "Human Reproduction Update", False),
        ("Gene", "Genetics", False),
    ],
)
def test_containers(cited, recorded, agrees):
    assert same_container(cited, [recorded]) is agrees
