# The example's facts: an excerpt that is made to show the software, and no basis for any finding.
#
#   drugs          ChEMBL 36 (CC BY-SA 3.0). `phases` gives the highest trial phase for a condition; 4 is approval.
#                  `max_phase`, the highest for any use, is 4 unless it is given.
#   associations   Open Targets Platform (CC0), releases 26.03 and 26.06, rounded. Some pairs lack datatype scores.
#   pathways       Reactome of 2025 (CC0). Each is listed with all its genes.
#   genes          HGNC of July 2025 (CC0).
#   terms          Mondo 2026-05-05 (CC BY 4.0).
#   warnings       Well-known boxed warnings of US labels, laid out as Open Targets'. Model-labelled, and incomplete.
#   interactions   Well-known pairs, laid out as Open Targets'. Model-labelled.

releases: {chembl: "36", mondo: "2026-05-05", opentargets: 26.03-26.06 excerpt}

drugs:
  - id: CHEMBL1479
    name: DANAZOL
    mechanisms:
      - {action: AGONIST, target: Androgen Receptor, genes: [AR]}
      - {action: AGONIST, target: Progesterone receptor, genes: [PGR]}
    phases: {"MONDO:0005133": 4}
  - id: CHEMBL1800159
    name: RELUGOLIX
    mechanisms:
      - {action: ANTAGONIST, target: Gonadotropin-releasing hormone receptor, genes: [GNRHR]}
    phases: {"MONDO:0005133": 3}
  - id: CHEMBL1208155
    name: ELAGOLIX
    mechanisms:
      - {action: ANTAGONIST, target: Gonadotropin-releasing hormone receptor, genes: [GNRHR]}
    phases: {"MONDO:0005133": 4, "MONDO:0008487": 2}
  - id: CHEMBL1201247
    name: GOSERELIN
    salts: {CHEMBL1200501: GOSERELIN ACETATE}
    mechanisms:
      - {action: AGONIST, target: Gonadotropin-releasing hormone receptor, salt: CHEMBL1200501, genes:
         [GNRHR]}
    phases: {"GO:0042697": 3, "MONDO:0010888": 2}
  - id: CHEMBL1201199
    name: LEUPROLIDE
    synonyms: [Leuprorelin]
    salts: {CHEMBL1200775: LEUPROLIDE ACETATE}
    mechanisms:
      - {action: AGONIST, target: Gonadotropin-releasing hormone receptor, salt: CHEMBL1200775, genes:
         [GNRHR]}
    phases: {"GO:0042697": 1, "MONDO:0005133": 3}
  - id: CHEMBL1444
    name: LETROZOLE
    synonyms: [Femara]
    mechanisms:
      - {action: INHIBITOR, target: Cytochrome P450 19A1, genes: [CYP19A1]}
    phases: {"GO:0042697": 3, "MONDO:0005133": 2, "MONDO:0008487": 3, "MONDO:0010888": 2}
  - id: CHEMBL1399
    name: ANASTROZOLE
    mechanisms:
      - {action: INHIBITOR, target: Cytochrome P450 19A1, genes: [CYP19A1]}
    phases: {"MONDO:0005133": 2}
  - id: CHEMBL1201864
    name: DIENOGEST
    phases: {"MONDO:0005133": 3}
  - id: CHEMBL1162
    name: NORETHINDRONE
    synonyms: [Norethisterone]
    mechanisms:
      - {action: AGONIST, target: Progesterone receptor, genes: [PGR]}
    phases: {"GO:0042697": 3, "MONDO:0005133": 3}
  - id: CHEMBL1389
    name: LEVONORGESTREL
    mechanisms:
      - {action: AGONIST, target: Progesterone receptor, genes: [PGR]}
    phases: {"MONDO:0005133": 3, "MONDO:0010888": 2}
  - id: CHEMBL103
    name: PROGESTERONE
    mechanisms:
      - {action: AGONIST, target: Progesterone receptor, genes: [PGR]}
    phases: {"GO:0042697": 3, "MONDO:0008487": 2}
  - id: CHEMBL1509
    name: DROSPIRENONE
    mechanisms:
      - {action: AGONIST, target: Progesterone receptor, genes: [PGR]}
      - {action: ANTAGONIST, target: Mineralocorticoid receptor, genes: [NR3C2]}
    phases: {"MONDO:0004169": 2, "MONDO:0008487": 3}
  - id: CHEMBL691
    name: ETHINYL ESTRADIOL
    synonyms: [Ethinylestradiol]
    mechanisms:
      - {action: AGONIST, target: Estrogen receptor alpha, genes: [ESR1]}
    phases: {"MONDO:0004169": 2, "MONDO:0005133": 3, "MONDO:0008487": 3}
  - id: CHEMBL135
    name: ESTRADIOL
    synonyms: [Oestradiol]
    mechanisms:
      - {action: AGONIST, target: Estrogen receptor alpha, genes: [ESR1]}
    phases: {"GO:0042697": 4, "MONDO:0005133": 3, "MONDO:0008487": 1}
  - id: CHEMBL2105395
    name: OSPEMIFENE
    mechanisms:
      - {action: MODULATOR, target: Estrogen receptor, genes: [ESR1, ESR2]}
    phases: {"GO:0042697": 4}
  - id: CHEMBL2355051
    name: CLOMIPHENE
    synonyms: [Clomifene]
    salts: {CHEMBL3185958: CLOMIPHENE CITRATE}
    mechanisms:
      - {action: MODULATOR, target: Estrogen receptor alpha, salt: CHEMBL3185958, genes: [ESR1]}
    phases: {"MONDO:0008487": 4}
  - id: CHEMBL386630
    name: TESTOSTERONE
    mechanisms:
      - {action: AGONIST, target: Androgen Receptor, genes: [AR]}
    phases: {"GO:0042697": 3}
  - id: CHEMBL1393
    name: SPIRONOLACTONE
    mechanisms:
      - {action: ANTAGONIST, target: Mineralocorticoid receptor, genes: [NR3C2]}
    phases: {"MONDO:0008487": 2}
  - id: CHEMBL1431
    name: METFORMIN
    synonyms: [Glucophage]
    salts: {CHEMBL1703: METFORMIN HYDROCHLORIDE}
    mechanisms:
      - {action: INHIBITOR, target: Mitochondrial complex I (NADH dehydrogenase), salt: CHEMBL1703,
         genes: [MT-ND1, MT-ND2, MT-ND3, MT-ND4, MT-ND4L, MT-ND5, MT-ND6, NDUFA1, NDUFA10, NDUFA11,
         NDUFA12, NDUFA13, NDUFA2, NDUFA3, NDUFA4, NDUFA4L2, NDUFA5, NDUFA6, NDUFA7, NDUFA8, NDUFA9,
         NDUFAB1, NDUFAF1, NDUFAF2, NDUFAF3, NDUFAF4, NDUFB1, NDUFB10, NDUFB11, NDUFB2, NDUFB3, NDUFB4,
         NDUFB5, NDUFB6, NDUFB7, NDUFB8, NDUFB9, NDUFC1, NDUFC2, NDUFS1, NDUFS2, NDUFS3, NDUFS4, NDUFS5,
         NDUFS6, NDUFS7, NDUFS8, NDUFV1, NDUFV2, NDUFV3]}
      - {action: INHIBITOR, target: Mitochondrial glycerol-3-phosphate dehydrogenase, salt: CHEMBL1703,
         genes: [GPD2]}
    phases: {"MONDO:0008487": 3}
  - id: CHEMBL595
    name: PIOGLITAZONE
    salts: {CHEMBL1715: PIOGLITAZONE HYDROCHLORIDE}
    mechanisms:
      - {action: AGONIST, target: Peroxisome proliferator-activated receptor gamma, salt: CHEMBL1715,
         genes: [PPARG]}
    phases: {"MONDO:0008487": 2}
  - id: CHEMBL1422
    name: SITAGLIPTIN
    salts: {CHEMBL1201174: SITAGLIPTIN PHOSPHATE}
    mechanisms:
      - {action: INHIBITOR, target: Dipeptidyl peptidase IV, salt: CHEMBL1201174, genes: [DPP4]}
    phases: {"MONDO:0008487": 2}
  - id: CHEMBL2108724
    name: SEMAGLUTIDE
    mechanisms:
      - {action: AGONIST, target: Glucagon-like peptide 1 receptor, genes: [GLP1R]}
    phases: {"MONDO:0008487": 2}
  - id: CHEMBL2107830
    name: EMPAGLIFLOZIN
    mechanisms:
      - {action: INHIBITOR, target: Sodium/glucose cotransporter 2, genes: [SLC5A2]}
    phases: {"MONDO:0008487": 2}
  - id: CHEMBL1042
    name: CHOLECALCIFEROL
    synonyms: [Colecalciferol, Vitamin D3]
    mechanisms:
      - {action: AGONIST, target: Vitamin D receptor, genes: [VDR]}
    phases: {"MONDO:0008487": 3}
  - id: CHEMBL1201087
    name: CABERGOLINE
    mechanisms:
      - {action: AGONIST, target: Dopamine D2 receptor, genes: [DRD2]}
    phases: {"MONDO:0005133": 2, "MONDO:0008487": 2}
  - id: CHEMBL493
    name: BROMOCRIPTINE
    salts: {CHEMBL1200503: BROMOCRIPTINE MESYLATE}
    mechanisms:
      - {action: AGONIST, target: D2-like dopamine receptor, salt: CHEMBL1200503, genes: [DRD2, DRD3,
         DRD4]}
    phases: {"MONDO:0010888": 1}
  - id: CHEMBL118
    name: CELECOXIB
    mechanisms:
      - {action: INHIBITOR, target: Cyclooxygenase-2, genes: [PTGS2]}
  - id: CHEMBL154
    name: NAPROXEN
    mechanisms:
      - {action: INHIBITOR, target: Cyclooxygenase, genes: [PTGS1, PTGS2]}
  - id: CHEMBL45
    name: MELATONIN
    mechanisms:
      - {action: AGONIST, target: Melatonin receptor, genes: [MTNR1A, MTNR1B]}
    phases: {"GO:0042697": 2}
  - id: CHEMBL809
    name: SERTRALINE
    synonyms: [Zoloft]
    salts: {CHEMBL1709: SERTRALINE HYDROCHLORIDE}
    mechanisms:
      - {action: INHIBITOR, target: Serotonin transporter, salt: CHEMBL1709, genes: [SLC6A4]}
  - id: CHEMBL41
    name: FLUOXETINE
    synonyms: [Prozac]
    salts: {CHEMBL1201082: FLUOXETINE HYDROCHLORIDE}
    mechanisms:
      - {action: INHIBITOR, target: Serotonin transporter, salt: CHEMBL1201082, genes: [SLC6A4]}
  - id: CHEMBL490
    name: PAROXETINE
    salts: {CHEMBL1200609: PAROXETINE MESYLATE}
    mechanisms:
      - {action: INHIBITOR, target: Serotonin transporter, salt: CHEMBL1200609, genes: [SLC6A4]}
    phases: {"GO:0042697": 4}
  - id: CHEMBL1508
    name: ESCITALOPRAM
    salts: {CHEMBL1200322: ESCITALOPRAM OXALATE}
    mechanisms:
      - {action: INHIBITOR, target: Serotonin transporter, salt: CHEMBL1200322, genes: [SLC6A4]}
  - id: CHEMBL549
    name: CITALOPRAM
    salts: {CHEMBL1200781: CITALOPRAM HYDROBROMIDE}
    mechanisms:
      - {action: INHIBITOR, target: Serotonin transporter, salt: CHEMBL1200781, genes: [SLC6A4]}
  - id: CHEMBL637
    name: VENLAFAXINE
    salts: {CHEMBL1201066: VENLAFAXINE HYDROCHLORIDE}
    mechanisms:
      - {action: INHIBITOR, target: Norepinephrine transporter, salt: CHEMBL1201066, genes: [SLC6A2]}
      - {action: INHIBITOR, target: Serotonin transporter, salt: CHEMBL1201066, genes: [SLC6A4]}
  - id: CHEMBL940
    name: GABAPENTIN
    mechanisms:
      - {action: MODULATOR, target: Voltage-gated calcium channel, genes: [CACNA1A, CACNA1B, CACNA1C,
         CACNA1D, CACNA1E, CACNA1F, CACNA1G, CACNA1H, CACNA1I, CACNA1S, CACNA2D1, CACNA2D2, CACNA2D3,
         CACNA2D4, CACNB1, CACNB2, CACNB3, CACNB4, CACNG1, CACNG2, CACNG3, CACNG4, CACNG5, CACNG6,
         CACNG7, CACNG8]}
  - id: CHEMBL629
    name: AMITRIPTYLINE
    salts: {CHEMBL1200964: AMITRIPTYLINE HYDROCHLORIDE}
    mechanisms:
      - {action: INHIBITOR, target: Norepinephrine transporter, salt: CHEMBL1200964, genes: [SLC6A2]}
      - {action: INHIBITOR, target: Serotonin transporter, salt: CHEMBL1200964, genes: [SLC6A4]}
  - id: CHEMBL79
    name: LIDOCAINE
    synonyms: [Lignocaine]
    mechanisms:
      - {action: BLOCKER, target: Sodium channel alpha subunit, genes: [SCN10A, SCN11A, SCN1A, SCN2A,
         SCN3A, SCN4A, SCN5A, SCN7A, SCN8A, SCN9A]}
  - id: CHEMBL134
    name: CLONIDINE
    mechanisms:
      - {action: AGONIST, target: Adrenergic receptor alpha-2, genes: [ADRA2A, ADRA2B, ADRA2C]}
  - id: CHEMBL1231
    name: OXYBUTYNIN
    mechanisms:
      - {action: ANTAGONIST, target: Muscarinic acetylcholine receptor M2, genes: [CHRM2]}
      - {action: ANTAGONIST, target: Muscarinic acetylcholine receptor M3, genes: [CHRM3]}
  - id: CHEMBL1201419
    name: LUTROPIN ALFA
    max_phase: null  # left unstated, to show a drug that has no approval on record
    mechanisms:
      - {action: AGONIST, target: Luteinizing hormone/Choriogonadotropin receptor, genes: [LHCGR]}

