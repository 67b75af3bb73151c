# The conditions that the graph covers. Add one here, then run `whel build` again.
#
#   slug      its name in URLs and answers: lower-case letters, digits and hyphens
#   id        a Mondo id, or the id under which Open Targets lists it
#   name      its name as shown
#   aliases   other names that mean exactly this condition
#   xrefs     equivalent ids that neither Mondo nor Open Targets declares
#   proxies   related terms; their reading is shown beside the tag and never replaces it
#   symptoms  MedDRA terms; a drug's adverse event among them is shown as a lead and never sets the tag
conditions:
  - slug: endometriosis
    id: MONDO:0005133
    name: Endometriosis
    xrefs: [EFO:0001065]
    symptoms: [abdominal pain, pelvic pain, dysmenorrhoea, dyspareunia, menorrhagia, heavy menstrual bleeding, infertility]

  - slug: pcos
    id: MONDO:0008487
    name: Polycystic ovary syndrome
    aliases: [PCOS, polycystic ovarian syndrome]
    xrefs: [EFO:0000660]
    symptoms: [acne, alopecia, amenorrhoea, anovulatory cycle, hirsutism, infertility, insulin resistance,
               menstruation irregular, oligomenorrhoea, ovarian cyst, weight increased]

  - slug: adenomyosis
    id: MONDO:0010888
    name: Adenomyosis
    xrefs: [EFO:1001757]
    symptoms: [abdominal pain, pelvic pain, dysmenorrhoea, menorrhagia, heavy menstrual bleeding, menstrual disorder]

  - slug: pmdd
    id: MONDO:1010182
    name: Premenstrual dysphoric disorder
    aliases: [PMDD]
    xrefs: [MESH:D065446]
    proxies: [MONDO:0004169]  # premenstrual tension, its parent in Mondo
    symptoms: [anxiety, depressed mood, depression, irritability, mood altered, mood swings]

  - slug: vulvodynia
    id: MONDO:0021722
    name: Vulvodynia
    symptoms: [dyspareunia, vulvovaginal burning sensation, vulvovaginal discomfort, vulvovaginal pain]

  # Mondo has no term for menopause. MONDO:0001119 is premature menopause, a different condition.
  - slug: menopause
    id: GO:0042697
    name: Menopause
    aliases: [perimenopause-menopause, perimenopause]
    xrefs: [MESH:D008593]
    symptoms: [hot flush, flushing, hyperhidrosis, insomnia, night sweats, vulvovaginal dryness]
