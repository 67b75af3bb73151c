# vocabulary: {code: [label, meaning]}
tag:
  supports: [Graph supports, "The drug acts on a gene that is linked to the condition, or on a small pathway that holds one. That is shared biology, not benefit: read the direction beside it."]
  silent: [Graph silent, "The sources hold no path from the drug to the condition. That is not evidence against."]
direction:
  aligned: [Aligned, "The drug moves a target the way that helps the condition, and none the other way. That is no evidence of benefit in patients."]
  opposed: [Opposed, "The drug acts against the direction that helps. That is a reason for caution, and no evidence of harm in patients."]
  mixed: [Mixed direction, "The drug, or its members or components, act both with and against the direction that helps, or the evidence conflicts."]
  unknown: [Direction unknown, "Nothing in the sources shows whether the drug's action would ease the condition or worsen it."]
direction_evidence:
  approved_drugs: [Approved drugs, "Another drug that is approved for the condition, or for one of its subtypes, moves the target this way."]
  genetics: [Human genetics, "Variants that weaken or strengthen the gene change the risk of the condition."]
  supplied: [Supplied statement, "A row of a knowledge table says that the gene drives the condition or protects against it."]
level:
  target: [Shared target, "A gene that the drug acts on is itself linked to the condition."]
  interaction: [Interacting protein, "A gene that the drug acts on interacts with another gene that is linked to the condition. This is a weak link, and is used only when asked for."]
  pathway: [Shared pathway, "A gene that the drug acts on shares a small pathway with another gene that is linked to the condition. This is a weak link."]
reason:
  no_path: [No path, "The drug has known targets, but the sources link none of them to the condition."]
  drug_has_no_known_target: [No known target, "The sources give no human target for the drug. Most supplements have none."]
  condition_not_in_source: [No data on the condition, "Open Targets links no gene to this condition, so no drug can be supported. That says more about research than about the drug."]
  associations_below_threshold: [No strong gene for the condition, "Every gene that is linked to this condition scores under the threshold, so no drug can be supported. That says nothing about the drug."]
  too_few_members_linked: [Too few members linked, "Some members of the class are linked to the condition, but fewer than half of those with a known target."]
  unresolved: [Name not recognised, "The name could not be tied to a drug with certainty, so the graph was not asked."]
  not_a_drug: [Not a drug, "A procedure, a diet or another intervention that has no molecular target."]
basis:
  genetic: [Human genetics, "The gene's link to the condition has support from human genetics."]
  experimental: [Experiments, "The link rests on animal models, gene expression or affected pathways, with no support from human genetics."]
  other_drugs: [Other drugs' trials, "The link rests on trials or approvals of other drugs that act on the same gene, whatever their results."]
  literature: [Literature mentions, "The link rests on papers that mention both the gene and the condition."]
  supplied: [Supplied knowledge, "The link rests on a row of a knowledge table that was given to the build. The answer names its source."]
  none: [No independent evidence, "No independent kind of evidence scores 0.1 or more."]
warning:
  circular: [Circular, "The gene's link to the condition may come from this drug's own trials, so the drug may be supporting itself."]
  background: [Background rate, "The share of all drugs with a known target that the graph supports for this condition, as closely or more so. The higher it is, the less support tells you."]
