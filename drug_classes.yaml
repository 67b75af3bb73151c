# Names that stand for several drugs. They are checked before the registry. Edit this file, then run `whel build` again.
#
#   name           the class as shown
#   aliases        its other names. Case, hyphens, plurals and the word "receptor" need no entry of their own
#   atc            ATC codes, or their beginnings
#   mechanisms     a gene symbol and a ChEMBL action type; a drug with any one of them is a member
#   members        generic names or ChEMBL ids, for drugs that the registry gives no code or mechanism
#   exclude        drugs that the codes and mechanisms take in wrongly
#   rarely_meant   true members that nobody means by the class's name here: withdrawn, obsolete, or for cancer alone
#   approved_only  true to leave out drugs that the registry has as still in trials, unless they are listed as members
#   routes         the members that are meant when the name comes with one of the `words`, as in "vaginal estrogen"
#   regimen        true if members are taken together, so that "COC (drospirenone)" is not read as drospirenone alone
#   components     the classes whose members a regimen takes together; estrogens and progestogens unless stated
#
# The class's name stands for all that atc, mechanisms and members find in the registry, less those that are excluded or
# rarely meant. A drug that is rarely meant is still shown as belonging to the class.
classes:
  # Sex hormones
  - name: estrogens
    aliases: [estrogen, ERT, estrogen-only HRT, estrogen-only hormone therapy]
    atc: [G03CA, G03CB]
    members: [estradiol, estradiol valerate, estradiol cypionate, estradiol acetate, estradiol benzoate, estriol, estrone,
              estetrol, estropipate, ethinyl estradiol, conjugated estrogens, esterified estrogens, mestranol, promestriene]
    rarely_meant: [chlorotrianisene, dienestrol, diethylstilbestrol, methallenestril, quinestrol]
    routes:
      - words: [vaginal, vaginally, intravaginal, intravaginally, transvaginal, local, vulvar, pessary, pessaries]
        members: [estradiol, estradiol acetate, estriol, conjugated estrogens, promestriene]
      - words: [topical, topically, cream, creams]
        members: [estradiol, estriol, conjugated estrogens, promestriene]
      - words: [transdermal, percutaneous, patch, patches]
        members: [estradiol]
  - name: bioidentical estrogens
    aliases: [body-identical estrogens]
    members: [estradiol, estriol, estrone]
  - name: progestogens
    aliases: [progestins, progestagens, gestagens, synthetic progestins, progestational agents]
    atc: [G03AC, G03D]
    members:
      [progesterone, chlormadinone acetate, cyproterone acetate, desogestrel, dienogest, drospirenone, dydrogesterone,
       etonogestrel, gestodene, levonorgestrel, lynestrenol, medroxyprogesterone acetate, megestrol acetate,
       nomegestrol acetate, norelgestromin, norethindrone, norethindrone acetate, norgestimate, norgestrel,
       segesterone acetate]
    routes:
      - {words: [intrauterine, IUD, IUS], members: [levonorgestrel]}
      - {words: [vaginal, vaginally, intravaginal], members: [progesterone]}
  - name: combined oral contraceptives
    aliases: [COCs, COCPs, combined pills, combined contraceptive pills, combination oral contraceptives,
              combined birth control pills, combination birth control pills, combined oral contraception,
              monophasic pills, biphasic pills, triphasic pills,
              estrogen-progestin contraceptives, estrogen-progestin oral contraceptives, estrogen-progestogen contraceptives]
    regimen: true
    members:
      [ethinyl estradiol, estradiol, estradiol valerate, estetrol, mestranol, chlormadinone acetate, cyproterone acetate,
       desogestrel, dienogest, drospirenone, ethynodiol diacetate, gestodene, levonorgestrel, nomegestrol acetate,
       norethindrone, norethindrone acetate, norgestimate, norgestrel]
  - name: oral contraceptives
    aliases: [OCPs, oral contraception, contraceptive pills, birth control pills, the pill]
    regimen: true
    members:
      [ethinyl estradiol, estradiol, estradiol valerate, estetrol, mestranol, chlormadinone acetate, cyproterone acetate,
       desogestrel, dienogest, drospirenone, ethynodiol diacetate, gestodene, levonorgestrel, nomegestrol acetate,
       norethindrone, norethindrone acetate, norgestimate, norgestrel]
  - name: combined hormonal contraceptives
    aliases: [CHCs, combined hormonal contraception, combined contraceptives]
    regimen: true
    members: [ethinyl estradiol, estradiol, estradiol valerate, estetrol, chlormadinone acetate, desogestrel, dienogest,
              drospirenone, etonogestrel, gestodene, levonorgestrel, nomegestrol acetate, norelgestromin, norethindrone,
              norethindrone acetate, norgestimate, norgestrel, segesterone acetate]
  - name: contraceptive patches
    aliases: [contraceptive patch, birth control patch]
    regimen: true
    members: [ethinyl estradiol, levonorgestrel, norelgestromin]
  - name: contraceptive rings
    aliases: [contraceptive vaginal rings, vaginal contraceptive rings, birth control rings]
    regimen: true
    members: [ethinyl estradiol, etonogestrel, segesterone acetate]
  - name: hormonal contraceptives
    aliases: [hormonal contraception, hormonal birth control]
    regimen: true
    atc: [G03AC]
    members: [ethinyl estradiol, estradiol, estradiol valerate, estetrol, desogestrel, dienogest, drospirenone, etonogestrel,
              gestodene, levonorgestrel, medroxyprogesterone acetate, nomegestrol acetate, norelgestromin, norethindrone,
              norethindrone acetate, norgestimate, norgestrel, segesterone acetate]
    exclude: [megestrol acetate]
  - name: progestogen-only pills
    aliases: [progestin-only pills, progesterone-only pills, minipills]
    members: [desogestrel, drospirenone, levonorgestrel, lynestrenol, norethindrone, norgestrel]
  - name: progestogen-only contraceptives
    aliases: [progestin-only contraceptives, progestin-only contraception, progestogen-only contraception]
    atc: [G03AC]
    members: [desogestrel, drospirenone, etonogestrel, levonorgestrel, medroxyprogesterone acetate, norethindrone, norgestrel]
    exclude: [megestrol acetate]
  - name: menopausal hormone therapy
    aliases: [HRT, MHT, menopausal HT, postmenopausal HT, postmenopausal HRT, combined HRT, hormone replacement, hormonal replacement, combined hormone replacement,
              menopause hormone therapy, menopausal hormonal therapy, menopausal hormone treatment,
              menopausal hormone replacement, postmenopausal hormone therapy, postmenopausal hormone replacement]
    regimen: true
    members: [estradiol, estradiol valerate, estriol, estropipate, conjugated estrogens, esterified estrogens, progesterone,
              drospirenone, dydrogesterone, levonorgestrel, medroxyprogesterone acetate, norethindrone,
              norethindrone acetate, tibolone]
  - name: add-back therapy
    aliases: [add-back, hormonal add-back]
    regimen: true
    members: [conjugated estrogens, estradiol, medroxyprogesterone acetate, norethindrone, norethindrone acetate, tibolone]
  - name: androgens
    atc: [G03B]
    members: [testosterone, testosterone cypionate, testosterone enanthate, testosterone propionate,
              testosterone undecanoate, methyltestosterone]
    rarely_meant: [fluoxymesterone]
  - name: anti-androgens
    mechanisms: [{gene: AR, action: antagonist}]
    members: [spironolactone, cyproterone acetate, flutamide, bicalutamide, finasteride, dutasteride]
    approved_only: true
    rarely_meant: [abiraterone, apalutamide, darolutamide, enzalutamide, nilutamide, clascoterone]
  - name: androgen receptor antagonists
    mechanisms: [{gene: AR, action: antagonist}]
    members: [spironolactone]
    approved_only: true
    rarely_meant: [abiraterone, apalutamide, darolutamide, enzalutamide, nilutamide]
  - name: 5-alpha-reductase inhibitors
    aliases: [5-ARIs]
    atc: [G04CB]
    members: [finasteride, dutasteride]
  - name: aromatase inhibitors
    atc: [L02BG]
    mechanisms: [{gene: CYP19A1, action: inhibitor}]
    approved_only: true
    rarely_meant: [aminoglutethimide, fadrozole, formestane, testolactone]
  - name: selective estrogen receptor modulators
    aliases: [SERMs, estrogen receptor modulators]
    atc: [G03XC]
    members: [bazedoxifene, clomiphene, enclomiphene, lasofoxifene, ospemifene, raloxifene, tamoxifen, toremifene]
  - name: anti-estrogens
    aliases: [estrogen receptor antagonists]
    atc: [L02BA]
    members: [clomiphene, fulvestrant, tamoxifen, toremifene]
    rarely_meant: [elacestrant]
  - name: selective progesterone receptor modulators
    aliases: [SPRMs, progesterone receptor modulators]
    atc: [G03XB]
    members: [asoprisnil, mifepristone, telapristone acetate, ulipristal acetate, vilaprisan]
  - name: progesterone receptor antagonists
    aliases: [antiprogestins, antiprogestogens, antiprogesterones]
    mechanisms: [{gene: PGR, action: antagonist}]
    approved_only: true
    members: [mifepristone]

  # Pituitary and hypothalamus. "GnRH analogues" are the agonists, as in ATC L02AE. Gonadorelin is GnRH itself: it is
  # given in pulses to stimulate, where the others suppress.
  - name: GnRH agonists
    aliases: [GnRHa, GnRH analogues, gonadotropin-releasing hormone agonists, gonadotropin-releasing hormone analogues,
              LHRH agonists, LHRH analogues, luteinizing hormone-releasing hormone agonists]
    atc: [L02AE, H01CA]
    mechanisms: [{gene: GNRHR, action: agonist}]
    exclude: [zoptarelin doxorubicin]
    approved_only: true
    rarely_meant: [gonadorelin]
  - name: GnRH antagonists
    aliases: [GnRH-ant, gonadotropin-releasing hormone antagonists, LHRH antagonists]
    atc: [H01CC]
    mechanisms: [{gene: GNRHR, action: antagonist}]
    approved_only: true
    members: [elagolix, linzagolix, relugolix]
    rarely_meant: [abarelix]
  - name: gonadotropins
    atc: [G03GA]
    members: [menotropins, urofollitropin, follitropin alfa, follitropin beta, follitropin delta, corifollitropin alfa,
              lutropin alfa, chorionic gonadotropin, choriogonadotropin alfa]
  - name: follicle-stimulating hormone
    aliases: [FSH]
    members: [follitropin, urofollitropin, follitropin alfa, follitropin beta, follitropin delta]
  - name: recombinant follicle-stimulating hormone
    aliases: [rFSH, recombinant FSH, recombinant human FSH, r-hFSH]
    members: [follitropin alfa, follitropin beta, follitropin delta]
  - name: neurokinin 3 receptor antagonists
    aliases: [NK3 antagonists, NK3R antagonists]
    mechanisms: [{gene: TACR3, action: antagonist}]
    members: [fezolinetant, elinzanetant, pavinetant]
    approved_only: true
  - name: neurokinin receptor antagonists
    mechanisms: [{gene: TACR1, action: antagonist}, {gene: TACR3, action: antagonist}]
    members: [fezolinetant, elinzanetant]
    approved_only: true
    rarely_meant: [fosaprepitant, fosnetupitant, netupitant, rolapitant]
  - name: neurokinin 1 receptor antagonists
    aliases: [NK1 antagonists, NK1R antagonists]
    mechanisms: [{gene: TACR1, action: antagonist}]
    approved_only: true
  - name: dopamine agonists
    atc: [G02CB, N04BC]
    members: [bromocriptine, cabergoline, quinagolide, pramipexole, ropinirole, rotigotine]
    rarely_meant: [apomorphine, pergolide]
  - name: oxytocin receptor antagonists
    mechanisms: [{gene: OXTR, action: antagonist}]
    exclude: [relcovaptan]
  - {name: somatostatin analogues, atc: [H01CB], exclude: [somatostatin]}
  - name: corticosteroids
    aliases: [glucocorticoids, topical steroids]
    atc: [H02AB, D07A]
    rarely_meant: [cortivazol, fluorometholone, difluprednate, meprednisone, paramethasone acetate, rimexolone,
                   vamorolone]

  # Metabolism
  - name: GLP-1 receptor agonists
    aliases: [GLP-1 RAs, GLP-1s, GLP-1R agonists, GLP-1 analogues, glucagon-like peptide-1 agonists, incretin mimetics]
    atc: [A10BJ]
    mechanisms: [{gene: GLP1R, action: agonist}]
    approved_only: true
    members: [semaglutide, tirzepatide]
    rarely_meant: [albiglutide]
  - name: SGLT2 inhibitors
    aliases: [SGLT2i, gliflozins, sodium-glucose cotransporter 2 inhibitors]
    atc: [A10BK]
    mechanisms: [{gene: SLC5A2, action: inhibitor}]
    approved_only: true
  - name: DPP-4 inhibitors
    aliases: [DPP-4i, DPP-IV inhibitors, gliptins, dipeptidyl peptidase 4 inhibitors]
    atc: [A10BH]
    mechanisms: [{gene: DPP4, action: inhibitor}]
    exclude: [begelomab]
    approved_only: true
  - name: thiazolidinediones
    aliases: [TZDs, glitazones]
    atc: [A10BG]
    members: [pioglitazone, rosiglitazone]
    rarely_meant: [troglitazone]
  - name: PPAR-gamma agonists
    mechanisms: [{gene: PPARG, action: agonist}]
    exclude: [balsalazide, mesalamine, olsalazine]
    approved_only: true
    rarely_meant: [bezafibrate, troglitazone]
  - name: biguanides
    atc: [A10BA]
    members: [metformin]
    rarely_meant: [buformin, phenformin]
  - name: sulfonylureas
    atc: [A10BB]
    rarely_meant: [acetohexamide]
  - name: insulin sensitizers
    aliases: [insulin-sensitizing agents, insulin-sensitizing drugs]
    atc: [A10BA, A10BG]
    members: [metformin, pioglitazone, rosiglitazone]
    rarely_meant: [buformin, phenformin, troglitazone]
  - name: statins
    aliases: [HMG-CoA reductase inhibitors]
    atc: [C10AA]
    mechanisms: [{gene: HMGCR, action: inhibitor}]
    approved_only: true
    rarely_meant: [cerivastatin]
  - name: fibrates
    atc: [C10AB]
    rarely_meant: [clofibrate]
  - name: bisphosphonates
    atc: [M05BA]
    members: [alendronic acid, ibandronic acid, risedronic acid, zoledronic acid]

  # Nervous system. Mechanisms would take in too much here: most tricyclics also block the serotonin transporter.
  - name: selective serotonin reuptake inhibitors
    aliases: [SSRIs, SSRI antidepressants]
    atc: [N06AB]
    members: [citalopram, escitalopram, fluoxetine, fluvoxamine, paroxetine, sertraline]
    rarely_meant: [zimeldine]
  - name: serotonin-norepinephrine reuptake inhibitors
    aliases: [SNRIs, SNRI antidepressants, serotonin and norepinephrine reuptake inhibitors,
              serotonin-noradrenaline reuptake inhibitors, serotonin and noradrenaline reuptake inhibitors,
              serotonin/norepinephrine reuptake inhibitors, selective serotonin-norepinephrine reuptake inhibitors]
    members: [desvenlafaxine, duloxetine, levomilnacipran, milnacipran, venlafaxine]
  - name: serotonin reuptake inhibitors
    aliases: [SRIs, SSRI/SNRI, SSRI/SNRIs, SSRIs/SNRIs, SNRI/SSRI, SNRIs/SSRIs, SSRIs and SNRIs,
              SSRI/SNRI antidepressants]
    atc: [N06AB]
    members: [citalopram, escitalopram, fluoxetine, fluvoxamine, paroxetine, sertraline, desvenlafaxine, duloxetine,
              levomilnacipran, milnacipran, venlafaxine]
    rarely_meant: [zimeldine]
  - name: tricyclic antidepressants
    aliases: [TCAs, tricyclics]
    atc: [N06AA]
    members: [amitriptyline, clomipramine, desipramine, doxepin, imipramine, nortriptyline]
    exclude: [maprotiline]
    rarely_meant: [amineptine, dibenzepin]
  - name: monoamine oxidase inhibitors
    aliases: [MAOIs, MAO inhibitors]
    atc: [N06AF, N06AG]
    rarely_meant: [iproniazid, nialamide, toloxatone]
  - name: antidepressants
    atc: [N06A]
    members: [amitriptyline, bupropion, duloxetine, sertraline, venlafaxine]
    rarely_meant: [amineptine, brexanolone, dibenzepin, esketamine, iproniazid, minaprine, nialamide, nomifensine,
                   toloxatone, viloxazine, zimeldine, zuranolone]
  - name: antipsychotics
    aliases: [neuroleptics]
    atc: [N05A]
    exclude: [lithium, lithium carbonate, lithium citrate]
    rarely_meant: [acetophenazine, mesoridazine, remoxipride, triflupromazine, veralipride]
  - name: anxiolytics
    atc: [N05B]
    rarely_meant: [meprobamate]
  - name: benzodiazepines
    aliases: [benzos]
    atc: [N03AE, N05BA, N05CD]
    rarely_meant: [remimazolam]
  - {name: gabapentinoids, members: [gabapentin, gabapentin enacarbil, mirogabalin, pregabalin]}
  - name: anticonvulsants
    aliases: [antiepileptics, antiseizure medications]
    atc: [N03A]
    members: [gabapentin, pregabalin]
    rarely_meant: [cannabidiol, ethotoin, ezogabine, fenfluramine, ganaxolone, mephenytoin, metharbital, paramethadione,
                   phenacemide, phensuximide, trimethadione]
  - name: opioids
    aliases: [opiates, opioid analgesics]
    atc: [N02A]
    members: [codeine, hydrocodone, methadone]
    rarely_meant: [dextromoramide, propoxyphene]
  - {name: opioid antagonists, members: [nalmefene, naloxone, naltrexone]}
  - {name: triptans, atc: [N02CC], exclude: [lasmiditan]}
  - name: analgesics
    aliases: [painkillers, pain relievers]
    atc: [N02A, N02B, M01AB, M01AC, M01AE, M01AG, M01AH]
    rarely_meant: [alclofenac, benoxaprofen, indoprofen, lumiracoxib, pirprofen, rofecoxib, suprofen, valdecoxib,
                   dextromoramide, glafenine, methoxyflurane, propoxyphene, ziconotide]
  - {name: alpha-2 agonists, aliases: [alpha-2 adrenergic agonists], members: [clonidine, guanfacine, lofexidine, tizanidine]}
  - name: CGRP antagonists
    aliases: [CGRP inhibitors, anti-CGRP, calcitonin gene-related peptide antagonists]
    atc: [N02CD]
    members: [atogepant, eptinezumab, erenumab, fremanezumab, galcanezumab, rimegepant, ubrogepant]
  - {name: neurosteroids, aliases: [neuroactive steroids], members: [brexanolone, ganaxolone, sepranolone, zuranolone]}
  - name: stimulants
    aliases: [psychostimulants, CNS stimulants]
    members: [amphetamine, dexmethylphenidate, dextroamphetamine, lisdexamfetamine, methylphenidate]
  - {name: mood stabilizers, members: [carbamazepine, lamotrigine, lithium carbonate, valproic acid]}
  - {name: P2X3 antagonists, mechanisms: [{gene: P2RX3, action: antagonist}]}
  - name: local anesthetics
    aliases: [topical anesthetics]
    atc: [N01B]
    exclude: [capsaicin, phenol]
    rarely_meant: [cocaine]
  - name: muscle relaxants
    atc: [M03B]
    rarely_meant: [tetrazepam]
  - {name: cannabinoids, members: [cannabidiol, dronabinol, nabilone, nabiximols]}
  - name: botulinum toxins
    aliases: [botulinum toxin, botulinum neurotoxins]
    members: [botulinum toxin type A, onabotulinumtoxinA, abobotulinumtoxinA, incobotulinumtoxinA, rimabotulinumtoxinB]

  # Inflammation and immunity
  - name: non-steroidal anti-inflammatory drugs
    aliases: [NSAIDs, non-steroidal anti-inflammatories, non-steroidal anti-inflammatory agents]
    atc: [M01AA, M01AB, M01AC, M01AE, M01AG, M01AH]
    members: [aspirin, celecoxib, diclofenac, ibuprofen, mefenamic acid, meloxicam, nabumetone, naproxen, nimesulide]
    rarely_meant: [alclofenac, benoxaprofen, indoprofen, lumiracoxib, pirprofen, rofecoxib, suprofen, valdecoxib,
                   phenylbutazone]
  - name: COX-2 inhibitors
    aliases: [coxibs, selective COX-2 inhibitors, cyclooxygenase-2 inhibitors]
    atc: [M01AH]
    rarely_meant: [lumiracoxib, rofecoxib, valdecoxib]
  - name: TNF inhibitors
    aliases: [anti-TNF, anti-TNF-alpha, TNF-alpha inhibitors, TNF blockers, TNF-alpha blockers, tumor necrosis factor inhibitors]
    atc: [L04AB]
    members: [adalimumab, certolizumab pegol, etanercept, golimumab, infliximab]
  - name: IL-6 inhibitors
    aliases: [anti-IL-6, interleukin-6 inhibitors]
    members: [sarilumab, satralizumab, siltuximab, tocilizumab]
  - name: VEGF inhibitors
    aliases: [anti-VEGF]
    mechanisms: [{gene: VEGFA, action: inhibitor}]
    approved_only: true
  - name: HDAC inhibitors
    aliases: [histone deacetylase inhibitors]
    mechanisms: [{gene: HDAC1, action: inhibitor}]
    approved_only: true
  - {name: mast cell stabilizers, members: [cromolyn, ketotifen, lodoxamide, nedocromil]}
  - name: JAK inhibitors
    aliases: [Janus kinase inhibitors]
    mechanisms: [{gene: JAK1, action: inhibitor}, {gene: JAK2, action: inhibitor}, {gene: JAK3, action: inhibitor}]
    approved_only: true
    members: [baricitinib, tofacitinib, upadacitinib]
  - name: mTOR inhibitors
    mechanisms: [{gene: MTOR, action: inhibitor}]
    members: [everolimus, sirolimus, temsirolimus]
    approved_only: true
    exclude: [perhexiline]
  - {name: calcineurin inhibitors, atc: [L04AD], members: [cyclosporine, pimecrolimus, tacrolimus]}
  - name: antihistamines
    aliases: [H1 antihistamines, H1 antagonists]
    atc: [R06A]
    rarely_meant: [astemizole, methapyrilene, terfenadine, thenalidine, thiethylperazine]
  - {name: leukotriene receptor antagonists, atc: [R03DC], exclude: [ibudilast]}
  - name: granulocyte colony-stimulating factor
    aliases: [G-CSF]
    members: [filgrastim, lenograstim, lipegfilgrastim, pegfilgrastim]
  - name: antifungals
    atc: [J02A, D01A, G01AF]
    exclude: [metronidazole, ornidazole, thiabendazole, tinidazole]
  - name: antibiotics
    aliases: [antibacterials]
    atc: [J01]
    rarely_meant: [grepafloxacin, temafloxacin, trovafloxacin]

  # Heart, blood and gut
  - name: beta blockers
    aliases: [beta-adrenergic blockers]
    atc: [C07A]
    rarely_meant: [practolol]
  - name: calcium channel blockers
    aliases: [CCBs]
    atc: [C08]
    rarely_meant: [bepridil, mibefradil, perhexiline]
  - name: ACE inhibitors
    aliases: [ACEi, angiotensin-converting enzyme inhibitors]
    atc: [C09A]
    members: [lisinopril]
  - name: angiotensin receptor blockers
    aliases: [ARBs, angiotensin II receptor blockers, sartans]
    atc: [C09CA]
    members: [candesartan, candesartan cilexetil]
  - name: diuretics
    atc: [C03]
    rarely_meant: [conivaptan, tolvaptan]
  - {name: mineralocorticoid receptor antagonists, aliases: [aldosterone antagonists], atc: [C03DA]}
  - name: PDE5 inhibitors
    aliases: [phosphodiesterase 5 inhibitors, phosphodiesterase type 5 inhibitors]
    members: [avanafil, sildenafil, tadalafil, vardenafil]
  - name: low-molecular-weight heparins
    aliases: [LMWH]
    members: [enoxaparin, dalteparin, nadroparin, tinzaparin]
  - name: anticoagulants
    atc: [B01AA, B01AB, B01AE, B01AF]
    members: [enoxaparin, heparin, warfarin]
    rarely_meant: [ximelagatran]
  - {name: antifibrinolytics, atc: [B02AA], members: [tranexamic acid]}
  - {name: proton pump inhibitors, aliases: [PPIs], atc: [A02BC], exclude: [vonoprazan]}
  - {name: H2 receptor antagonists, atc: [A02BA]}

  # Supplements
  - name: iron preparations
    aliases: [iron]
    members: [ferrous sulfate, ferrous fumarate, ferrous gluconate, ferrous bisglycinate, ferric carboxymaltose,
              iron dextran, iron sucrose, ferumoxytol]
  - {name: calcium preparations, aliases: [calcium], members: [calcium carbonate, calcium citrate, calcium gluconate, calcium lactate]}
  - {name: zinc preparations, aliases: [zinc], members: [zinc acetate, zinc gluconate, zinc sulfate]}
  - {name: vitamin D preparations, aliases: [vitamin D], members: [cholecalciferol, ergocalciferol]}
  - name: essential fatty acids
    members: [linoleic acid, alpha-linolenic acid, gamolenic acid, icosapent, doconexent]
  - {name: isoflavones, members: [daidzein, genistein, isoflavone, soy isoflavones]}
  - {name: phytoestrogens, members: [daidzein, equol, genistein, soy isoflavones]}
