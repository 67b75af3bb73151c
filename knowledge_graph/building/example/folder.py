"""The example, written as a source folder and a corpus file."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from adapters.fetch.chembl_api import ChemblRecords, Indication, Mechanism, Molecule, Target
from adapters.fetch.chembl_database import write_database
from domain.identifiers import content_id
from domain.signals import DIMENSIONS

_Facts = Mapping[str, Any]


def write_example(folder: Path) -> tuple[Path, Path]:
    """Returns the source folder and the signals file."""
    facts = _read("facts.yaml")
    sources = folder / "sources"
    signals = folder / "signals.json"
    releases = facts["releases"]
    for name, rows in _opentargets(facts).items():
        dataset = sources / "opentargets" / name
        dataset.mkdir(parents=True)
        pq.write_table(pa.Table.from_pylist(rows), dataset / "part-0.parquet")
    (sources / "chembl").mkdir()
    write_database(sources / "chembl" / "chembl.db", releases["chembl"], _chembl(facts))
    (sources / "mondo").mkdir()
    (sources / "mondo" / "mondo.obo").write_text("\n".join(_obo(facts)), encoding="utf-8")
    (sources / "releases.json").write_text(json.dumps(releases), encoding="utf-8")
    corpus = {"_meta": {"illustrative": True}, "candidates": list(_candidates(_read("signals.yaml")))}
    signals.write_text(json.dumps(corpus), encoding="utf-8")
    return sources, signals


def _read(name: str) -> Any:
    return yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _opentargets(facts: _Facts) -> dict[str, list[dict[str, Any]]]:
    targets = [
        {
            "id": ensembl_id,
            "approvedSymbol": symbol,
            "proteinIds": [{"id": accession, "source": "uniprot_swissprot"}],
            "pathways": [
                {"pathwayId": pathway["id"], "pathway": pathway["name"]}
                for pathway in facts["pathways"]
                if symbol in pathway["genes"]
            ],
        }
        for symbol, (ensembl_id, accession) in facts["genes"].items()
    ]
    overall = []
    by_datatype = []
    for condition_id, genes in facts["associations"].items():
        for symbol, scores in genes.items():
            pair = {"diseaseId": condition_id.replace(":", "_"), "targetId": facts["genes"][symbol][0]}
            overall.append(pair | {"associationScore": scores["score"]})
            by_datatype += [
                pair | {"aggregationValue": name, "associationScore": score}
                for name, score in scores.items()
                if name != "score"
            ]
    return {
        "target": targets,
        "association_overall_direct": overall,
        "association_by_datatype_direct": by_datatype,
        "interaction": _interactions(facts),
        "drug_warning": _warnings(facts),
    }


def _interactions(facts: _Facts) -> list[dict[str, Any]]:
    ensembl_ids = {symbol: ensembl_id for symbol, (ensembl_id, _) in facts["genes"].items()}
    return [
        {"targetA": ensembl_ids[first], "targetB": ensembl_ids[second], "sourceDatabase": "example", "scoring": None}
        for first, second in facts["interactions"]
    ]


def _warnings(facts: _Facts) -> list[dict[str, Any]]:
    return [
        {
            "chemblIds": [drug["id"]],
            "warningType": "Black Box Warning",
            "toxicityClass": toxicity_class,
            "description": "Model-labelled for the example, and not Open Targets' own row.",
        }
        for drug in facts["drugs"]
        for toxicity_class in facts["warnings"].get(drug["name"], ())
    ]


def _chembl(facts: _Facts) -> ChemblRecords:
    records = ChemblRecords(molecules=[], mechanisms=[], indications=[], targets=[])
    targets: dict[str, Target] = {}
    for drug in facts["drugs"]:
        records.molecules.append(_molecule(drug, drug["id"], drug["name"], drug.get("synonyms", ())))
        records.molecules.extend(_molecule(drug, salt, name, ()) for salt, name in drug.get("salts", {}).items())
        for mechanism in drug.get("mechanisms", ()):
            name = mechanism["target"]
            targets[name] = _target(name, [facts["genes"][symbol][1] for symbol in mechanism["genes"]])
            records.mechanisms.append(
                Mechanism(
                    mec_id=len(records.mechanisms),
                    molecule_chembl_id=mechanism.get("salt", drug["id"]),
                    target_chembl_id=name,
                    mechanism_of_action=f"{name} {mechanism['action'].lower()}",
                    action_type=mechanism["action"],
                )
            )
        for condition_id, phase in drug.get("phases", {}).items():
            row = {"molecule_chembl_id": drug["id"], "max_phase_for_ind": phase, "efo_id": condition_id}
            records.indications.append(Indication(drugind_id=len(records.indications), efo_term=None, **row))
    records.targets.extend(targets.values())
    return records


def _molecule(drug: _Facts, chembl_id: str, name: str, synonyms: tuple[str, ...]) -> Molecule:
    return Molecule.model_validate(
        {
            "molecule_chembl_id": chembl_id,
            "pref_name": name,
            "max_phase": drug.get("max_phase", 4),
            "molecule_hierarchy": {"parent_chembl_id": drug["id"]},
            "molecule_synonyms": [{"molecule_synonym": text, "syn_type": "OTHER"} for text in synonyms],
            "atc_classifications": [],
        }
    )


def _target(name: str, accessions: list[str]) -> Target:
    components = [{"accession": accession} for accession in accessions]
    return Target.model_validate(
        {"target_chembl_id": name, "pref_name": name, "target_type": None, "target_components": components}
    )


def _obo(facts: _Facts) -> Iterator[str]:
    yield f"format-version: 1.2\ndata-version: releases/{facts['releases']['mondo']}"
    for term in facts["terms"]:
        yield f"\n[Term]\nid: {term['id']}\nname: {term['name']}"
        yield from (f'xref: {xref} {{source="MONDO:equivalentTo"}}' for xref in term.get("xrefs", ()))
        yield from (f"is_a: {parent}" for parent in term.get("parents", ()))


def _candidates(signals: Mapping[str, Mapping[str, list[str]]]) -> Iterator[dict[str, Any]]:
    named = [(slug, drug, readings) for slug, drugs in signals.items() for drug, readings in drugs.items()]
    for number, (slug, drug, readings) in enumerate(named, start=1):
        identity = {"id": f"EXAMPLE-{number:02}", "signalId": f"{content_id(drug)}__{slug}"}
        yield identity | {"drug": drug, "conditionId": slug, "arms": list(map(_reading, readings))}


def _reading(text: str) -> dict[str, Any]:
    arm, aspect, scores, band = text.split()
    dimensions = [{"key": key, "score": int(score)} for key, score in zip(DIMENSIONS, scores, strict=True)]
    return {"arm": arm, "aspect": aspect, "dimensions": dimensions, "female": {"band": band}}
