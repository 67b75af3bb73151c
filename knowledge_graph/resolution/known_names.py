"""What the registry's synonyms leave out or get wrong. Each line is `registry name: other names`."""

from functools import cache

from knowledge_graph.resolution.spelling import name_key

# Names with one meaning. An entry counts only if the registry holds the drug on its left.
_EQUIVALENTS = """
abobotulinumtoxinA: Dysport
acetaminophen: paracetamol, APAP
acetylcarnitine: acetyl-L-carnitine, L-acetylcarnitine
acetylcysteine: N-acetylcysteine, N-acetyl-L-cysteine, NAC
ademetionine: S-adenosylmethionine, S-adenosyl-L-methionine, SAMe
albuterol: salbutamol
alendronic acid: alendronate
ascorbic acid: L-ascorbic acid
aspirin: acetylsalicylic acid, baby aspirin
botulinum toxin type A: botulinum toxin A, botulinum neurotoxin type A, botulinum neurotoxin A, BoNT-A, BoNT/A, BTX-A
bremelanotide: Vyleesi
butylscopolamine: Buscopan
cannabidiol: CBD, CBD oil
cholecalciferol: colecalciferol, vitamin D3
chorionic gonadotropin: hCG, human chorionic gonadotropin
clomiphene: clomifene
conjugated estrogens: conjugated estrogen, conjugated equine estrogen, conjugated equine estrogens, CEE, Premarin
corticotropin: ACTH, adrenocorticotropic hormone
cromolyn: sodium cromoglycate, sodium cromoglicate, cromoglicic acid
cyclosporine: ciclosporin, cyclosporin A, cyclosporine A
dienogest: Visanne, Dimetrum, Dinagest, Endovelle, Sawis, Zalkya, DNG
doconexent: docosahexaenoic acid
drospirenone: DRSP
dronabinol: THC, tetrahydrocannabinol
elinzanetant: Lynkuet
epigalocatechin gallate: epigallocatechin gallate, epigallocatechin-3-gallate, EGCG
epinephrine: adrenaline
ergocalciferol: vitamin D2
esterified estrogens: esterified estrogen
estetrol: E4
estradiol: 17-beta-estradiol, estradiol-17-beta, beta-estradiol, E2, Estradot, Oestrogel, Lenzetto, Evorel
estradiol: Dotti, Lyllana, Vagirux, Yuvafem
estradiol valerate: E2V
estriol: E3, Blissel, Imvaggis
fezolinetant: Veozah, Veoza
folic acid: vitamin B9
follitropin alfa: Gonal-F
follitropin beta: Follistim, Follistim AQ, Puregon
follitropin delta: Rekovelle
furosemide: frusemide
gamolenic acid: gamma-linolenic acid
glyburide: glibenclamide
gonadorelin: GnRH, LHRH
hydroxyprogesterone caproate: 17-alpha-hydroxyprogesterone caproate, 17-hydroxyprogesterone caproate, 17-OHPC
ginkgo: Ginkgo biloba
ibuprofen: Brufen, Nurofen
icosapent: eicosapentaenoic acid
inositol: myo-inositol
interferon alfa: IFN-alpha
interferon beta: IFN-beta
leuprolide: leuprorelin, Prostap, Lucrin
levocarnitine: L-carnitine
levomefolic acid: L-methylfolate, methylfolate, levomefolate
levonorgestrel: LNG, hormonal IUD, hormonal IUS, hormonal coil, hormonal intrauterine device
levonorgestrel: Benilexa
levothyroxine: L-thyroxine
lidocaine: lignocaine
linzagolix: Yselty
lipoic acid, alpha: alpha-lipoic acid, thioctic acid, lipoic acid
medroxyprogesterone acetate: DMPA, depo shot, depo injection
menotropins: hMG, human menopausal gonadotropin
meperidine: pethidine
naltrexone: LDN
nomegestrol acetate: NOMAC
norepinephrine: noradrenaline
norethindrone: norethisterone, Primolut N
norethindrone acetate: norethisterone acetate, NETA, Aygestin, Gallifrey, Norlutate
omega-3 fatty acids: omega-3, omega-3s, omega-3 fatty acid, omega-3 polyunsaturated fatty acids, n-3 fatty acids
omega-3 fatty acids: omega-3 fish oil, omega-3 PUFA, omega-3 PUFAs, n-3 PUFA, n-3 PUFAs
onabotulinumtoxinA: Botox
orlistat: Alli
oxitriptan: 5-HTP, 5-hydroxytryptophan
palmidrol: palmitoylethanolamide
prasterone: dehydroepiandrosterone, DHEA, Intrarosa
progesterone: P4, natural progesterone, Gepretix, Lubion
red clover: Trifolium pratense
relugolix: Orgovyx, Relumina
resveratrol: trans-resveratrol
semaglutide: Ozempic, Wegovy, Rybelsus
sepranolone: isoallopregnanolone
sodium dichloroacetate: dichloroacetate
soy isoflavones: soy isoflavone
St. John's wort: Saint John's wort, Hypericum perforatum
testosterone: AndroFeme
tirzepatide: Mounjaro, Zepbound
triptorelin: Diphereline, Gonapeptyl
ubidecarenone: coenzyme Q10, CoQ10, ubiquinone
ulipristal acetate: ella, ellaOne, Esmya
valproic acid: valproate, sodium valproate
zuranolone: Zurzuvae
"""
_AMINO_ACIDS = "arginine citrulline cysteine glutamine leucine lysine methionine serine theanine tryptophan tyrosine"

