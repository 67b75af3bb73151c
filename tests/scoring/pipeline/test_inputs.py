"""Files of posts and ids, as people save them."""

import pytest

from domain.errors import InputError
from scoring.pipeline.documents import parse_ids
from scoring.pipeline.posts import read_posts

AFTERNOON = "2026-03-01T14:30:00+00:00"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("2026-03-01T15:30+01:00", AFTERNOON),
        ("1772375400", AFTERNOON),
        ("2026/03/01 14:30", AFTERNOON),
        ("01.03.2026 14:30:00", AFTERNOON),
        ("1 Mar 2026 14:30 UTC", AFTERNOON),
        ("2026-03-01", None),
        ("01.03.2026 00:00", None),
    ],
)
def test_a_post_keeps_its_time_and_only_a_hash_of_its_author(tmp_path, written, read):
    path = tmp_path / "posts.csv"
    path.write_text(f"User;Body;Created\nu/Annika;It helped.;{written}\nannika;Again.;\n[deleted];Me too.;\n")
    first, second, third = read_posts(path)
    assert first.meta.get("posted_at") == read
    assert first.meta["author"] == second.meta["author"] and "author" not in third.meta
    assert "annika" not in repr(first).lower()


def test_ids_are_read_in_their_usual_spellings_and_a_stray_word_is_refused(tmp_path):
    path = tmp_path / "ids.txt"
    lines = ["PMID", "# mine", '"11", 12.0', "PMID: 13 14", "https://pubmed.ncbi.nlm.nih.gov/15/", "nct04057755", "11"]
    path.write_bytes("\r\n".join(lines).encode("utf-16"))
    assert [each.value for each in parse_ids(["10,11"], path)] == ["10", "11", "12", "13", "14", "15", "NCT04057755"]
    path.write_text("Year,PMID,NCT Number\n2019,11,\n2020,,NCT04057755\n")
    assert [each.value for each in parse_ids([], path)] == ["11", "NCT04057755"]
    path.write_text("11\nPMC1234567\n")
    with pytest.raises(InputError, match="line 2: 'PMC1234567'"):
        parse_ids([], path)
