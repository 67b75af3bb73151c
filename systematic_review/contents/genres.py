"""What kind of paper a publication is, by its publication types and by cautious words in its title."""

import re
from enum import StrEnum

from domain.publications import Publication


class Genre(StrEnum):
    PROTOCOL = "protocol"
    REVIEW = "review"
    COMMENT = "comment"
    SECONDARY = "secondary"
    STUDY = "study"


# "Study protocol", "protocol for a ...", "rationale and design", "statistical analysis plan".
# "Protocol" alone will not do: trials in fertility care compare stimulation protocols.
_PROTOCOL = re.compile(
    r"\b(?:study|trial|research) protocol\b|(?:^|[:.(–—-]\s*)(?:an? |the )?protocol (?:for|of) (?:an?|the)\b"
    r"|[:.–—-]\s*(?:an? )?protocol\W*$|\b(?:rationale|design),? (?:and|&) (?:study |trial )?"
    r"(?:design|rationale|methods?|methodology|protocol)\b|\brationale, (?:design|methods)"
    r"|\bstatistical analysis plan\b"
    r"|\b(?:design|rationale),? and baseline\b",
    re.IGNORECASE,
)
# A title with these reports results, even if it also speaks of a design.
_RESULTS = re.compile(r"\b(?:results|findings|outcomes) (?:of|from)\b|\band (?:\w+ )?results\b", re.IGNORECASE)
# "A systematic review", "meta-analysis", "pooled analysis", or a title that ends ": a review".
_REVIEW = re.compile(
    r"\b(?:systematic|narrative|scoping|umbrella|literature) review\b|\bmeta-?analys[ie]s\b"
    r"|\b(?:pooled|integrated) (?:\w+ )?analys[ie]s\b|[:.]\s*an? (?:review|overview)\W*$",
    re.IGNORECASE,
)
# Further analyses of a trial's data, and its follow-up and extension studies.
_SECONDARY = re.compile(
    r"\b(?:secondary|post[- ]?hoc|exploratory|subgroup|ancillary|mediation|economic|cost-\w+) "
    r"(?:\w+ )?(?:analys[ie]s|study|evaluation|outcomes?)\b|\bsub-?(?:study|analysis)\b|\bcost-effectiveness\b"
    r"|\b(?:long-term|extended|\w+-year) follow-?up\b|\bfollow-?up (?:study )?of (?:an?|the)\b"
    r"|\bextension (?:study|phase|of)\b|\bopen-label extension\b|\bprocess evaluation\b|\bqualitative study\b",
    re.IGNORECASE,
)
# A title that begins "Erratum:", "Correction to:" or "Retraction note:".
_NOTICE = re.compile(
    r"(?:erratum|corrigendum|(?:author |publisher )?correction|retraction(?: note| notice)?)(?: to| for)? ?:",
    re.IGNORECASE,
)
_NOTICES = {"erratum", "published erratum", "retraction of publication", "retraction notice", "expression of concern"}
_COMMENTS = {"editorial", "comment", "news", "guideline", "practice guideline"}
_REVIEWS = {"review", "systematic review", "meta-analysis", "network meta-analysis", "scoping review"}


def genre(paper: Publication) -> Genre:
    """A trial that is also indexed as a review or a comment is taken for a trial."""
    types = {name.lower() for name in paper.publication_types}
    is_trial = any("trial" in name and "protocol" not in name for name in types)
    if types & _NOTICES or _NOTICE.match(paper.title) or (types & _COMMENTS and not is_trial):
        return Genre.COMMENT
    if "clinical trial protocol" in types or (_PROTOCOL.search(paper.title) and not _RESULTS.search(paper.title)):
        return Genre.PROTOCOL
    with_own_trial = re.search(r"\b(?:trial|study) (?:and|with) ", paper.title, re.IGNORECASE)
    if (types & _REVIEWS and not is_trial) or (_REVIEW.search(paper.title) and not with_own_trial):
        return Genre.REVIEW
    return Genre.SECONDARY if _SECONDARY.search(paper.title) else Genre.STUDY
