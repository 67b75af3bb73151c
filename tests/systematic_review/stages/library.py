"""Searchable stand-ins for PubMed and the registry, and exports of invented papers."""

import json
from urllib.parse import parse_qs

from tests.literature_server import LiteratureServer


class Catalogue(LiteratureServer):
    """`hits` maps a PubMed query to its PMIDs or to a status. `pages` maps a registry page token to a reply."""

    def __init__(self, reference_data):
        super().__init__(reference_data)
        self.hits, self.pages = {}, {}

    def page(self, name):
        return json.loads(self.recorded(f"clinicaltrials/{name}.json"))

    def _pubmed(self, path, request):
        if path != "esearch.fcgi":
            return super()._pubmed(path, request)
        form = parse_qs(request.body.decode())
        if isinstance(ids := self.hits.get(form["term"][0], []), int):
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
    return [each["new"] for each in whel.json("study", "import", "r", *files)["items"]]


def show(whel):
    return whel.json("study", "show", "r")


def record(whel, name):
    return whel.json("study", "record", "r", name)


def judged(match, confidence):
    """A model's screening of a record whose intervention is certain."""
    sure = {"note": "", "match": "yes", "confidence": 1}
    population = {"note": "", "match": match, "confidence": confidence}
    return {"population": population, "intervention": sure, "comparator": None, "criteria": None}
