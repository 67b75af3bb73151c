"""Gather the documents of one run."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from adapters.literature.clients import LiteratureClients
from adapters.tables import read_table, read_text
from adapters.whel.substrate import read_substrate_evidence
from adapters.whel.substrate_writer import stable_id, storable
from domain.cited_ids import Identifier, Scheme, parse_identifier
from domain.errors import InputError, TooLargeError
from domain.publications import Publication, Trial
from domain.signals import Document, Pipeline

MAX_IDS = 10_000
MAX_DOCUMENTS = 50_000
MAX_DOCUMENT_CHARS = 100_000
_MAX_ID_FILE_BYTES = 16 * 2**20
_ID_COLUMNS = {"pmid": ("pubmed id", "pmids"), "nct": ("nct id", "nct number")}
# A heading over a plain list: "PMID", "NCT Number".
_ID_HEADER = re.compile(r"(?:pmids?|pubmed|nct|ids?)(?:[ _-]?(?:ids?|numbers?))?", re.IGNORECASE)
# A line that starts with #, unless it is an id such as #31364893.
_COMMENT = re.compile(r"^\s*#(?!\d).*")
# The space that would split one id in two: "PMID: 31364893".
_LABEL_GAP = re.compile(r"(pmid:?|nct)\s+", re.IGNORECASE)
_REGISTERED = (Pipeline.PUBMED, Pipeline.CLINICALTRIALS)


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that was asked for and gave no document, or a document that is not read."""

    name: str
    reason: str


@dataclass
class Gathered:
    """`records` has the registry's own record of a document, by the document's id, where it was fetched."""

    documents: dict[str, Document] = field(default_factory=dict)
    records: dict[str, Publication | Trial] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, documents: Iterable[Document]) -> None:
        """A paper or a trial is one document, however it came: the last copy stands."""
        for document in documents:
            if document.pipeline in _REGISTERED and document.external_id:
                document = replace(document, id=stable_id(document.pipeline, document.external_id))
            self.documents[document.id] = storable(document)
        if len(self.documents) > MAX_DOCUMENTS:
            raise TooLargeError(f"One run takes up to {MAX_DOCUMENTS:,} documents. Split them over several runs.")


def why_unread(document: Document) -> str | None:
    if document.meta.get("retracted"):
        return "The paper is retracted."
    if not (document.text or "").strip() or document.meta.get("abstract") is False:
        return "It has no text beyond a title."
    if len(document.text or "") > MAX_DOCUMENT_CHARS:
        return f"It has more than {MAX_DOCUMENT_CHARS:,} characters."
    return None


def substrate_documents(folder: Path) -> Sequence[Document]:
    if not (folder / "documents.csv").is_file():
        raise InputError(f"{folder} has no documents.csv, so it is not a substrate. Give the folder that holds it.")
    return read_substrate_evidence(folder).documents


def parse_ids(given: Sequence[str], file: Path | None) -> list[Identifier]:
    lines = [("", text) for text in given]
    if file:
        lines += [(f"{file}, line {number}: ", line) for number, line in _id_lines(file)]
    ids = list(dict.fromkeys(identifier for place, line in lines for identifier in _ids_of(line, place)))
    if file and not ids:
        raise InputError(f"{file} has no ids. Write a PubMed id or an NCT id on each line.")
    if len(ids) > MAX_IDS:
        raise TooLargeError(f"One run takes up to {MAX_IDS:,} ids, and this has {len(ids):,}. Split them.")
    return ids


def _id_lines(file: Path) -> list[tuple[int, str]]:
    """The id columns of a table, such as PubMed's export; or else a plain list, which may have `#` comments."""
    for column in _ID_COLUMNS:
        with suppress(InputError):
            others = [name for name in _ID_COLUMNS if name != column]
            table = read_table(file, [column], others, aliases=_ID_COLUMNS, max_bytes=_MAX_ID_FILE_BYTES)
            return [(row.line, row.raw(name)) for row in table for name in _ID_COLUMNS]
    return list(enumerate(read_text(file, _MAX_ID_FILE_BYTES).splitlines(), start=1))


