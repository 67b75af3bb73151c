"""`whel validation load`, seen through the Cypher of the stores that it writes."""

import gzip
import pickle
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from adapters.outside_graphs import files as input_files
from tests.validation.outside_graphs.files import KG_HEADER, cypher, disease, drkg, drug, gene, primekg, write

EDGES = "MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id"
TREATS = ("Compound::DB00331", "DRUGBANK::treats::Compound:Disease", "Disease::MESH:D011085")
INDICATED = ("indication", "indication", drug("DB01406"), disease("5133"))
MATRIX = "source,target,transformed_treat_score,quantile_rank"
TXGNN = "drugbank_id,disease_id,txgnn_score"


@pytest.fixture(params=["whole", "streamed"])
def either_way(request, monkeypatch):
    if request.param == "streamed":
        monkeypatch.setattr(input_files, "STREAM_ABOVE_BYTES", 200)


def test_primekg_keeps_each_edge_once_and_ids_of_two_types_apart(whel, tmp_path, either_way):
    file = primekg(
        tmp_path / "kg.csv",
        ("disease_protein", "associated with", disease("5133", "endometriosis, pelvic"), gene("5133", "PDCD1")),
        ("drug_protein", "target", drug("DB00001"), gene("5133", "PDCD1")),
        ("drug_protein", "enzyme", drug("DB00002"), gene("5133", "PDCD1")),
        ("Contraindication.", "contraindication", drug("DB00001"), disease("10079_17831")),
        ("disease_disease", "parent-child", disease("5133"), disease("10079_17831")),
    )
    manifest = whel.json("validation", "load", file)["sources"][0]
    assert (manifest["files"][0]["rows"], manifest["repeated_rows"], manifest["complete"]) == (10, 5, False)
    assert cypher(whel, "primekg", EDGES) == [
        ("5133", "ASSOCIATED_WITH", "5133"),
        ("5133", "RELATED", "10079_17831"),
        ("DB00001", "CONTRAINDICATION", "10079_17831"),
        ("DB00001", "TARGETS", "5133"),
        ("DB00002", "RELATED", "5133"),
    ]
    assert cypher(whel, "PrimeKG", "MATCH (g:Gene)-->(d:Disease) RETURN g.name, d.name") == [
        ("PDCD1", "endometriosis, pelvic")
    ]
    assert cypher(whel, "primekg", "MATCH (d:Disease {id: '10079_17831'}) RETURN d.curies") == [
        (["MONDO:0010079", "MONDO:0017831"],)
    ]


def test_drkg_is_read_from_its_archive_and_turned_by_its_entities(whel, tmp_path, either_way):
    triples = drkg(
        tmp_path / "drkg.tsv",
        TREATS,
        ("Compound::DB00331", "GNBR::Sa::Compound:Disease", "Disease::SARS-CoV2 E"),
        ("Gene::5595;5595", "DGIDB::INHIBITOR::Gene:Compound", "Compound::DB00331"),
        ("Disease::DOID:11612", "Hetionet::DaG::Disease:Gene", "Gene::367"),
        ("Gene::", "GNBR::L::Gene:Disease", "Disease::DOID:11612"),
    )
    with tarfile.open(tmp_path / "drkg.tar.gz", "w:gz") as archive:
        archive.add(write(tmp_path / "entity2src.tsv", "other"), "entity2src.tsv")
        archive.add(triples, "drkg.tsv")
    (rejection,) = whel.json("validation", "load", tmp_path / "drkg.tar.gz")["sources"][0]["rejections"]
    assert (rejection["reason"], rejection["count"]) == ("empty id", 1)
    assert cypher(whel, "drkg", EDGES) == [
        ("Compound::DB00331", "INDICATION", "Disease::MESH:D011085"),
        ("Compound::DB00331", "SIDE_EFFECT", "Disease::SARS-CoV2 E"),
        ("Compound::DB00331", "TARGETS", "Gene::5595;5595"),
        ("Gene::367", "ASSOCIATED_WITH", "Disease::DOID:11612"),
    ]


def test_a_file_cut_short_names_its_line_and_leaves_the_earlier_load(whel, tmp_path, monkeypatch):
    whel.run("validation", "load", primekg(tmp_path / "kg.csv", INDICATED))
    monkeypatch.setattr(input_files, "STREAM_ABOVE_BYTES", 200)
    cut = primekg(tmp_path / "cut.csv", *[("indication", "indication", drug("DB00002"), disease("8487"))] * 3)
    cut.write_text(cut.read_text()[:-20])
    assert "cut.csv, line 7" in whel.error("validation", "load", cut)
    assert cypher(whel, "primekg", EDGES) == [("DB01406", "INDICATION", "5133")]