# By drug, the classes of its boxed warnings.
warnings:
  DANAZOL: [Teratogenicity, Vascular toxicity, Hepatotoxicity]
  ESTRADIOL: [Carcinogenicity]
  OSPEMIFENE: [Carcinogenicity, Vascular toxicity]
  PIOGLITAZONE: [Cardiotoxicity]
  CELECOXIB: [Cardiotoxicity, Gastrotoxicity]
  NAPROXEN: [Cardiotoxicity, Gastrotoxicity]
  SERTRALINE: [Psychiatric toxicity]
  FLUOXETINE: [Psychiatric toxicity]
  PAROXETINE: [Psychiatric toxicity]
  ESCITALOPRAM: [Psychiatric toxicity]
  CITALOPRAM: [Psychiatric toxicity]
  VENLAFAXINE: [Psychiatric toxicity]
  AMITRIPTYLINE: [Psychiatric toxicity]

interactions:
  - [AR, ESR1]
  - [CYP19A1, ESR1]
  - [CYP19A1, PTGS2]
  - [DPP4, GLP1R]
  - [ESR1, ESR2]
  - [ESR1, PGR]
  - [FSHB, FSHR]

pathways:
  - id: R-HSA-375281
    name: Hormone ligand-binding receptors
    genes: [CGA, FSHB, FSHR, GNRH1, GNRH2, GNRHR, GNRHR2, GPHA2, GPHB5, LHB, LHCGR, TSHB, TSHR]
  - id: R-HSA-400511
    name: Synthesis, secretion, and inactivation of Glucose-dependent Insulinotropic Polypeptide (GIP)
    genes: [DPP4, FFAR1, GATA4, GIP, GPR119, ISL1, PAX6, PCSK1, SEC11A, SEC11C, SPCS1, SPCS2, SPCS3]

