"""`whel users`: who may sign in to the server, and their tokens."""

import sys
from typing import Annotated

import typer

from domain.people import UserRole
from graph_service.cli.app import OPERATE, JsonFlag, group, open_service
from graph_service.cli.output import print_json, print_table, progress, say

users = group("users", "Add and remove the people who may sign in.", OPERATE)

Name = Annotated[str, typer.Argument(help="The name that they sign in with.")]


@users.command()
def add(
    name: Name,
    role: Annotated[UserRole, typer.Option(help="A curator also decides and starts jobs; an admin manages people.")] = (
        UserRole.READER
    ),
    no_password: Annotated[bool, typer.Option("--no-password", help="For a program, which uses a token.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Add a user.

    The password is asked for, or read from standard input. Once there is a user, everybody has to sign in.
    """
    from knowledge_graph.people.accounts import NewUser, add_user

    password = None if no_password else _read_password()
    user = add_user(open_service().workspace, NewUser(name=name, role=role, password=password))
    if as_json:
        return print_json(user)
    return say(f"Added {user.name} as {user.role}.")


@users.command("list")
def list_(as_json: JsonFlag = False) -> None:
    """List the users, with the labels of their tokens."""
    from domain.paging import page_of

    listed = open_service().workspace.people.users()
    if as_json:
        return print_json(page_of(listed))
    if not listed:
        return say("There are no users. `whel users add NAME --role admin` adds the first.")
    rows = [(user.name, user.role, user.has_password, [token.label for token in user.tokens]) for user in listed]
    return print_table(["name", "role", "password", "tokens"], rows)


@users.command()
def remove(name: Name, as_json: JsonFlag = False) -> None:
    """Remove a user, and end their sessions and tokens.

    Their decisions stay, under their name.
    """
    people = open_service().workspace.people
    user = people.remove(name)
    if not people.has_users():
        progress("No user is left. Without WHEL_API_TOKEN, a server on a loopback address now asks nobody to sign in.")
    if as_json:
        return print_json(user)
    return say(f"Removed {user.name}.")


@users.command("role")
def set_role(
    name: Name, role: Annotated[UserRole, typer.Argument(help="The new role.")], as_json: JsonFlag = False
) -> None:
    """Change a user's role."""
    from knowledge_graph.people.accounts import UserChange, change_user

    user = change_user(open_service().workspace, name, UserChange(role=role))
    if as_json:
        return print_json(user)
    return say(f"The role of {user.name} is now {user.role}.")


@users.command("password")
def set_password(name: Name, as_json: JsonFlag = False) -> None:
    """Give a user a new password, and end their sessions."""
    from knowledge_graph.people.accounts import UserChange, change_user

    workspace = open_service().workspace
    user = workspace.people.user(name)
    user = change_user(workspace, user.name, UserChange(password=_read_password()))
    if as_json:
        return print_json(user)
    return say(f"{user.name} has a new password.")


@users.command()
def token(
    name: Name,
    label: Annotated[str, typer.Option(help="What the token is for.")] = "default",
    as_json: JsonFlag = False,
) -> None:
    """Make a personal token, by which a program acts as that user."""
    from knowledge_graph.people.accounts import issue_token

    issued = issue_token(open_service().workspace, name, label)
    if as_json:
        return print_json(issued)
    progress("Keep it now: it is not shown again. Send it as `Authorization: Bearer TOKEN`.")
    return say(issued.token)


@users.command()
def revoke(
    name: Name,
    label: Annotated[str, typer.Option(help="The token's label.")] = "default",
    as_json: JsonFlag = False,
) -> None:
    """Revoke a personal token."""
    people = open_service().workspace.people
    people.remove_token(name, label)
    if as_json:
        return print_json(people.user(name))
    return say(f"Revoked the token {label!r}.")


def _read_password() -> str:
    """Never an argument, which other users of the machine and the shell's history would see."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password: str = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    return password
