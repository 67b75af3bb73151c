"""A report's prose, by rule, by a model or by a person. All three pass through the prose guard."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from adapters.models.interface import as_data
from domain.errors import InputError, UnavailableError
from knowledge_graph.language_model import describe_spending, open_model
from knowledge_graph.service import Service
from systematic_review.reports.audiences import Style
from systematic_review.reports.document import Heading
from systematic_review.reports.sources import Brief
from validation.prose.drafting import Draft, DraftParagraph, DraftSentence, draft_text, drafting_prompt
from validation.prose.inputs import Inputs

_TASK = """\
Write the {heading} of a systematic review's report, in up to {paragraphs}: {content}. The other sections, the tables \
and the list of references are written apart. An interval that includes no effect shows neither benefit nor safety. \
Call an exploratory analysis exploratory. {brief}"""
_CONTENT = {
    Heading.INTRODUCTION: ("one paragraph", "the question"),
    Heading.METHODS: ("two paragraphs", "how records were found, how studies were counted, and how they were pooled"),
    Heading.RESULTS: ("six paragraphs", "the studies, the share of women in them, and the result for every outcome"),
    Heading.DISCUSSION: ("three paragraphs", "what limits the evidence, and the points of any pinned notes"),
    Heading.CONCLUSIONS: ("one paragraph", "what the results show and what they leave open"),
}
_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(.*?)[ \t#\r]*$", re.MULTILINE)
_NOTICE = re.compile(r"^>.*$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Prose:
    """Each section's text, with its source ids written in and not yet guarded."""

    author: str
    sections: Mapping[Heading, str]
    prompt_hash: str | None = None


def by_rule(briefs: Mapping[str, Brief], style: Style) -> Prose:
    def section(heading: Heading) -> str:
        said = [
            DraftParagraph(
                sentences=[
                    DraftSentence(text=fact.text, sources=[source_id])
                    for fact in brief.facts
                    if fact.heading is heading and fact.register in style.registers
                ]
            )
            for source_id, brief in briefs.items()
        ]
        text = draft_text(Draft(paragraphs=said))
        return text if heading is Heading.RESULTS else text.replace("\n\n", " ")

    return Prose("rules", {heading: section(heading) for heading in Heading})


def by_model(
    service: Service, inputs: Inputs, style: Style, readers: str | None, progress: Callable[[str], None]
) -> Prose:
    prompts = [
        drafting_prompt(_TASK.format(heading=heading, paragraphs=size, content=content, brief=style.brief), inputs)
        for heading, (size, content) in _CONTENT.items()
    ]
    if readers:
        prompts = [replace(prompt, user=f"{as_data('audience', readers)}\n\n{prompt.user}") for prompt in prompts]
    model = open_model(service, retry_failed=True, progress=progress)
    replies = model.ask_all(prompts)
    progress(describe_spending(model.spending()))
    sections = {}
    for heading, reply in zip(_CONTENT, replies, strict=True):
        if reply.value is None:
            raise UnavailableError(f"The model gave no {heading} ({reply.failure}). {reply.detail or ''} Try again.")
        sections[heading] = draft_text(reply.value)
    return Prose(replies[0].model, sections, replies[0].prompt_hash)


def by_person(text: str, author: str) -> Prose:
    before, *parts = _HEADING.split(text)
    before = _NOTICE.sub("", before)
    names: Sequence[str] = [name.casefold() for name in parts[::2]]
    if before.strip() or not names or not set(names) <= set(Heading):
        known = ", ".join(f"## {heading.title()}" for heading in Heading)
        raise InputError(f"All the text must stand under these headings and no others: {known}.")
    sections: dict[Heading, str] = {}
    for name, body in zip(names, parts[1::2], strict=True):
        sections[Heading(name)] = f"{sections.get(Heading(name), '')}\n\n{body}".strip()
    return Prose(author, sections)