# By condition and gene: the overall score, then the score of each datatype.
associations:
  "GO:0042697":
    ESR1: {score: 0.603, clinical: 0.99, literature: 0.044}
    ESR2: {score: 0.59, clinical: 0.966, literature: 0.073}
    MTNR1A: {score: 0.074, clinical: 0.122}
    MTNR1B: {score: 0.074, clinical: 0.122}
  "MONDO:0004169":
    NR3C2: {score: 0.038, clinical: 0.062}
  "MONDO:0005133":
    AR: {score: 0.517, clinical: 0.823, literature: 0.541}
    CYP19A1: {score: 0.141, clinical: 0.173, literature: 0.941}
    DRD2: {score: 0.107, clinical: 0.165, literature: 0.198}
    ESR1: {score: 0.67, genetic_association: 0.738, clinical: 0.898, literature: 0.884}
    ESR2: {score: 0.126, clinical: 0.122, literature: 0.886}
    FSHB: {score: 0.549, genetic_association: 0.871, literature: 0.647}
    GNRHR: {score: 0.59, clinical: 0.961, literature: 0.212}
    LHCGR: {score: 0.37, literature: 0.334}
    NR3C2: {score: 0.509, literature: 0.072}
    PGR: {score: 0.669, genetic_association: 0.526, clinical: 0.959, literature: 0.475}
    PPARG: {score: 0.093, clinical: 0.061, literature: 0.685}
  "MONDO:0008487":
    AR: {score: 0.145, animal_model: 0.321, clinical: 0.172, literature: 0.944}
    CYP19A1: {score: 0.42, clinical: 0.643, literature: 0.962}
    DRD2: {score: 0.087, clinical: 0.124, literature: 0.396}
    ESR1: {score: 0.573, animal_model: 0.566, clinical: 0.891, literature: 0.8}
    FSHB: {score: 0.515, genetic_association: 0.825, animal_model: 0.303, literature: 0.294}
    FSHR: {score: 0.341, genetic_association: 0.451, animal_model: 0.489, clinical: 0.334, literature:
      0.912}
    GATA4: {score: 0.421, genetic_association: 0.664, literature: 0.591}
    GLP1R: {score: 0.422, literature: 0.939}
    GNRHR: {score: 0.475, animal_model: 0.441, clinical: 0.731, literature: 0.809}
    GPD2: {score: 0.419}
    LHCGR: {score: 0.432, genetic_association: 0.498, animal_model: 0.255, literature: 0.87}
    MT-ND1: {score: 0.419}
    MT-ND2: {score: 0.415, clinical: 0.681, literature: 0.04}
    MT-ND3: {score: 0.419}
    MT-ND4: {score: 0.416, clinical: 0.681, literature: 0.064}
    MT-ND4L: {score: 0.415, clinical: 0.681, literature: 0.038}
    MT-ND5: {score: 0.416, clinical: 0.681, literature: 0.075}
    MT-ND6: {score: 0.42, literature: 0.04}
    NDUFA1: {score: 0.42, literature: 0.043}
    NDUFA10: {score: 0.419}
    NDUFA11: {score: 0.419}
    NDUFA12: {score: 0.419}
    NDUFA13: {score: 0.423, clinical: 0.681, literature: 0.298}
    NDUFA2: {score: 0.419}
    NDUFA3: {score: 0.419}
    NDUFA4: {score: 0.419}
    NDUFA4L2: {score: 0.419}
    NDUFA5: {score: 0.419}
    NDUFA6: {score: 0.419}
    NDUFA7: {score: 0.419}
    NDUFA8: {score: 0.419}
    NDUFA9: {score: 0.42, literature: 0.03}
    NDUFAB1: {score: 0.42, literature: 0.03}
    NDUFAF1: {score: 0.419}
    NDUFAF2: {score: 0.419}
    NDUFAF3: {score: 0.419}
    NDUFAF4: {score: 0.419}
    NDUFB1: {score: 0.419}
    NDUFB10: {score: 0.419}
    NDUFB11: {score: 0.419, literature: 0.018}
    NDUFB2: {score: 0.419}
    NDUFB3: {score: 0.419}
    NDUFB4: {score: 0.419}
    NDUFB5: {score: 0.419}
    NDUFB6: {score: 0.419}
    NDUFB7: {score: 0.419}
    NDUFB8: {score: 0.419, clinical: 0.681, literature: 0.158}
    NDUFB9: {score: 0.415, clinical: 0.681, literature: 0.052}
    NDUFC1: {score: 0.419}
    NDUFC2: {score: 0.419}
    NDUFS1: {score: 0.419, literature: 0.012}
    NDUFS2: {score: 0.419}
    NDUFS3: {score: 0.419}
    NDUFS4: {score: 0.419}
    NDUFS5: {score: 0.419}
    NDUFS6: {score: 0.419}
    NDUFS7: {score: 0.419}
    NDUFS8: {score: 0.419}
    NDUFV1: {score: 0.419}
    NDUFV2: {score: 0.42, literature: 0.03}
    NDUFV3: {score: 0.419}
    NR3C2: {score: 0.387, literature: 0.372}
    PGR: {score: 0.421, literature: 0.639}
    PPARG: {score: 0.378, genetic_association: 0.511, literature: 0.933}
    SLC5A2: {score: 0.405, literature: 0.516}
    VDR: {score: 0.394, literature: 0.958}
  "MONDO:0010888":
    CYP19A1: {score: 0.207, clinical: 0.305, literature: 0.691}
    ESR1: {score: 0.102, genetic_association: 0.048, literature: 0.776}
    FSHB: {score: 0.345, genetic_association: 0.568}
    GNRHR: {score: 0.191, clinical: 0.305, literature: 0.185}
    PGR: {score: 0.215, clinical: 0.335, literature: 0.366}

