"""Adding and changing users, and their personal tokens."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import InputError
from domain.people import MAX_NAME_LENGTH, User, UserRole
from knowledge_graph.people.credentials import digest, hash_password, new_token
from knowledge_graph.people.sessions import signing_key
from stores.workspace import Workspace


class NewUser(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={"examples": [{"name": "curator-1", "role": "curator", "password": "a long first password"}]},
    )

    name: Annotated[str, Field(description="What they sign in with. It is recorded with their decisions.")]
    role: UserRole = UserRole.READER
    password: Annotated[str | None, Field(description="Leave it out for a program, which needs only a token.")] = None


class UserChange(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"role": "reader"}]})

    role: UserRole | None = None
    password: str | None = None


@dataclass(frozen=True, slots=True)
class IssuedToken:
    """`token` is shown this once. Only its hash is stored."""

    user: str
    label: str
    token: str


def add_user(workspace: Workspace, new: NewUser) -> User:
    name = _checked_name(new.name, "A user's name")
    password_hash = None if new.password is None else hash_password(new.password)
    signing_key(workspace)
    return workspace.people.add(name, new.role, password_hash)


def change_user(workspace: Workspace, name: str, change: UserChange) -> User:
    if change.password is not None:
        workspace.people.set_password(name, hash_password(change.password))
    if change.role is not None:
        workspace.people.set_role(name, change.role)
    return workspace.people.user(name)


def issue_token(workspace: Workspace, name: str, label: str) -> IssuedToken:
    user = workspace.people.user(name)
    label = _checked_name(label, "A token's label")
    token = new_token()
    workspace.people.add_token(user.name, label, digest(token))
    return IssuedToken(user.name, label, token)


def _checked_name(text: str, what: str) -> str:
    """Names and labels stand in paths of the API."""
    name = " ".join(text.split())
    if len(name) > MAX_NAME_LENGTH or not name.isprintable() or not any(map(str.isalnum, name)) or "/" in name:
        raise InputError(f"{what} needs a letter or a digit, up to {MAX_NAME_LENGTH} printable characters, and no `/`.")
    return name
