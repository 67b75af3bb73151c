import pytest

from adapters.http import HttpPolicy
from adapters.outside_graphs.downloads import BASE_URLS, download_graphs
from domain.errors import InputError, WhelError
from tests.harness import loopback

POLICY = HttpPolicy(attempts=2, wait_scale=0)
SHARD = "data/scores/train-00000-of-00001.parquet"


def publisher(revision="a" * 40, primekg=b"relation,display_relation"):
    replies = {
        "/dataset/DRKG/drkg.tar.gz": b"\x1f\x8b drkg",
        "/api/access/datafile/6180620": primekg,
        "/api/datasets/everycure/matrix-scores": {
            "sha": revision,
            "siblings": [{"rfilename": name} for name in (SHARD, "README.md", "data/scores/../../x.parquet")],
        },
        f"/datasets/everycure/matrix-scores/resolve/{revision}/{SHARD}": b"PAR1 scores",
        "/api/datasets/everycure/drug-list/parquet/default/train/0.parquet": b"PAR1 drugs",
    }
    return loopback(lambda request: request.reply(replies[request.route]))


def fetch(url, out, *names):
    return download_graphs(names, out, POLICY, dict.fromkeys(BASE_URLS, url))


def test_each_source_lands_in_its_own_folder(tmp_path):
    with publisher() as url:
        files = fetch(url, tmp_path, "DRKG", "primekg", "matrix")
    assert {file.relative_to(tmp_path).as_posix(): file.read_bytes() for file in files} == {
        "drkg/drkg.tar.gz": b"\x1f\x8b drkg",
        "primekg/kg.csv": b"relation,display_relation",
        "matrix/revision-aaaaaaaaaaaa/train-00000-of-00001.parquet": b"PAR1 scores",
        "matrix/drug-list.parquet": b"PAR1 drugs",
    }


def test_a_sign_in_page_is_not_kept_as_the_graph(tmp_path):
    with publisher(primekg=b"<html>Sign in") as url, pytest.raises(WhelError, match=r"not kg\.csv"):
        fetch(url, tmp_path, "primekg")
    assert not list((tmp_path / "primekg").iterdir())


def test_shards_of_two_revisions_are_never_mixed(tmp_path):
    with publisher() as url:
        fetch(url, tmp_path, "matrix")
    with publisher("b" * 40) as url, pytest.raises(InputError, match="newer revision"):
        fetch(url, tmp_path, "matrix")


@pytest.mark.parametrize(("name", "message"), [("txgnn", "publishes no score table"), ("hetionet", "Choose from")])
def test_a_wrong_name_is_refused_before_any_download(tmp_path, name, message):
    with publisher() as url, pytest.raises(InputError, match=message):
        fetch(url, tmp_path, "drkg", name)
    assert not list(tmp_path.iterdir())
