"""What the guard refuses and lets through, and that its text means to the store what it meant to the guard."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.errors import InputError
from stores.cypher.guard import check

REFUSED = [
    ("CREATE (n:Drug {id: 'x'})", "CREATE changes the graph"),
    ("MATCH (n) sEt n.name = 'x'", "SET changes the graph"),
    ("MATCH (n)/**/DETACH/**/DELETE n", "DETACH changes"),
    ("MATCH (n) WHERE EXISTS { CREATE (m) } RETURN n", "CREATE changes"),
    ("MATCH (n) FOREACH (x IN [1] | MERGE (m))", "FOREACH changes"),
    ("WITH 1 AS x LOAD FROM 'own.csv' RETURN *", "files or URLs"),
    ("LOAD CSV FROM 'file:///own.csv' AS row RETURN row", "files or URLs"),
    ("COPY (MATCH (n) RETURN n.id) TO 'own.csv'", "files or URLs"),
    ("PROFILE COPY (RETURN 1) TO 'own.csv'", "files or URLs"),
    ("EXPORT DATABASE 'own'", "files or URLs"),
    ("INSTALL json", "files or URLs"),
    ("CHECKPOINT", "administers"),
    ("RETURN 1 AS x UNION USE system RETURN 2 AS x", "administers"),
    ("SHOW TRANSACTIONS", "administers"),
    ("WITH * CALL dbms.listConfig() YIELD name RETURN name", "no procedures but db.labels"),
    ("CALL db.labels.more()", "procedures"),
    ("CALL `db`.labels()", "procedures"),
    ("CALL { CREATE (n) } RETURN 1", "CREATE changes"),
    ("CALL () { CALL pagerank() } RETURN 1", "procedures"),
    ("CALL { LOAD CSV FROM 'own.csv' AS row RETURN row } RETURN row", "files or URLs"),
    ("RETURN db.labels()", "no built-in function"),
    ("MACTH (n) RETURN n", "cannot start with MACTH (line 1, column 1). Did you mean MATCH?"),
    ("CALL timeout=0", "procedures"),
    ("BEGIN TRANSACTION", "Start with MATCH"),
    ("RETURN 1; RETURN 2", "one statement"),
    ("RETURN 'a\\\\'; RETURN 2 //'", "one statement"),
    ("RETURN 1 AS `a\\`; RETURN 2 AS `b`", "one statement"),
    ("MATCH (n) // note\rDELETE n", "DELETE changes"),
    ("RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})", "no built-in function"),
    ("RETURN `apoc` /**/ . `version` ()", "no built-in function"),
    ("RETURN `apoc.version`()", "no built-in function"),
    ("RETURN [1..apoc.version()]", "no built-in function"),
    ("RETURN date.truncate.more()", "no built-in function"),
    ("MATCH (n) \\u0044ELETE n", "Unicode escape"),
    ("WITH 'a\\u0027 AS x CALL db.labels() //' RETURN 1", "Unicode escape"),
    ("RETURN 'a\\uu005C', ' CALL '", "Unicode escape"),
    ("WITH 1 AS `a\\u0060 CALL db.labels() //` RETURN 1", "Unicode escape"),
    ("MATCH (n) WHERE n.x = 1DELETE n", "runs into a word"),
    ("RETURN 'a", "string is never closed"),
    ("RETURN 1 /* a", "comment is never closed"),
    ("RETURN ‘a’", "typographic quote"),
    ("RETURN '\x00'", "NUL"),
    (" // nothing\n;", "empty"),
    ("RETURN " + "(" * 21 + "1" + ")" * 21, "nested over 20"),
    ("RETURN " + "CASE WHEN true THEN " * 21 + "1" + " END" * 21, "nested over 20"),
    ("RETURN 1" + " " * 20_000, "20,000 characters"),
]


@pytest.mark.parametrize(("query", "reason"), REFUSED, ids=lambda value: value[:30])
def test_a_refusal_gives_its_reason_before_any_store_is_needed(whel, query, reason):
    assert reason in whel.error("cypher", query)


def test_a_refusal_says_where(whel):
    assert "(line 2, column 3)" in whel.error("cypher", "MATCH (n)\n  DELETE n")


@pytest.mark.parametrize(
    "query",
    [
        "WITH 1 AS as WITH as LOAD FROM 'own.csv' RETURN *",
        "WITH 1. LOAD FROM 'own.csv' RETURN *",
        "RETURN 1 // \\u000a LOAD FROM 'own.csv'",
        "WITH 1 AS x /* **/ WITH '*/ LOAD FROM \"own.csv\" //' AS y RETURN y",
    ],
)
def test_a_keyword_taken_for_a_name_or_a_comment_cannot_start_a_clause(query):
    text = check(query).text
    assert "LOAD" not in re.sub(r"'[^']*'|`[^`]*`", "", text)
    assert "/*" not in text


PIECES = [
    "LOAD",
    "set",
    "call",
    "AS",
    "x",
    "1",
    ".",
    ":",
    ",",
    "(",
    ")",
    "'",
    '"',
    "`",
    "\\",
    "//",
    "/*",
    "*/",
    "\n",
    " ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_no_refused_word_is_ever_left_bare(pieces):
    try:
        text = check("RETURN " + "".join(pieces)).text
    except InputError:
        return
    bare = re.sub(r"""(?s)'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|`[^`]*`""", " ", text)
    assert not re.search(r"(?i)\b(load|set)\b|\bcall\b(?!\s*[({])|//|/\*", bare)
    assert check(text).text == text
