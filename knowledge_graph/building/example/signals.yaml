# The example's signals. Their grades are made up to show the rubric, and say nothing about these treatments.
# A reading is: arm, aspect, its five dimensions (corroboration, rigor, specificity, plausibility, consistency), band.
endometriosis:
  Dienogest: [direct efficacy 22221 F1]
  Danazol: [direct efficacy 12221 F1, direct safety 11211 F1]
  Relugolix: [direct efficacy 12211 F1, pathway other 11221 F4]
  Letrozole + norethisterone: [direct efficacy 11211 F1]
  Cabergoline: [direct efficacy 01211 F1, pathway other 11121 F4]
  Spironolactone: [pathway other 00111 F4]
  Melatonin 10 mg: [direct efficacy 01111 F1, community efficacy 11110 F2]
  Laparoscopic excision: [direct efficacy 21121 F1]
pcos:
  Metformin: [direct efficacy 22221 F1, community efficacy 21211 F2]
  Letrozole: [direct efficacy 22211 F1]
  Pioglitazone: [direct efficacy 11211 F1, direct safety 11111 F4]
  Semaglutide: [direct efficacy 01221 F3]
  Sitagliptin: [pathway other 01111 F4]
  Testosterone: [direct safety 11221 F2]
  Herbal blend 7: [community efficacy 01000 F2]
adenomyosis:
  GnRH agonists: [direct efficacy 21121 F1]
  Levonorgestrel intrauterine system: [direct efficacy 11221 F1]
  Lutropin alfa: [pathway other 00110 F4]
  Naproxen: [community efficacy 11211 F2]
pmdd:
  SSRIs: [direct efficacy 22122 F1]
  Sertraline: [direct efficacy 22211 F1, community efficacy 21221 F2]
  Drospirenone + ethinylestradiol: [direct efficacy 12211 F1]
vulvodynia:
  Topical lidocaine: [direct efficacy 11210 F1]
  Amitriptyline: [direct efficacy 01110 F1, community efficacy 11110 F2]
  Gabapentin: [direct efficacy 01200 F1]
menopause:
  Estradiol: [direct efficacy 22222 F1, direct safety 22211 F1]
  Ospemifene: [direct efficacy 12211 F1]
  Paroxetine: [direct efficacy 12210 F1]
  Clonidine: [direct efficacy 11110 F3]
