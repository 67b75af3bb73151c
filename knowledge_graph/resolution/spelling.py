"""What the spellings of one name share. Nothing here may make two substances or two diseases equal."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "κ": "kappa", "ω": "omega"}
_MARKS = str.maketrans({"®": " ", "™": " ", "©": " ", "ß": "β", "´": "'"})
_LETTERS = str.maketrans(
    {letter: f" {name} " for letter, name in _GREEK.items()}
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’", "'")
    | {"μ": "u", "±": "+/-", "⁄": "/"}
)
# Optical signs become words, or dropping punctuation would turn one isomer into the other.
_SIGNS = {"+": "(plus-isomer)", "-": "(minus-isomer)"}
_SIGN = re.compile(r"\(([+-]|\+/?-)\)")
# A prefix that names an isomer, as in "(S)-ketamine". Its brackets are dropped, as they hold no gloss.
_STEREO = re.compile(r"\((plus-isomer|minus-isomer|racemic|[rsez]|rs)\)\s?-")

_WORDS = {
    "alfa": "alpha",
    "aluminium": "aluminum",
    "analogue": "analog",
    "analogues": "analogs",
    "besilate": "besylate",
    "cipionate": "cypionate",
    "embonate": "pamoate",
    "enantate": "enanthate",
    "hbr": "hydrobromide",
    "hcl": "hydrochloride",
    "mesilate": "mesylate",
    "tosilate": "tosylate",
    "tumour": "tumor",
    "vit": "vitamin",
    "vitamins": "vitamin",
}
# British against American, and the INN's simplified letters against the USAN's.
_LETTER_GROUPS = (
    ("ph", "f"),
    ("th", "t"),
    ("oe", "e"),
    ("ae", "e"),
    ("cicl", "cycl"),
    ("trofin", "tropin"),
    ("tiser", "tizer"),
    ("liser", "lizer"),
    ("tising", "tizing"),
)
_SPACE_BETWEEN_DIGITS = re.compile(r" (?<=\d )(?=\d)")
# A run of letters and digits, a sign that joins two drugs, or the line break between two names.
_PIECE = re.compile(r"[^\W_]+|[+/\n]")


def plain(text: str) -> str:
    """Lower-case text without accents, trade marks or invisible characters, and with Greek letters spelled out."""
    if "&" in text and ";" in text:  # copied from a web page: "3&nbsp;mg"
        text = html.unescape(text)
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_MARKS)).casefold().translate(_LETTERS)
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    text = text.lower()
    if "(" in text:
        text = _STEREO.sub(r"\1-", _SIGN.sub(lambda sign: _SIGNS.get(sign[1], "(racemic)"), text))
    # The FDA's adverse-event records join a product's ingredients with a backslash.
    return text.replace("'s", "s").replace("&", " and ").replace("\\", "/")


@lru_cache(4096)  # one name's parts are looked up many times over
def name_key(text: str) -> str:
    """A name without its case, spacing, punctuation or national spelling.

    >>> name_key("Ethinyl-Oestradiol") == name_key("ethinylestradiol")
    True
    """
    return name_keys([text])[0]


def name_keys(texts: Iterable[str]) -> list[str]:
    """The key of each name. They are worked on as the lines of one text, which is much quicker for a whole registry."""
    lines = "".join([plain(text).replace("\n", " ") + "\n" for text in texts])
    spaced = " ".join([_WORDS.get(piece, piece) for piece in _PIECE.findall(lines)])
    keys = _SPACE_BETWEEN_DIGITS.sub(".", spaced).replace(" ", "")  # "1-2" is not "12"
    for written, simple in _LETTER_GROUPS:
        keys = keys.replace(written, simple)
    return keys.split("\n")[:-1]


def uninverted(text: str) -> str | None:
    """An index entry such as "clover, red" in spoken order; None if the text is not one."""
    head, comma, tail = text.partition(", ")
    return f"{tail} {head}" if comma and "," not in tail else None
