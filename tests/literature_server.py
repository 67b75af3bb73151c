"""One loopback server that stands in for every literature service, replaying their recorded replies.

with literature_server(reference_data) as server:
    whel.with_env(**server.env).run(...)
"""

import gzip
import json
import re
from contextlib import contextmanager
from functools import cache
from urllib.parse import unquote
from xml.sax.saxutils import escape

from tests.harness import loopback

SERVICES = ("pubmed", "clinicaltrials", "openfda", "crossref", "doi", "arxiv", "opentargets", "chembl")


@cache
def _recordings(folder):
    articles, studies, works, preprints = {}, {}, {}, {}
    for path in sorted([*folder.glob("ncbi/efetch_*"), *folder.glob("ncbi/records_*")]):
        text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
        for record in re.finditer(r"<(Pubmed(?:Book)?Article)>.*?<PMID[^>]*>(\d+)<.*?</\1>", text, re.DOTALL):
            articles[record[2]] = record[0]
    for path in folder.glob("clinicaltrials/study_*.json"):
        study = json.loads(path.read_bytes())
        studies[study["protocolSection"]["identificationModule"]["nctId"]] = study
    for path in folder.glob("crossref/work_*.json"):
        work = json.loads(path.read_bytes())["message"]
        works[work["DOI"].lower()] = work
    for path in folder.glob("arxiv/id_*.xml"):
        for entry in re.finditer(r"<entry>\s*<id>[^<]*/abs/([^<]+)v\d+<.*?</entry>", path.read_text(), re.DOTALL):
            preprints[entry[1]] = entry[0]
    return articles, studies, works, preprints


