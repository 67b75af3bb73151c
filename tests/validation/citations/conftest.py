import json

import pytest

from tests.literature_server import literature_server


@pytest.fixture
def server():
    with literature_server() as running:
        paper = ("Estriol and urinary infections in women: a trial", "Müller", "Fertility and Sterility", 2011)
        running.add_article("111111", *paper, doi="10.1000/estriol")
        running.add_work("10.1000/estriol", *paper)
        running.add_article("222222", "Letrozole for ovulation", "Okafor", "Human Reproduction", 2014, "10.1000/let")
        running.add_work("10.1000/let", "Letrozole for ovulation", "Okafor", "Human Reproduction", 2014)
        running.add_preprint("1707.08567", "Graphs of drugs", "Ann Lee", 2017)
        running.add_study("NCT00872469", "Tranexamic acid after birth")
        yield running


@pytest.fixture
def whel(whel, server):
    return whel.with_env(**server.env)


@pytest.fixture
def verify(whel, tmp_path):
    """The audit of a file with this content."""

    def run(content, name="references.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return whel.json("verify", "citations", path)

    return run


@pytest.fixture
def check(verify):
    """The finding on one row of a table."""
    return lambda **row: verify(json.dumps([row]))["items"][0]
