"""One loopback server that stands in for every literature service.

with literature_server() as server:
    whel.with_env(**server.env).run(...)

Given the reference data, it also knows the records of the services' recorded replies.
"""

import gzip
import json
import re
from collections import Counter
from contextlib import contextmanager
from functools import cache
from urllib.parse import unquote
from xml.sax.saxutils import escape

from graphql import build_schema, graphql_sync

from tests.harness import loopback

SERVICES = ("pubmed", "clinicaltrials", "openfda", "crossref", "doi", "arxiv", "opentargets", "chembl")

_OPENFDA_META = {"last_updated": "2026-07-30"}
_ATOM_FEED = '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">{}</feed>'
# The parts of Open Targets' two schemas that the drug queries touch.
_DRUG_TYPES = """
type Drug { id: String! name: String! parentMolecule: Drug childMolecules: [Drug!]! mechanismsOfAction: Mechanisms }
type Mechanisms { rows: [Mechanism!]! }
type Mechanism { targets: [Target!]! }
type Target { approvedSymbol: String! approvedName: String! }
type Mappings { mappings: [Mapping!]! }
type Mapping { term: String! hits: [Hit!] }
type Hit { id: String! }
"""
_OPENTARGETS_SCHEMAS = {
    "present": """type Query {
        drugs(chemblIds: [String!]!): [Drug!]!
        mapIds(queryTerms: [String!]!, entityNames: [String!]): Mappings!
    }""",
    "next": """type Query {
        drugs(chemblIds: [String!]!, page: Page! = {index: 0, size: 10}): DrugPage!
        mapIds(queryTerms: [String!]!, entityNames: [EntityType!]): Mappings!
    }
    input Page { index: Int! size: Int! }
    type DrugPage { count: Int! rows: [Drug!]! }
    enum EntityType { disease drug study target variant }""",
}


@cache
def _opentargets_schema(api):
    return build_schema(_OPENTARGETS_SCHEMAS[api] + _DRUG_TYPES)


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
    names in lower case, and `molecules` ChEMBL's names by id. `opentargets_api` is `present` or `next`.
    `generic_names` lists what openFDA finds for any word of a name. `asked` lists a service's queries.
    """

    def __init__(self, reference_data=None):
        self.folder = reference_data and reference_data / "literature" / "responses"
        recordings = _recordings(self.folder) if self.folder else ({}, {}, {}, {})
        self.articles, self.studies, self.works, self.preprints = map(dict, recordings)
        self.opentargets_api = "present"
        self.generic_names = []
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

    def add_article(self, pmid, title, author="", journal="", year="", doi="", abstract="", extra=""):
        """`extra` is more XML for the article."""
        self.articles[pmid] = (
            f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><JournalIssue><PubDate>"
            f"<Year>{year}</Year></PubDate></JournalIssue><Title>{escape(journal)}</Title></Journal>"
            f"<ArticleTitle>{escape(title)}</ArticleTitle><Abstract><AbstractText>{escape(abstract)}</AbstractText>"
            f"</Abstract><AuthorList><Author><LastName>{escape(author)}</LastName></Author></AuthorList>{extra}</Article>"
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
        rows = [{"targets": [{"approvedSymbol": symbol, "approvedName": ""} for symbol in symbols]}]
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
        return (200, {"status": "ok", "message": work}) if work else (404, "Resource not found.")

    def _doi(self, path, _):
        if path.removeprefix("api/handles/") in self.other_dois:
            return 200, {"responseCode": 1, "handle": path.removeprefix("api/handles/"), "values": []}
        return 404, {"responseCode": 100}

    def _arxiv(self, _, request):
        ids = request.query["id_list"].split(",")
        for arxiv_id in ids:
            if not re.fullmatch(r"\d\d(0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+/\d{7}", arxiv_id):
                return 400, _ATOM_FEED.format(f"<entry><summary>incorrect id format for {arxiv_id}</summary></entry>")
        entries = "".join(self.preprints.get(arxiv_id, "") for arxiv_id in ids)
        return 200, _ATOM_FEED.format(entries)

    def _openfda(self, _, request):
        search = request.query["search"]
        limit = int(request.query["limit"])
        if limit >= 1000 and "api_key" not in request.query:
            return 403, {"error": {"code": "API_KEY_MISSING", "message": "No api_key was supplied."}}
        counts = self._report_counts(search)
        terms = {term: count for term, count in counts.items() if term}
        if "generic_name" in request.query.get("count", ""):
            terms = dict.fromkeys(self.generic_names, 1)
        if "count" in request.query and terms:
            commonest = sorted(terms, key=terms.get, reverse=True)[:limit]
            return 200, {"meta": _OPENFDA_META, "results": [{"term": term, "count": terms[term]} for term in commonest]}
        reaction = re.search(r'reactionmeddrapt.exact:"([^"]*)"', search)
        total = counts.get(reaction and reaction[1])
        if total and "count" not in request.query:
            return 200, {"meta": _OPENFDA_META | {"results": {"total": total}}, "results": [{}]}
        return 404, {"error": {"code": "NOT_FOUND", "message": "No matches found!"}}

    def _report_counts(self, search):
        """Without `.exact`, a name matches any product that has its words."""
        reports = self.reports | self.early_reports if "receivedate:" in search else self.reports
        counts = Counter()
        for exact, name in re.findall(r'generic_name(\.exact)?:"([^"]*)"', search):
            for product, reported in reports.items():
                if name == product.upper() if exact else name.lower() in product:
                    counts.update(reported)
        return counts

    def _opentargets(self, _, request):
        def drugs(_, chemblIds, page=None):
            found = [self.drugs[chembl_id] for chembl_id in chemblIds if chembl_id in self.drugs]
            return found if page is None else {"count": len(found), "rows": found[: page["size"]]}

        def map_ids(_, queryTerms, entityNames):
            named = {drug["name"].lower(): [{"id": drug["id"]}] for drug in self.drugs.values()}
            named |= {name: [{"id": chembl_id}] for name, chembl_id in self.synonyms.items()}
            return {"mappings": [{"term": name, "hits": named.get(name.lower())} for name in queryTerms]}

        body = json.loads(request.body)
        schema = _opentargets_schema(self.opentargets_api)
        root = {"drugs": drugs, "mapIds": map_ids}
        result = graphql_sync(schema, body["query"], root, variable_values=body["variables"])
        # The present API rejects a query with 400, and the next with 200.
        return 400 if result.errors and self.opentargets_api == "present" else 200, result.formatted

    def _chembl(self, _, request):
        ids = [each for each in request.query["molecule_chembl_id__in"].split(",") if each in self.molecules]
        return 200, {"molecules": [{"molecule_chembl_id": each, "pref_name": self.molecules[each]} for each in ids]}


@contextmanager
def literature_server(reference_data=None):
    server = LiteratureServer(reference_data)
    with loopback(server.respond) as server.url:
        yield server
