"""The manual stays true: its references are current, its links lead somewhere, and its tutorial runs."""

import re
import shlex

import pytest

from graph_service.operation.settings_catalogue import SETTING_GROUPS
from scripts.write_references import pages
from tests.harness import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_generated_references_are_current():
    stale = [path.name for path, text in pages().items() if path.read_text() != text]
    assert stale == [], "Run `make format`."


def test_every_setting_is_described():
    fields = [(name, field) for group in SETTING_GROUPS for name, field in group.model_fields.items()]
    assert [name for name, field in fields if not field.description] == []


def test_every_class_of_settings_is_in_the_catalogue():
    declared = set()
    for package in ROOT.glob("*/__init__.py"):
        for path in package.parent.rglob("*.py"):
            declared.update(re.findall(r"^class (\w+)\((?!Base)\w*Settings\)", path.read_text(), re.MULTILINE))
    assert declared == {group.__name__ for group in SETTING_GROUPS}


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()}" not in readme] == []


def words(text):
    return " ".join(text.split())


def test_the_tutorial_runs_and_gives_the_answers_that_it_shows(whel, tmp_path, monkeypatch):
    """A block whose first line names a file is saved under that name. Of a command's output, `...` hides any part."""
    monkeypatch.chdir(tmp_path)
    commands_run = 0
    tutorial = (ROOT / "docs" / "tutorial.md").read_text()
    for language, title, block in re.findall(
        r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", tutorial, re.DOTALL | re.MULTILINE
    ):
        if title:
            (tmp_path / title).write_text(block)
        if language != "console":
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            program, *arguments = shlex.split(command)
            assert program == "whel"
            printed = words(whel.run(*arguments).stdout)
            pattern = ".*".join(re.escape(words(part)) for part in shown.split("..."))
            assert re.search(pattern, printed), f"{command} now prints: {printed}"
            commands_run += 1
    assert commands_run >= 10
