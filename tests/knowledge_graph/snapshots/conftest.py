"""The example, then the example with one known edit behind each change, in one workspace."""

from unittest import mock

import pytest

from knowledge_graph.building.example import folder

ENDOMETRIOSIS, MENOPAUSE = "MONDO:0005133", "GO:0042697"


def edit(facts, signals):
    drugs, genes = {drug["name"]: drug for drug in facts["drugs"]}, facts["associations"]
    facts["releases"]["opentargets"] = "27.03"
    for scores in (scores for condition in genes.values() for scores in condition.values()):
        scores["score"] *= 0.9999
    genes[MENOPAUSE]["SLC6A4"] = {"score": 0.2, "literature": 0.5}
    genes[ENDOMETRIOSIS]["GNRHR"]["genetic_association"] = 0.4
    genes["MONDO:0021722"] = {"SCN9A": {"score": 0.5, "animal_model": 0.5}}
    drugs["DIENOGEST"]["mechanisms"] = drugs["DANAZOL"]["mechanisms"][1:]
    del drugs["METFORMIN"]["phases"]
    drugs["METFORMIN"]["synonyms"] = ["Herbal blend 7"]
    facts["pathways"][1]["genes"] += [name for name in facts["genes"] if name.startswith("NDUF")][:13]
    signals["endometriosis"]["Danazol"] = ["direct efficacy 12221 F4", "direct safety 11210 F1"]
    signals["pcos"]["Relugolix"] = ["direct efficacy 11111 F1"]
    del signals["adenomyosis"]["Naproxen"]


@pytest.fixture(scope="session")
def rebuilt(example, tmp_path_factory):
    """Shared: `.copy()` it before writing."""
    base = tmp_path_factory.mktemp("rebuilt")
    files = {name: folder._read(name) for name in ("facts.yaml", "signals.yaml")}
    edit(*files.values())
    with mock.patch.object(folder, "_read", files.get):
        sources, signals = folder.write_example(base)
    whel = example.copy(base / "home")
    whel.first = whel.json("health")["snapshot"]
    whel.second = whel.json("build", "--sources", sources, "--signals", signals)["snapshot"]
    return whel
