# The graph's node and edge types, in BioCypher's schema format. It shapes the snapshot and the tables of both stores.
# `biolink` is a type's Biolink class or predicate. Every type also gets id, source, version and licence.
# A build drops a property that is not declared here, and stops if the service needs it.

drug:
  represented_as: node
  biolink: biolink:Drug
  description: A ChEMBL parent molecule, with its salts folded in.
  namespace: CHEMBL.COMPOUND
  input_label: Drug
  properties: {name: str, synonyms: "str[]", other_ids: "str[]", atc_codes: "str[]", max_phase: float, managed_by: str}

gene:
  represented_as: node
  biolink: biolink:Gene
  description: A human gene that a drug targets or that is associated with a condition.
  namespace: ENSEMBL
  input_label: Gene
  properties: {name: str, symbol: str, full_name: str, managed_by: str}

condition:
  represented_as: node
  biolink: biolink:DiseaseOrPhenotypicFeature
  description: A listed condition (it has a slug), a proxy of one, or a term in their Mondo lineage.
  namespace: MONDO
  input_label: Condition
  properties: {name: str, slug: str, synonyms: "str[]", xrefs: "str[]", managed_by: str}

pathway:
  represented_as: node
  biolink: biolink:Pathway
  description: A lowest-level Reactome pathway. gene_count counts all its genes, also those outside this graph.
  namespace: REACT
  input_label: Pathway
  properties: {name: str, gene_count: int, managed_by: str}

adverse event:
  represented_as: node
  biolink: biolink:PhenotypicFeature
  description: A MedDRA term that was reported with a drug or is listed on its label.
  namespace: WHEL.EVENT
  input_label: AdverseEvent
  properties: {name: str, meddra_code: str, managed_by: str}

signal:
  represented_as: node
  biolink: biolink:InformationContentEntity
  description: One intervention, as named, for one condition, with its headline grade. Show notices beside the tier.
  namespace: WHEL.SIGNAL
  input_label: Signal
  properties:
    name: str
    signal_id: str
    alias: str
    drug: str
    condition: str
    tier: str
    rubric_tier: str
    score: float
    validation_status: str
    headline_aspect: str
    cap_rule: str
    cap_reason: str
    cap_attributed_to: str
    notices: str[]
    illustrative: bool
    pipelines: str[]
    resolution_status: str
    managed_by: str

arm reading:
  represented_as: node
  biolink: biolink:StudyResult
  description: One evidence arm's scores for one aspect of a signal.
  namespace: WHEL.READING
  input_label: ArmReading
  properties:
    name: str
    arm: str
    aspect: str
    corroboration: int
    rigor: int
    specificity: int
    plausibility: int
    consistency: int
    strength: int
    band: str
    multiplier: float
    score: float
    tier: str
    is_headline: bool
    illustrative: bool
    corroboration_rationale: str
    rigor_rationale: str
    specificity_rationale: str
    plausibility_rationale: str
    consistency_rationale: str
    band_rationale: str
    synthesis: str
    mechanism: str
    precision_note: str
    needs_fulltext: bool
    contradiction_count: int
    caps: str[]
    model: str
    prompt_hash: str
    managed_by: str

claim:
  represented_as: node
  biolink: biolink:InformationContentEntity
  description: A statement, and the quote that it is pinned to.
  namespace: WHEL.CLAIM
  input_label: Claim
  properties:
    name: str
    text: str
    quote: str
    quote_start: int
    quote_end: int
    outcome: str
    aspect: str
    direction: str
    verified: bool
    model: str
    prompt_hash: str
    managed_by: str

document:
  represented_as: node
  biolink: biolink:Publication
  description: An abstract, trial record, forum post or rendered database record. meta is JSON.
  namespace: WHEL.DOCUMENT
  input_label: Document
  properties: {name: str, pipeline: str, external_id: str, title: str, url: str, text: str, meta: str, managed_by: str}

trial:
  represented_as: node
  biolink: biolink:ClinicalTrial
  description: A study that a systematic review included. It counts once, however many reports it has.
  namespace: WHEL.TRIAL
  input_label: Trial
  properties:
    name: str
    registry_ids: "str[]"
    design: str
    participants: int
    female_percent: float
    managed_by: str

TARGETS:
  represented_as: edge
  biolink: biolink:affects
  description: One edge for each gene of each mechanism. annotated_on lists the molecules, often salts, that carry it.
  source: drug
  target: gene
  input_label: TARGETS
  properties: {action_type: str, mechanism: str, target_name: str, annotated_on: "str[]", managed_by: str}

