# Products with more than one active ingredient. They are checked before the registry, which often lists such a brand
# under one ingredient alone. Edit this file, then run `whel build` again.
#
#   ingredients  two or more generic names or ChEMBL ids. If the registry lacks one, the brand goes to review
#   brands       the product's names. Case, hyphens and strengths ("Loestrin 1/20") need no entry of their own
combinations:
  # Combined hormonal contraceptives
  - ingredients: [desogestrel, ethinyl estradiol]
    brands: [Apri, Azurette, Bimizza, Caziant, Cimizt, Cyclessa, Cyred, Desogen, Emoquette, Enskyce, Gedarel, Isibloom,
             Juleber, Kariva, Marvelon, Mercilon, Mircette, Novynette, Ortho-Cept, Pimtrea, Reclipsen, Regulon, Velivet,
             Viorele, Volnea]
  - ingredients: [drospirenone, ethinyl estradiol]
    brands: [Dretine, Eloine, Gianvi, Jasmiel, Lo-Zumandimine, Loryna, Lucette, Nikki, Ocella, Syeda, Vestura, Yacella,
             Yasmin, Yasminelle, Yaz, Zarah, Zumandimine]
  - ingredients: [drospirenone, ethinyl estradiol, levomefolic acid]
    brands: [Beyaz, Rajani, Safyral, Tydemy, Yaz Plus]
  - ingredients: [drospirenone, estetrol]
    brands: [Drovelis, Lydisilka, Nextstellis]
  - ingredients: [levonorgestrel, ethinyl estradiol]
    brands: [Alesse, Altavera, Amethia, Amethyst, Ashlyna, Aubra, Aviane, Balcoltra, Camrese, Chateal, Daysee, Enpresse,
             Eugynon 30, Falmina, Introvale, Jolessa, Kurvelo, Larissia, Lessina, Levest, Levlen, Levlite, Levonest,
             Levora, Logynon, LoSeasonique, Lutera, Lybrel, Marlissa, Microgynon, Nordette, Orsythia, Ovranette, Portia,
             Quartette, Quasense, Rigevidon, Seasonale, Seasonique, Setlakin, Sronyx, Tri-Levlen, Trinordiol, Triphasil,
             Triquilar, TriRegol, Trivora, Twirla, Tyblume, Vienva]
  - ingredients: [norgestrel, ethinyl estradiol]
    brands: [Cryselle, Elinest, Lo/Ovral, Low-Ogestrel, Ogestrel, Ovral, Turqoz]
  - ingredients: [norgestimate, ethinyl estradiol]
    brands: [Cilest, Cilique, Estarylla, Lizinna, Mili, Mono-Linyah, MonoNessa, Ortho-Cyclen, Ortho Tri-Cyclen,
             Ortho Tri-Cyclen Lo, Previfem, Sprintec, Tri-Estarylla, Tri-Linyah, Tri-Lo-Marzia, Tri-Lo-Sprintec,
             TriNessa, Tri-Previfem, Tri-Sprintec]
  - ingredients: [norethindrone, ethinyl estradiol]
    brands: [Alyacen, Aranelle, Balziva, BiNovum, Brevicon, Brevinor, Briellyn, Cyclafem, Dasetta, Femcon, Generess,
             Kaitlib, Leena, Modicon, Necon 1/35, Necon 0.5/35, Necon 7/7/7, Norimin, Norinyl 1+35, Norinyl 1/35, Nortrel,
             Ortho-Novum 1/35, Ortho-Novum 7/7/7, Ovcon, Ovysmen, Philith, Synphase, Tri-Norinyl, TriNovum, Vyfemla, Zenchent]
  - ingredients: [norethindrone, mestranol]
    brands: [Necon 1/50, Norinyl-1, Norinyl 1+50, Norinyl 1/50, Ortho-Novum 1/50]
  - ingredients: [norethindrone acetate, ethinyl estradiol]
    brands: [Aurovela, Blisovi, Estrostep, Femhrt, Fyavolv, Gildess, Hailey, Jinteli, Junel, Larin, Loestrin, Lo Loestrin,
             Lo Minastrin, Microgestin, Minastrin, Tarina, Taytulla, Tilia, Tri-Legest]
  - ingredients: [ethynodiol diacetate, ethinyl estradiol]
    brands: [Demulen, Kelnor, Zovia]
  - ingredients: [ethynodiol diacetate, mestranol]
    brands: [Ovulen]
  - ingredients: [norethynodrel, mestranol]
    brands: [Enovid, Enovid-E]
  - ingredients: [gestodene, ethinyl estradiol]
    brands: [Femodene, Femodette, Gynera, Harmonet, Katya, Logest, Meliane, Millinette, Minulet, Sunya, Triadene]
  - ingredients: [cyproterone acetate, ethinyl estradiol]
    brands: [Brenda-35, Clairette, co-cyprindiol, Diane, Dianette, Estelle-35, Ginet]
  - ingredients: [chlormadinone acetate, ethinyl estradiol]
    brands: [Belara]
  - ingredients: [dienogest, ethinyl estradiol]
    brands: [Jeanine, Maxim, Valette]
  - ingredients: [dienogest, estradiol valerate]
    brands: [Climodien, Lafamme, Natazia, Qlaira]
  - ingredients: [nomegestrol acetate, estradiol]
    brands: [Naemis, Zoely]
  - ingredients: [etonogestrel, ethinyl estradiol]
    brands: [EluRyng, EnilloRing, Haloette, NuvaRing, Ornibel, SyreniRing]
  - ingredients: [segesterone acetate, ethinyl estradiol]
    brands: [Annovera]
  - ingredients: [norelgestromin, ethinyl estradiol]
    brands: [Evra, Ortho Evra, Xulane, Zafemy]
  - ingredients: [medroxyprogesterone acetate, estradiol cypionate]
    brands: [Cyclofem, Lunelle]

  # Menopausal hormone therapy
  - ingredients: [conjugated estrogens, medroxyprogesterone acetate]
    brands: [Premelle, Premique, Premphase, Premplus, Prempro]
  - ingredients: [conjugated estrogens, norgestrel]
    brands: [Prempak-C]
  - ingredients: [conjugated estrogens, bazedoxifene]
    brands: [Duavee, Duavive]
  - ingredients: [estradiol, drospirenone]
    brands: [Angeliq]
  - ingredients: [estradiol, norethindrone acetate]
    brands: [Activella, Activelle, Adgyn Combi, Amabelz, Estrapak, Nuvelle Continuous,
             CombiPatch, Elleste Duet, Elleste Duet Conti, Estalis, Estracombi,
             Evorel Conti, Evorel Sequi, Kliofem, Kliogest, Kliovance, Lopreeza, Mimvey, Novofem, Trisequens]
  - ingredients: [estradiol, levonorgestrel]
    brands: [Climara Pro, FemSeven Conti, FemSeven Sequi]
  - ingredients: [estradiol, norgestimate]
    brands: [Ortho-Prefest, Prefest]
  - ingredients: [estradiol, progesterone]
    brands: [Bijuva, Bijuve]
  - ingredients: [estradiol, dydrogesterone]
    brands: [Femoston, Femoston Conti]
  - ingredients: [estradiol valerate, medroxyprogesterone acetate]
    brands: [Divina, Indivina, Tridestra]
  - ingredients: [estradiol valerate, norethindrone]
    brands: [Climagest, Climesse]
  - ingredients: [estradiol valerate, norgestrel]
    brands: [Cyclo-Progynova]
  - ingredients: [estradiol valerate, cyproterone acetate]
    brands: [Climen]
  - ingredients: [esterified estrogens, methyltestosterone]
    brands: [Covaryx, EEMT, Estratest, Estratest HS]
  - ingredients: [testosterone cypionate, estradiol cypionate]
    brands: [Depo-Testadiol]
  - ingredients: [testosterone enanthate, estradiol valerate]
    brands: [Deladumone, Ditate-DS]
  - ingredients: [conjugated estrogens, meprobamate]
    brands: [Milprem, PMB 200, PMB 400]
  - ingredients: [estriol, estradiol]
    brands: [Bi-Est]
  - ingredients: [estriol, estradiol, estrone]
    brands: [Tri-Est]

  # GnRH analogues with add-back, and fertility
  - ingredients: [relugolix, estradiol, norethindrone acetate]
    brands: [Myfembree, Ryeqo, relugolix combination therapy, relugolix CT]
  - ingredients: [elagolix, estradiol, norethindrone acetate]
    brands: [Oriahnn]
  - ingredients: [leuprolide, norethindrone acetate]
    brands: [Lupaneta, Lupaneta Pack]
  - ingredients: [follitropin alfa, lutropin alfa]
    brands: [Pergoveris]
  - {ingredients: [doxylamine, pyridoxine], brands: [Bonjesta, Diclectin, Diclegis, Xonvea]}

  # Diabetes and weight
  - {ingredients: [metformin, sitagliptin], brands: [Janumet, Velmetia]}
  - {ingredients: [metformin, linagliptin], brands: [Jentadueto]}
  - {ingredients: [metformin, saxagliptin], brands: [Kombiglyze, Komboglyze]}
  - {ingredients: [metformin, alogliptin], brands: [Kazano, Vipdomet]}
  - {ingredients: [metformin, vildagliptin], brands: [Eucreas, Galvus Met]}
  - {ingredients: [metformin, empagliflozin], brands: [Synjardy]}
  - {ingredients: [metformin, dapagliflozin], brands: [Xigduo]}
  - {ingredients: [metformin, canagliflozin], brands: [Invokamet, Vokanamet]}
  - {ingredients: [metformin, pioglitazone], brands: [Actoplus Met, Competact]}
  - {ingredients: [metformin, rosiglitazone], brands: [Avandamet]}
  - {ingredients: [metformin, glyburide], brands: [Glucovance]}
  - {ingredients: [metformin, glipizide], brands: [Metaglip]}
  - {ingredients: [glimepiride, rosiglitazone], brands: [Avandaryl]}
  - {ingredients: [glimepiride, pioglitazone], brands: [Duetact]}
  - {ingredients: [empagliflozin, linagliptin], brands: [Glyxambi]}
  - {ingredients: [insulin degludec, liraglutide], brands: [Xultophy]}
  - {ingredients: [insulin glargine, lixisenatide], brands: [Soliqua]}
  - {ingredients: [naltrexone, bupropion], brands: [Contrave, Mysimba]}
  - {ingredients: [phentermine, topiramate], brands: [Qsymia]}

  # Psychiatry and neurology
  - {ingredients: [olanzapine, fluoxetine], brands: [Symbyax]}
  - {ingredients: [olanzapine, samidorphan], brands: [Lybalvi]}
  - {ingredients: [amitriptyline, perphenazine], brands: [Etrafon, Etrafon-A, Etrafon-Forte, Triavil, Triptafen, Triptafen-M]}
  - {ingredients: [amitriptyline, chlordiazepoxide], brands: [Limbitrol]}
  - {ingredients: [nortriptyline, fluphenazine], brands: [Motipress, Motival]}
  - {ingredients: [tranylcypromine, trifluoperazine], brands: [Parstelin]}
  - {ingredients: [chlordiazepoxide, clidinium], brands: [Librax]}
  - {ingredients: [secobarbital, amobarbital], brands: [Tuinal]}
  - {ingredients: [flupentixol, melitracen], brands: [Deanxit]}
  - {ingredients: [dextromethorphan, bupropion], brands: [Auvelity]}
  - {ingredients: [dextromethorphan, quinidine], brands: [Nuedexta]}
  - {ingredients: [amphetamine, dextroamphetamine], brands: [Adderall, Mydayis]}
  - {ingredients: [buprenorphine, naloxone], brands: [Bunavail, Suboxone, Zubsolv]}
  - {ingredients: [levodopa, carbidopa], brands: [co-careldopa, Duodopa, Duopa, Parcopa, Rytary, Sinemet]}
  - {ingredients: [levodopa, carbidopa, entacapone], brands: [Stalevo]}
  - {ingredients: [levodopa, benserazide], brands: [co-beneldopa, Madopar]}
  - {ingredients: [memantine, donepezil], brands: [Namzaric]}

  # Pain
  - {ingredients: [lidocaine, prilocaine], brands: [Denela, EMLA, Fortacin, Oraqix]}
  - {ingredients: [lidocaine, tetracaine], brands: [Pliaglis, Synera]}
  - {ingredients: [acetaminophen, codeine], brands: [co-codamol, Solpadol, Tylenol 3, Tylenol No. 3, Tylenol 4, Tylex, Zapain]}
  - {ingredients: [acetaminophen, dihydrocodeine], brands: [co-dydramol, Paramol]}
  - {ingredients: [acetaminophen, hydrocodone], brands: [Lorcet, Lortab, Norco, Vicodin]}
  - {ingredients: [acetaminophen, oxycodone], brands: [Endocet, Percocet, Roxicet]}
  - {ingredients: [acetaminophen, tramadol], brands: [Tramacet, Ultracet, Zaldiar]}
  - {ingredients: [acetaminophen, aspirin, caffeine], brands: [Anadin Extra, Excedrin, Excedrin Migraine]}
  - {ingredients: [acetaminophen, butalbital, caffeine], brands: [Esgic, Fioricet]}
  - {ingredients: [acetaminophen, caffeine, pyrilamine], brands: [Midol Complete]}
  - {ingredients: [acetaminophen, diphenhydramine], brands: [Tylenol PM]}
  - {ingredients: [ibuprofen, diphenhydramine], brands: [Advil PM, Motrin PM]}
  - {ingredients: [ibuprofen, acetaminophen], brands: [Advil Dual Action, Combogesic, Maxigesic, Nuromol]}
  - {ingredients: [ibuprofen, codeine], brands: [Codafen Continus, Cuprofen Plus, Nurofen Plus]}
  - {ingredients: [ibuprofen, hydrocodone], brands: [Vicoprofen]}
  - {ingredients: [ibuprofen, famotidine], brands: [Duexis]}
  - {ingredients: [naproxen, esomeprazole], brands: [Vimovo]}
  - {ingredients: [naproxen, misoprostol], brands: [Condrotec, Napratec, Napratec OP]}
  - {ingredients: [naproxen, sumatriptan], brands: [Treximet]}
  - {ingredients: [diclofenac, misoprostol], brands: [Arthrotec, Masidemen, Misofen]}
  - {ingredients: [oxycodone, naloxone], brands: [Targin, Targinact, Targiniq]}
  - {ingredients: [morphine, naltrexone], brands: [Embeda]}
  - {ingredients: [ergotamine, caffeine], brands: [Cafergot, Migergot, Wigraine]}
  - {ingredients: [ergotamine, caffeine, cyclizine], brands: [Migril]}
  - {ingredients: [ketoprofen, omeprazole], brands: [Axorid]}
  - {ingredients: [fentanyl, droperidol], brands: [Innovar, Thalamonal]}
  - {ingredients: [articaine, epinephrine], brands: [Septanest, Septocaine]}

  # Heart and blood vessels
  - {ingredients: [losartan, hydrochlorothiazide], brands: [Cozaar Comp, Hyzaar]}
  - {ingredients: [valsartan, hydrochlorothiazide], brands: [Co-Diovan, Diovan HCT]}
  - {ingredients: [irbesartan, hydrochlorothiazide], brands: [Avalide, CoAprovel]}
  - {ingredients: [lisinopril, hydrochlorothiazide], brands: [Prinzide, Zestoretic]}
  - {ingredients: [enalapril, hydrochlorothiazide], brands: [Innozide, Vaseretic]}
  - {ingredients: [bisoprolol, hydrochlorothiazide], brands: [Ziac]}
  - {ingredients: [propranolol, hydrochlorothiazide], brands: [Inderide]}
  - {ingredients: [spironolactone, hydrochlorothiazide], brands: [Aldactazide]}
  - {ingredients: [triamterene, hydrochlorothiazide], brands: [co-triamterzide, Dyazide, Maxzide]}
  - {ingredients: [amiloride, hydrochlorothiazide], brands: [co-amilozide, Hydro-Ride, Moduretic]}
  - {ingredients: [moexipril, hydrochlorothiazide], brands: [Uniretic]}
  - {ingredients: [labetalol, hydrochlorothiazide], brands: [Normozide]}
  - {ingredients: [amiloride, furosemide], brands: [co-amilofruse, Frumil]}
  - {ingredients: [clonidine, chlorthalidone], brands: [Clorpres, Combipres]}
  - {ingredients: [atenolol, chlorthalidone], brands: [co-tenidone, Tenoretic]}
  - {ingredients: [amlodipine, benazepril], brands: [Lotrel]}
  - {ingredients: [amlodipine, valsartan], brands: [Exforge]}
  - {ingredients: [amlodipine, atorvastatin], brands: [Caduet]}
  - {ingredients: [trandolapril, verapamil], brands: [Tarka]}
  - {ingredients: [sacubitril, valsartan], brands: [Entresto]}
  - {ingredients: [ezetimibe, simvastatin], brands: [Inegy, Vytorin]}
  - {ingredients: [niacin, lovastatin], brands: [Advicor]}
  - {ingredients: [aspirin, dipyridamole], brands: [Aggrenox, Asasantin]}

  # Others
  - {ingredients: [amoxicillin, clavulanic acid], brands: [Augmentin, co-amoxiclav]}
  - {ingredients: [ampicillin, sulbactam], brands: [Unasyn]}
  - {ingredients: [piperacillin, tazobactam], brands: [Tazocin, Zosyn]}
  - {ingredients: [sulfamethoxazole, trimethoprim], brands: [Bactrim, co-trimoxazole, Septra, Septrin]}
  - {ingredients: [trimethoprim, polymyxin B], brands: [Polytrim]}
  - {ingredients: [nirmatrelvir, ritonavir], brands: [Paxlovid]}
  - {ingredients: [lopinavir, ritonavir], brands: [Kaletra]}
  - {ingredients: [emtricitabine, tenofovir disoproxil], brands: [Truvada]}
  - {ingredients: [atovaquone, proguanil], brands: [Malarone]}
  - {ingredients: [budesonide, formoterol], brands: [DuoResp Spiromax, Symbicort]}
  - {ingredients: [fluticasone propionate, salmeterol], brands: [Advair, Advair Diskus, Seretide]}
  - {ingredients: [ipratropium, albuterol], brands: [Combivent, DuoNeb]}
  - {ingredients: [ipratropium, fenoterol], brands: [Berodual, Berodual N, Duovent]}
  - {ingredients: [clotrimazole, betamethasone dipropionate], brands: [Lotriderm, Lotrisone]}
  - {ingredients: [miconazole, hydrocortisone], brands: [Daktacort]}
  - {ingredients: [econazole, hydrocortisone], brands: [Econacort]}
  - {ingredients: [clobetasone butyrate, nystatin, oxytetracycline], brands: [Trimovate]}
  - {ingredients: [clobetasol propionate, neomycin, nystatin], brands: [Dermovate NN]}
  - {ingredients: [betamethasone valerate, fusidic acid], brands: [Fucibet, Xemacort]}
  - {ingredients: [hydrocortisone acetate, fusidic acid], brands: [Fucidin H]}
  - {ingredients: [hydrocortisone acetate, lidocaine], brands: [Xyloproct]}
  - {ingredients: [hydrocortisone acetate, pramoxine], brands: [Epifoam, Pramosone]}
  - {ingredients: [hydrocortisone, oxytetracycline], brands: [Terra-Cortril]}
  - {ingredients: [lidocaine, chlorhexidine], brands: [Instillagel]}
  - {ingredients: [lidocaine, epinephrine], brands: [Iontocaine, Lignospan Special, Lignostab-A, Octocaine]}
  - {ingredients: [miconazole, zinc oxide], brands: [Vusion]}
  - {ingredients: [adapalene, benzoyl peroxide], brands: [Epiduo]}
  - {ingredients: [clindamycin, benzoyl peroxide], brands: [BenzaClin, Duac]}
  - {ingredients: [dutasteride, tamsulosin], brands: [Combodart, Jalyn]}
  - {ingredients: [alendronic acid, cholecalciferol], brands: [Fosamax Plus D, Fosavance]}
  - ingredients: [calcium carbonate, cholecalciferol]
    brands: [Accrete D3, Adcal-D3, Cacit D3, Calceos, Calci-D, Calcichew-D3, Calcichew-D3 Forte, Evacal D3, Natecal D3, TheiCal-D3]
  - {ingredients: [loratadine, pseudoephedrine], brands: [Claritin-D]}
  - {ingredients: [cetirizine, pseudoephedrine], brands: [Zyrtec-D]}
  - {ingredients: [fexofenadine, pseudoephedrine], brands: [Allegra-D]}
  - {ingredients: [azatadine, pseudoephedrine], brands: [Trinalin]}
  - {ingredients: [triprolidine, pseudoephedrine], brands: [Actahist, Actifed, Allerfed, Corphed, Histafed, Trilitron, Triphed]}
  - {ingredients: [brompheniramine, pseudoephedrine], brands: [Bromfed, Bromfenex]}
  - {ingredients: [meclizine, pyridoxine], brands: [Ancoloxin]}
  - {ingredients: [theophylline, ephedrine], brands: [Franol]}
  - {ingredients: [antazoline, naphazoline], brands: [Vasocon-A]}
  - {ingredients: [diphenoxylate, atropine], brands: [Lomotil]}
