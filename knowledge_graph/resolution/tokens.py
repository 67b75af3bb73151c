"""A name as a row of words, each with its part to play.

Only words that are listed here can be set aside. Any other word may change the substance ("antagonist", "valerate",
"non"), so a name that keeps one stays unresolved.
"""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from knowledge_graph.resolution.spelling import name_key, plain


class Role(IntEnum):
    WORD = auto()
    NUMBER = auto()
    DOSE = auto()
    ROUTE = auto()
    FORM = auto()
    REGIMEN = auto()
    FILLER = auto()
    COMBINED = auto()  # says that there is more than one drug
    PLURAL = auto()  # says that there is a class
    AND = auto()
    OR = auto()
    SLASH = auto()
    COMMA = auto()
    EXAMPLE = auto()
    OPEN = auto()
    CLOSE = auto()


QUALIFIERS = frozenset({Role.DOSE, Role.ROUTE, Role.FORM, Role.REGIMEN, Role.FILLER, Role.COMBINED, Role.PLURAL})
CONNECTORS = frozenset({Role.AND, Role.OR, Role.SLASH, Role.COMMA})
BRACKETS = frozenset({Role.OPEN, Role.CLOSE})


class Token(NamedTuple):
    text: str
    role: Role
    hyphenated: bool  # joined to the token before it


Tokens = Sequence[Token]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WORD_LISTS = {
    Role.ROUTE: """buccal cutaneous dermal epidural im inhaled injectable injected intradermal intralesional
        intramuscular intramuscularly intranasal intraperitoneal intrathecal intrauterine intravaginal intravaginally
        intravenous intravenously intravesical intravitreal iv local nasal ophthalmic oral orally parenteral
        percutaneous po rectal
        sc sq subcutaneous subcutaneously subdermal sublingual systemic topical topically transdermal transvaginal
        vaginal vaginally vulvar intracervical intraarticular locally mucosal oromucosal
        rectally sublingually subcut systemically transdermally transmucosal transcutaneous vestibular""",
    Role.FORM: """aerosol anhydrous bioidentical caplet caplets capsule capsules chewable coil compounded cr cream
        creams depot dihydrate dr drops emulsion er extract film foam formulation gel gels generic hemihydrate hydrate
        implant implants infusion infusions inhaler injection injections insert inserts ir iud ius jelly la
        liposomal liquid lotion lozenge micronised micronized monohydrate odt ointment ovule ovules patch patches
        pellet pellets pen pessaries pessary pill pills powder preparation ring rings shot shots softgel softgels
        solution spray sr suppositories suppository suspension syrup tab tablet tablets tabs trihydrate troche troches
        usp xl xr ampoule ampoules autoinjector biosimilar bolus buffered caps coated concentrate dispersible drip
        effervescent elixir emulgel formulations gelcap gelcaps granules gummies gummy hydrogel inj injectables
        injector lozenges microemulsion microgranules microspheres mist mouthwash mr nanoemulsion nanomicelle
        nanomicelles nanomicellar nanoparticle nanoparticles nebulised nebulized ointments orodispersible paste pens
        phytosome pr prefilled pump sachet sachets softgelatin soluble sprays sterile syringe syringes tincture
        ultramicronised ultramicronized vial vials wafer""",
    Role.REGIMEN: """adjunct adjunctive adjuvant alone bd bedtime bid biphasic chronic continuous continuously cyclic
        cyclical daily dose doses dosing extended intermittent maintenance microdose monophasic monotherapy monthly
        neoadjuvant nightly nocte od once only perioperative postoperative preoperative pretreatment prn prophylactic
        prophylaxis pulsatile qd qds qhs qid semicontinuous sequential tds tid trigger triphasic twice unopposed
        weekly biweekly bimonthly cyclically intermittently intraoperative microdoses microdosing overnight
        postoperatively preoperatively preemptive premenstrual premenstrually quarterly sequentially tapered tapering
        titrated titration yearly""",
    Role.FILLER: """administration an any application as based course drug for in medication of prescription protocol
        regimen regimens replacement supplement supplemental supplementation supplements the therapies therapy treatment
        treatments unspecified use using various via arm dosage group product supplementary therapeutic""",
    Role.COMBINED: "combination combinations combined combo",
    Role.PLURAL: "agents class drugs medications medicines preparations",
    Role.AND: "and plus with +",
    Role.OR: "or versus vs",
    Role.SLASH: "/",
    Role.COMMA: ", ;",
    Role.EXAMPLE: "eg including :",
    Role.OPEN: "( [",
    Role.CLOSE: ") ]",
}
_ROLES = {word: role for role, words in _WORD_LISTS.items() for word in words.split()}