ASSOCIATED_WITH:
  represented_as: edge
  biolink: biolink:gene_associated_with_condition
  description: Open Targets' overall score and the score of each datatype, from 0 to 1.
  source: gene
  target: condition
  input_label: ASSOCIATED_WITH
  properties:
    score: float
    genetic_association: float
    genetic_literature: float
    somatic_mutation: float
    animal_model: float
    rna_expression: float
    affected_pathway: float
    clinical: float
    literature: float
    managed_by: str

IN_PATHWAY:
  represented_as: edge
  biolink: biolink:participates_in
  source: gene
  target: pathway
  input_label: IN_PATHWAY
  properties: {managed_by: str}

SUBCLASS_OF:
  represented_as: edge
  biolink: biolink:subclass_of
  source: condition
  target: condition
  input_label: SUBCLASS_OF
  properties: {managed_by: str}

HAS_PROXY:
  represented_as: edge
  biolink: biolink:related_to
  description: From a listed condition to a term whose reading is shown beside its own.
  source: condition
  target: condition
  input_label: HAS_PROXY
  properties: {managed_by: str}

TREATS:
  represented_as: edge
  biolink: biolink:treats
  description: An approved indication.
  source: drug
  target: condition
  input_label: TREATS
  properties: {stage: str, managed_by: str}

STUDIED_FOR:
  represented_as: edge
  biolink: biolink:studied_to_treat
  description: An indication at any stage short of approval. It says nothing of the result.
  source: drug
  target: condition
  input_label: STUDIED_FOR
  properties: {stage: str, managed_by: str}

HAS_ADVERSE_EVENT:
  represented_as: edge
  biolink: biolink:has_adverse_event
  description: Report counts, which show no cause. The female_ counts are openFDA's; on_label comes from SIDER.
  source: drug
  target: adverse event
  input_label: HAS_ADVERSE_EVENT
  properties:
    report_count: int
    llr: float
    female_report_count: int
    female_report_total: int
    on_label: bool
    managed_by: str

ABOUT_DRUG:
  represented_as: edge
  biolink: biolink:mentions
  description: kind says whether the signal names this drug, or a combination or class that holds it.
  source: signal
  target: drug
  input_label: ABOUT_DRUG
  properties: {kind: str, managed_by: str}

ABOUT_CONDITION:
  represented_as: edge
  biolink: biolink:mentions
  source: signal
  target: condition
  input_label: ABOUT_CONDITION
  properties: {managed_by: str}

RESOLVES_LIKE:
  represented_as: edge
  biolink: biolink:close_match
  description: Two signals of one condition whose names resolve alike. Stored once a pair; match it without an arrow.
  source: signal
  target: signal
  input_label: RESOLVES_LIKE
  properties: {managed_by: str}

HAS_READING:
  represented_as: edge
  biolink: biolink:has_part
  source: signal
  target: arm reading
  input_label: HAS_READING
  properties: {managed_by: str}

HAS_CLAIM:
  represented_as: edge
  biolink: biolink:has_part
  source: signal
  target: claim
  input_label: HAS_CLAIM
  properties: {managed_by: str}

RESTS_ON:
  represented_as: edge
  biolink: biolink:derives_from
  description: The claims that a reading was scored on, numbered by position.
  source: arm reading
  target: claim
  input_label: RESTS_ON
  properties: {position: int, managed_by: str}

QUOTED_FROM:
  represented_as: edge
  biolink: biolink:derives_from
  source: claim
  target: document
  input_label: QUOTED_FROM
  properties: {managed_by: str}

CONTRADICTS:
  represented_as: edge
  biolink: biolink:opposite_of
  source: claim
  target: claim
  input_label: CONTRADICTS
  properties: {rationale: str, managed_by: str}

HAS_TRIAL:
  represented_as: edge
  biolink: biolink:derives_from
  description: A trial of the signal's review. pooled says whether it is in the primary outcome's pooled effect.
  source: signal
  target: trial
  input_label: HAS_TRIAL
  properties: {pooled: bool, managed_by: str}

REPORTS_ON:
  represented_as: edge
  biolink: biolink:mentions
  description: role is primary, secondary, protocol or registration.
  source: document
  target: trial
  input_label: REPORTS_ON
  properties: {role: str, managed_by: str}
