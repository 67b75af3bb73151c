"""Subjects that belong to one sex, and the marks of work without human participants."""

import re

from scoring.sex_equity.wording import ANIMALS, PEOPLE

# Breast cancer, osteoporosis and incontinence are absent on purpose: men have them too.
FEMALE_TOPIC = re.compile(
    r"\b(?:(?:pre|peri|post)?-?menopaus\w+|climacteric|hot fl[au]sh\w*|endometri\w+|adenomyosis|ovar(?:y|ies|ian)|pcos"
    r"|uter(?:us|ine)|myomectom\w+|\w*hysterectom\w+|hysteroscop\w+|oophorectom\w+|vulv\w+|vagin\w+|\w*menstrua\w+|pmdd"
    r"|(?:dys|a|oligo)menorrh\w+|menorrhagia|cervical (?:cancer|carcinoma|intraepithelial|ripening|cytology|screening)"
    r"|cervix|gyn(?:a)?ecologic\w*|obstetric\w*|pregnan\w+|(?:pre-?)?eclampsia|c(?:a)?esarean|post-?partum|childbirth"
    r"|gestational diabetes|(?:preterm|induction of|induced) labou?r|miscarriage\w*|abortions?|oocytes?|luteal"
    r"|in vitro fertili[sz]ation|ivf|embryo transfer|pelvic organ prolapse|oral contracepti\w+|mammogra\w+"
    r"|antenatal|prenatal (?:care|diagnosis|screening)|midwi\w+|placenta\w*|trimester"
    r"|(?:hormone|o?estrogen) replacement|hrt)\b"
)
MALE_TOPIC = re.compile(
    r"\b(?:prostat(?:e|ic|ectomy|itis)|erectile|testicular|testis|penile|hypospadias|varicocele|cryptorchidism"
    r"|vasectomy|ejaculat\w+|semen|azoospermia|scrotal)\b"
)
# The participants of these studies are the children, of either sex.
OFFSPRING = re.compile(r"\b(?:infants?|neonat\w+|newborns?|offspring|child(?:ren|hood)?|babies|couples|parents)\b")
ANIMAL_WORK = re.compile(rf"\b{ANIMALS}\b|\bin vitro\b(?! fertili)|\bcell lines?\b")
HUMANS = re.compile(
    rf"\b(?:(?!controls|cases|subjects|adults|donors|recipients){PEOPLE}|patient|wom[ae]n|men|boys|girls)\b"
)
