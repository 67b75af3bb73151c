"""Recall@3 of the paper ranking: each SciFact claim against every abstract of a folder of gold sets.

python benchmarks/claim_papers.py GOLD_FOLDER
"""

import gzip
import json
import sys
import tempfile
import time
from pathlib import Path

from claim_verdicts.evaluation.measuring import evaluate_papers
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings

CLAIMS = "entailment/scifact_dev_pairs.jsonl.gz"
_TABLES = (
    "screening/cohen2006_Estrogens.csv.gz",
    "sex/mesh_check_tags.jsonl.gz",
    "sex/participant_demographics_spans.jsonl.gz",
    "rct_direction/evidence_inference_abstracts.jsonl.gz",
    "rct_numbers/pico_corpus_spans.jsonl.gz",
)


def pool_files(gold: Path, scratch: Path) -> list[Path]:
    """The sets that are tables of abstracts as they are, and a table made of the two that are not."""
    with gzip.open(gold / "entailment/pubmedqa_labelled.json.gz") as file:
        abstracts = [" ".join([*paper["CONTEXTS"], paper["LONG_ANSWER"]]) for paper in json.load(file).values()]
    with gzip.open(gold / "rct_numbers/llm_meta_analysis_texts.jsonl.gz") as file:
        abstracts += [json.loads(line)["markdown"].split(" # ")[0] for line in file]
    made = scratch / "abstracts.jsonl"
    made.write_text("".join(json.dumps({"abstract": abstract}) + "\n" for abstract in abstracts))
    return [*(gold / name for name in _TABLES), made]


def main(gold: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pool = pool_files(gold, Path(folder))
        started = time.process_time()
        measured = evaluate_papers(Service(Settings(home=Path(folder))), gold / CLAIMS, pool)
    print(f"recall@3 {measured.result}; {dict(measured.figures)}; {time.process_time() - started:.1f} s of CPU")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
