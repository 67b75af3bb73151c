"""Users for tests, and signing them in."""

from domain.people import UserRole
from knowledge_graph.people.accounts import NewUser, add_user, issue_token
from stores.workspace import Workspace

PASSWORD = "correct horse"


def add_people(whel, **roles):
    """`add_people(whel, first="curator")` adds users, and gives the headers by which each calls the API."""
    workspace = Workspace(whel.home)
    headers = {}
    for name, role in roles.items():
        add_user(workspace, NewUser(name=name, role=UserRole(role), password=PASSWORD))
        headers[name] = {"Authorization": f"Bearer {issue_token(workspace, name, 'tests').token}"}
    return headers


def sign_in(page, name, then="/"):
    page.goto(then)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Sign out").wait_for()
