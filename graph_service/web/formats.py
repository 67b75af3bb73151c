"""Numbers, names and addresses as pages show them."""

import re
from urllib.parse import urlencode

_WEB_ADDRESS = re.compile(r"https?://[^\s/\\?#]\S*", re.IGNORECASE)
_NO_VALUE = "–"


def url(path: str, /, **query: object) -> str:
    """An address on this server, without the parameters that are empty."""
    given = {name: value for name, value in query.items() if value is not None and value != ""}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def is_web_address(text: str | None) -> bool:
    """Only such an address from the data may become a link."""
    return bool(text and _WEB_ADDRESS.fullmatch(text))


def number(value: float | None, decimals: int = 0) -> str:
    return _NO_VALUE if value is None else f"{value:,.{decimals}f}"


def percent(share: float | None) -> str:
    """Never rounds some to none, or most to all."""
    if share is None:
        return _NO_VALUE
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def sentence(text: str) -> str:
    """With a capital, unless its first word has one inside it, as in "mTOR"."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def plain(code: str) -> str:
    """A code such as `genetic_association` or `POSITIVE MODULATOR`, as words."""
    return code.replace("_", " ").lower()


def drug_name(name: str) -> str:
    """The registry writes names in capitals. Codes such as MK-0557 keep them."""
    return name.capitalize() if name.isupper() and not any(map(str.isdigit, name)) else name


def moment(timestamp: str) -> str:
    """An ISO 8601 time in UTC, to the minute."""
    return f"{timestamp[:10]} {timestamp[11:16]} UTC"
