# Each query runs unchanged on both stores, and has no LIMIT. `parameters` holds values to start from.
# A comment such as `// whel: $drug names a drug` lets that parameter take any name: see knowledge_graph/cypher/names.py.

- id: shared-targets
  question: Which of a drug's targets are associated with a condition, and on what evidence?
  note: A shared target is shared biology. It does not say whether the drug helps or harms; `whel support` gives the direction.
  parameters: {drug: danazol, condition: endometriosis}
  query: |
    // whel: $drug names a drug
    // whel: $condition names a condition
    UNWIND $drug AS drug_name
    MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[a:ASSOCIATED_WITH]->(c:Condition {slug: $condition})
    WHERE toLower(d.name) = toLower(drug_name)
    RETURN DISTINCT g.name AS gene, t.action_type AS action, a.score AS score,
           a.genetic_association AS genetic, a.clinical AS clinical, a.literature AS literature
    ORDER BY score DESC, gene, action

- id: genetic-genes
  question: Which genes have the strongest genetic association with a condition, and how many drugs act on each?
  note: The score is Open Targets' genetic_association, from 0 to 1.
  parameters: {condition: endometriosis}
  query: |
    // whel: $condition names a condition
    MATCH (g:Gene)-[a:ASSOCIATED_WITH]->(c:Condition {slug: $condition})
    WHERE a.genetic_association >= 0.1
    OPTIONAL MATCH (d:Drug)-[:TARGETS]->(g)
    RETURN g.name AS gene, a.genetic_association AS genetic, count(DISTINCT d.id) AS drugs
    ORDER BY genetic DESC, gene

- id: untried-drugs
  question: Which approved drugs act on a condition's genetic genes, yet have no trial, approval or signal for it in our sources?
  note: These are hypotheses, not evidence. A drug may push the gene the wrong way; `whel shortlist` weighs that, and safety.
  parameters: {condition: endometriosis, min_genetic: 0.3}
  query: |
    // whel: $condition names a condition
    MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[a:ASSOCIATED_WITH]->(c:Condition {slug: $condition})
    WHERE d.max_phase >= 4 AND a.genetic_association >= $min_genetic
      AND NOT EXISTS { MATCH (d)-[:TREATS|STUDIED_FOR]->(c) }
      AND NOT EXISTS { MATCH (d)<-[:ABOUT_DRUG]-(:Signal)-[:ABOUT_CONDITION]->(c) }
    RETURN DISTINCT d.name AS drug, t.action_type AS action, g.name AS gene, a.genetic_association AS genetic
    ORDER BY genetic DESC, drug, gene, action

- id: shared-genes
  question: Which genes do two conditions share?
  note: Sorted by the weaker of the two associations.
  parameters: {first: endometriosis, second: pcos, min_score: 0.1}
  query: |
    // whel: $first names a condition
    // whel: $second names a condition
    MATCH (:Condition {slug: $first})<-[a:ASSOCIATED_WITH]-(g:Gene)-[b:ASSOCIATED_WITH]->(:Condition {slug: $second})
    WITH g, a, b, CASE WHEN a.score < b.score THEN a.score ELSE b.score END AS weaker
    WHERE weaker >= $min_score
    RETURN g.name AS gene, a.score AS first_score, b.score AS second_score, weaker
    ORDER BY weaker DESC, gene

- id: dense-pathways
  question: Which small pathways hold several of a condition's genes?
  note: These are counts, not a test of enrichment.
  parameters: {condition: endometriosis, min_score: 0.3, max_size: 60}
  query: |
    // whel: $condition names a condition
    MATCH (p:Pathway)<-[:IN_PATHWAY]-(g:Gene)-[a:ASSOCIATED_WITH]->(:Condition {slug: $condition})
    WHERE a.score >= $min_score AND p.gene_count <= $max_size
    WITH p, count(DISTINCT g.id) AS associated
    WHERE associated >= 2
    RETURN p.name AS pathway, associated, p.gene_count AS genes
    ORDER BY associated DESC, genes, pathway

