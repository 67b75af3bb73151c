"""The labelled sets that the sex-equity rules are measured on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from adapters.tables import Table, parse_table, read_text
from domain.articles import Article, ArticleTable, Cell, Paragraph
from domain.errors import InputError
from scoring.sex_equity import Composition
from scoring.sex_equity.plain_text import plain

Line = TypeVar("Line", bound=BaseModel)

# The 12 of "60% (12 women)": neither a decimal nor a percentage.
_WHOLE_NUMBER = re.compile(r"\b(\d+)\b(?!\.\d|%)")


class TaggedAbstract(BaseModel):
    """An abstract with the check tags of NLM's indexers."""

    pmid: str
    title: str | None = None
    abstract: str
    mesh_female: bool
    mesh_male: bool
    mesh_humans: bool
    mesh_animals: bool


@dataclass(frozen=True, slots=True)
class ModelLabel:
    sex_reported: bool
    composition: Composition
    analysed_by_sex: bool
    pregnancy_excluded: bool


@dataclass(frozen=True, slots=True)
class CountedPaper:
    """The counts that people gave for a paper. Annotators may differ, and a sex that none of them marked has none."""

    id: str
    article: Article
    female: set[int] = field(default_factory=set)
    male: set[int] = field(default_factory=set)


class _Span(BaseModel):
    label: str
    start: int
    end: int
    text: str
    value: int | str | None = None

    @property
    def number(self) -> int | None:
        found = _WHOLE_NUMBER.search(plain(str(self.value or self.text)))
        return int(found[1]) if found else None


class _Passage(BaseModel):
    text: str
    in_abstract: bool = False
    spans: list[_Span]


class _Annotation(BaseModel):
    pmcid: int
    title: str
    abstract: str
    passages: list[_Passage]


class _PicoAbstract(_Passage):
    pmid: str


class _Question(BaseModel):
    contexts: list[str] = Field(alias="CONTEXTS")
    conclusion: str = Field(alias="LONG_ANSWER")


class _Cell(BaseModel):
    row: int
    col: int
    text: str
    rowspan: int
    colspan: int


class _Table(BaseModel):
    caption: str
    cells: list[_Cell]


class _TabledPaper(BaseModel):
    s2_id: str
    females: int
    males: int
    tables: list[_Table]


def model_labels() -> dict[str, ModelLabel]:
    """By PubMed id. These abstracts were labelled before any rule was written, and no rule is tuned on them."""
    return {
        row.text("pmid"): ModelLabel(
            row.boolean("sex_reported"),
            row.choice("composition", Composition),
            row.boolean("analysed_by_sex"),
            row.boolean("pregnancy_excluded"),
        )
        for row in _labels("model_labels.tsv")
    }


def unseen_abstracts(gold: Path) -> list[tuple[str, bool]]:
    """PubMedQA abstracts outside the MeSH set, model-labelled for sex reported once the rules were finished."""
    path = gold / "entailment" / "pubmedqa_labelled.json.gz"
    try:
        texts = TypeAdapter(dict[str, _Question]).validate_json(read_text(path))
        labelled = [
            (texts[row.text("pmid")], row.boolean("sex_reported")) for row in _labels("model_labels_unseen.tsv")
        ]
    except (ValidationError, KeyError):
        raise InputError(f"{path} is not the whole of PubMedQA's labelled set. Copy it again.") from None
    return [(" ".join([*text.contexts, text.conclusion]), label) for text, label in labelled]


def _labels(name: str) -> Table:
    return parse_table(files("scoring.sex_equity.evaluation").joinpath(name).read_bytes(), name, ["pmid"])


def tagged_abstracts(gold: Path) -> list[TaggedAbstract]:
    return list(_lines(gold / "sex" / "mesh_check_tags.jsonl.gz", TaggedAbstract))


def span_papers(gold: Path) -> list[CountedPaper]:
    """Each paper's abstract and annotated paragraphs. A right count is all of an annotator's groups added up."""
    annotations = defaultdict(list)
    for line in _lines(gold / "sex" / "participant_demographics_spans.jsonl.gz", _Annotation):
        annotations[line.pmcid].append(line)
    papers = []
    for pmcid, lines in annotations.items():
        body = dict.fromkeys(part.text for line in lines for part in line.passages if not part.in_abstract)
        article = Article(lines[0].title, lines[0].abstract, tuple(map(Paragraph, body)))
        female = {total for line in lines for total in _totals(line, "female")}
        male = {total for line in lines for total in _totals(line, "male")}
        papers.append(CountedPaper(f"PMC{pmcid}", article, female, male))
    return papers


def _totals(line: _Annotation, sex: str) -> Iterator[int]:
    """The abstract repeats the body, so each has a total of its own."""
    for in_abstract in (True, False):
        parts = [part for part in line.passages if part.in_abstract is in_abstract]
        numbers = [_count_of(span, part) for part in parts for span in part.spans if span.label == sex]
        counts = [number for number in numbers if number is not None]
        if counts:
            yield sum(counts)


def _count_of(sex: _Span, passage: _Passage) -> int | None:
    """Annotators mark the number itself, or mark the word and give the count just before it."""
    counts = [span for span in passage.spans if span.label == "count" and span.start <= sex.start <= span.end + 1]
    return next((span.number for span in (*counts, sex) if span.number is not None), None)


def table_papers(gold: Path) -> list[CountedPaper]:
    return [
        CountedPaper(line.s2_id, Article(tables=tuple(map(_table, line.tables))), {line.females}, {line.males})
        for line in _lines(gold / "sex" / "table_sex_counts.jsonl.gz", _TabledPaper)
    ]


def _table(table: _Table) -> ArticleTable:
    cells = [Cell(cell.row, cell.col, cell.text, cell.rowspan, cell.colspan) for cell in table.cells]
    return ArticleTable(table.caption, tuple(cells))


def trial_abstracts(gold: Path) -> list[CountedPaper]:
    """Breast-cancer trials, where a count of women must be a number that was marked as the total of participants."""
    papers = []
    for line in _lines(gold / "rct_numbers" / "pico_corpus_spans.jsonl.gz", _PicoAbstract):
        totals = {span.number for span in line.spans if span.label == "total-participants"}
        papers.append(CountedPaper(line.pmid, Article(abstract=line.text), {n for n in totals if n}))
    return papers


def _lines(path: Path, model: type[Line]) -> Iterator[Line]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                yield model.model_validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            cause = f"{'.'.join(map(str, first['loc'])) or 'the line'}: {first['msg']}"
            raise InputError(f"{path}, line {number} is not as the gold set has it ({cause}).") from None