# Each gene's Ensembl id and UniProt accession.
genes:
  ADRA2A: [ENSG00000150594, P08913]
  ADRA2B: [ENSG00000274286, P18089]
  ADRA2C: [ENSG00000184160, P18825]
  AR: [ENSG00000169083, P10275]
  CACNA1A: [ENSG00000141837, O00555]
  CACNA1B: [ENSG00000148408, Q00975]
  CACNA1C: [ENSG00000151067, Q13936]
  CACNA1D: [ENSG00000157388, Q01668]
  CACNA1E: [ENSG00000198216, Q15878]
  CACNA1F: [ENSG00000102001, O60840]
  CACNA1G: [ENSG00000006283, O43497]
  CACNA1H: [ENSG00000196557, O95180]
  CACNA1I: [ENSG00000100346, Q9P0X4]
  CACNA1S: [ENSG00000081248, Q13698]
  CACNA2D1: [ENSG00000153956, P54289]
  CACNA2D2: [ENSG00000007402, Q9NY47]
  CACNA2D3: [ENSG00000157445, Q8IZS8]
  CACNA2D4: [ENSG00000151062, Q7Z3S7]
  CACNB1: [ENSG00000067191, Q02641]
  CACNB2: [ENSG00000165995, Q08289]
  CACNB3: [ENSG00000167535, P54284]
  CACNB4: [ENSG00000182389, O00305]
  CACNG1: [ENSG00000108878, Q06432]
  CACNG2: [ENSG00000166862, Q9Y698]
  CACNG3: [ENSG00000006116, O60359]
  CACNG4: [ENSG00000075461, Q9UBN1]
  CACNG5: [ENSG00000075429, Q9UF02]
  CACNG6: [ENSG00000130433, Q9BXT2]
  CACNG7: [ENSG00000105605, P62955]
  CACNG8: [ENSG00000142408, Q8WXS5]
  CGA: [ENSG00000135346, P01215]
  CHRM2: [ENSG00000181072, P08172]
  CHRM3: [ENSG00000133019, P20309]
  CYP17A1: [ENSG00000148795, P05093]
  CYP19A1: [ENSG00000137869, P11511]
  DPP4: [ENSG00000197635, P27487]
  DRD2: [ENSG00000149295, P14416]
  DRD3: [ENSG00000151577, P35462]
  DRD4: [ENSG00000069696, P21917]
  ESR1: [ENSG00000091831, P03372]
  ESR2: [ENSG00000140009, Q92731]
  FFAR1: [ENSG00000126266, O14842]
  FSHB: [ENSG00000131808, P01225]
  FSHR: [ENSG00000170820, P23945]
  GATA4: [ENSG00000136574, P43694]
  GIP: [ENSG00000159224, P09681]
  GLP1R: [ENSG00000112164, P43220]
  GNRH1: [ENSG00000147437, P01148]
  GNRH2: [ENSG00000125787, O43555]
  GNRHR: [ENSG00000109163, P30968]
  GNRHR2: [ENSG00000211451, Q96P88]
  GPD2: [ENSG00000115159, P43304]
  GPHA2: [ENSG00000149735, Q96T91]
  GPHB5: [ENSG00000179600, Q86YW7]
  GPR119: [ENSG00000147262, Q8TDV5]
  ISL1: [ENSG00000016082, P61371]
  LHB: [ENSG00000104826, P01229]
  LHCGR: [ENSG00000138039, P22888]
  MT-ND1: [ENSG00000198888, P03886]
  MT-ND2: [ENSG00000198763, P03891]
  MT-ND3: [ENSG00000198840, P03897]
  MT-ND4: [ENSG00000198886, P03905]
  MT-ND4L: [ENSG00000212907, P03901]
  MT-ND5: [ENSG00000198786, P03915]
  MT-ND6: [ENSG00000198695, P03923]
  MTNR1A: [ENSG00000168412, P48039]
  MTNR1B: [ENSG00000134640, P49286]
  NDUFA1: [ENSG00000125356, O15239]
  NDUFA10: [ENSG00000130414, O95299]
  NDUFA11: [ENSG00000174886, Q86Y39]
  NDUFA12: [ENSG00000184752, Q9UI09]
  NDUFA13: [ENSG00000186010, Q9P0J0]
  NDUFA2: [ENSG00000131495, O43678]
  NDUFA3: [ENSG00000170906, O95167]
  NDUFA4: [ENSG00000189043, O00483]
  NDUFA4L2: [ENSG00000185633, Q9NRX3]
  NDUFA5: [ENSG00000128609, Q16718]
  NDUFA6: [ENSG00000184983, P56556]
  NDUFA7: [ENSG00000267855, O95182]
  NDUFA8: [ENSG00000119421, P51970]
  NDUFA9: [ENSG00000139180, Q16795]
  NDUFAB1: [ENSG00000004779, O14561]
  NDUFAF1: [ENSG00000137806, Q9Y375]
  NDUFAF2: [ENSG00000164182, Q8N183]
  NDUFAF3: [ENSG00000178057, Q9BU61]
  NDUFAF4: [ENSG00000123545, Q9P032]
  NDUFB1: [ENSG00000183648, O75438]
  NDUFB10: [ENSG00000140990, O96000]
  NDUFB11: [ENSG00000147123, Q9NX14]
  NDUFB2: [ENSG00000090266, O95178]
  NDUFB3: [ENSG00000119013, O43676]
  NDUFB4: [ENSG00000065518, O95168]
  NDUFB5: [ENSG00000136521, O43674]
  NDUFB6: [ENSG00000165264, O95139]
  NDUFB7: [ENSG00000099795, P17568]
  NDUFB8: [ENSG00000166136, O95169]
  NDUFB9: [ENSG00000147684, Q9Y6M9]
  NDUFC1: [ENSG00000109390, O43677]
  NDUFC2: [ENSG00000151366, O95298]
  NDUFS1: [ENSG00000023228, P28331]
  NDUFS2: [ENSG00000158864, O75306]
  NDUFS3: [ENSG00000213619, O75489]
  NDUFS4: [ENSG00000164258, O43181]
  NDUFS5: [ENSG00000168653, O43920]
  NDUFS6: [ENSG00000145494, O75380]
  NDUFS7: [ENSG00000115286, O75251]
  NDUFS8: [ENSG00000110717, O00217]
  NDUFV1: [ENSG00000167792, P49821]
  NDUFV2: [ENSG00000178127, P19404]
  NDUFV3: [ENSG00000160194, P56181]
  NR3C2: [ENSG00000151623, P08235]
  PAX6: [ENSG00000007372, P26367]
  PCSK1: [ENSG00000175426, P29120]
  PGR: [ENSG00000082175, P06401]
  PPARG: [ENSG00000132170, P37231]
  PTGS1: [ENSG00000095303, P23219]
  PTGS2: [ENSG00000073756, P35354]
  SCN10A: [ENSG00000185313, Q9Y5Y9]
  SCN11A: [ENSG00000168356, Q9UI33]
  SCN1A: [ENSG00000144285, P35498]
  SCN2A: [ENSG00000136531, Q99250]
  SCN3A: [ENSG00000153253, Q9NY46]
  SCN4A: [ENSG00000007314, P35499]
  SCN5A: [ENSG00000183873, Q14524]
  SCN7A: [ENSG00000136546, Q01118]
  SCN8A: [ENSG00000196876, Q9UQD0]
  SCN9A: [ENSG00000169432, Q15858]
  SEC11A: [ENSG00000140612, P67812]
  SEC11C: [ENSG00000166562, Q9BY50]
  SLC5A2: [ENSG00000140675, P31639]
  SLC6A2: [ENSG00000103546, P23975]
  SLC6A4: [ENSG00000108576, P31645]
  SPCS1: [ENSG00000114902, Q9Y6A9]
  SPCS2: [ENSG00000118363, Q15005]
  SPCS3: [ENSG00000129128, P61009]
  SRD5A2: [ENSG00000277893, P31213]
  TACR3: [ENSG00000169836, P29371]
  TSHB: [ENSG00000134200, P01222]
  TSHR: [ENSG00000165409, P16473]
  VDR: [ENSG00000111424, P11473]

