# vocabulary: {code: [label, meaning]}
topic:
  drug_name: [Drug name]
  condition_name: [Condition name]
  gene_name: [Gene name]
  model_output: [Model output]
  evidence: [Evidence]
  citation: [Citation]
  extraction: [Extraction]
  claim_verdict: [Claim verdict]
  textbook: [Textbook direction]
review_status:
  open: [Open]
  accepted: [Accepted]
  overridden: [Overridden]
  rejected: [Rejected]
  cleared: [No longer raised]