def test_loading_again_replaces_and_removing_removes(whel, tmp_path):
    whel.run("validation", "load", primekg(tmp_path / "one.csv", INDICATED))
    other = primekg(tmp_path / "two.csv", ("off-label use", "off-label use", drug("DB00331"), disease("8487")))
    crosswalk = write(tmp_path / "ids.tsv", "chembl_id\tdrugbank_id", "CHEMBL1431\tDB00331")
    assert "replace the earlier load" in whel.run("validation", "load", other, crosswalk).stdout
    assert cypher(whel, "primekg", EDGES) == [("DB00331", "OFF_LABEL", "8487")]
    assert "ids.tsv" in whel.run("validation", "sources").stdout
    whel.run("validation", "remove", "primekg")
    whel.run("validation", "remove", "ids.tsv")
    assert whel.json("validation", "sources") == {"sources": [], "crosswalks": [], "unreadable": []}
    assert "not loaded" in whel.error("validation", "remove", "primekg")
    for name in ("primekg", "../whel.sqlite"):
        assert "not loaded" in whel.error("cypher", EDGES, "--graph", name)


def test_a_damaged_store_is_never_opened(whel, tmp_path):
    whel.run("validation", "load", drkg(tmp_path / "drkg.tsv", TREATS))
    store = whel.home / "outside" / "drkg.zip"
    store.write_bytes(store.read_bytes()[:5000])
    assert "damaged" in whel.json("validation", "sources")["unreadable"][0]["detail"]
    assert "Load the source again" in whel.error("cypher", EDGES, "--graph", "drkg")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scores.pkl", pickle.dumps({"prediction": 1}), "export its table as CSV"),
        ("kg.csv", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("kg.csv", b"", "empty"),
        ("kg.csv", KG_HEADER.encode(), "hold no edge"),
        ("edges.csv", b"relation,display_relation,x_index,y_index\nppi,ppi,1,2\n", "load kg.csv"),
        ("kg.csv.gz", gzip.compress(KG_HEADER.encode() * 50)[:40], "incomplete archive"),
        ("shard.parquet", b"PAR1 cut short", "incomplete Parquet"),
        ("matrix.csv", f"{MATRIX}\nCHEBI:1,MONDO:0005133,high,0.1\n".encode(), "line 2"),
        ("scores.csv", b"drugbank_id,disease_id,score\nDB00331,5133,0.5\n", "--source txgnn"),
        ("drkg.tsv", "\t".join(TREATS).encode() + b"\nCompound::DB00331\tGNBR::T", "line 2"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_cause(whel, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert message in whel.error("validation", "load", tmp_path / name)
    assert whel.json("validation", "sources")["sources"] == []


def test_in_a_folder_other_files_are_named_as_skipped(whel, tmp_path):
    write(tmp_path / "in" / "deep" / "m.csv", MATRIX, "CHEBI:6801,MONDO:0008487,3.5,0.1")
    write(tmp_path / "in" / "glossary.tsv", "word\tmeaning", "a\tb")
    loaded = whel.json("validation", "load", tmp_path / "in")
    assert [each["source"] for each in loaded["sources"]] == ["matrix"]
    assert [each["file"] for each in loaded["skipped"]] == [str(tmp_path / "in" / "glossary.tsv")]


def test_matrix_reads_alike_from_parquet_and_from_a_spreadsheets_csv(whel, tmp_path):
    columns = {
        "source": ["CHEBI:6801", "UNII:N29QWW3BUO"],
        "target": ["MONDO:0008487", "MONDO:0005133"],
        "transformed_treat_score": [None, 4.25],
        "rank_drug": [None, 3],
    }
    pq.write_table(pa.table(columns), tmp_path / "m.parquet")
    (tmp_path / "m.csv").write_bytes(
        "Source;Target;Transformed treat score;rank_drug\r\n"
        "CHEBI:6801;MONDO:0008487;;\r\nUNII:N29QWW3BUO;MONDO:0005133;4,25;3\r\n".encode("utf-16")
    )
    for name in ("m.parquet", "m.csv"):
        whel.run("validation", "load", tmp_path / name)
        assert cypher(whel, "matrix", "MATCH (a)-[r:SCORED]->(b) RETURN a.id, r.score, r.rank") == [
            ("CHEBI:6801", None, None),
            ("UNII:N29QWW3BUO", 4.25, 3),
        ]


def test_txgnns_own_frame_is_ranked_within_each_disease_and_keeps_its_relation(whel, tmp_path):
    frame = write(
        tmp_path / "rev_contraindication.csv",
        "ID,Name,Prediction,Labels",
        "5133.0,endometriosis,\"{'DB00001': -1.5, 'DB00002': np.float32(2.0), 'DB00003': 2.0}\",\"{'DB00002': -1}\"",
    )
    whel.run("validation", "load", frame)
    assert cypher(whel, "txgnn", "MATCH (a)-[r]->(b) RETURN a.id, b.id, r.detail, r.rank, r.rank_of, r.known") == [
        ("DB00001", "5133", "contraindication score", 3, 3, None),
        ("DB00002", "5133", "contraindication score", 1, 3, True),
        ("DB00003", "5133", "contraindication score", 1, 3, None),
    ]


def test_a_top_list_for_each_drug_does_not_rank_the_drugs_of_a_disease(whel, tmp_path):
    pairs = ["DB00001,5133,0.9", "DB00001,1,0.95", "DB00002,5133,0.8", "DB00002,2,0.1"]
    whel.run("validation", "load", write(tmp_path / "top.csv", TXGNN, *pairs))
    among = "the diseases that the file lists for this drug"
    assert cypher(whel, "txgnn", "MATCH (a)-[r]->(:Disease {id: '5133'}) RETURN a.id, r.rank, r.ranked_among") == [
        ("DB00001", 2, among),
        ("DB00002", 1, among),
    ]


def test_a_stray_quote_in_a_large_file_swallows_no_rows(whel, tmp_path, monkeypatch):
    monkeypatch.setattr(input_files, "STREAM_ABOVE_BYTES", 200)
    row = "indication,indication,1,DB0000{},drug,{},DrugBank,3,5133,disease,endometriosis,MONDO".format
    file = write(tmp_path / "kg.csv", KG_HEADER, row(1, "a"), row(2, '"b'), row(3, "c"), row(4, '"d"'))
    assert "quotation mark" in whel.error("validation", "load", file)


def test_a_large_gzipped_file_with_a_title_and_a_second_header_loses_no_row(whel, tmp_path, monkeypatch):
    monkeypatch.setattr(input_files, "STREAM_ABOVE_BYTES", 200)
    rows = [f"indication,indication,{drug(f'DB{n:05}', n * 7919)},{disease('5133')}" for n in range(4000)]
    lines = ["\ufeffPrimeKG, exported", "", KG_HEADER, *rows[:2], "", KG_HEADER, *rows[2:]]
    packed = gzip.compress("\r\n".join(lines).encode())
    (file := tmp_path / "kg.csv.gz").write_bytes(packed)
    assert whel.json("validation", "load", file)["sources"][0]["edges"] == {"INDICATION": 4000}
    file.write_bytes(packed[:-2000])
    assert "incomplete archive" in whel.error("validation", "load", file)


def test_several_relations_between_two_nodes_all_reach_cypher(whel, tmp_path):
    relations = [f"STRING::{kind}::Gene:Gene" for kind in ("BINDING", "CATALYSIS", "REACTION")]
    triples = [("Gene::1", relation, "Gene::2") for relation in relations]
    triples += [("Gene::1", f"Hetionet::{kind}::Gene:Anatomy", "Anatomy::UBERON:1") for kind in ("AeG", "AuG")]
    whel.run("validation", "load", drkg(tmp_path / "drkg.tsv", TREATS, *triples))
    query = (
        "MATCH (:Gene)-[r]->(n) RETURN labels(n)[0], n.type, n.title, count(r), count(DISTINCT r.relation), count(r.id)"
    )
    assert cypher(whel, "drkg", query) == [("Gene", "Gene", None, 3, 3, 0), ("Other", "Anatomy", None, 2, 2, 0)]


@pytest.mark.parametrize(
    ("bad_name", "message"),
    [('x",y', "line 4: 13 cells stand under a header of 12"), ("caf\udce9", "UTF-8"), ("two\nlines", None)],
)
def test_a_large_file_is_read_by_one_parser_that_names_the_fault(whel, tmp_path, monkeypatch, bad_name, message):
    monkeypatch.setattr("adapters.outside_graphs.files.STREAM_ABOVE_BYTES", 200)
    file = primekg(tmp_path / "kg.csv", ("indication", "indication", drug("DB00331"), disease("8487")))
    with file.open("a", errors="surrogateescape") as text:
        text.write(f"indication,indication,{drug('DB01406', bad_name)},{disease('5133')}\n")
    if message:
        assert message in whel.error("validation", "load", file)
    else:
        assert whel.json("validation", "load", file)["sources"][0]["edges"] == {"INDICATION": 2}
