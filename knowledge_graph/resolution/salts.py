"""The chemistry that names need: a salt is its parent drug, an ester is another drug, and a mineral is what acts."""

import re

from knowledge_graph.resolution.tokens import Role, word_set, words_with

MINERALS = word_set(
    """aluminum barium bismuth calcium carbon chromium cobalt copper ferric ferrous gallium gold iodine iron lithium
    magnesium manganese potassium radium selenium silver sodium strontium yttrium zinc"""
)
SALT_FORMERS = MINERALS | word_set(
    "ammonium arginine betaine choline glycine lysine meglumine piperazine protamine tromethamine"
)
# What a mineral is bound to in a supplement.
CARRIERS = word_set(
    """acetate aspartate bisglycinate carbonate chelate chloride citrate fumarate gluconate glycinate lactate malate
    orotate oxide phosphate picolinate pidolate silicate succinate sulfate sulphate taurate threonate trisilicate"""
)
# These only ever form salts. Acetate, succinate, sulfate and phosphate form esters too, which are other drugs.
_COUNTER_IONS = word_set(
    """besilate besylate bitartrate calcium choline citrate dihydrochloride dimesylate disodium fumarate glycinate hbr
    hcl hemifumarate hyclate hydrobromide hydrochloride lysine malate maleate meglumine mesilate mesylate oxalate
    pidolate potassium sodium tartrate teoclate tosilate tosylate trihydrochloride tromethamine"""
)
_SALT_ENDINGS = _COUNTER_IONS | {"pentahydrate", "sesquihydrate", "tetrahydrate"}
_FORMS = words_with(Role.FORM)
# The acetate of a peptide is a salt. These are the stems of peptides' generic names.
_PEPTIDE_STEMS = ("prolide", "relin", "relix", "tide", "siban", "pressin", "tocin")
_SHORTEST_PARENT = 5

# An acid that always forms an ester, or one that does so with a steroid.
_ESTER = re.compile(
    r"(?:valerate|propionate|c[iy]pionate|enanth?ate|decanoate|caproate|furoate|palmitate|butyrate|acetonide)\b"
    r"|(?:estr|gest|sterone|olone|sone)\w* (?:acetate|benzoate|succinate|phosphate|sul[fp]h?ate)\b"
)
# The start of a dietary mineral's name, which "ferrous" and "ferric" share.
_MINERAL_STEM = re.compile("calci|chromi|copper|ferr|iron|lithi|magnesi|potassi|stronti|zinc")


def parent_name(name: str) -> str | None:
    """A salt's or a formulation's name without its last words; None if it has no such words.

    >>> parent_name("FIMASARTAN POTASSIUM TRIHYDRATE"), parent_name("METFORMIN XR"), parent_name("LITHIUM CITRATE")
    ('fimasartan', 'metformin', None)
    """
    words = name.lower().split()
    kept = len(words)
    while kept > 1 and _leaves_the_drug(words[kept - 1], after=words[kept - 2]):
        kept -= 1
    parent = " ".join(words[:kept])
    if kept == len(words) or parent in SALT_FORMERS or len(parent) < _SHORTEST_PARENT:
        return None
    return parent


def names_a_form(name: str) -> bool:
    return not _FORMS.isdisjoint(name.lower().split())


def is_ester(name: str) -> bool:
    return bool(_ESTER.search(name.lower()))


def mineral_stem(name: str) -> str | None:
    """The "magnesi" of "magnesium pidolate"; None for a name that is no mineral with its carrier."""
    words = name.lower().split()
    stem = _MINERAL_STEM.match(words[0]) if len(words) > 1 and words[1] in CARRIERS else None
    return stem[0] if stem else None


def _leaves_the_drug(word: str, after: str) -> bool:
    return word in _SALT_ENDINGS or word in _FORMS or (word == "acetate" and after.endswith(_PEPTIDE_STEMS))
