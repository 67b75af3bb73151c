"""How a topic's handler presents an item: what is needed to judge it, and the decisions that will work."""

from dataclasses import dataclass

from domain.resolution import ChoiceKind
from domain.review_queue import Action


@dataclass(frozen=True, slots=True)
class ItemLink:
    """`address` is a path of the explorer, or an http(s) address."""

    label: str
    address: str


@dataclass(frozen=True, slots=True)
class Exhibit:
    """One thing to read before deciding, such as a grading or a passage. Exhibits are shown side by side."""

    title: str
    text: str | None = None
    quote: str | None = None
    facts: tuple[tuple[str, str], ...] = ()
    """Pairs of a label and its value."""
    links: tuple[ItemLink, ...] = ()


@dataclass(frozen=True, slots=True)
class OfferField:
    """Something to fill in. If it is filled, `prefix` and its value become the next entry of the ruling's `to`."""

    label: str
    prefix: str = ""
    value: str = ""
    options: tuple[tuple[str, str], ...] = ()
    """Pairs of a value and its label, to choose from a list."""
    required: bool = True
    suggest: str | None = None
    """`drug` or `condition`, to complete names as they are typed."""
    several: bool = False
    """Whether `|` parts several entries."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A decision that will work. `effect` says in a sentence what follows from it, and when."""

    action: Action
    label: str
    effect: str = ""
    to: tuple[str, ...] = ()
    kind: ChoiceKind | None = None
    fields: tuple[OfferField, ...] = ()
    kinds: tuple[tuple[ChoiceKind, str], ...] = ()
    """What several drugs can be to each other, with the label of each choice."""


@dataclass(frozen=True, slots=True)
class ItemView:
    """`question` is shown in place of the item's detail. `offers` are what could be decided were the item open.

    Leave `offers` empty and `can_undo` false for an item that events have overtaken, and say so in `question`.
    """

    question: str | None
    offers: tuple[Offer, ...]
    exhibits: tuple[Exhibit, ...] = ()
    links: tuple[ItemLink, ...] = ()
    can_undo: bool = True
    notice: str | None = None
    """A consequence that nobody would expect, such as other items that a decision settles."""
