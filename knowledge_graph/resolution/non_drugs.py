"""Procedures, devices, diets, talking and physical therapies, and words that name nothing."""

import re
from collections.abc import Callable
from itertools import pairwise

from domain.resolution import Resolution
from knowledge_graph.resolution.outcomes import not_a_drug
from knowledge_graph.resolution.spelling import name_key
from knowledge_graph.resolution.tokens import BRACKETS, CONNECTORS, QUALIFIERS, Role, Tokens, text_of, word_set

_HEADS = {
    "procedure": """ablation acupressure acupuncture aspiration biopsy block bso bypass cauterization cautery
        coagulation cryotherapy curettage diathermy dilation drilling electroacupuncture electrolysis embolisation
        embolization eswt excision fertilisation fertilization fulguration hifu icsi insemination irradiation iui
        ivf laser lllt microablation morcellation moxibustion needling neuromodulation operation phototherapy
        procedure radiation radiofrequency radiotherapy reconstruction removal resection rtms shockwave
        stimulation surgeries surgery surgical tdcs tlh tms transplant transplantation ultrasound vaporization
        cannulation dissection drainage fixation imaging intubation ligation mammography mri ventilation""",
    "device": """app cpap device dilator fan lubricant magnet moisturiser moisturizer pad replens stent tampon
        tens trainer vibrator wand wearable earplugs insole orthosis splint""",
    "diet": "avoidance diet dietary dieting eating fasting food keto meal nutrition nutritional restriction",
    "non_drug_therapy": """acceptance activity aerobic aerobics aromatherapy balneotherapy bath behavior
        behavioral behaviour behavioural biofeedback breathing cbt cessation chi chiropractic coaching cognitive
        commitment cooling counseling counselling couples cupping cycling dance dancing dbt deprivation
        desensitization education emdr exercise floor heat hiit homeopathy hydrotherapy hygiene hypnosis
        hypnotherapy interpersonal jogging journaling kegel lifestyle light loss manipulation manual massage mbsr
        meditation mindfulness music naturopathy osteopathy pfmt pfpt physical physio physiotherapy pilates
        psychodynamic psychoeducation psychological psychosexual psychosocial psychotherapy qigong reduction
        reflexology rehabilitation reiki relaxation respiration running sauna sex sleep stretching swimming talk
        taping thermotherapy training walking workout yoga acupoint educational interviewing lifting
        manipulative mobilisation mobilization movement psychoeducational telemedicine telemonitoring""",
    "control": "observation placebo sham vehicle waiting waitlist",
}
_KINDS = {word: kind for kind, words in _HEADS.items() for word in words.split()}
_TWO_WORD_HEADS = {
    ending: kind
    for kind, endings in {
        "procedure": "assisted reproduction, egg freezing, embryo transfer, reproductive technology, shock wave",
        "device": "cold pack, heat pack, heat wrap, ice pack, tens machine, tens unit, water bottle",
        "non_drug_therapy": "cbt i, floor pt, myofascial release, peer support, self care, self help, self management, "
        "social support, emotional support, problem solving, stress management, support group, weight management",
        "control": "wait list, waiting list",
    }.items()
    for ending in endings.split(", ")
}
# The endings of operations: hysterectomy, laparotomy, laparoscopic, vestibuloplasty, adhesiolysis.
_SURGERY = re.compile(r".{2,}(?:ectom(?:y|ies)|[ot]tom(?:y|ies)|scop(?:y|ic)|plasty|pexy|olysis|surgery)")
# These heads also describe what drugs do ("aromatase block"), so they count only after one of the given words.
_ONLY_AFTER = {
    "block": word_set("nerve ganglion paravertebral plane plexus pudendal"),
    "movement": word_set("dance"),
    "deprivation": word_set("sleep"),
    "cessation": word_set("smoking"),
    "cycling": word_set("seed indoor stationary"),
    "desensitization": word_set("systematic movement"),
    "loss": word_set("weight"),
    "reduction": word_set("weight stress"),
    "activity": word_set("physical"),
    "stimulation": word_set("nerve electrical magnetic current cord brain"),
}
# Words that may follow the head noun without being it: "exercise programme".
_TAILS = word_set(
    """advice approach care change changes control group groups intervention interventions management measures
    modification modifications pattern patterns plan program programme programs session sessions technique techniques"""
)
_VAGUE = _TAILS | word_set(
    """a active agent all alternative applicable arm available combination comparator complementary compound
    compounds conservative conventional enhanced different existing expectant experimental general herbal herbs holistic
    integrative investigational it known medical medicine meds mixed multidisciplinary multimodal multiple n na
    natural new nil no non nondrug none nonhormonal nonmedical nonpharmacologic nonpharmacological nonsurgical not
    novel null nutraceutical nutraceuticals option options other others pharmaceutical pharmacologic
    pharmacological pharmacotherapy product products remedies remedy reported routine several some specified
    standard stated study supportive symptomatic tbd these this those traditional unclear undefined unknown
    unnamed usual"""
)
_NEGATED = word_set("hormonal hormone surgical estrogen")
_MAY_HIDE_A_DRUG = word_set(
    "after before during chemical drug eluting following hormonal hormone medical medicated pharmacological prior then"
)
# The stems of new generic names, which the registry may not hold yet.
_DRUG_STEM = re.compile(r".{3,}(?:mab|nib|tide|golix|relix|relin|tant|gliflozin|gliptin|oxetine|caine|prisnil)")
_ABOUT_A_NUTRIENT = word_set("avoidance based enriched free high low reduced restricted restriction rich")
_MEDIA = word_set("air argon carbon dioxide erbium helium water")  # in the registry, and in lasers and baths
_PLACEBO_LINKS = word_set("for to of matching matched ( [")
_BEFORE_AND_AFTER = word_set("after against before following no not over then to without")
_DEVICES = frozenset(
    name_key(f"{material} {device}")
    for material in ("", "copper", "Cu", "copper T", "non-hormonal")
    for device in ("IUD", "IUDs", "IUCD", "coil", "intrauterine device", "intrauterine devices")
) | {"paragard"}


