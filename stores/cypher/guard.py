"""Lets through one statement that only reads the graph.

A store's read-only mode still reads and writes files, fetches URLs and runs procedures. So Neo4j never sees
the analyst's text, but one rebuilt from its tokens: comments are blanked, and a refused keyword that serves as a
name is put in backticks. A wrong guess about what is a name thus gives a syntax error, never a clause.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from domain.errors import InputError, TooLargeError
from stores.cypher.spelling import OPENING_WORDS, did_you_mean
from stores.cypher.tokens import NAME_KINDS, Kind, Token, refusal, significant_tokens, tokenise

MAX_QUERY_CHARACTERS = 20_000
MAX_NESTING = 20

_PROCEDURES = ("db.labels", "db.relationshipTypes", "db.propertyKeys", "db.schema.visualization")
_REFUSED_WORDS = {
    "changes the graph": "CREATE INSERT MERGE SET REMOVE DELETE DETACH NODETACH FOREACH DROP ALTER",
    "reads or writes files or URLs": "LOAD COPY IMPORT EXPORT ATTACH INSTALL UNINSTALL",
    f"runs no procedures but {', '.join(_PROCEDURES)}": "CALL",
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
_PLUG_IN_REMEDY = (
    "For lists, use reduce(), [x IN list | …] or COLLECT { UNWIND list AS x RETURN DISTINCT x ORDER BY x }."
)


@dataclass(frozen=True, slots=True)
class CheckedQuery:
    """`text` is what a store may run, with its lines where they were. `parameters` are the names that it uses."""

    text: str
    parameters: frozenset[str]


def check(query: str) -> CheckedQuery:
    if len(query) > MAX_QUERY_CHARACTERS:
        raise TooLargeError(f"The query is over {MAX_QUERY_CHARACTERS:,} characters. Pass long lists as parameters.")
    tokens = significant_tokens(query)
    if not tokens:
        raise InputError("The query is empty. Try: MATCH (c:Condition) RETURN c.name")
    allowed = _allowed_calls(tokens)
    _check_words(query, tokens, allowed)
    _check_functions(query, [token for token in tokens if token not in allowed])
    _check_nesting(query, tokens)
    kept = (token for token in tokenise(query) if token.start <= tokens[-1].start)
    return CheckedQuery(
        text="".join(token.text if token in allowed else _rewritten(token) for token in kept),
        parameters=frozenset(token.name for token in tokens if token.kind is Kind.PARAMETER),
    )


def _allowed_calls(tokens: Sequence[Token]) -> set[Token]:
    """Each CALL that opens a subquery, and each that runs a listed procedure, with that procedure's name."""
    allowed: set[Token] = set()
    for position, token in enumerate(tokens):
        if token.text.upper() != "CALL":
            continue
        following = [later.text for later in tokens[position + 1 : position + 8]]
        # A procedure's name would have to come first, so a bracket can only open a subquery or its imports.
        if following[:1] in (["{"], ["("]):
            allowed.add(token)
        for procedure in _PROCEDURES:
            name = procedure.replace(".", " . ").split()
            if following[: len(name)] == name and following[len(name) : len(name) + 1] != ["."]:
                allowed.update(tokens[position : position + 1 + len(name)])
    return allowed


def _check_words(query: str, tokens: Sequence[Token], allowed: set[Token]) -> None:
    words = ["", *(token.text.upper() for token in tokens), ""]
    for token, before, word, after in zip(tokens, words, words[1:], words[2:], strict=False):
        if word == ";":
            raise refusal(query, token.start, "Only one statement is run at a time", "Send the next one by itself.")
        is_name = before in _BEFORE_A_NAME or after in _AFTER_A_NAME
        if word in _REFUSED and not is_name and token not in allowed:
            reason = f"Cypher is read-only here, and {word} {_REFUSED[word]}"
            raise refusal(query, token.start, reason, "If it is a name, put it in backticks.")
    first = words[1]
    if first not in OPENING_WORDS:
        remedy = did_you_mean(first, OPENING_WORDS) or "Start with MATCH, OPTIONAL MATCH, WITH, UNWIND, CALL or RETURN."
        raise refusal(query, tokens[0].start, f"A query cannot start with {first[:30]}", remedy)


def _check_functions(query: str, tokens: Sequence[Token]) -> None:
    name = ""
    start = 0
    for token in tokens:
        if token.text == "(" and "." in name and not _BUILT_IN.fullmatch(name):
            reason = f"Cypher is read-only here, and {name[:60]} is no built-in function, so it could do more than read"
            raise refusal(query, start, reason, _PLUG_IN_REMEDY)
        if token.kind in NAME_KINDS and name.endswith("."):
            name += token.name
        elif token.kind in NAME_KINDS:
            name = token.name
            start = token.start
        else:
            name = name + "." if token.text == "." and name else ""


def _check_nesting(query: str, tokens: Sequence[Token]) -> None:
    """Parsers recurse, and some take exponential time over nested expressions."""
    brackets = 0
    cases = 0
    for token in tokens:
        word = token.text.upper()
        brackets = max(0, brackets + (word in ("(", "[", "{")) - (word in (")", "]", "}")))
        cases = max(0, cases + (word == "CASE") - (word == "END"))
        if brackets + cases > MAX_NESTING:
            reason = f"Brackets and CASE are nested over {MAX_NESTING} deep"
            raise refusal(query, token.start, reason, "Split the expression with WITH.")


def _rewritten(token: Token) -> str:
    if token.kind is Kind.BLANK:
        return re.sub(r"[^\n]", " ", token.text)
    # Neo4j and Python disagree on which letters outside ASCII may be part of a word.
    if token.kind is Kind.WORD and (token.text.upper() in _REFUSED or not token.text.isascii()):
        return f"`{token.text}`"
    return token.text
