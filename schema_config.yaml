# The graph's node and edge types, in BioCypher's schema format. It shapes the snapshot and the tables of both stores.
# `biolink` is a type's Biolink class or predicate. Every type also gets id, source, version and licence.
# `knowledge_level`, `agent_type` and `primary_knowledge_source` are Biolink's provenance for an edge type.
#
# Your copy is laid over the shipped file, so it need hold only what you change. An entry without `input_label` adds
# its properties to the shipped ones. A whole entry lists them all: a build drops a property that is not listed, and
# stops if the service needs it. `newer_properties` came after release 0.1.0, and are added to a whole entry too.

drug:
  represented_as: node
  biolink: biolink:Drug
  description: A ChEMBL parent molecule, with its salts folded in. forms holds the ids of its esters and active forms.
  namespace: CHEMBL.COMPOUND
  input_label: Drug
  properties:
    name: str
    synonyms: str[]
    other_ids: str[]
    atc_codes: str[]
    max_phase: float
    routes: str[]
    prodrug: bool
    forms: str[]
    managed_by: str
  newer_properties: [routes, prodrug, forms]

gene:
  represented_as: node
  biolink: biolink:Gene
  description: A human gene that a drug acts on, that bears on a condition, or that has a known interaction.
  namespace: ENSEMBL
  input_label: Gene
  properties: {name: str, symbol: str, full_name: str, interaction_count: int, managed_by: str}
  newer_properties: [interaction_count]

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
  description: >-
    One intervention, as named, for one condition, with its headline grade and its graph support at the default
    thresholds. Show notices beside the tier, and direction beside the tag.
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
    curation_class: str
    published: str
    tag: str
    level: str
    silence_reason: str
    basis: str
    circular: bool
    direction: str
    managed_by: str
  newer_properties: [curation_class, published, tag, level, silence_reason, basis, circular, direction]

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

warning:
  represented_as: node
  biolink: biolink:InformationContentEntity
  description: A kind of drug warning (teratogenicity, withdrawn, boxed_warning or other), with its class of harm.
  namespace: WHEL.WARNING
  input_label: Warning
  properties: {name: str, kind: str, toxicity_class: str, managed_by: str}

TARGETS:
  represented_as: edge
  biolink: biolink:affects
  description: One edge for each gene of each mechanism. annotated_on lists the molecules, often salts, that carry it.
  source: drug
  target: gene
  input_label: TARGETS
  knowledge_level: knowledge_assertion
  agent_type: manual_agent
  primary_knowledge_source: infores:chembl
  properties:
    action_type: str
    mechanism: str
    target_name: str
    annotated_on: str[]
    supplied: bool
    citation: str
    managed_by: str
  newer_properties: [supplied, citation]

ASSOCIATED_WITH:
  represented_as: edge
  biolink: biolink:gene_associated_with_condition
  description: >-
    Open Targets' overall score and the score of each datatype, from 0 to 1. A row of a knowledge table is an edge of
    its own, with supplied true, and may have no score.
  source: gene
  target: condition
  input_label: ASSOCIATED_WITH
  knowledge_level: prediction  # a weighted sum over evidence, text mining included, and no statistic
  agent_type: computational_model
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
    supplied: bool
    citation: str
    managed_by: str
  newer_properties: [supplied, citation]

IN_PATHWAY:
  represented_as: edge
  biolink: biolink:participates_in
  source: gene
  target: pathway
  input_label: IN_PATHWAY
  knowledge_level: knowledge_assertion
  agent_type: manual_agent
  primary_knowledge_source: infores:reactome
  properties: {managed_by: str}

SUBCLASS_OF:
  represented_as: edge
  biolink: biolink:subclass_of
  source: condition
  target: condition
  input_label: SUBCLASS_OF
  knowledge_level: knowledge_assertion
  agent_type: manual_agent
  properties: {managed_by: str}

HAS_PROXY:
  represented_as: edge
  biolink: biolink:related_to
  description: From a listed condition to a term whose reading is shown beside its own.
  source: condition
  target: condition
  input_label: HAS_PROXY
  knowledge_level: knowledge_assertion
  agent_type: manual_agent
  properties: {managed_by: str}

