# The conditions that the graph covers. Add one here, then run `whel build` again.
#
#   slug      its name in URLs and answers: lower-case letters, digits and hyphens
#   id        a Mondo id, or the id under which Open Targets lists it
#   name      its name as shown
#   aliases   other names that mean exactly this condition
#   xrefs     equivalent ids that neither Mondo nor Open Targets declares
#   proxies   related terms; their reading is shown beside the tag and never replaces it
#   symptoms  MedDRA terms; a drug's adverse event among them is shown as a lead and never sets the tag
#   indication_terms
#             further terms under which the sources file its treatments, such as its main symptom; their approvals
#             and trials count as the condition's own for direction and for "already tested here"
#   related   diseases whose treatments the shortlist may borrow, beside those that it finds itself (model-labelled)
conditions:
  - slug: endometriosis
    id: MONDO:0005133
    name: Endometriosis
    xrefs: [EFO:0001065]
    symptoms: [abdominal pain, pelvic pain, dysmenorrhoea, dyspareunia, menorrhagia, heavy menstrual bleeding, infertility]
    related: [MONDO:0010888, HP:0100607]  # adenomyosis, dysmenorrhoea

  - slug: pcos
    id: MONDO:0008487
    name: Polycystic ovary syndrome
    aliases: [PCOS, polycystic ovarian syndrome]
    xrefs: [EFO:0000660]
    symptoms: [acne, alopecia, amenorrhoea, anovulatory cycle, hirsutism, infertility, insulin resistance,
               menstruation irregular, oligomenorrhoea, ovarian cyst, weight increased]
    related: [MONDO:0005148, MONDO:0002775, HP:0001007]  # type 2 diabetes, anovulation, hirsutism

  - slug: adenomyosis
    id: MONDO:0010888
    name: Adenomyosis
    xrefs: [EFO:1001757]
    symptoms: [abdominal pain, pelvic pain, dysmenorrhoea, menorrhagia, heavy menstrual bleeding, menstrual disorder]
    # endometriosis, uterine fibroids (two terms), heavy menstrual bleeding, dysmenorrhoea
    related: [MONDO:0005133, MONDO:0007886, HP:0000131, HP:0000132, HP:0100607]

  - slug: pmdd
    id: MONDO:1010182
    name: Premenstrual dysphoric disorder
    aliases: [PMDD]
    xrefs: [MESH:D065446]
    proxies: [MONDO:0004169]  # premenstrual tension, its parent in Mondo
    symptoms: [anxiety, depressed mood, depression, irritability, mood altered, mood swings]
    indication_terms: [MONDO:0004169]  # the sources have no term for PMDD, and file its trials under its parent
    related: [MONDO:0002009, MONDO:0005929]  # major depressive disorder, postpartum depression

  - slug: vulvodynia
    id: MONDO:0021722
    name: Vulvodynia
    symptoms: [dyspareunia, vulvovaginal burning sensation, vulvovaginal discomfort, vulvovaginal pain]
    related: [EFO:0005762, MONDO:0005546, MONDO:0018301]  # neuropathic pain, fibromyalgia, interstitial cystitis

  # Mondo has no term for menopause. MONDO:0001119 is premature menopause, a different condition.
  - slug: menopause
    id: GO:0042697
    name: Menopause
    aliases: [perimenopause-menopause, perimenopause]
    xrefs: [MESH:D008593]
    symptoms: [hot flush, flushing, hyperhidrosis, insomnia, night sweats, vulvovaginal dryness]
    indication_terms: [HP:0031217, MONDO:0001410, EFO:1001271]  # hot flashes, atrophic vaginitis (two terms)
