"""One's own account, and for admins, everybody's."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from domain.errors import ConflictError
from domain.identifiers import fold
from domain.paging import Page, page_of
from domain.people import Actor, User, UserRole
from graph_service.api.access import ActorDep, AuthenticatorDep, needs_role
from graph_service.api.signing_in import check_password, set_session_cookie
from knowledge_graph.people.accounts import IssuedToken, NewUser, UserChange, add_user, change_user, issue_token

router = APIRouter(prefix="/v1", tags=["People"])


class NewToken(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"label": "notebook"}]})

    label: Annotated[str, Field(description="What the token is for, such as `notebook`.")]


class PasswordChange(BaseModel):
    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"current": "the old password", "new": "a long new password"}]}
    )

    current: str
    new: str


@router.get("/account", summary="Say who is calling")
def account(actor: ActorDep) -> Actor:
    """`name` is null for the server's own token, and on a server without users."""
    return actor


@router.post("/account/password", summary="Change your password")
@needs_role(UserRole.READER)
def change_password(
    change: PasswordChange, actor: ActorDep, authenticator: AuthenticatorDep, request: Request, response: Response
) -> User:
    """Your other sessions end. Your tokens stay."""
    name = _own_name(actor)
    check_password(request, authenticator, name, change.current)
    user = change_user(authenticator.workspace, name, UserChange(password=change.new))
    if actor.has_session:
        set_session_cookie(request, response, authenticator, name)
    return user


@router.post("/account/tokens", summary="Make a personal token")
@needs_role(UserRole.READER)
def new_token(wanted: NewToken, actor: ActorDep, authenticator: AuthenticatorDep) -> IssuedToken:
    """A program that sends it acts as you, with your role. It is shown only this once."""
    return issue_token(authenticator.workspace, _own_name(actor), wanted.label)


@router.delete("/account/tokens/{label}", summary="Revoke a personal token")
@needs_role(UserRole.READER)
def revoke_token(label: str, actor: ActorDep, authenticator: AuthenticatorDep) -> User:
    """It stops working at once."""
    people = authenticator.workspace.people
    people.remove_token(_own_name(actor), label)
    return people.user(_own_name(actor))


@router.get("/users", summary="List users")
@needs_role(UserRole.ADMIN)
def list_users(authenticator: AuthenticatorDep) -> Page[User]:
    """For admins."""
    return page_of(authenticator.workspace.people.users())


@router.post("/users", summary="Add a user")
@needs_role(UserRole.ADMIN)
def new_user(new: NewUser, authenticator: AuthenticatorDep) -> User:
    """For admins. Once there is a user, everybody has to sign in or send a token."""
    if authenticator.is_open() and not (new.role is UserRole.ADMIN and new.password):
        raise ConflictError("The first user must be an admin with a password, or nobody could add the others.")
    return add_user(authenticator.workspace, new)


@router.patch("/users/{name}", summary="Change a user's role or password")
@needs_role(UserRole.ADMIN)
def edit_user(name: str, change: UserChange, actor: ActorDep, authenticator: AuthenticatorDep) -> User:
    """For admins. A new password ends the user's sessions."""
    _refuse_own(actor, name)
    return change_user(authenticator.workspace, name, change)


@router.delete("/users/{name}", summary="Remove a user")
@needs_role(UserRole.ADMIN)
def remove_user(name: str, actor: ActorDep, authenticator: AuthenticatorDep) -> User:
    """For admins. Their sessions and tokens end at once. Their decisions stay, under their name."""
    _refuse_own(actor, name)
    return authenticator.workspace.people.remove(name)


def _own_name(actor: Actor) -> str:
    if actor.name is None:
        raise ConflictError("You are not acting as a user, so you have no account. Sign in, or send a personal token.")
    return actor.name


def _refuse_own(actor: Actor, name: str) -> None:
    """So that there is always an admin left."""
    if actor.name and fold(actor.name) == fold(name):
        raise ConflictError("You cannot change or remove yourself here. Ask another admin.")
