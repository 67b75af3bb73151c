"""What a bracket may say about a drug without naming another: its acronym, its code, its action, or how it is used."""

import re

from knowledge_graph.resolution.tokens import CONNECTORS, QUALIFIERS, Role, Tokens, text_of, word_set

_ACRONYM_LENGTHS = range(2, 7)
# A maker's code for a compound in development: BAY86-5258, NT-814, UC1010.
_DEVELOPMENT_CODE = re.compile(r"[a-z]{2,5}[ -]?(?:\d{3,}|\d{2}-\d{3,})[a-z]?")
# The last word of a phrase that says what kind of drug something is.
_KIND_OF_DRUG = re.compile(
    r"(?:agonist|antagonist|blocker|inhibitor|modulator|activator|analog(?:ue)?|stabili[sz]er|sensiti[sz]er|antibody"
    r"|anti[a-z]+(?:ic|ant|ive)|[a-z]+(?:ergic|lytic|mimetic)|agent|relaxant|an(?:a)?esthetic|analgesic|stimulant"
    r"|sedative|hypnotic|hormone|steroid|neurosteroid|polyphenol|flavonoid|alkaloid|vasodilator|immunomodulator)s?"
)
# Words on when, where, for whom and how strongly a drug is given. Outside a bracket they could belong to a name.
_ON_USE = word_set(
    """acute adolescent adolescents adult adults all applied approved area at bladder brand branded break cervical
    commercial continued conventional cycle cycles day days dissolved divided dosed during early elemental escalation
    evening every extended fast first floor follicular food forms free general generally given grade half high higher
    immediate individualised individualized injected interval investigational label late levator long low lower luteal
    maximum meals medical menses menstrual mild minimum mixed morning muscle muscles natural newer night older
    otc patients pelvic perimenopausal pharmaceutical phase physiologic physiological point points postmenopausal
    potency potent premenopausal purified rapid regular repeated repurposed route routes second self short site skin
    skipping specific standard standardised standardized starting strength synthetic systemic taken third times to
    trigger typical ultra usual variable vestibule vulva week weeks women generation selective nonselective
    administered control experimental active comparator intervention"""
)
# A remark that opens with one of these gives a purpose or a time: "(for libido)", "(before embryo transfer)".
_PREPOSITIONS = word_set("at during for from in on until when")
# With any of these a remark may deny the drug, or add another.
_MAY_CHANGE_THE_DRUG = word_set(
    "added addition after instead no non not place placebo sham then top withdrawal withdrawn without"
)
_NO_BREAK = re.compile(r"(?:no|without|skipping) (?:the )?(?:placebo|pill-free|hormone-free) \w+")


def is_acronym(short: Tokens, long: Tokens) -> bool:
    """Whether the letters of one short word come from the long name, in order and from its start.

    The initials of its last words count too: "menopausal hormone therapy (HT)".
    """
    words = [token.text for token in short if token.role not in QUALIFIERS]
    if len(words) != 1 or len(words[0]) not in _ACRONYM_LENGTHS:
        return False
    acronym = words[0].removesuffix("s")
    initials = "".join(token.text[0] for token in long if token.text.isalpha() and token.role not in CONNECTORS)
    if len(acronym) > 1 and initials.endswith(acronym):
        return True
    for name in (text_of(long), text_of([token for token in long if token.role not in QUALIFIERS])):
        remaining = iter(name)
        if len(name) > 2 * len(acronym) and name[:1] == acronym[:1] and all(letter in remaining for letter in acronym):
            return True
    return False


def is_development_code(tokens: Tokens) -> bool:
    return bool(_DEVELOPMENT_CODE.fullmatch(text_of(tokens)))


def names_a_kind_of_drug(tokens: Tokens) -> bool:
    """As "dual GIP/GLP-1 agonist" and "mood stabilizer" do."""
    words = [token.text for token in tokens if token.role is Role.WORD]
    return bool(words) and bool(_KIND_OF_DRUG.fullmatch(words[-1])) and not _may_change_the_drug(tokens)


def is_about_use(tokens: Tokens) -> bool:
    if _NO_BREAK.fullmatch(text_of(tokens)):
        return True
    if _may_change_the_drug(tokens):
        return False
    if tokens[0].text in _PREPOSITIONS:
        return True
    has_words = any(token.role is not Role.NUMBER for token in tokens)  # a bare number may be an isotope
    return has_words and all(
        token.role in QUALIFIERS or token.role is Role.NUMBER or token.text in _ON_USE for token in tokens
    )


def _may_change_the_drug(tokens: Tokens) -> bool:
    return any(token.role in (Role.AND, Role.COMBINED) or token.text in _MAY_CHANGE_THE_DRUG for token in tokens)
