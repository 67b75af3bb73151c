"""What a page module is made of: its router, its link in the header, and `render`."""

from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from adapters.version import VERSION
from domain.support import CAVEAT
from domain.wording import counted
from graph_service.api.access import actor_of
from graph_service.web import formats
from graph_service.web.words import WORDS
from knowledge_graph.decisions.items import items_about_signal

_PAGE = "whel.page"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    # Back shows even a "no-cache" page as it was, though someone may have decided or signed out since.
    "Cache-Control": "no-store",
}


@dataclass(frozen=True, order=True, slots=True)
class Link:
    """An entry of the header, which lists them by `order`. It is marked as current on every page under its `path`."""

    order: int
    label: str
    path: str


def page_router() -> APIRouter:
    """Its routes stay out of the OpenAPI schema, and their errors are shown as pages."""
    return APIRouter(include_in_schema=False, dependencies=[Depends(_mark_as_page)])


def is_page(request: Request) -> bool:
    return _PAGE in request.scope


def render(request: Request, template: str, /, *, status_code: int = 200, **context: Any) -> HTMLResponse:
    """Every value is escaped, and the policy allows no inline script or style."""
    shared = {"request": request, "navigation": request.app.state.navigation, "actor": actor_of(request)}
    text = _environment().get_template(template).render(shared | context)
    return HTMLResponse(text.encode(errors="replace"), status_code, _HEADERS)


def is_browsing(request: Request) -> bool:
    """Whether a browser is opening the address as a page."""
    wants_html = request.method == "GET" and "text/html" in request.headers.get("accept", "")
    return wants_html and not request.scope["path"].startswith("/v1/")


def render_sign_in(request: Request, wanted: str, *, status_code: int = 200) -> HTMLResponse:
    """`wanted` is the page to go on to. Anyone can put it in a link, so only a path of this server is followed."""
    authenticator = request.app.state.authenticator
    wanted = quote(wanted, safe="/?&=%+,:", errors="replace")
    return render(
        request,
        "sign_in.html",
        status_code=status_code,
        wanted=wanted if wanted.startswith("/") and not wanted.startswith("//") else "/",
        is_open=authenticator.was_open(),
        has_users=authenticator.had_users(),
        has_server_token=authenticator.has_server_token,
    )


async def _mark_as_page(request: Request) -> None:
    request.scope[_PAGE] = True


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("graph_service.web"),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"version": VERSION, "words": WORDS, "caveat": CAVEAT, "url": formats.url}
    environment.globals["items_about_signal"] = items_about_signal
    environment.filters |= {
        "number": formats.number,
        "percent": formats.percent,
        "counted": counted,
        "sentence": formats.sentence,
        "plain": formats.plain,
        "drug_name": formats.drug_name,
        "moment": formats.moment,
    }
    environment.tests["web_address"] = formats.is_web_address
    return environment
