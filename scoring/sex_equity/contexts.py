"""The reproductive contexts that a record speaks of: cycle phase, contraception and menopause."""

from collections.abc import Sequence

from scoring.sex_equity.findings import Context, Evidence
from scoring.sex_equity.statements import Role, Statement, holding_any
from scoring.sex_equity.wording import Phrases

_CONTEXTS = {
    Context.CYCLE_PHASE: Phrases(
        r"menstrual (?:cycles?|phases?)",
        r"(?:follicular|luteal|ovulatory|secretory|proliferative|premenstrual) phases?",
        r"mid-?(?:luteal|follicular|cycle)",
        r"cycle (?:phase|day)s?",
        r"phases? of the cycle",
    ),
    Context.CONTRACEPTION: Phrases(r"contracepti\w+", "birth control", r"intra-?uterine (?:device|system)s?", "iuds?"),
    Context.MENOPAUSE: Phrases(r"(?:pre|peri|post)?menopaus\w+", "climacteric"),
}
# Every phrase above holds one of these. A new phrase needs its stem here, or it is never looked for.
_STEMS = ("phase", "cycle", "luteal", "follicular", "contracept", "birth c", "uterine", "iud", "menop", "climact")


def context_evidence(statements: Sequence[Statement]) -> dict[Context, Evidence]:
    """For each context that the record names, a sentence that does; one about the study itself if there is one."""
    candidates = sorted(holding_any(statements, _STEMS), key=lambda statement: statement.role is Role.GENERAL)
    evidence = {}
    for context, phrases in _CONTEXTS.items():
        naming = next((statement for statement in candidates if phrases.search(statement.text)), None)
        if naming:
            evidence[context] = naming.evidence
    return evidence
