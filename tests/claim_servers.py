"""All that a claim's check talks to, on loopback: both graders, Semantic Scholar, PubMed and Crossref."""

import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import unquote
from xml.sax.saxutils import escape

from tests.anthropic_server import anthropic_server, error
from tests.harness import loopback

CLAIM = "Metformin improves ovulation in PCOS."
OPENAI_KEY = "second-key-0123456789"
SUPPORTS = "Metformin improved ovulation."
CONTRADICTS = "Metformin did not improve ovulation."


@dataclass
class Paper:
    number: int
    finding: str = SUPPORTS
    people: int = 100
    in_pubmed: bool = True
    retracted: bool = False
    cites: tuple = ()

    @property
    def title(self):
        return f"Trial {self.number} of metformin in polycystic ovary syndrome"

    @property
    def abstract(self):
        return f"We randomised {self.people} women. {self.finding}"


@dataclass
class Grader:
    """It reads each paper by its wording. `answer`, where set, is sent in place of a grading."""

    grade: str = "strong"
    risk: str = "low"
    down: bool = False
    invents_quotes: bool = False
    answer: object = None

    def grading(self, user):
        readings = []
        for number, text in re.findall(r"Paper (\d+):\n<paper-\w+>\n(.*?)\n</paper", user, re.DOTALL):
            finding, size = CONTRADICTS if CONTRADICTS in text else SUPPORTS, re.search(r"(\d+) women", text)
            readings.append(
                {
                    "paper": int(number),
                    "stance": "contradicts" if finding == CONTRADICTS else "supports",
                    "quote": "It worked wonders." if self.invents_quotes else finding,
                    "design": "rct",
                    "sample_size": size and {"count": int(size[1]), "quote": size[0]},
                }
            )
        grades = {"evidence_grade": self.grade, "risk_level": self.risk}
        return self.answer or {"papers": readings, "rationale": f"The trials are {self.grade} evidence."} | grades


class World:
    """Tests change its attributes. `failing` maps a service to a status; `extracted` is what the extractor reports."""

    def __init__(self):
        self.papers = [Paper(1), Paper(2), Paper(3)]
        self.claude, self.second = Grader(), Grader()
        self.extracted = []
        self.failing = {}
        self.asked_second = []
        self.requests = []
        self.second_is_asked = threading.Event()
        self.second_may_answer = threading.Event()
        self.second_may_answer.set()

    def both(self, grade, risk="low"):
        self.claude, self.second = Grader(grade, risk), Grader(grade, risk)

    def extracts(self, quote, statement=None, turn=1, drug="metformin", condition="PCOS"):
        claim = {"turn": turn, "quote": quote, "statement": statement or quote, "drug": drug, "condition": condition}
        self.extracted.append(claim)

    def answer_as_claude(self, asked):
        if self.claude.down:
            return error(529, "Overloaded.")
        return {"claims": self.extracted} if asked.output == "SpokenClaims" else self.claude.grading(asked.user)

    def respond(self, request):
        service, _, path = request.route.lstrip("/").partition("/")
        self.requests.append((service, path, request.query, request.headers))
        if status := self.failing.get(service):
            return request.reply({"message": "Not now."}, status)
        return request.reply(*getattr(self, f"_{service}")(path, request))

    def _openai(self, path, request):
        if request.headers.get("Authorization") != f"Bearer {OPENAI_KEY}":
            return {"error": {"message": f"Incorrect key: {request.headers.get('Authorization')}"}}, 401
        if self.second.down or path != "v1/chat/completions":
            return {"error": {"message": "Down."}}, 503 if self.second.down else 404, {"retry-after-ms": "1"}
        sent = json.loads(request.body)
        self.asked_second.append(sent)
        self.second_is_asked.set()
        self.second_may_answer.wait(120)
        answer = self.second.grading(sent["messages"][1]["content"])
        choice = {"message": {"content": json.dumps(answer)}, "finish_reason": "stop"}
        return {"model": sent["model"], "choices": [answer if "message" in answer else choice]}, 200

    def _s2(self, path, request):
        if path == "paper/batch":
            cites = {f"s{p.number}": [{"paperId": f"s{n}"} for n in p.cites] for p in self.papers}
            return [{"paperId": one, "references": cites[one]} for one in json.loads(request.body)["ids"]], 200
        data = [
            {
                "paperId": f"s{p.number}",
                "title": p.title,
                "abstract": None if p.in_pubmed else p.abstract,
                "year": 2020,
                "externalIds": {"DOI": f"10.1000/{p.number}"} | ({"PubMed": str(p.number)} if p.in_pubmed else {}),
            }
            for p in self.papers
        ]
        return {"total": len(data), "offset": 0} | ({"data": data} if data else {}), 200

    def _pubmed(self, path, request):
        indexed = [paper for paper in self.papers if paper.in_pubmed]
        if path == "esearch.fcgi":
            return {"esearchresult": {"count": str(len(indexed)), "idlist": [str(p.number) for p in indexed]}}, 200
        records = "".join(_record(paper) for paper in indexed if str(paper.number) in request.query["id"].split(","))
        return f"<PubmedArticleSet>{records}</PubmedArticleSet>", 200

    def _crossref(self, path, _):
        doi = unquote(path).removeprefix("works/")
        retracted = any(p.retracted and not p.in_pubmed and doi == f"10.1000/{p.number}" for p in self.papers)
        return {"message": {"DOI": doi, "title": ["A trial"], "updated-by": [{"type": "retraction"}] * retracted}}, 200


def _record(paper):
    kind = "Retracted Publication" if paper.retracted else "Journal Article"
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{paper.number}</PMID><Article><Journal><JournalIssue><PubDate>"
        f"<Year>2020</Year></PubDate></JournalIssue></Journal><ArticleTitle>{paper.title}</ArticleTitle>"
        f"<Abstract><AbstractText>{escape(paper.abstract)}</AbstractText></Abstract><PublicationTypeList>"
        f"<PublicationType>{kind}</PublicationType></PublicationTypeList></Article></MedlineCitation></PubmedArticle>"
    )


@contextmanager
def claim_world():
    world = World()
    with anthropic_server(world.answer_as_claude) as anthropic, loopback(world.respond) as url:
        world.asked_claude, world.url = anthropic.asked, url
        world.env = anthropic.env | {
            "OPENAI_BASE_URL": f"{url}/openai/v1",
            "OPENAI_API_KEY": OPENAI_KEY,
            "WHEL_SEMANTIC_SCHOLAR_URL": f"{url}/s2",
            "WHEL_PUBMED_URL": f"{url}/pubmed",
            "WHEL_CROSSREF_URL": f"{url}/crossref",
            "WHEL_HTTP_WAIT_SCALE": 0,
            "WHEL_HTTP_ATTEMPTS": 2,
        }
        try:
            yield world
        finally:
            world.second_may_answer.set()
