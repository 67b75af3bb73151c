# What a drug does to its target, for the direction of effect. Edit this file, then run `whel build` again.
#
# An action type that is listed under neither `raises` nor `lowers` gives no direction. That holds for modulators,
# partial agonists and binding agents.
raises: [activator, agonist, exogenous gene, exogenous protein, opener, positive allosteric modulator, positive modulator]
lowers: [allosteric antagonist, antagonist, antisense inhibitor, blocker, degrader, gene editing negative modulator,
         inhibitor, inverse agonist, negative allosteric modulator, negative modulator, rnai inhibitor]

# Where the action type misleads. The first exception that fits is applied.
#
#   genes    the symbols of the targets
#   drugs    optional: preferred names, in which * stands for any letters, so that *prisnil* covers a whole INN stem
#   actions  optional: the action types that it applies to
#   effect   raises, lowers or other
#   why      shown in answers
exceptions:
  - genes: [GNRHR]
    drugs: ["gonadorelin*"]
    effect: other
    why: native GnRH stimulates the pituitary in pulses, and suppresses it if given without a break

  - genes: [GNRHR]
    actions: [agonist]
    effect: lowers
    why: a sustained GnRH agonist desensitises the receptor after a first flare

  - genes: [ESR1, ESR2]
    drugs: ["*ifene*", "*oxifen*", "*clomiphene*", cyclofenil, chlorotrianisene]
    effect: other
    why: a selective estrogen receptor modulator is an agonist in some tissues and an antagonist in others

  - genes: [PGR]
    drugs: ["*prisnil*", "*prisan*", "*pristal*", "*pristone*"]
    effect: other
    why: a selective progesterone receptor modulator is an agonist in some tissues and an antagonist in others

  - genes: [S1PR1]
    actions: [agonist]
    effect: lowers
    why: these agonists remove the receptor from the cell surface

  - genes: [TRPV1]
    drugs: ["*capsaicin*", resiniferatoxin]
    effect: lowers
    why: repeated use desensitises the nerve endings that carry the channel
