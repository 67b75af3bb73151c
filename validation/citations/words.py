"""The words of a title or a name, without the differences that come from who typed it."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from domain.markup import plain_text

_GREEK = {
    code: f" {unicodedata.name(chr(code)).split()[-1].lower().replace('lamda', 'lambda')} "
    for code in (*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA))
}
_SYMBOLS: dict[int, str] = _GREEK | dict.fromkeys(map(ord, "®™©"), "") | {ord("µ"): " mu ", ord("&"): " and "}
_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]+|[+<>]")
_THOUSANDS = re.compile(r"(?<=[0-9])[, ](?=[0-9]{3}\b)")
# British to American: oestrogen, tumour, randomised, centre, labelled, programme, sulphate, leucocyte.
_SPELLINGS = tuple(
    (re.compile(british), american)
    for british, american in (
        (r"[ao]e(?=[a-z])", "e"),
        (r"(?<=[a-z]{2})our", "or"),
        (r"(?<=[a-z]{2}[iy])s(?=e|ing|ation)", "z"),
        (r"(?<=[tb])re(?=s?$)", "er"),
        (r"ll(?=ed|ing|ment)", "l"),
        (r"(?<=gram)me|(?<=log)ue|(?<=ag)e(?=ing)", ""),
        (r"sulph", "sulf"),
        (r"leuco", "leuko"),
    )
)


@lru_cache(maxsize=2**14)
def words(text: str) -> tuple[str, ...]:
    """In lower-case ASCII, with Greek letters spelt out. Numbers and the signs + < > are words of their own."""
    text = anyascii(unicodedata.normalize("NFC", plain_text(text)).translate(_SYMBOLS)).lower()
    return tuple(_WORD.findall(_THOUSANDS.sub("", text.replace("'", "").replace("`", ""))))


@lru_cache(maxsize=2**14)
def one_spelling(word: str) -> str:
    """What the British and the American spelling of a word share. It need not be a word."""
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word
