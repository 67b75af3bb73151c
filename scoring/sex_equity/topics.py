"""Subjects that belong to one sex, and the marks of work without human participants."""

from scoring.sex_equity.wording import ANIMALS, PEOPLE, Phrases

# Breast cancer, osteoporosis and incontinence are absent on purpose: men have them too.
FEMALE_TOPIC = Phrases(
    # Menopause and its treatment.
    r"(?:pre|peri|post)?menopaus\w+|climacteric|hot fl[au]sh\w*|(?:hormone|o?estrogen) replacement|hrt",
    # Organs, their diseases, and their surgery and screening.
    r"endometri\w+|adenomyosis|ovar(?:y|ies|ian)|pcos|uter(?:us|ine)|vulv\w+|vagin\w+|cervix|pelvic organ prolapse",
    r"cervical (?:cancer|carcinoma|intraepithelial|ripening|cytology|screening)",
    r"myomectom\w+|hysterectom\w+|hysteroscop\w+|oophorectom\w+|gyn(?:a)?ecologic\w*|mammogra\w+",
    # The menstrual cycle and fertility.
    r"(?:pre|peri|inter)?menstrua\w+|pmdd|(?:dys|a|oligo)menorrh\w+|menorrhagia|luteal",
    r"oocytes?|in vitro fertili[sz]ation|ivf|embryo transfer|oral contracepti\w+",
    # Pregnancy and birth.
    r"obstetric\w*|pregnan\w+|(?:pre-?)?eclampsia|gestational diabetes|miscarriage\w*|abortions?|placenta\w*|trimester",
    r"antenatal|prenatal (?:care|diagnosis|screening)|midwi\w+",
    r"c(?:a)?esarean|post-?partum|childbirth|(?:preterm|induction of|induced) labou?r",
)
MALE_TOPIC = Phrases(
    r"prostat(?:e|ic|ectomy|itis)|erectile|testicular|testis|penile|hypospadias|varicocele|cryptorchidism"
    r"|vasectomy|ejaculat\w+|semen|azoospermia|scrotal"
)
# The participants of these studies are the children, of either sex.
OFFSPRING = Phrases(r"infants?|neonat\w+|newborns?|offspring|child(?:ren|hood)?|babies|couples|parents")
ANIMAL_WORK = Phrases(rf"{ANIMALS}|in vitro(?! fertili)|cell lines?")
HUMANS = Phrases(
    # Nouns for people, less those that are also said of animals.
    rf"(?!controls|cases|subjects|adults|donors|recipients){PEOPLE}",
    r"patient|wom[ae]n|men|boys|girls",
    # "healthy subjects", "40 young adults"
    r"(?:healthy|obese|\d+) (?:\w+ )?(?:subjects|adults)",
)
