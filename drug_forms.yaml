# Which drugs are forms of each other. Forms stay distinct drugs, but they share warnings and "already tested here",
# and are no independent evidence for each other. ChEMBL's own prodrugs and active forms need no entry.
# These lists are model-labelled. Edit them, then run `whel build` again.

# A name that ends in these words is a form of the drug that the rest of the name stands for.
ester_words: [
  acetate, aceponate, acetonide, alafenamide, axetil, benzoate, buteprate, butyrate, caproate, cilexetil, cypionate,
  decanoate, diacetate, dipivoxil, dipropionate, diphosphate, disoproxil, enacarbil, enantate, enanthate, estolate,
  etabonate, etexilate, ethylsuccinate, furoate, hemisuccinate, hexacetonide, lauroxil, medocaril, medoxomil, mofetil,
  palmitate, phenpropionate, phenylpropionate, phosphate, pivalate, pivoxil, probutate, propionate, proxetil, stearate,
  succinate, tebutate, undecanoate, undecylate, undecylenate, valerate,
  # ChEMBL names the parent of an ester's salt as an acid: hydrocortisone phosphoric acid.
  acid, phosphoric, succinic, sulfuric,
  # Salts and hydrates that a source has not filed under their parent.
  besylate, citrate, dihydrochloride, hydrobromide, hydrochloride, maleate, mesylate, monohydrate, sodium, sulfate,
  tartrate, tromethamine,
]

# A name that holds one of these is a plain salt, such as zinc acetate, and no ester of a drug.
not_drugs: [
  aluminum, aluminium, ammonium, barium, bismuth, calcium, cellulose, chromic, copper, cupric, ferric, ferrous, gallium,
  gold, iron, lead, lithium, magnesium, manganese, mercuric, potassium, silver, sodium, strontium, zinc,
]

# Prodrugs and active forms, by exact name. A name that the sources lack is passed over.
groups:
  - [ethinyl estradiol, mestranol, quinestrol]
  - [estrone, estropipate]
  - [diethylstilbestrol, fosfestrol]
  - [norethindrone, lynestrenol, ethynodiol diacetate]
  - [levonorgestrel, norgestrel]
  - [etonogestrel, desogestrel]
  - [norelgestromin, norgestimate]
  - [prednisolone, prednisone]
  - [hydrocortisone, cortisone]
  - [acitretin, etretinate]
  - [teriflunomide, leflunomide]
  - [mercaptopurine, azathioprine]
  - [mycophenolic acid, mycophenolate mofetil]
  - [fluorouracil, capecitabine, tegafur]
  - [phenytoin, fosphenytoin]
  - [aprepitant, fosaprepitant]
  - [dextroamphetamine, lisdexamfetamine]
  - [fenofibric acid, fenofibrate]
  - [enalaprilat, enalapril]
  - [acyclovir, valacyclovir]
  - [ganciclovir, valganciclovir]
  - [penciclovir, famciclovir]
  - [valdecoxib, parecoxib]