class LiteratureServer:
    """Change what it knows through its attributes.

    `failures[service]` is a `(status, body)` for every request, or a list of them to use up first.
    `reports[drug]` maps a reaction in capitals, or None for all, to a count; `early_reports` answers in its place
    when the query has a date limit. `drugs` holds Open Targets' drug objects, `synonyms` their ids by other
    names in lower case, and `molecules` ChEMBL's names by id. `asked` lists a service's queries.
    """

    def __init__(self, reference_data):
        self.folder = reference_data / "literature" / "responses"
        self.articles, self.studies, self.works, self.preprints = map(dict, _recordings(self.folder))
        self.other_dois = {"10.7275/jyj1-4868"}
        self.reports = {"pembrolizumab": {None: 60_000, "MALIGNANT NEOPLASM PROGRESSION": 12_016}}
        self.early_reports = {}
        self.drugs = {}
        self.synonyms = {}
        self.molecules = {}
        self.failures = {}
        self.requests = []
        self.url = None

    @property
    def env(self):
        """The settings that send every client here, without pauses."""
        urls = {f"WHEL_{service.upper()}_URL": f"{self.url}/{service}" for service in SERVICES}
        urls["WHEL_OPENTARGETS_API_URL"] = urls.pop("WHEL_OPENTARGETS_URL")
        return urls | {"WHEL_HTTP_WAIT_SCALE": 0, "WHEL_HTTP_ATTEMPTS": 2}

    def recorded(self, name):
        return (self.folder / name).read_bytes()

    def asked(self, service):
        return [query for name, query in self.requests if name == service]

    def add_article(self, pmid, title, author="", journal="", year="", doi="", abstract=""):
        self.articles[pmid] = (
            f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><JournalIssue><PubDate>"
            f"<Year>{year}</Year></PubDate></JournalIssue><Title>{escape(journal)}</Title></Journal>"
            f"<ArticleTitle>{escape(title)}</ArticleTitle><Abstract><AbstractText>{escape(abstract)}</AbstractText>"
            f"</Abstract><AuthorList><Author><LastName>{escape(author)}</LastName></Author></AuthorList></Article>"
            f'</MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">{escape(doi)}</ArticleId>'
            "</ArticleIdList></PubmedData></PubmedArticle>"
        )

    def add_work(self, doi, title, author, journal, year):
        self.works[doi] = {
            "DOI": doi,
            "title": [title],
            "author": [{"family": author}],
            "container-title": [journal],
            "issued": {"date-parts": [[year]]},
        }

    def add_preprint(self, arxiv_id, title, author, year):
        self.preprints[arxiv_id] = (
            f"<entry><id>http://arxiv.org/abs/{arxiv_id}v1</id><title>{escape(title)}</title>"
            f"<published>{year}-01-01T00:00:00Z</published><author><name>{escape(author)}</name></author></entry>"
        )

    def add_study(self, nct_id, title, **identification):
        module = {"nctId": nct_id, "briefTitle": title} | identification
        self.studies[nct_id] = {"protocolSection": {"identificationModule": module}}

    def add_drug(self, chembl_id, name, symbols=(), **relatives):
        rows = [{"targets": [{"approvedSymbol": symbol} for symbol in symbols]}]
        mechanisms = {"rows": rows} if symbols else None
        family = {"parentMolecule": None, "childMolecules": []} | relatives
        self.drugs[chembl_id] = {"id": chembl_id, "name": name, "mechanismsOfAction": mechanisms} | family
        return self.drugs[chembl_id]

    def respond(self, request):
        service, _, path = request.route.lstrip("/").partition("/")
        posted = json.loads(request.body) if service == "opentargets" else {}
        self.requests.append((service, request.query | posted | {"route": request.route}))
        failure = self.failures.get(service)
        if isinstance(failure, list):
            failure = failure.pop(0) if failure else None
        if service not in SERVICES:
            failure = (404, "<html>No such page</html>")
        status, body = failure or getattr(self, f"_{service}")(unquote(path), request)
        request.reply(body, status)

    def _pubmed(self, _, request):
        records = "".join(self.articles.get(pmid, "") for pmid in request.query["id"].split(","))
        return 200, f'<?xml version="1.0" ?>\n<PubmedArticleSet>{records}</PubmedArticleSet>'

    def _clinicaltrials(self, _, request):
        def names(study):
            module = study["protocolSection"]["identificationModule"]
            return {module["nctId"], *module.get("nctIdAliases", ())}

        wanted = set(request.query["filter.ids"].split(","))
        return 200, {"studies": [study for study in self.studies.values() if names(study) & wanted]}

    def _crossref(self, path, _):
        work = self.works.get(path.removeprefix("works/").lower())
        return (200, {"status": "ok", "message": work}) if work else (404, self.recorded("crossref/work_404.txt"))

    def _doi(self, path, _):
        if path.removeprefix("api/handles/") in self.other_dois:
            return 200, self.recorded("doi_org/handle_found_datacite.json")
        return 404, {"responseCode": 100}

    def _arxiv(self, _, request):
        ids = request.query["id_list"].split(",")
        for arxiv_id in ids:
            if not re.fullmatch(r"\d\d(0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+/\d{7}", arxiv_id):
                return 400, self.recorded("arxiv/id_malformed_400.xml").replace(b"abc", arxiv_id.encode())
        entries = "".join(self.preprints.get(arxiv_id, "") for arxiv_id in ids)
        return 200, self.recorded("arxiv/id_unknown_empty.xml").decode().replace("</feed>", f"{entries}</feed>")

    def _openfda(self, _, request):
        search = request.query["search"]
        drug, *reaction = re.findall(r'"([^"]*)"', search)
        counts = self.reports.get(drug.lower(), {})
        if "receivedate:" in search:
            counts = self.early_reports.get(drug.lower(), counts)
        if "count" in request.query and counts:
            terms = sorted(filter(None, counts), key=counts.get, reverse=True)[: int(request.query["limit"])]
            results = [{"term": term, "count": counts[term]} for term in terms]
            return 200, json.loads(self.recorded("openfda/event_count_reactions.json")) | {"results": results}
        if total := counts.get(reaction[0] if reaction else None):
            page = json.loads(self.recorded("openfda/event_search_total_2015.json"))
            page["meta"]["results"]["total"] = total
            return 200, page
        return 404, self.recorded("openfda/not_found_404.json")

    def _opentargets(self, _, request):
        variables = json.loads(request.body)["variables"]
        if "ids" in variables:
            return 200, {"data": {"drugs": [self.drugs[each] for each in variables["ids"] if each in self.drugs]}}
        named = {drug["name"].lower(): [{"id": drug["id"]}] for drug in self.drugs.values()}
        named |= {name: [{"id": chembl_id}] for name, chembl_id in self.synonyms.items()}
        mappings = [{"term": name, "hits": named.get(name.lower())} for name in variables["names"]]
        return 200, {"data": {"mapIds": {"mappings": mappings}}}

    def _chembl(self, _, request):
        ids = [each for each in request.query["molecule_chembl_id__in"].split(",") if each in self.molecules]
        return 200, {"molecules": [{"molecule_chembl_id": each, "pref_name": self.molecules[each]} for each in ids]}


@contextmanager
def literature_server(reference_data):
    server = LiteratureServer(reference_data)
    with loopback(server.respond) as server.url:
        yield server
