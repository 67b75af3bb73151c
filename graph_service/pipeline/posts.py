"""Forum posts, from a table with one row for each."""

import re
from datetime import UTC, datetime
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
_DATE_ALONE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T]00:00(?::00)?)?")


def read_posts(path: Path) -> list[Document]:
    """Votes are never read. An account is kept only as a hash, which is enough to tell two apart."""
    optional = ["thread", "posted_at", "id", "url", "title", "condition"]
    table = read_table(path, ["text", "author"], optional, _ALIASES)
    if not table.rows:
        raise InputError(f"{table.source} has a header but no posts. Add a row for each post.")
    return table.convert(_post)


def _post(row: Row) -> Document:
    title, body = row.optional_text("title"), row.optional_text("text")
    text = "\n\n".join(filter(None, (title, body))).replace("\r\n", "\n") or row.text("text")
    account, thread, when = account_name(row.optional_text("author")), row.optional_text("thread"), _time(row)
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
    return Document(identity, Pipeline.REDDIT, name, title, row.optional_text("url"), text, known)


def _time(row: Row) -> str | None:
    """A date alone is left out, or all of one day's posts would look like a burst at midnight."""
    text = row.optional_text("posted_at")
    if text is None or _DATE_ALONE.fullmatch(text):
        return None
    try:
        if _EPOCH_SECONDS.fullmatch(text):
            return datetime.fromtimestamp(float(text.replace(",", ".")), UTC).isoformat(timespec="seconds")
        when = datetime.fromisoformat(text.removesuffix(" UTC"))
        return when.replace(tzinfo=when.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    except (ValueError, OverflowError):
        raise row.error(
            "posted_at", f"{text[:60]!r} is not a time. Write it as 2026-03-01T14:30, or in seconds since 1970."
        ) from None
