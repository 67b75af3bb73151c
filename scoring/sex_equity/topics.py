"""Subjects that belong to one sex, and the marks of work without human participants."""

from scoring.sex_equity.wording import ANIMALS, PEOPLE, Phrases

# Breast cancer, osteoporosis and incontinence are absent on purpose: men have them too.
FEMALE_TOPIC = Phrases(
    r"(?:pre|peri|post)?menopaus\w+|climacteric|hot fl[au]sh\w*|endometri\w+|adenomyosis|ovar(?:y|ies|ian)|pcos"
    r"|uter(?:us|ine)|myomectom\w+|hysterectom\w+|hysteroscop\w+|oophorectom\w+|vulv\w+"
    r"|vagin\w+|(?:pre|peri|inter)?menstrua\w+|pmdd"
    r"|(?:dys|a|oligo)menorrh\w+|menorrhagia|cervical (?:cancer|carcinoma|intraepithelial|ripening|cytology|screening)"
    r"|cervix|gyn(?:a)?ecologic\w*|obstetric\w*|pregnan\w+|(?:pre-?)?eclampsia|c(?:a)?esarean|post-?partum|childbirth"
    r"|gestational diabetes|(?:preterm|induction of|induced) labou?r|miscarriage\w*|abortions?|oocytes?|luteal"
    r"|in vitro fertili[sz]ation|ivf|embryo transfer|pelvic organ prolapse|oral contracepti\w+|mammogra\w+"
    r"|antenatal|prenatal (?:care|diagnosis|screening)|midwi\w+|placenta\w*|trimester"
    r"|(?:hormone|o?estrogen) replacement|hrt"
)
MALE_TOPIC = Phrases(
    r"prostat(?:e|ic|ectomy|itis)|erectile|testicular|testis|penile|hypospadias|varicocele|cryptorchidism"
    r"|vasectomy|ejaculat\w+|semen|azoospermia|scrotal"
)
# The participants of these studies are the children, of either sex.
OFFSPRING = Phrases(r"infants?|neonat\w+|newborns?|offspring|child(?:ren|hood)?|babies|couples|parents")
ANIMAL_WORK = Phrases(rf"{ANIMALS}|in vitro(?! fertili)|cell lines?")
HUMANS = Phrases(
    rf"(?!controls|cases|subjects|adults|donors|recipients){PEOPLE}|patient|wom[ae]n|men|boys|girls"
    r"|(?:healthy|obese|\d+) (?:\w+ )?(?:subjects|adults)"
)