TREATS:
  represented_as: edge
  biolink: biolink:treats
  description: An approved indication.
  source: drug
  target: condition
  input_label: TREATS
  knowledge_level: knowledge_assertion  # partly curated and partly mined, and the sources do not say which
  agent_type: not_provided
  properties: {stage: str, managed_by: str}

STUDIED_FOR:
  represented_as: edge
  biolink: biolink:studied_to_treat
  description: An indication at any stage short of approval. It says nothing of the result.
  source: drug
  target: condition
  input_label: STUDIED_FOR
  knowledge_level: knowledge_assertion
  agent_type: not_provided
  properties: {stage: str, managed_by: str}

HAS_ADVERSE_EVENT:
  represented_as: edge
  biolink: biolink:has_adverse_event
  description: Report counts, which show no cause. The female_ counts are openFDA's; on_label comes from SIDER.
  source: drug
  target: adverse event
  input_label: HAS_ADVERSE_EVENT
  knowledge_level: observation
  agent_type: automated_agent
  primary_knowledge_source: infores:faers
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

INTERACTS_WITH:
  represented_as: edge
  biolink: biolink:interacts_with
  description: A physical or functional interaction, with no sign. Stored once a pair; match it without an arrow.
  source: gene
  target: gene
  input_label: INTERACTS_WITH
  knowledge_level: not_provided  # curated, measured and predicted interactions are mixed
  agent_type: not_provided
  properties: {score: float, managed_by: str}

BINDS:
  represented_as: edge
  biolink: biolink:directly_physically_interacts_with
  description: A potent binding assay. It is a lead, not a mechanism. affinity is -log10 of the molar value.
  source: drug
  target: gene
  input_label: BINDS
  knowledge_level: observation
  agent_type: manual_agent
  primary_knowledge_source: infores:drugcentral
  properties: {affinity: float, measure: str, action_type: str, managed_by: str}

HAS_WARNING:
  represented_as: edge
  biolink: biolink:related_to
  description: >-
    One source's report. reported_for is the molecule that it names, and a withdrawal holds for that one alone.
    A drug without such an edge is not thereby safe.
  source: drug
  target: warning
  input_label: HAS_WARNING
  knowledge_level: knowledge_assertion
  agent_type: not_provided
  primary_knowledge_source: infores:chembl
  properties:
    reported_for: str
    reported_for_id: str
    text: str
    concerns_pregnancy: bool
    countries: str[]
    year: int
    supplied: bool
    citation: str
    managed_by: str

AFFECTS_RISK_OF:
  represented_as: edge
  biolink: biolink:affects_likelihood_of
  description: >-
    Human genetic evidence with a direction. direction_on_target is loss_of_function or gain_of_function, and
    direction_on_trait is risk or protect.
  source: gene
  target: condition
  input_label: AFFECTS_RISK_OF
  knowledge_level: not_provided  # burden tests are statistics, while ClinVar and Orphanet are curated
  agent_type: not_provided
  properties:
    direction_on_target: str
    direction_on_trait: str
    datasource: str
    evidence_count: int
    score: float
    managed_by: str

DRIVES:
  represented_as: edge
  biolink: biolink:affects
  description: A knowledge table says that lowering the gene's activity helps. It sets a direction and no tag.
  source: gene
  target: condition
  input_label: DRIVES
  knowledge_level: knowledge_assertion
  agent_type: not_provided
  properties: {why: str, supplied: bool, citation: str, model_labelled: bool, managed_by: str}

PROTECTS_AGAINST:
  represented_as: edge
  biolink: biolink:affects
  description: A knowledge table says that raising the gene's activity helps. It sets a direction and no tag.
  source: gene
  target: condition
  input_label: PROTECTS_AGAINST
  knowledge_level: knowledge_assertion
  agent_type: not_provided
  properties: {why: str, supplied: bool, citation: str, model_labelled: bool, managed_by: str}
