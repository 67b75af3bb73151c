"""A built workspace, the literature services, and a scripted model behind the real SDK."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from domain.signals import DIMENSIONS
from knowledge_graph.building.example.folder import write_example
from tests.anthropic_server import anthropic_server
from tests.literature_server import literature_server

RESULT = re.compile(
    r"[^.\n]*?\b(?P<drug>\w+) (?P<verb>reduced|did not reduce|caused) (?P<outcome>\w+) in (?P<condition>[\w ]+)\."
)


def read_document(asked):
    """Report each sentence of the form "DRUG reduced OUTCOME in CONDITION.", and any "N women"."""
    claims = [
        {
            "quote": found[0].strip(),
            "statement": found[0].strip(),
            "intervention": found["drug"],
            "condition": found["condition"],
            "outcome": found["outcome"],
            "aspect": "safety" if found["verb"] == "caused" else "efficacy",
            "direction": {"reduced": "positive", "did not reduce": "null", "caused": "negative"}[found["verb"]],
        }
        for found in RESULT.finditer(asked.user)
    ]
    size = re.search(r"(\d+) (?:women|men)", asked.user)
    return {
        "claims": claims,
        "design": "rct",
        "sample_size": size and {"count": int(size[1]), "quote": size[0]},
        "events": None,
        "low_risk_of_bias_quote": None,
    }


def give_top_marks(asked):
    """Score everything 2, but plausibility only where there is a graph to cite."""
    claims = re.findall(r"^\[(C-\w+)\]", asked.user, re.MULTILINE)
    graph = asked.user.partition("<graph-")[2]
    facts = re.findall(r"\[([A-Z]+-?\d+)\]", graph)[:1]
    scores = {name: {"rationale": "It is sound.", "cites": claims[:1], "score": 2} for name in DIMENSIONS}
    scores["plausibility"] = {"rationale": "From the graph.", "cites": facts, "score": 2 * len(facts)}
    return scores | {"off_topic": [], "contradictions": [], "synthesis": "The claims, summed up.", "mechanism": None}


@dataclass
class Bench:
    """`tamper(asked, answer)` may return another answer in place of the scripted one."""

    out: Path
    whel: object = None
    model: object = None
    literature: object = None
    papers: list = field(default_factory=list)

    def tamper(self, asked, answer):
        return answer

    def answer(self, asked):
        answer = read_document(asked) if asked.output == "Extraction" else give_top_marks(asked)
        return self.tamper(asked, answer) or answer

    def paper(self, abstract):
        self.papers.append(pmid := str(90_000_001 + len(self.papers)))
        self.literature.add_article(pmid, "A trial", abstract=abstract)
        return pmid

    def score(self, *args):
        return self.whel.json("score", *self.papers, *args, "--out", self.out)

    def build(self):
        sources, _ = write_example(self.out.with_name("example"))
        self.whel.run("build", "--sources", sources, "--signals", self.out)

    def table(self, name):
        with (self.out / f"{name}.csv").open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def files(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}


@pytest.fixture
def bench(example, tmp_path):
    bench = Bench(tmp_path / "scored")
    with anthropic_server(bench.answer) as bench.model, literature_server() as bench.literature:
        bench.whel = example.copy(tmp_path / "home").with_env(**bench.model.env, **bench.literature.env)
        yield bench
