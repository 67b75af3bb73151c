"""Suggestions for a name that is slightly wrong, or that only Ladybug, the embedded store of 0.1.0, knew."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA

OPENING_WORDS = ("MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN", "CALL")
KEYWORDS = (
    *OPENING_WORDS,
    *("WHERE", "ORDER", "LIMIT", "SKIP", "DISTINCT", "UNION", "YIELD", "DESC", "ASC", "AND", "CONTAINS"),
    *("STARTS", "ENDS", "WHEN", "THEN", "ELSE", "END", "NULL", "EXISTS"),
)

_LADYBUG_SPELLINGS = {
    "labels(n)[0] for a node, or type(r) for a relationship": "label",
    "toString(x), toInteger(x) or toFloat(x)": "cast",
    "toString(x)": "string to_string",
    "toInteger(x)": "to_int64 to_int32",
    "toFloat(x)": "to_double to_float",
    "relationships(p)": "rels",
    "startNode(r)": "start_node",
    "endNode(r)": "end_node",
    "log(x), which is the natural logarithm": "ln",
    "log(x) / log(2)": "log2",
    "x ^ y": "pow power",
    "ceil(x)": "ceiling",
    "coalesce(x, other)": "ifnull",
    "CASE WHEN a > b THEN a ELSE b END": "greatest",
    "CASE WHEN a < b THEN a ELSE b END": "least",
    "a + b": "concat list_concat list_cat array_concat",
    "list + [item]": "list_append array_append",
    "[item] + list": "list_prepend array_prepend",
    "item IN list": "list_contains list_has array_contains array_has",
    "list[0], counting from 0": "list_extract list_element array_extract",
    "list[0..3], counting from 0": "list_slice array_slice",
    "size(x)": "len list_len array_length",
    "reverse(list)": "list_reverse",
    "COLLECT { UNWIND list AS x RETURN x ORDER BY x }": "list_sort",
    "COLLECT { UNWIND list AS x RETURN x ORDER BY x DESC }": "list_reverse_sort",
    "COLLECT { UNWIND list AS x RETURN DISTINCT x }": "list_distinct",
    "COUNT { UNWIND list AS x RETURN DISTINCT x }": "list_unique",
    "[x IN list | x.name]": "list_transform",
    "[x IN list WHERE x > 0]": "list_filter",
    "reduce(total = 0, x IN list | total + x)": "list_sum list_reduce",
    "reduce(text = head(list), x IN tail(list) | text + ', ' + x)": "list_to_string",
    "split(text, ',')": "string_split str_split string_to_array",
    "split(text, ',')[0], counting from 0": "split_part",
    "substring(text, 0, 3), counting from 0": "substr",
    "toLower(text)": "lcase",
    "toUpper(text)": "ucase",
    "text CONTAINS part": "contains",
    "text STARTS WITH part": "starts_with prefix",
    "text ENDS WITH part": "ends_with suffix",
    "text =~ '.*pattern.*'": "regexp_matches",
    "text =~ 'pattern'": "regexp_full_match",
    "replace(text, old, new)": "regexp_replace",
    "id(n)": "offset",
    "date()": "current_date",
    "{key: value}": "struct_pack",
}
LADYBUG_FUNCTIONS = {name: form for form, names in _LADYBUG_SPELLINGS.items() for name in names.split()}


def did_you_mean(given: str, names: Iterable[str]) -> str:
    """Empty unless one name differs only by its case, its underscores or a slip: two slips, if it is a long one."""
    wanted = _folded(given[:60])
    slips = 0 if len(wanted) < 3 else 1 if len(wanted) < 8 else 2
    distances = sorted((OSA.distance(wanted, _folded(name)), name) for name in names if name != given)
    return f"Did you mean {distances[0][1]}?" if distances and distances[0][0] <= slips else ""


def _folded(name: str) -> str:
    return name.lower().replace("_", "")
