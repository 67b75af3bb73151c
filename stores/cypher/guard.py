"""Lets through one statement that only reads the graph.

A store's read-only mode still reads and writes files, fetches URLs and runs procedures. So the store never sees
the analyst's text, but one rebuilt from its tokens: comments are blanked, and a refused keyword that serves as a
name is put in backticks. A wrong guess about what is a name thus gives a syntax error, never a clause.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from domain.errors import InputError, TooLargeError
from stores.cypher.tokens import Kind, Token, refusal, tokenise

MAX_QUERY_CHARACTERS = 20_000
MAX_NESTING = 20

_OPENING_WORDS = ("MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN")
_REFUSED_WORDS = {
    "changes the graph": "CREATE INSERT MERGE SET REMOVE DELETE DETACH NODETACH FOREACH DROP ALTER",
    "reads or writes files or URLs": "LOAD COPY IMPORT EXPORT ATTACH INSTALL UNINSTALL",
    "runs procedures and subqueries (EXISTS {} and COUNT {} are allowed)": "CALL",
    "administers the database": "USE SHOW TERMINATE CHECKPOINT GRANT DENY REVOKE",
}
_REFUSED = {word: reason for reason, words in _REFUSED_WORDS.items() for word in words.split()}
_BEFORE_A_NAME = frozenset(
    ". : , ( [ | = < > + - / AS BY RETURN WITH WHERE DISTINCT UNWIND AND OR XOR NOT IN CASE WHEN THEN ELSE".split()  # noqa: SIM905
)
_AFTER_A_NAME = frozenset(": . , ) ] } = AS".split())  # noqa: SIM905
# Neo4j's own functions with a namespace. Any other comes from a plug-in, and may do anything.
_BUILT_IN = re.compile(
    r"(?:date|datetime|localdatetime|localtime|time)\.(?:truncate|realtime|statement|transaction)"
    r"|datetime\.fromepoch(?:millis)?|duration\.(?:between|inmonths|indays|inseconds)"
    r"|point\.(?:distance|withinbbox)|vector\.similarity\.(?:cosine|euclidean)",
    re.IGNORECASE | re.ASCII,
)
_NAMES = (Kind.WORD, Kind.QUOTED_NAME)


@dataclass(frozen=True, slots=True)
class CheckedQuery:
    """`text` is what a store may run, with its lines where they were. `parameters` are the names that it uses."""

    text: str
    parameters: frozenset[str]


def check(query: str) -> CheckedQuery:
    if len(query) > MAX_QUERY_CHARACTERS:
        raise TooLargeError(f"The query is over {MAX_QUERY_CHARACTERS:,} characters. Pass long lists as parameters.")
    everything = list(tokenise(query))
    tokens = [token for token in everything if token.kind is not Kind.BLANK]
    while tokens and tokens[-1].text == ";":
        tokens.pop()
    if not tokens:
        raise InputError("The query is empty. Try: MATCH (c:Condition) RETURN c.name")
    _check_words(query, tokens)
    _check_functions(query, tokens)
    _check_nesting(query, tokens)
    return CheckedQuery(
        "".join(_rewritten(token) for token in everything if token.start <= tokens[-1].start),
        frozenset(token.name for token in tokens if token.kind is Kind.PARAMETER),
    )


def _check_words(query: str, tokens: Sequence[Token]) -> None:
    words = ["", *(token.text.upper() for token in tokens), ""]
    for token, before, word, after in zip(tokens, words, words[1:], words[2:], strict=False):
        if word == ";":
            raise refusal(query, token.start, "Only one statement is run at a time. Send the next one by itself")
        if word in _REFUSED and before not in _BEFORE_A_NAME and after not in _AFTER_A_NAME:
            reason = f"Cypher is read-only here, and {word} {_REFUSED[word]}. If it is a name, put it in backticks"
            raise refusal(query, token.start, reason)
    if words[1] not in _OPENING_WORDS:
        reason = (
            f"Cypher is read-only here. Start with MATCH, OPTIONAL MATCH, WITH, UNWIND or RETURN, not {words[1][:30]}"
        )
        raise refusal(query, tokens[0].start, reason)


def _check_functions(query: str, tokens: Sequence[Token]) -> None:
    name, start, previous = "", 0, ""
    for token in tokens:
        if token.text == "(" and "." in name and not _BUILT_IN.fullmatch(name):
            reason = f"Cypher is read-only here, and {name[:60]} is no built-in function, so it could do more than read"
            raise refusal(query, start, reason)
        if token.kind in _NAMES:
            name, start = (name + token.name, start) if previous == "." and name else (token.name, token.start)
        else:
            name = name + "." if token.text == "." and name else ""
        previous = token.text


def _check_nesting(query: str, tokens: Sequence[Token]) -> None:
    """Ladybug's parser takes exponential time over nested expressions."""
    brackets = cases = 0
    for token in tokens:
        word = token.text.upper()
        brackets = max(0, brackets + (word in ("(", "[", "{")) - (word in (")", "]", "}")))
        cases = max(0, cases + (word == "CASE") - (word == "END"))
        if brackets + cases > MAX_NESTING:
            reason = f"Brackets and CASE are nested over {MAX_NESTING} deep. Split the expression with WITH"
            raise refusal(query, token.start, reason)


def _rewritten(token: Token) -> str:
    if token.kind is Kind.BLANK:
        return re.sub(r"[^\n]", " ", token.text)
    # The stores disagree on which letters outside ASCII may be part of a word.
    if token.kind is Kind.WORD and (token.text.upper() in _REFUSED or not token.text.isascii()):
        return f"`{token.text}`"
    return token.text