def _ids_of(line: str, place: str) -> Iterable[Identifier]:
    for cell in re.split(r"[,;\t|]", _COMMENT.sub("", line)):
        cell = cell.strip().strip("\"'\ufeff").strip()
        if not cell or _ID_HEADER.fullmatch(cell):
            continue
        for word in _LABEL_GAP.sub(r"\1", cell).split():
            identifier = parse_identifier(word, Scheme.PMID)
            if identifier is None or identifier.scheme not in (Scheme.PMID, Scheme.NCT):
                raise InputError(f"{place}{word[:60]!r} is neither a PubMed id (31364893) nor an NCT id (NCT04057755).")
            yield identifier


def fetch_into(gathered: Gathered, ids: Sequence[Identifier], progress: Callable[[str], None]) -> None:
    pmids = [identifier.value for identifier in ids if identifier.scheme is Scheme.PMID]
    nct_ids = [identifier.value for identifier in ids if identifier.scheme is Scheme.NCT]
    progress(f"Fetching {len(pmids):,} papers and {len(nct_ids):,} trials")
    with LiteratureClients(progress) as clients:
        papers = clients.pubmed.fetch(pmids) if pmids else {}
        trials = clients.clinicaltrials.fetch(nct_ids) if nct_ids else {}
    gathered.skipped += [Skipped(f"PMID {pmid}", "PubMed has no such record.") for pmid in pmids if pmid not in papers]
    gathered.skipped += [
        Skipped(nct_id, "ClinicalTrials.gov has no such record.") for nct_id in nct_ids if nct_id not in trials
    ]
    fetched: list[tuple[Document, Publication | Trial]] = [(_trial(trial), trial) for trial in trials.values()]
    fetched += [(_paper(pmid, paper, trials.values()), paper) for pmid, paper in papers.items()]
    gathered.add(document for document, _ in fetched)
    gathered.records |= {document.id: record for document, record in fetched}


def _paper(pmid: str, paper: Publication, trials: Iterable[Trial]) -> Document:
    """A paper that does not name its trial is tied to it by the trial's own list of results."""
    reported = {trial.nct_id for trial in trials if _lists_as_result(trial, pmid)}
    meta = {
        "year": paper.year,
        "journal": paper.container,
        "publication_types": list(paper.publication_types),
        "trial_ids": sorted({*paper.nct_ids, *reported}),
        "retracted": paper.retracted,
        "abstract": bool(paper.abstract),
    }
    text = f"{paper.title}\n\n{paper.abstract}"
    url = f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"
    return Document(
        id=stable_id(Pipeline.PUBMED, pmid),
        pipeline=Pipeline.PUBMED,
        external_id=pmid,
        title=paper.title,
        url=url,
        text=text,
        meta=meta,
    )


def _lists_as_result(trial: Trial, pmid: str) -> bool:
    return any(reference.pmid == pmid and reference.kind != "background" for reference in trial.references)


def _trial(trial: Trial) -> Document:
    design = trial.design
    fields = {
        "Conditions": trial.conditions,
        "Interventions": [intervention.name for intervention in trial.interventions],
        "Primary outcomes": trial.primary_outcomes,
        "Design": list(filter(None, (design.study_type, design.allocation, *design.phases))),
        "Status": [trial.status] if trial.status else [],
    }
    lines = "\n".join(f"{name}: {'; '.join(values)}." for name, values in fields.items() if values)
    return Document(
        id=stable_id(Pipeline.CLINICALTRIALS, trial.nct_id),
        pipeline=Pipeline.CLINICALTRIALS,
        external_id=trial.nct_id,
        title=trial.title,
        url=f"https://clinicaltrials.gov/study/{trial.nct_id}",
        text="\n\n".join(filter(None, (trial.title, trial.summary, lines))),
        meta={"kind": "trial", "status": trial.status, "trial_ids": [trial.nct_id, *trial.aliases]},
    )
