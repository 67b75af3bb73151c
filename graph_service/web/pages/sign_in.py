"""Signing in and out. Programs send a token instead, so these routes are not part of the API."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from domain.people import MAX_NAME_LENGTH
from graph_service.api.access import SESSION_COOKIE, SIGN_IN_PATH, AuthenticatorDep
from graph_service.api.signing_in import check_password, set_session_cookie
from graph_service.web.rendering import render_sign_in

router = APIRouter(include_in_schema=False)


class SignIn(BaseModel):
    """Without a name, the password is the server's token."""

    model_config = ConfigDict(extra="forbid")

    name: Annotated[str | None, Field(max_length=MAX_NAME_LENGTH)] = None
    password: str = ""


@router.get(SIGN_IN_PATH)
def sign_in_page(request: Request, wanted: Annotated[str, Query(alias="next")] = "/") -> Response:
    return render_sign_in(request, wanted)


@router.post(SIGN_IN_PATH)
def sign_in(given: SignIn, request: Request, authenticator: AuthenticatorDep) -> Response:
    check_password(request, authenticator, given.name, given.password)
    authenticator.end_session(request.cookies.get(SESSION_COOKIE, ""))
    response = Response(status_code=204)
    set_session_cookie(request, response, authenticator, given.name)
    return response


@router.post("/sign-out")
def sign_out(request: Request, authenticator: AuthenticatorDep) -> Response:
    authenticator.end_session(request.cookies.get(SESSION_COOKIE, ""))
    response = Response(status_code=204)
    response.delete_cookie(SESSION_COOKIE)
    return response
