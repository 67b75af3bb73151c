"""Who is acting, and what they may do."""

from dataclasses import dataclass
from enum import StrEnum

from domain.errors import InputError

MAX_NAME_LENGTH = 200


class UserRole(StrEnum):
    """Each role may do all that the ones before it may."""

    READER = "reader"
    CURATOR = "curator"
    ADMIN = "admin"

    def includes(self, other: "UserRole") -> bool:
        order = list(UserRole)
        return order.index(self) >= order.index(other)


@dataclass(frozen=True, slots=True)
class Actor:
    """The caller of a route or the visitor of a page.

    `name` is None unless a user signed in or sent a personal token: the server's own token names nobody, and nor
    does a server without users. `role` is None for a stranger, who can at most read what is public.
    """

    name: str | None
    role: UserRole | None
    has_session: bool = False

    @property
    def may_curate(self) -> bool:
        return self.has_role(UserRole.CURATOR)

    def has_role(self, role: UserRole) -> bool:
        return self.role is not None and self.role.includes(role)

    def reviewer(self, claimed: str | None) -> str:
        """The name to record with a decision. A user's own name wins over the one that the request claims."""
        return self.name or checked_reviewer(claimed or "")


STRANGER = Actor(name=None, role=None)
UNNAMED_ADMIN = Actor(name=None, role=UserRole.ADMIN)


@dataclass(frozen=True, slots=True)
class PersonalToken:
    label: str
    created_at: str


@dataclass(frozen=True, slots=True)
class User:
    name: str
    role: UserRole
    has_password: bool
    tokens: tuple[PersonalToken, ...]
    created_at: str


def checked_reviewer(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise InputError(f"A decision needs its reviewer's name, in 1 to {MAX_NAME_LENGTH} printable characters.")
    return name