terms:
  - {id: 'MONDO:0000931', name: endometrial disorder, parents: ['MONDO:0002654'], xrefs: ['DOID:1005']}
  - {id: 'MONDO:0001119', name: premature menopause, xrefs: ['DOID:10787', 'EFO:0009005',
     'MESH:D008594']}
  - {id: 'MONDO:0002654', name: uterine disorder, xrefs: ['DOID:345', 'MESH:D014591']}
  - {id: 'MONDO:0004169', name: premenstrual tension, xrefs: ['DOID:727', 'MESH:D011293']}
  - {id: 'MONDO:0005133', name: endometriosis, parents: ['MONDO:0000931'], xrefs: ['DOID:289',
     'EFO:0001065', 'MESH:D004715']}
  - {id: 'MONDO:0005277', name: migraine disorder, xrefs: ['DOID:6364', 'MESH:D008881']}
  - {id: 'MONDO:0008487', name: polycystic ovary syndrome, xrefs: ['DOID:11612', 'EFO:0000660',
     'MESH:D011085']}
  - {id: 'MONDO:0010888', name: adenomyosis, parents: ['MONDO:0000931'], xrefs: ['DOID:288',
     'EFO:1001757', 'MESH:D062788']}
  - {id: 'MONDO:0021722', name: vulvodynia, xrefs: ['MESH:D056650']}
  - {id: 'MONDO:1010182', name: premenstrual dysphoric disorder, parents: ['MONDO:0004169']}
