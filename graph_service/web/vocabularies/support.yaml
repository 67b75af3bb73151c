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