# Names with several meanings, or that the registry files under a drug that they do not mean. On the left is one
# meaning to show the reviewer, if there is any.
_DOUBTFUL = """
aspirin: ASA
cholecalciferol: vitamin D
clomiphene: CC
cyproterone acetate: CPA
doconexent: DHA
epoetin alfa: EPO
ergocalciferol: vitamin D, calciferol
estradiol: alfatradiol
estradiol valerate: EV
ethinyl estradiol: EE
folic acid: folate
GLP-1: GLP-1
icosapent: EPA
inositol: MI
insulin human: regular insulin, NPH insulin
levomefolic acid: folate
lipoic acid, alpha: ALA
medroxyprogesterone acetate: MPA, Depo
levonorgestrel: progesterone IUD, progesterone coil
metformin: MET
mycophenolic acid: MPA
norethindrone: NET
palmidrol: PEA
tranexamic acid: TXA
trichloroacetic acid: TCA
ulipristal acetate: UPA
: AI, AIs, OC, OCs, POP, HT, ET, hormone, hormones, hormonal, steroid, steroids, contraception, contraceptive
: contraceptives, birth control, vitamin B, Norinyl, Necon, Ortho-Novum, Midol, Anadin, Feminax, Sinutab, Contac
: coconut oil, Epaderm, Preparation H, Vagisil, Roche, Solpadeine, dihydrocholesterol, E-Cypionate
: Anodesyn, Bismodyne, Calgel, Embolex, Germoloids, Gregoderm, Hemocane, Medijel, Nybadex, Nystaform, Perinal
: Proctosedyl, Quinocort, Timodine, Uniroid, Xylodase, Otosporin, Framycort, Alphaderm, Deep Relief, Pro D3 Folic
"""


@cache
def equivalents() -> dict[str, str]:
    """Registry keys, by the key of another name."""
    amino_acids = {name_key(f"L-{name}"): name_key(name) for name in _AMINO_ACIDS.split()}
    return amino_acids | {other: drug for drug, other in _pairs(_EQUIVALENTS)}


@cache
def doubtful() -> dict[str, list[str]]:
    """The keys of some possible meanings, by the key of a name that always goes to review."""
    meanings: dict[str, list[str]] = {}
    for drug, other in _pairs(_DOUBTFUL):
        meanings.setdefault(other, []).extend([drug] if drug else [])
    return meanings


def _pairs(table: str) -> list[tuple[str, str]]:
    lines = (line.split(": ") for line in table.strip().splitlines())
    return [(name_key(drug), name_key(other)) for drug, others in lines for other in others.split(", ")]
