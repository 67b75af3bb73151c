"""The text of a PDF, page by page. Its tables stay lines of text."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec

from adapters.documents import pdf_worker
from domain.articles import Article, Paragraph
from domain.errors import InputError, TooLargeError, UnavailableError

_SECONDS = 60
_LEAST_LETTERS_A_PAGE = 150  # a scan often has a line of real text, stamped on it by the publisher
_MARKS = re.compile("[\x00-\x08\x0b-\x1f\xad\ufffe\ud800-\udfff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def read_pdf(data: bytes, name: str) -> tuple[Article, tuple[str, ...]]:
    """The article, with a paragraph for each page, and a note if some pages have no text."""
    pages = [_MARKS.sub("", page).translate(_LIGATURES).strip() for page in _pages(data, name)]
    bare = [number for number, page in enumerate(pages, 1) if sum(map(str.isalnum, page)) < _LEAST_LETTERS_A_PAGE]
    if len(bare) == len(pages):
        raise InputError(
            f"{name} has almost no text, and is probably a scan. Run text recognition (OCR) on it and upload it again."
        )
    paragraphs = tuple(Paragraph(page, (f"Page {number}",)) for number, page in enumerate(pages, 1) if page)
    note = f"Little or no text on page {', '.join(map(str, bare))}: pictures and scans are not read."
    return Article(paragraphs=paragraphs), (note,) if bare else ()


def _pages(data: bytes, name: str) -> list[str]:
    if find_spec("pypdfium2") is None:
        raise UnavailableError(f"Reading {name} needs an extra. In Whel Graph's clone, run: pip install '.[documents]'")
    try:
        done = subprocess.run(
            [sys.executable, "-P", pdf_worker.__file__], input=data, capture_output=True, timeout=_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise TooLargeError(f"{name} takes over {_SECONDS} s to read. Print it to a new PDF, or split it.") from None
    answer = json.loads(done.stdout) if done.returncode == 0 else {"fault": "damaged"}
    match answer.get("fault"):
        case "long":
            limits = f"{pdf_worker.MAX_PAGES} pages or {pdf_worker.MAX_CHARACTERS:,} characters"
            raise TooLargeError(f"{name} has over {limits}. Upload only the pages of the paper.")
        case "password":
            raise InputError(f"{name} needs a password. Save a copy without one.")
        case "damaged":
            raise InputError(f"{name} is a damaged or incomplete PDF. Download it again.")
    return list(answer["pages"])
