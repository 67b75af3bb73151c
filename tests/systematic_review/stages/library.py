"""Searchable stand-ins for PubMed and the registry, and exports of invented papers."""

from pathlib import Path
from urllib.parse import parse_qs

from tests.literature_server import LiteratureServer


class Catalogue(LiteratureServer):
    """`hits` maps a PubMed query, or None for any, to its PMIDs or to a status. `pages` are by their tokens."""

    def __init__(self):
        super().__init__(Path(__file__).with_name("no recordings"))
        self.hits = {}
        self.pages = {}

    def _pubmed(self, path, request):
        if path != "esearch.fcgi":
            return super()._pubmed(path, request)
        form = parse_qs(request.body.decode())
        ids = self.hits.get(form["term"][0], self.hits.get(None, []))
        if isinstance(ids, int):
            return ids, ""
        return 200, {"esearchresult": {"count": str(len(ids)), "idlist": ids[: int(form["retmax"][0])]}}

    def _clinicaltrials(self, path, request):
        if "filter.ids" in request.query:
            return super()._clinicaltrials(path, request)
        page = self.pages.get(request.query.get("pageToken"))
        return (200, page) if page else (503, "")


def nbib(pmid, title, **tags):
    return "".join(f"{tag:<4}- {value}\n" for tag, value in {"PMID": pmid, "TI": title, **tags}.items()) + "\n"


def ris(title, **tags):
    return "".join(f"{tag}  - {value}\n" for tag, value in {"TY": "JOUR", "TI": title, **tags, "ER": ""}.items())


def take(whel, *exports):
    """Import each export as a file of its own, and give how many records of each were new."""
    files = [whel.home.parent / f"export-{number}.txt" for number in range(len(exports))]
    for file, export in zip(files, exports, strict=True):
        file.write_bytes(export if isinstance(export, bytes) else export.encode())
    return [taken["new"] for taken in whel.json("study", "import", "r", *files)["items"]]


def show(whel):
    return whel.json("study", "show", "r")


def record(whel, name):
    return whel.json("study", "record", "r", name)


def judged(match, confidence):
    """A model's screening of a record whose intervention is certain."""
    sure = {"note": "", "match": "yes", "confidence": 1}
    population = {"note": "", "match": match, "confidence": confidence}
    return {"population": population, "intervention": sure, "comparator": None, "criteria": None}


def registry_entry(number):
    return {"protocolSection": {"identificationModule": {"nctId": f"NCT{number:08}", "briefTitle": f"Trial {number}"}}}


def pdf(*lines):
    """A PDF of one page, in a font that every reader has."""
    text = "BT /F1 9 Tf 40 780 Td 12 TL " + " ".join(f"({line}) '" for line in lines) + " ET"
    font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(text)}>>stream\n{text}\nendstream",
    ]
    file = "%PDF-1.4\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{file}{table}trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF".encode()


def jats(title, *paragraphs, pmcid=""):
    about = f'<article-id pub-id-type="pmc">{pmcid}</article-id>' if pmcid else ""
    front = f"<article-meta>{about}<title-group><article-title>{title}</article-title></title-group></article-meta>"
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"<article><front>{front}</front><body><sec><title>Report</title>{body}</sec></body></article>".encode()