# Qualifiers and connectors of several words. The patterns are verbose: white space in them means nothing, and "|"
# divides the alternatives. They are tried in this order, before the single words above.
_AMOUNT = r"(?:\d+(?:[.,]\d+)*|\.\d+)"
_UNIT = r"(?:(?:mg|mcg|ug|ng|gm?|iu|u|ml|mmol|meq|units?|(?:milli|micro)?grams?)\b|%)"
_TIME = r"(?:h|hrs?|hours?|d|days?|wks?|weeks?|months?|years?|cycles?)\b"
_SPEED = "(?:extended|sustained|controlled|delayed|immediate|modified|prolonged|slow|timed?)"
_PHRASES = {
    # "2.5 mg", "10-20 mg", "5, 10 or 15 mg", then any "/kg/day"; or in words, "low-dose"
    Role.DOSE: rf"""{_AMOUNT}(?:(?:,\s{_AMOUNT})*,?\sor\s{_AMOUNT}|(?:\s?(?:[-/]|to)\s?{_AMOUNT})*)[\s-]?{_UNIT}
            (?:\s?(?:/|per\s|a\s)\s?(?:{_AMOUNT}\s?)?(?:kg\b|m2\b|dose\b|{_UNIT}|{_TIME}))*
        | (?:(?:ultra|very)[\s-]?)?(?:low|lower|high|higher|standard|single|double|full|flexible|medium|moderate
            |divided|split|loading|escalating|physiologic(?:al)?)[\s-]?(?:dose[ds]?|dosage|dosing)\b""",
    # "12 weeks", "q8h", "days 3-7", "twice a day", "luteal phase", "add-back", the pill's "21/7", "b.i.d."
    Role.REGIMEN: rf"""(?:every\s|q)?{_AMOUNT}(?:\s?(?:-|to)\s?\d+)?[\s-]?
            (?:hours?|days?|weeks?|months?|years?|cycles?)\b
        | q\d+[hdw]\b | (?:on\s)?(?:cycle\s)?days?\s\d+(?:\s?(?:-|to)\s?\d+)?\b
        | (?:once|twice|(?:\d|two|three|four)\s?(?:times|x))[\s-](?:(?:a|per)[\s-]{_TIME}|daily\b|weekly\b)
        | (?:every\s(?:other\s)?|per\s)(?:day|night|week|month)\b | (?:long|short)[\s-]term\b
        | (?:during\s(?:the\s)?)?luteal(?:[\s-]phase)?\b | symptom[\s-]onset\b | extended[\s-]cycle\b
        | as[\s-](?:needed|required)\b | on[\s-]demand\b | dose[\s-](?:dense|intensified)\b | open[\s-]label\b
        | at\s(?:night|bedtime)\b | add[\s-]?(?:back|on)\b | off[\s-]label\b
        | (?:after|before)\ssurgery\b | (?:first|second|third)[\s-]line\b | (?:pre|post)-(?:operative|treatment)\b
        | (?:21/7|24/4|26/2|84/7)\b(?!\s?(?:mg|mcg|ug)) | (?:[btq]\.i\.d|[bqo]\.d|t\.d\.s|p\.r\.n)\b\.?""",
    Role.ROUTE: r"(?:s\.c|i\.[mv]|p\.o)\b\.? | by\smouth\b | per\sos\b | intra-(?:vaginal|uterine|articular|nasal)\b",
    # "extended-release", "immediate- or extended-release", "film-coated", "-releasing intrauterine system"
    Role.FORM: rf"""(?:{_SPEED}-?\s?(?:or|and|/)\s?)?{_SPEED}[\s-]?released?\b
        | (?:orally|mouth|fast)[\s-](?:disintegrating|dissolving)\b | (?:preservative|sugar|alcohol)[\s-]free\b
        | metered[\s-]dose\b | (?:oil|water)[\s-]based\b | in\s(?:\w+\s)?oil$ | (?:soft|hard)\sgel(?:atine?)?\b
        | pre-filled\b | auto-injector\b | pegylated\sliposomal\b | ultra-microni[sz]ed\b | bio-identical\b
        | (?:drug\s)?delivery\ssystems?\b | dry\spowder\b | mouth\srinse\b | gastro-?resistant\b
        | (?:long|short)[\s-]acting\b | (?:enteric|film)[\s-]coated\b | body[\s-]identical\b
        | contraceptive\simplants?\b
        | (?:releasing[\s-])?(?:intra-?uterine|transdermal)\s(?:systems?|devices?)\b
        | releasing[\s-](?:iud|ius|implant|(?:vaginal\s)?ring)s?\b | over[\s-]the[\s-]counter\b""",
    Role.COMBINED: r"fixed[\s-]dose\b",
    # The article "a", but not that of "vitamin A"; "dietary supplement"; the label of a trial's arm, "group B:"
    Role.FILLER: r"""(?<![a-z0-9]\s)(?<![\w-])a(?=\s) | (?:dietary|nutritional)\ssupplement(?:s|ation)?\b
        | (?:group|arm)\s(?:[a-h1-9]|i{1,3}|iv)(?=\s?[:)])""",
    Role.AND: r"""with\s?(?:or|and|/)\s?without\b | and\s?/\s?or\b | \+\s?/\s?- | w/(?!o\b) | followed\sby\b
        | (?:combined|together|along|in\scombination|co-?administered)\swith\b | (?:added|in\saddition)\sto\b
        | alone\s(?:or|and)\s(?:in\scombination\s|combined\s)?with\b""",
    Role.EXAMPLE: r"e\.\s?g\b\.? | such\sas\b | for\sexample\b | (?<=\s)like\b",
    Role.PLURAL: r"as\sa\sclass\b | drug\sclass\b",
    Role.NUMBER: rf"{_AMOUNT}(?:/{_AMOUNT})*(?![^\W_])",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{role.name}>{pattern})" for role, pattern in _PHRASES.items()) + r"|[^\W_]+|[+/,;:()\[\]]",
    re.VERBOSE,
)


