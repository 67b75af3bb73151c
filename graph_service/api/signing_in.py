"""Passwords and the session's cookie, in HTTP's terms."""

from fastapi import HTTPException, Request, Response

from graph_service.api.access import SESSION_COOKIE, address_of
from knowledge_graph.people.sessions import Authenticator, WrongPasswordError
from knowledge_graph.people.throttle import TooManyAttemptsError


def check_password(request: Request, authenticator: Authenticator, name: str | None, password: str) -> None:
    try:
        authenticator.check_password(name, password, address=address_of(request))
    except TooManyAttemptsError as error:
        raise HTTPException(429, str(error), {"Retry-After": str(error.wait_seconds)}) from None
    except WrongPasswordError as error:
        raise HTTPException(403, str(error)) from None


def set_session_cookie(request: Request, response: Response, authenticator: Authenticator, name: str | None) -> None:
    # Behind a proxy that ends TLS, only the page's origin shows that the browser speaks HTTPS.
    is_https = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    response.set_cookie(
        SESSION_COOKIE,
        authenticator.begin_session(name),
        max_age=authenticator.session_seconds,
        httponly=True,
        samesite="lax",
        secure=is_https,
    )
