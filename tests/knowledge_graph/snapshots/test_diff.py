"""Each change is traced to the edit that made it, and to no other, although every score has moved."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.biology import (
    Association,
    Biology,
    Indication,
    Named,
    Pathway,
    Provenance,
    SuppliedAssociation,
    SuppliedBy,
    Targeting,
    Targets,
)
from domain.graph import Relation
from domain.resolution import EntityKind, Resolution, ResolutionStatus
from domain.support import DEFAULT_THRESHOLDS
from knowledge_graph.snapshots import diff
from knowledge_graph.snapshots.edge_causes import edge_causes
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.rule import Rule


@pytest.fixture(scope="module")
def found(rebuilt):
    return rebuilt.json("diff")


def item(found, drug, condition):
    [only] = [entry for entry in found["items"] if (entry["drug"], entry["condition"]) == (drug, condition)]
    return only


@pytest.mark.parametrize(
    ("drug", "condition", "field", "values", "kind", "summary"),
    [
        ("Paroxetine", "menopause", "tag", ("silent", "supports"), "edge", "SLC6A4 ASSOCIATED_WITH Menopause: added"),
        ("Relugolix", "endometriosis", "basis", ("other_drugs", "genetic"), "edge", "genetic_association null -> 0.4"),
        ("Dienogest", "endometriosis", "level", (None, "target"), "edge", "DIENOGEST TARGETS PGR: added"),
        ("Metformin", "pcos", "circular", (True, False), "edge", "METFORMIN STUDIED_FOR polycystic"),
        ("Sitagliptin", "pcos", "level", ("pathway", None), "pathway_size", "gene_count 13 -> 26"),
        ("Herbal blend 7", "pcos", "tag", ("silent", "supports"), "resolution", "needs_review -> resolved"),
        ("Gabapentin", "vulvodynia", "reason", ("condition_not_in_source", "no_path"), "condition", "genes 0 -> 1"),
        ("Danazol", "endometriosis", "tier", ("strong", "moderate"), "reading", "band F1 -> F4"),
    ],
)
def test_a_change_has_its_one_cause(found, drug, condition, field, values, kind, summary):
    changed = item(found, drug, condition)
    assert field in changed["fields"]
    assert (changed["before"][field], changed["after"][field]) == values
    assert [(cause["kind"], summary in cause["summary"]) for cause in changed["causes"]] == [(kind, True)]


def test_a_cause_names_its_edge_and_the_release_behind_it(found):
    [cause] = item(found, "Paroxetine", "menopause")["causes"]
    assert (cause["edge"]["end"], cause["before"], cause["after"]["score"]) == ("GO:0042697", None, 0.2)
    assert {(entry["source"], entry["after"]) for entry in cause["inputs"]} == {("Open Targets", "27.03")}
    assert [e["source"] for e in item(found, "Dienogest", "endometriosis")["causes"][0]["inputs"]] == ["ChEMBL"]


def test_signals_that_came_or_went_are_listed_and_drift_is_not(found, rebuilt):
    assert (found["before"], found["after"]) == (rebuilt.first, rebuilt.second)
    assert [(entry["drug"], entry["change"]) for entry in found["items"][-2:]] == [
        ("Relugolix", "added"),
        ("Naproxen", "removed"),
    ]
    assert "Estradiol" not in {entry["drug"] for entry in found["items"]}
    assert found["total"] + found["unchanged"] == 30


def test_the_other_way_round_has_the_same_edges(found, rebuilt):
    def edges(answer):
        return {cause["edge"]["id"] for entry in answer["items"] for cause in entry["causes"] if cause["edge"]}

    assert edges(rebuilt.json("diff", "live", rebuilt.first[:8])) == edges(found)


def test_the_route_pages_the_same_answer(found, rebuilt):
    with rebuilt.client() as client:
        assert client.get("/v1/diff?limit=2&offset=1").json() == found | {
            "items": found["items"][1:3],
            "limit": 2,
            "offset": 1,
        }
        assert len(client.get("/v1/diff?format=tsv").text.splitlines()) == found["total"] + 1
        assert client.get("/v1/diff?before=nothing").status_code == 404
    assert "Open Targets 26.03-26.06 excerpt -> 27.03" in rebuilt.run("diff").stdout


def test_a_stated_tier_is_its_own_cause(whel, tmp_path):
    for tier in ("emerging", "strong"):
        (table := tmp_path / "own.csv").write_text(f"drug,condition,tier\ndanazol,pcos,{tier}\n")
        whel.run("build", "--example", "--signals", table)
    [changed] = whel.json("diff")["items"]
    assert [cause["summary"] for cause in changed["causes"]] == ["The stated tier: tier emerging -> strong"]


def test_a_curators_exclusion_is_its_own_cause(whel, tmp_path):
    corpus = tmp_path / "corpus.json"
    for curation_class in ("drug", "exclude"):
        signal = {"signalId": "one", "drug": "danazol", "conditionId": "pcos", "curationClass": curation_class}
        corpus.write_text(json.dumps({"candidates": [signal | {"arms": []}]}))
        whel.run("build", "--example", "--signals", corpus)
    [changed] = whel.json("diff")["items"]
    [cause] = changed["causes"]
    assert cause["summary"].endswith("excluded_by_curators false -> true")
    assert whel.run("diff").stdout.count("excluded by Whel's curators") == 1


def test_knowledge_and_net_effects_are_causes_and_name_their_input(example, tmp_path):
    (tmp_path / "ours.csv").write_text(
        "subject,relation,object,detail,source\n"
        "SLC6A4,associated_with,PMDD,,Our screen\n"
        "GPD2,protects_against,PCOS,,Our theory\n"
    )
    effects = "raises: [agonist]\nlowers: [inhibitor]\n"
    (tmp_path / "net_effects.yaml").write_text(effects)
    whel = example.copy(tmp_path / "home").with_env(WHEL_CONFIG_DIR=tmp_path)
    whel.run("build", "--example", "--knowledge", tmp_path / "ours.csv")
    found = whel.json("diff")
    assert "net_effects.yaml" in found["configuration"]

    metformin = item(found, "Metformin", "pcos")
    [cause] = metformin["causes"]
    assert (metformin["fields"], metformin["after"]["direction"]) == (["direction"], "opposed")
    assert cause["summary"] == "Evidence for a drug that raises GPD2, from Our theory: added"
    assert [changed["dataset"] for changed in cause["inputs"]] == ["knowledge"]

    edge = next(cause for cause in item(found, "SSRIs", "pmdd")["causes"] if cause["edge"])
    assert edge["summary"].endswith("added (supplied from Our screen)")
    assert [changed["dataset"] for changed in edge["inputs"]] == ["knowledge"]

    summaries = [cause["summary"] for cause in item(found, "Relugolix", "endometriosis")["causes"]]
    assert "The net effect of RELUGOLIX on GNRHR: effect [lowers] -> [other]" in summaries
    assert "direction unknown -> opposed" in whel.run("diff").stdout


@pytest.mark.xdist_group("neo4j")
def test_neo4j_holds_one_snapshot_yet_compares_and_rolls_back(found, rebuilt, example, neo4j_server, tmp_path):
    whel = rebuilt.copy(tmp_path / "home").on_neo4j(neo4j_server)
    whel.run("load")
    diff._last.clear()
    assert whel.json("diff") == found
    assert whel.json("snapshots", "rollback")["store"] == "neo4j"
    assert whel.json("signals") == example.json("signals")


GENES, DRUGS = ("g1", "g2"), ("drug", "other")
SCORES = st.sampled_from([0.05, 0.2, 0.5])
FACTS = {
    **{("targets", drug, gene): st.booleans() for drug in DRUGS for gene in GENES},
    **{("member", gene): st.booleans() for gene in GENES},
    **{("indicated", drug): st.booleans() for drug in DRUGS},
    **{("score", gene): SCORES for gene in GENES},
    **{
        ("datatypes", gene): st.dictionaries(st.sampled_from(["genetic_association", "clinical", "literature"]), SCORES)
        for gene in GENES
    },
    **{("supplied", gene): st.sampled_from(["no row", None, 0.05, 0.5]) for gene in GENES},
    ("size",): st.sampled_from([25, 26]),
}


def graph_of(facts):
    stated = Provenance("edge", Relation.TARGETS, "source", "1", "licence")
    links = {gene: replace(stated, edge=gene) for gene in GENES}
    supplied = {
        gene: (SuppliedAssociation(facts["supplied", gene], SuppliedBy("ours"), replace(stated, edge=f"our {gene}")),)
        for gene in GENES
        if facts["supplied", gene] != "no row"
    }
    targeting = Targeting("", None, None, None, (), stated)
    targets = {d: tuple(replace(targeting, gene_id=g) for g in GENES if facts["targets", d, g]) for d in DRUGS}
    biology = Biology(
        *({name: Named(name, name) for name in names} for names in (DRUGS, GENES, ["condition"])),
        pathways={"p": Pathway("p", "p", facts["size",])},
        targets=Targets.of({drug: edges for drug, edges in targets.items() if edges}),
        associations={"condition": {g: Association(facts["score", g], facts["datatypes", g], links[g]) for g in GENES}},
        memberships={gene: {"p": stated} for gene in GENES if facts["member", gene]},
        indications={"condition": {drug: Indication("phase_2", stated) for drug in DRUGS if facts["indicated", drug]}},
        symptom_reports={},
        supplied_associations={"condition": supplied},
    )
    return SimpleNamespace(biology=biology, index=SupportIndex(biology), drugs={})


def outcome(graph):
    drug = Resolution("drug", ResolutionStatus.RESOLVED, EntityKind.DRUG, ("drug",))
    ruling = Rule(graph.index, {}, "condition", DEFAULT_THRESHOLDS).apply(drug, ())
    has_a_target = ruling.reason != "drug_has_no_known_target"
    return ruling.level, has_a_target, ruling.basis, ruling.circular


@given(st.fixed_dictionaries(FACTS), st.fixed_dictionaries(FACTS))
def test_there_is_a_cause_exactly_when_the_ruling_changes(old, new):
    """Walk from one graph to another, a fact at a time."""
    for key, value in new.items():
        before = graph_of(old)
        old = old | {key: value}
        after = graph_of(old)
        causes = edge_causes(before, after, "drug", "condition", ["drug"])
        assert len(causes) == (outcome(before) != outcome(after)), key
