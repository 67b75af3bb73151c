"""Forum posts, from a table with one row for each."""

import re
from datetime import UTC, datetime, time
from pathlib import Path

from adapters.tables import Row, read_table
from adapters.whel.substrate_writer import stable_id
from domain.errors import InputError
from domain.identifiers import content_id
from domain.signals import Document, Pipeline
from scoring.independence import account_name

_ALIASES = {
    "text": ("body", "selftext", "post", "content", "comment"),
    "author": ("account", "user", "username"),
    "thread": ("thread id", "link id"),
    "posted_at": ("created utc", "created at", "created", "posted", "timestamp", "time", "date"),
    "id": ("post id",),
    "url": ("link", "permalink"),
    "condition": ("topic", "forum", "subreddit"),
}
_EPOCH_SECONDS = re.compile(r"[0-9]{9,10}(?:[.,][0-9]+)?")
# Dates that can be read in only one way: 2026/03/01, 1.3.2026 and 1 Mar 2026.
_DATES = {
    r"\d{4}/\d\d?/\d\d?": "%Y/%m/%d",
    r"\d\d?\.\d\d?\.\d{4}": "%d.%m.%Y",
    r"\d\d? [A-Za-z]{3} \d{4}": "%d %b %Y",
}


def read_posts(path: Path) -> list[Document]:
    """Votes are never read. An account is kept only as a hash, which is enough to tell two apart."""
    optional = ["thread", "posted_at", "id", "url", "title", "condition"]
    table = read_table(path, ["text", "author"], optional, _ALIASES)
    if not table.rows:
        raise InputError(f"{table.source} has a header but no posts. Add a row for each post.")
    return table.convert(_post)


def _post(row: Row) -> Document:
    title = row.optional_text("title")
    body = row.optional_text("text")
    text = "\n\n".join(filter(None, (title, body))).replace("\r\n", "\n") or row.text("text")
    account = account_name(row.optional_text("author"))
    thread = row.optional_text("thread")
    when = _time(row)
    meta = {
        "kind": "post",
        "author": account and content_id(account),
        "thread_id": thread,
        "posted_at": when,
        "condition": row.optional_text("condition"),
    }
    # A post's own id may be unique only within its thread or its forum.
    identity = stable_id(Pipeline.REDDIT, account or "", thread or "", row.optional_text("id") or "", text)
    name = row.optional_text("id") or f"post-{identity[:8]}"
    known = {key: value for key, value in meta.items() if value}
    return Document(
        id=identity,
        pipeline=Pipeline.REDDIT,
        external_id=name,
        title=title,
        url=row.optional_text("url"),
        text=text,
        meta=known,
    )


def _time(row: Row) -> str | None:
    """A date alone is left out, or all of one day's posts would look like a burst at midnight."""
    text = row.optional_text("posted_at")
    if text is None:
        return None
    try:
        if _EPOCH_SECONDS.fullmatch(text):
            return datetime.fromtimestamp(float(text.replace(",", ".")), UTC).isoformat(timespec="seconds")
        when = datetime.fromisoformat(_year_first(text.removesuffix(" UTC")))
        utc = when.replace(tzinfo=when.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise row.error(
            "posted_at",
            f"{text[:60]!r} is not a time that can be read in only one way. "
            "Write it as 2026-03-01T14:30, or in seconds since 1970.",
        ) from None
    return None if when.time() == time() else utc.isoformat(timespec="seconds")


def _year_first(text: str) -> str:
    """01/02/2026 is left as it is, and so refused: it is February in one country and January in the next."""
    for pattern, form in _DATES.items():
        found = re.match(pattern, text)
        if found:
            day = datetime.strptime(found[0], form).replace(tzinfo=UTC)
            return f"{day:%Y-%m-%d}{text[found.end() :]}"
    return text
