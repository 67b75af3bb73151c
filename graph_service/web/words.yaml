# vocabulary: {code: [label, meaning]}
tag:
  supports: [Graph supports, "The drug acts on a gene that is linked to the condition, or on a small pathway that holds one. Whether the drug helps or harms is not assessed."]
  silent: [Graph silent, "The sources hold no path from the drug to the condition. That is not evidence against."]
level:
  target: [Shared target, "A gene that the drug acts on is itself linked to the condition."]
  pathway: [Shared pathway, "A gene that the drug acts on shares a small pathway with another gene that is linked to the condition. This is a weak link."]
reason:
  no_path: [No path, "The drug has known targets, but the sources link none of them to the condition."]
  drug_has_no_known_target: [No known target, "The sources give no human target for the drug. Most supplements have none."]
  condition_not_in_source: [No data on the condition, "Open Targets links no gene to this condition, so no drug can be supported. That says more about research than about the drug."]
  unresolved: [Name not recognised, "The name could not be tied to a drug with certainty, so the graph was not asked."]
  not_a_drug: [Not a drug, "A procedure, a diet or another intervention that has no molecular target."]
basis:
  genetic: [Human genetics, "The gene's link to the condition has support from human genetics."]
  experimental: [Experiments, "The link rests on animal models, gene expression or affected pathways, with no support from human genetics."]
  other_drugs: [Other drugs' trials, "The link rests on trials or approvals of other drugs that act on the same gene, whatever their results."]
  literature: [Literature mentions, "The link rests on papers that mention both the gene and the condition."]
  none: [No independent evidence, "No independent kind of evidence scores 0.1 or more."]
warning:
  circular: [Circular, "The gene's link to the condition may come from this drug's own trials, so the drug may be supporting itself."]
  background: [Background rate, "The share of all drugs with a known target that the graph supports for this condition, as closely or more so. The higher it is, the less support tells you."]
tier:
  strong: [Strong, "The leading reading scores 8.0 or more out of 10."]
  moderate: [Moderate, "The leading reading scores from 6.0 to 7.9."]
  emerging: [Emerging, "The leading reading scores from 3.5 to 5.9."]
  exploratory: [Exploratory, "The leading reading scores under 3.5, or a cap holds the tier down."]
status:
  clinical: [Clinical studies, "A reading of clinical studies leads the grade."]
  unvalidated_signal: [Unvalidated signal, "No reading of clinical studies is strong enough to lead. Mechanisms or community reports carry the grade."]
  preliminary: [Preliminary, "One arm, with a low score."]
arm:
  direct: [Direct research, "Studies of this drug in this condition."]
  pathway: [Pathway insights, "Records of mechanisms and adverse events in public databases."]
  community: [Community reports, "People's own accounts in public forums."]
aspect:
  efficacy: [Efficacy, "Whether it works."]
  safety: [Safety, "Harms and side effects. This is not evidence of benefit."]
  other: [Other, "Mechanism, or anything that is neither efficacy nor safety."]
dimension:
  corroboration: [Corroboration, "How many independent sources agree."]
  rigor: [Rigor, "How well the sources were designed or reported."]
  specificity: [Specificity, "How far the evidence is about this drug in this condition."]
  plausibility: [Plausibility, "Whether a mechanism fits."]
  consistency: [Consistency, "Whether the findings point the same way."]
band:
  F1: [Generated in women, "A condition of women, or studied in a population at least 80% female."]
  F2: [Women represented and analysed, "At least half female, and an analysis by sex found no meaningful difference."]
  F3: ["Women represented, not analysed", "At least half female, but results are not given by sex."]
  F4: [Women underrepresented, "Under half female, or extrapolated with no analysis by sex. It means not yet shown in women."]
  F5: [Derived from males, "The evidence comes from men or male animals. It means not yet shown in women."]
  F6: [Known disadvantage for women, "There is evidence that women fare worse."]
direction:
  positive: [Positive finding]
  negative: [Negative finding]
  "null": [No effect found]
  unclear: [Direction unclear]
pipeline:
  pubmed: [PubMed]
  clinicaltrials: [ClinicalTrials.gov]
  aems: [FDA adverse event reports]
  sider: [SIDER]
  opentargets: [Open Targets]
  reddit: [Reddit]
  table: [Imported table]
  other: [Other source]
topic:
  drug_name: [Drug name]
  condition_name: [Condition name]
  model_output: [Model output]
  evidence: [Evidence]
  citation: [Citation]