- id: pathway-route
  question: By which small pathways does a drug's target come near a condition's genes?
  note: The thresholds are those of pathway-level support. A shared pathway does not say whether the drug helps or harms.
  parameters: {drug: pentoxifylline, condition: endometriosis}
  query: |
    // whel: $drug names a drug
    // whel: $condition names a condition
    UNWIND $drug AS drug_name
    MATCH (d:Drug)-[:TARGETS]->(t:Gene)-[:IN_PATHWAY]->(p:Pathway)
    WHERE toLower(d.name) = toLower(drug_name) AND p.gene_count <= 25
    MATCH (p)<-[:IN_PATHWAY]-(g:Gene)-[a:ASSOCIATED_WITH]->(:Condition {slug: $condition})
    WHERE a.score >= 0.3 AND g.id <> t.id
    RETURN DISTINCT t.name AS target, p.name AS pathway, g.name AS gene, a.score AS score
    ORDER BY score DESC, target, pathway, gene

- id: drugs-on-a-gene
  question: Which drugs act on a gene, how, and how far has each been developed?
  note: Phase 4 means approved for some use, which need not be a listed condition.
  parameters: {gene: GNRHR}
  query: |
    // whel: $gene names a gene
    MATCH (d:Drug)-[t:TARGETS]->(:Gene {name: $gene})
    RETURN DISTINCT d.name AS drug, t.action_type AS action, coalesce(d.max_phase, 0.0) AS phase
    ORDER BY phase DESC, drug, action

- id: trials-without-signal
  question: Which drugs are approved or studied for a condition but have no signal for it?
  note: These are gaps in the signals. That a drug was studied says nothing of the result.
  parameters: {condition: endometriosis}
  query: |
    // whel: $condition names a condition
    MATCH (d:Drug)-[i:TREATS|STUDIED_FOR]->(c:Condition {slug: $condition})
    WHERE NOT EXISTS { MATCH (d)<-[:ABOUT_DRUG]-(:Signal)-[:ABOUT_CONDITION]->(c) }
    RETURN d.name AS drug, type(i) AS link, i.stage AS stage
    ORDER BY link DESC, drug, stage

- id: cross-condition-drugs
  question: Which drugs have signals in more than one condition?
  note: Only signals that name the drug itself count, and those that rest on safety evidence alone are left out.
  parameters: {}
  query: |
    MATCH (d:Drug)<-[:ABOUT_DRUG {kind: 'drug'}]-(s:Signal)-[:ABOUT_CONDITION]->(c:Condition)
    WHERE coalesce(s.headline_aspect, '') <> 'safety'
    WITH d, count(DISTINCT c.id) AS conditions
    WHERE conditions > 1
    RETURN d.name AS drug, conditions
    ORDER BY conditions DESC, drug

- id: discounted-evidence
  question: Which headline readings were discounted because their evidence did not clearly come from women?
  note: The score is the strength times the multiplier of the female-applicability band.
  parameters: {}
  query: |
    MATCH (c:Condition)<-[:ABOUT_CONDITION]-(s:Signal)-[:HAS_READING]->(r:ArmReading)
    WHERE r.is_headline AND r.multiplier < 1
    RETURN s.drug AS drug, c.slug AS condition, r.band AS band, r.strength AS strength, r.score AS score,
           s.tier AS tier, s.notices AS notices
    ORDER BY strength DESC, drug, condition

- id: quotes
  question: Which quotes and papers stand behind a drug's signals?
  note: Signals from a plain table, and those of the example, have no claims.
  parameters: {drug: metformin}
  query: |
    // whel: $drug names a drug
    UNWIND $drug AS drug_name
    MATCH (d:Drug)<-[:ABOUT_DRUG]-(s:Signal)-[:HAS_CLAIM]->(q:Claim)-[:QUOTED_FROM]->(p:Document)
    WHERE toLower(d.name) = toLower(drug_name)
    RETURN DISTINCT s.drug AS signal, s.condition AS condition, q.direction AS direction, q.quote AS quote,
           p.external_id AS document
    ORDER BY signal, condition, document, quote, direction