def tokenise(name: str) -> Tokens:
    text = " ".join(plain(name).split())
    tokens = []
    for match in _TOKEN.finditer(text):
        role = Role[match.lastgroup] if match.lastgroup else _ROLES.get(match[0], Role.WORD)
        hyphenated = text.endswith("-", 0, match.start()) and not text.endswith(" -", 0, match.start())
        tokens.append(Token(match[0], role, hyphenated))
    return tuple(tokens)


def key_of(tokens: Tokens) -> str:
    return name_key(" ".join([token.text for token in tokens]))


def words_with(role: Role) -> frozenset[str]:
    return word_set(_WORD_LISTS[role])


def text_of(tokens: Tokens) -> str:
    text = "".join([("-" if token.hyphenated else " ") + token.text for token in tokens])[1:]
    return text.replace(" ,", ",").replace("( ", "(").replace(" )", ")")


def qualifiers_of(tokens: Tokens) -> tuple[str, ...]:
    """What is worth keeping of words that were set aside."""
    kept = (Role.WORD, Role.NUMBER, Role.DOSE, Role.ROUTE, Role.FORM, Role.REGIMEN)
    return tuple(token.text for token in tokens if token.role in kept)


def only_qualifiers(tokens: Tokens) -> bool:
    return all(token.role in QUALIFIERS or token.role in CONNECTORS for token in tokens)


def split(tokens: Tokens) -> tuple[list[Tokens], list[Token]]:
    """The parts between the connectors that stand outside brackets, and those connectors. A part may be empty."""
    parts: list[Tokens] = []
    connectors: list[Token] = []
    depth = 0
    start = 0
    for index, token in enumerate(tokens):
        depth += (token.role is Role.OPEN) - (token.role is Role.CLOSE)
        if depth <= 0 and token.role in CONNECTORS:
            parts.append(tokens[start:index])
            connectors.append(token)
            start = index + 1
    return [*parts, tokens[start:]], connectors


class Bracketed(NamedTuple):
    before: Tokens
    inside: Tokens
    after: Tokens


def last_bracket(tokens: Tokens) -> Bracketed | None:
    """What stands before, in and after the last outer brackets, or else before and from an "e.g."."""
    depth = 0
    start = 0
    found = None
    for index, token in enumerate(tokens):
        if token.role is Role.OPEN:
            start = start if depth else index
            depth += 1
        elif token.role is Role.CLOSE and depth:
            depth -= 1
            if not depth:
                found = Bracketed(tokens[:start], tokens[start + 1 : index], tokens[index + 1 :])
        elif token.role is Role.EXAMPLE and not depth:
            return Bracketed(tokens[:index], tokens[index:], ())
    never_closed = depth > 0
    return Bracketed(tokens[:start], tokens[start + 1 :], ()) if never_closed else found
