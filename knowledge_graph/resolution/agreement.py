"""Whether two names that stand together name one thing."""

from domain.resolution import EntityKind, Resolution
from knowledge_graph.resolution.outcomes import SEVERAL_MEANINGS, is_resolved, qualified
from knowledge_graph.resolution.phrases import Phrases
from knowledge_graph.resolution.tokens import word_set

# The body's own signals. Each is a drug in the registry, and also the first word of a receptor's name.
LIGANDS = word_set(
    """androgen dopamine estrogen glucagon gnrh histamine insulin norepinephrine oestrogen oxytocin progesterone
    serotonin testosterone"""
)


def agreed(phrases: Phrases, first: Resolution, second: Resolution) -> Resolution | None:
    """What two names for one thing mean: the more exact of the two, if neither contradicts the other."""
    for wide, narrow in ((second, first), (first, second)):
        if is_resolved(narrow) and covers(phrases, wide, narrow):
            return qualified(narrow, wide.qualifiers)
    return None


def covers(phrases: Phrases, wide: Resolution, narrow: Resolution) -> bool:
    """Whether `narrow` is `wide` itself, one of its meanings or one of its members."""
    if not is_resolved(wide):
        meanings = [(candidate.id,) for candidate in wide.candidates]
        return wide.method == SEVERAL_MEANINGS and narrow.kind is EntityKind.DRUG and narrow.ids in meanings
    if set(wide.ids) == set(narrow.ids):
        return True
    # A member narrows a class, but only a combination narrows a regimen.
    if wide.kind is not EntityKind.CLASS or phrases.is_single(wide) != phrases.is_single(narrow):
        return False
    if narrow.kind is EntityKind.DRUG:
        return phrases.belongs_to(narrow.ids[0], wide)
    return set(narrow.ids) < set(wide.ids)