- id: lineage
  question: Which broader Mondo terms does a condition fall under?
  note: Menopause is no disease, so it has none.
  parameters: {condition: adenomyosis}
  query: |
    // whel: $condition names a condition
    MATCH p = (:Condition {slug: $condition})-[:SUBCLASS_OF*1..15]->(broader:Condition)
    RETURN broader.id AS id, broader.name AS name, min(length(p)) AS steps
    ORDER BY steps, id

- id: signals-by-direction
  question: How many signals does the graph support, and in which direction, for each condition?
  note: Tags and directions are those at the default thresholds. A silent signal can have a direction.
  parameters: {}
  query: |
    MATCH (s:Signal)-[:ABOUT_CONDITION]->(c:Condition)
    RETURN c.slug AS condition, s.tag AS tag, s.direction AS direction, count(*) AS signals
    ORDER BY condition, tag DESC, direction

- id: independent-support
  question: Which of a condition's signals have graph support that does not rest on the drug's own trials?
  note: Support is shared biology, and no proof of benefit. Read the direction beside it; an opposed drug is no good news.
  parameters: {condition: endometriosis}
  query: |
    // whel: $condition names a condition
    MATCH (s:Signal {tag: 'supports'})-[:ABOUT_CONDITION]->(:Condition {slug: $condition})
    WHERE NOT s.circular
    RETURN s.drug AS drug, s.tier AS tier, s.level AS level, s.basis AS basis, s.direction AS direction
    ORDER BY direction, drug, tier

- id: opposed-signals
  question: Which signals' drugs act against the direction that helps, on some or all of their targets?
  note: Opposed does not mean harmful. A regimen may hold such a drug on purpose, as add-back estrogen is.
  parameters: {}
  query: |
    MATCH (s:Signal)-[:ABOUT_CONDITION]->(c:Condition)
    WHERE s.direction IN ['opposed', 'mixed']
    RETURN s.drug AS drug, c.slug AS condition, s.direction AS direction, s.tag AS tag, s.tier AS tier
    ORDER BY direction DESC, condition, drug, tier

- id: gene-directions
  question: Which genes are stated to drive a condition or to protect against it, and why?
  note: These come from knowledge tables. A model-labelled row has not been accepted by a curator yet.
  parameters: {condition: endometriosis}
  query: |
    // whel: $condition names a condition
    MATCH (g:Gene)-[r:DRIVES|PROTECTS_AGAINST]->(:Condition {slug: $condition})
    RETURN g.name AS gene, type(r) AS relation, r.why AS why, r.citation AS citation, r.model_labelled AS model_labelled
    ORDER BY relation, gene, why

- id: drug-warnings
  question: Which warnings are on record for a drug?
  note: No rows does not mean that the drug is safe. A withdrawal holds only for the form that it was reported for.
  parameters: {drug: danazol}
  query: |
    // whel: $drug names a drug
    UNWIND $drug AS drug_name
    MATCH (d:Drug)-[h:HAS_WARNING]->(w:Warning)
    WHERE toLower(d.name) = toLower(drug_name)
    RETURN DISTINCT d.name AS drug, w.kind AS kind, w.toxicity_class AS toxicity, h.reported_for AS reported_for,
           h.concerns_pregnancy AS concerns_pregnancy, h.source AS source
    ORDER BY drug, kind, toxicity, reported_for, source

- id: target-picture
  question: What do the paths from a drug through its targets to a condition look like?
  note: The console draws these paths. They do not say whether the drug helps or harms.
  parameters: {drug: danazol, condition: endometriosis}
  query: |
    // whel: $drug names a drug
    // whel: $condition names a condition
    UNWIND $drug AS drug_name
    MATCH path = (d:Drug)-[t:TARGETS]->(:Gene)-[a:ASSOCIATED_WITH]->(:Condition {slug: $condition})
    WHERE toLower(d.name) = toLower(drug_name)
    RETURN path
    ORDER BY a.score DESC, t.id, a.id
