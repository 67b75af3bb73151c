"""A report never claims to be current when it is not, and says what it leaves out."""

import io

import docx
import pytest

from systematic_review.pooling import plots
from systematic_review.pooling.plots import fonts
from tests.harness import ROOT
from tests.systematic_review.stages.library import nbib, ris
from tests.systematic_review.synthesis.reviews import ID, enter
from tests.used_workspace import STUDY


def changed(whel, study_id=ID):
    [latest, *_] = whel.json("study", "drafts", study_id)["items"]
    assert latest["current"] == (not latest["changed"])
    assert latest["current"] == ("up to date" in whel.json("study", "show", study_id)["next_step"])
    return "; ".join(latest["changed"])


def exhibits(report):
    return [(shown["caption"], shown["run"]) for section in report["sections"] for shown in section["exhibits"]]


def import_text(whel, text, study_id=ID):
    file = whel.home.parent / "more.txt"
    file.write_text(text)
    whel.run("study", "import", study_id, file)


def test_every_kind_of_change_puts_a_draft_out_of_date_until_it_is_undone(pooled):
    pooled.run("study", "draft", ID)
    steps = [
        (("decide", "exclude", "90000002", "--overrule"), "screening", ("decide", "undo", "90000002")),
        (
            ("appraise", "Cedar 2016", "--risk-of-bias", "high"),
            "risk-of-bias",
            ("appraise", "Cedar 2016", "--withdraw"),
        ),
        (("edit", "--comparator", "sham"), "the question", ("edit", "--comparator", "placebo")),
        (("pool", "--model", "fixed"), "pooled results", ("pool",)),
    ]
    for change, said, undoing in steps:
        assert not changed(pooled)
        pooled.run("study", change[0], ID, *change[1:])
        assert said in changed(pooled)
        pooled.run("study", undoing[0], ID, *undoing[1:])
    import_text(pooled, nbib(5, "A new trial"))
    assert "records" in changed(pooled)
    pooled.run("study", "withdraw", ID, "more.txt")
    assert not changed(pooled)
    pooled.run("study", "pin", ID, "note", "Follow-up was short.")
    assert changed(pooled) == "the pins"


def test_an_edit_of_an_old_draft_is_as_old(pooled, tmp_path):
    pooled.run("study", "draft", ID)
    pooled.run("study", "appraise", ID, "Cedar 2016", "--risk-of-bias", "high")
    text = tmp_path / "draft.md"
    pooled.run("study", "export", ID, text)
    assert text.read_text().startswith("> This draft is out of date.")
    assert pooled.json("study", "draft", ID, "--edited", text)["changed"] == ["risk-of-bias ratings"]


@pytest.mark.parametrize(
    "change",
    [
        ("appraise", "PMID2", "--risk-of-bias", "high"),
        ("decide", "exclude", "NCT00000001"),
        ("pool", "--model", "fixed"),
        ("edit", "--comparator", "sham"),
    ],
    ids=lambda change: change[0],
)
def test_a_draft_of_the_first_release_goes_out_of_date_too(whel, change):
    whel.run("restore", ROOT / "tests/release/0.1.0/workspace.zip")
    assert not changed(whel, STUDY)
    whel.run("study", change[0], STUDY, *change[1:])
    assert changed(whel, STUDY)


def test_every_page_of_a_released_review_opens(whel):
    whel.run("restore", ROOT / "tests/release/0.1.0/workspace.zip")
    pages = "question search duplicates screening conflicts records records/PMID1 texts outcomes extraction "
    pages += "extraction?trial=PMID1 appraisal appraisal?trial=PMID1 results certainty reports"
    with whel.client() as client:
        assert [page for page in pages.split() if not client.get(f"/studies/{STUDY}/{page}").is_success] == []
        assert client.get(f"/v1/studies/{STUDY}/drafts/1/report.docx").content.startswith(b"PK")


def test_a_stale_pin_blocks_nothing_and_never_stands_beside_a_new_conclusion(pooled):
    old = pooled.json("study", "pin", ID, "forest", "--label", "Our plot")
    assert exhibits(pooled.json("study", "draft", ID)) == [("PRISMA flow of records", None), ("Our plot", 1)]
    pooled.run("study", "pool", ID, "--model", "fixed")
    report = pooled.json("study", "draft", ID)
    assert exhibits(report)[1:] == [("Forest plot: pain recurrence", 2)] and report["runs"] == [2]
    assert any("“Our plot” is left out" in notice for notice in report["notices"])

    new = pooled.json("study", "pin", ID, "forest", "--replaces", old["id"])
    assert pooled.json("study", "board", ID)["items"] == [new] and (new["run"], new["label"]) == (2, "Our plot")
    pooled.run("study", "pin", ID, "effects", "--run", 1)
    assert "a further analysis, not the main result" in exhibits(pooled.json("study", "draft", ID))[-1][0]


def test_a_blocked_sentence_leaves_a_notice_in_the_file(pooled, tmp_path):
    pooled.run("study", "pin", ID, "note", "See PMID:123456.")
    pooled.run("study", "draft", ID)
    pooled.run("study", "export", ID, tmp_path / "report.docx")
    text = "\n".join(paragraph.text for paragraph in docx.Document(tmp_path / "report.docx").paragraphs)
    assert "blocked 1 sentence" in text and "Discussion has a gap" in text and "123456" not in text


def test_names_in_any_script_survive_with_or_without_a_font(pooled, monkeypatch):
    names = ["王", "Иванова", "الزهراني", "शर्मा", "김"]
    import_text(
        pooled,
        "".join(ris(f"Trial by {name}", AU=f"{name}, A.", PY=2020, PM=place) for place, name in enumerate(names, 1)),
    )
    for place in range(1, len(names) + 1):
        pooled.run("study", "decide", ID, "include", place)
        pooled.run("study", "override", ID, "extract", place, "--reason", "On paper")
        enter(pooled, f"PMID{place}", 10 + place, 50, 20, 50)
    pooled.run("study", "pool", ID)
    assert not pooled.json("study", "draft", ID)["blocked"]
    monkeypatch.setattr(fonts, "font_for", lambda character: fonts.USUAL_FONT if ord(character) < 0x900 else None)
    with pooled.client() as client:
        figure = client.get(f"/v1/studies/{ID}/runs/2/plots/forest").text
        document = docx.Document(io.BytesIO(client.get(f"/v1/studies/{ID}/drafts/1/report.docx").content))
    assert all(f"{name} 2020" in figure for name in names)
    assert [row.cells[0].text for row in document.tables[-1].rows][-5:] == [f"{name} 2020" for name in names]
    assert any("Wang 2020 is 王 2020" in paragraph.text for paragraph in document.paragraphs)


def test_pages_say_so_when_an_extra_is_missing(pooled, monkeypatch):
    monkeypatch.setattr(plots, "find_spec", lambda _: None)
    pooled.run("study", "pin", ID, "forest")
    pooled.run("study", "draft", ID)
    with pooled.client() as client:
        for page in ("", "/appraisal", "/results", "/reports"):
            shown = client.get(f"/studies/{ID}{page}").text
            assert "/plots/" not in shown and "/figures/" not in shown and "report.docx" not in shown
        assert "“plots” extra" in shown and "“documents” extra" in shown
