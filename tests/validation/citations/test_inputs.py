import gzip
import json

import pytest

from adapters.tables import write_xlsx

TITLE = "Estriol and urinary infections in women: a trial"
JOURNAL = "Fertility and Sterility"
CLAIMED = {"title": TITLE, "first_author_surname": "Müller", "container_title": JOURNAL, "year": 2011}
SOURCE = {"title": TITLE, "authors": "Müller K, Okafor N", "journal": JOURNAL, "publication_date": "2011-05-01"}
FILES = {
    "manifest": json.dumps(
        {"citations": [{"key": "a", "identifiers": {"pmid": "111111"}, "claimed_metadata": CLAIMED}]},
        ensure_ascii=False,
    ),
    "sources": json.dumps(
        {"sources": [{"source_type": "pubmed", "external_id": "111111"} | SOURCE]}, ensure_ascii=False
    ),
    "table": f"PMID;Title;Authors;Journal;Year\n111111;{TITLE};Müller K, Okafor N;{JOURNAL};2011\n",
    "ris": f"TY  - JOUR\nAU  - Müller, K.\nTI  - {TITLE}\nJO  - {JOURNAL}\nPY  - 2011\nDO  - 10.1000/estriol\nER  - \n",
    "nbib": f"PMID- 111111\nDP  - 2011 May\nTI  - {TITLE[:19]}\n      {TITLE[20:]}\n"
    "FAU - Müller, K\nTA  - Fertil Steril\n",
    "bibtex": f'@article{{a,\n author = {{M{{\\"u}}ller, K and Okafor, N}},\n title = {{{{{TITLE}}}}},\n'
    f" journal = {{{JOURNAL}}},\n year = 2011,\n doi = {{10.1000/estriol}}\n}}\n",
    "vancouver": f"# References\n\n1. Müller K, Okafor N. {TITLE}. Fertil Steril. 2011 May;9(2):1-7. PMID: 111111.\n",
    "apa": f"Müller, K., & Okafor, N. (2011). {TITLE}.\n  *{JOURNAL}*, 9(2), 1–7. https://doi.org/10.1000/estriol\n",
    "inline": f"As Müller & Okafor 2011 (“{TITLE},” Fertil Steril, PMID 111111) report, it helps.",
}


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_all_four_fields_however_it_was_saved(verify, kind):
    text = FILES[kind]
    windows = text.replace("\n", "\r\n")
    for saved in (text, windows.encode("cp1252"), windows.encode("utf-16"), gzip.compress(text.encode("utf-8-sig"))):
        [found] = verify(saved)["items"]
        assert found["outcome"] == "match", found["summary"]
        assert [each["field"] for each in found["fields"]][1:] == ["title", "first_author", "container", "year"]
    assert verify(text.replace("2011", "2015"))["items"][0]["mismatched"] == ["year"]


@pytest.mark.parametrize("kind", ["manifest", "table", "ris", "nbib"])
def test_text_pasted_from_a_page_reads_the_same(verify, kind):
    pasted = FILES[kind].replace(" ", "\N{NO-BREAK SPACE}").replace("-\N{NO-BREAK SPACE}", "– ")
    [found] = verify(f"```text\n{pasted}\n```\n")["items"]
    assert (found["outcome"], len(found["fields"])) == ("match", 5)


def test_stray_text_in_bibtex_hides_no_field(verify):
    wrong_year = FILES["bibtex"].replace(" year = 2011", " {}\n year = 2015")
    assert verify(wrong_year.replace("{}", "% checked"))["items"][0]["mismatched"] == ["year"]
    assert verify(wrong_year.replace("{}", "checked"))["items"][0]["outcome"] == "could_not_check"


def test_a_workbook_and_a_list_of_pmids_are_read(verify):
    assert verify(write_xlsx(["PMID", "Year"], [[111111, 2012]]))["items"][0]["mismatched"] == ["year"]
    assert verify("111111\n222222\n")["summary"]["outcomes"]["match"] == 2


def test_a_broken_entry_blocks_and_the_rest_are_still_checked(verify):
    audit = verify("@article{broken,\n title = {No end,\n" + FILES["bibtex"])
    assert [item["outcome"] for item in audit["items"]] == ["could_not_check", "match"]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.txt", "No reference"),
        ('{"results": []}', "a.json", "No reference"),
        ('{"citations": [{"key": ', "a.json", "not valid JSON"),
        ('{"citations": [' + "[" * 100_000, "a.json", "nests too deep"),
        ('{"citations": [{"identifiers": ["1"]}]}', "a.json", "entry 1: identifiers must be an object"),
        ("drug,condition\na,b\n", "a.csv", "no column of ids"),
        (FILES["ris"] + FILES["nbib"], "a.ris", "mixes"),
        ("%PDF-1.7", "a.pdf", "plain text"),
        ("TY  - JOUR\n" * 20_001, "a.ris", "more than 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(whel, tmp_path, content, name, cause):
    (tmp_path / name).write_text(content)
    assert cause in whel.error("verify", "citations", tmp_path / name)