def listed_device(key: str) -> Resolution | None:
    """Copper is in the registry, but a copper coil is a device."""
    return _verdict("intrauterine device", "device") if key in _DEVICES else None


def placeholder(tokens: Tokens) -> Resolution | None:
    """Words such as "various treatments" or "daily use", among which none names anything."""
    before = ""
    for token in tokens:
        filler = token.role in QUALIFIERS or token.role in CONNECTORS or token.role in BRACKETS
        if not (filler or token.text in _VAGUE or (before == "non" and token.text in _NEGATED)):
            return None
        before = token.text
    return not_a_drug(text_of(tokens), "placeholder", "These words name no particular treatment.")


def matching_placebo(tokens: Tokens) -> Resolution | None:
    """A placebo that is named after its drug: "placebo to match elagolix", "metformin placebo", "placebo (saline)"."""
    if any(token.role in CONNECTORS for token in tokens):
        return None
    words = [token.text for token in tokens if token.role not in QUALIFIERS or token.text in _PLACEBO_LINKS]
    opens_with_it = len(words) > 1 and words[0] == "placebo" and words[1] in _PLACEBO_LINKS
    ends_with_it = words[-1:] == ["placebo"] and _BEFORE_AND_AFTER.isdisjoint(words)
    return _verdict(text_of(tokens), "control") if opens_with_it or ends_with_it else None


def other_treatment(tokens: Tokens, names_a_drug: Callable[[Tokens], bool]) -> Resolution | None:
    """A phrase whose head noun is no drug, and in which no drug may be hiding."""
    words = [token.text for token in tokens]
    kind = _kind_of_head(tokens)
    hints_at_a_drug = any(word in _MAY_HIDE_A_DRUG and before != "non" for before, word in pairwise(["", *words]))
    if kind is None or hints_at_a_drug or any(map(_DRUG_STEM.fullmatch, words)):
        return None
    about_a_substance = kind == "diet" and not _ABOUT_A_NUTRIENT.isdisjoint(words)
    if not about_a_substance and names_a_drug([token for token in tokens if token.text not in _MEDIA]):
        return None
    return _verdict(text_of(tokens), kind)


def _kind_of_head(tokens: Tokens) -> str | None:
    """The kind of the head noun, which is the last word before any "of" or "for"."""
    end = next((index for index, token in enumerate(tokens) if index and token.text in ("of", "for")), len(tokens))
    words = [token.text for token in tokens[:end] if token.role is Role.WORD and token.text not in _TAILS]
    if not words or any(token.role is Role.PLURAL or "supplement" in token.text for token in tokens):
        return None  # "weight loss drugs", "dietary supplements"
    spoken = [token.text for token in tokens[:end] if token.role is Role.WORD or token.text in _TAILS]
    for ending in (" ".join(spoken[-2:]), " ".join(words[-2:])):
        if kind := _TWO_WORD_HEADS.get(ending.removesuffix("s")):
            return kind
    head = words[-1] if words[-1] in _KINDS else words[-1].removesuffix("s")
    if head in _ONLY_AFTER and _ONLY_AFTER[head].isdisjoint(words[-2:-1]):
        return None
    return _KINDS.get(head) or ("procedure" if _SURGERY.fullmatch(words[-1]) else None)


def _verdict(text: str, kind: str) -> Resolution:
    return not_a_drug(text, kind, f"This is a {kind.replace('non_drug_', 'non-drug ')}.")
