# Each query runs unchanged on both stores. `parameters` holds values to start from.

- id: shared-targets
  question: Which of a drug's targets are associated with a condition, and on what evidence?
  note: A shared target is shared biology. Whether the drug helps or harms is not assessed.
  parameters: {drug: danazol, condition: endometriosis}
  query: |
    MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[a:ASSOCIATED_WITH]->(c:Condition {slug: $condition})
    WHERE toLower(d.name) = toLower($drug)
    RETURN DISTINCT g.name AS gene, t.action_type AS action, a.score AS score,
           a.genetic_association AS genetic, a.clinical AS clinical, a.literature AS literature
    ORDER BY score DESC, gene, action

- id: genetic-genes
  question: Which genes have the strongest genetic association with a condition, and how many drugs act on each?
  note: The score is Open Targets' genetic_association, from 0 to 1.
  parameters: {condition: endometriosis}
  query: |
    MATCH (g:Gene)-[a:ASSOCIATED_WITH]->(c:Condition {slug: $condition})
    WHERE a.genetic_association >= 0.1
    OPTIONAL MATCH (d:Drug)-[:TARGETS]->(g)
    RETURN g.name AS gene, a.genetic_association AS genetic, count(DISTINCT d.id) AS drugs
    ORDER BY genetic DESC, gene
    LIMIT 25

- id: untried-drugs
  question: Which approved drugs act on a condition's genetic genes, yet have no trial, approval or signal for it?
  note: These are hypotheses, not evidence. A drug may push the gene the wrong way.
  parameters: {condition: endometriosis, min_genetic: 0.3}
  query: |
    MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[a:ASSOCIATED_WITH]->(c:Condition {slug: $condition})
    WHERE d.max_phase >= 4 AND a.genetic_association >= $min_genetic
      AND NOT EXISTS { MATCH (d)-[:TREATS|STUDIED_FOR]->(c) }
      AND NOT EXISTS { MATCH (d)<-[:ABOUT_DRUG]-(:Signal)-[:ABOUT_CONDITION]->(c) }
    RETURN DISTINCT d.name AS drug, t.action_type AS action, g.name AS gene, a.genetic_association AS genetic
    ORDER BY genetic DESC, drug, gene, action
    LIMIT 50

- id: shared-genes
  question: Which genes do two conditions share?
  note: Sorted by the weaker of the two associations.
  parameters: {first: endometriosis, second: pcos, min_score: 0.1}
  query: |
    MATCH (:Condition {slug: $first})<-[a:ASSOCIATED_WITH]-(g:Gene)-[b:ASSOCIATED_WITH]->(:Condition {slug: $second})
    WITH g, a, b, CASE WHEN a.score < b.score THEN a.score ELSE b.score END AS weaker
    WHERE weaker >= $min_score
    RETURN g.name AS gene, a.score AS first_score, b.score AS second_score, weaker
    ORDER BY weaker DESC, gene
    LIMIT 50

- id: dense-pathways
  question: Which small pathways hold several of a condition's genes?
  note: These are counts, not a test of enrichment.
  parameters: {condition: endometriosis, min_score: 0.3, max_size: 60}
  query: |
    MATCH (p:Pathway)<-[:IN_PATHWAY]-(g:Gene)-[a:ASSOCIATED_WITH]->(:Condition {slug: $condition})
    WHERE a.score >= $min_score AND p.gene_count <= $max_size
    WITH p, count(DISTINCT g.id) AS associated
    WHERE associated >= 2
    RETURN p.name AS pathway, associated, p.gene_count AS genes
    ORDER BY associated DESC, genes, pathway
    LIMIT 25

- id: pathway-route
  question: By which small pathways does a drug's target come near a condition's genes?
  note: The thresholds are those of pathway-level support. Whether the drug helps or harms is not assessed.
  parameters: {drug: pentoxifylline, condition: endometriosis}
  query: |
    MATCH (d:Drug)-[:TARGETS]->(t:Gene)-[:IN_PATHWAY]->(p:Pathway)
    WHERE toLower(d.name) = toLower($drug) AND p.gene_count <= 25
    MATCH (p)<-[:IN_PATHWAY]-(g:Gene)-[a:ASSOCIATED_WITH]->(:Condition {slug: $condition})
    WHERE a.score >= 0.3 AND g.id <> t.id
    RETURN DISTINCT t.name AS target, p.name AS pathway, g.name AS gene, a.score AS score
    ORDER BY score DESC, target, pathway, gene

- id: drugs-on-a-gene
  question: Which drugs act on a gene, how, and how far has each been developed?
  note: Phase 4 means approved for some use, which need not be a listed condition.
  parameters: {gene: GNRHR}
  query: |
    MATCH (d:Drug)-[t:TARGETS]->(:Gene {name: $gene})
    RETURN DISTINCT d.name AS drug, t.action_type AS action, coalesce(d.max_phase, 0.0) AS phase
    ORDER BY phase DESC, drug, action

- id: trials-without-signal
  question: Which drugs are approved or studied for a condition but have no signal for it?
  note: These are gaps in the signals. That a drug was studied says nothing of the result.
  parameters: {condition: endometriosis}
  query: |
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
    LIMIT 50

- id: quotes
  question: Which quotes and papers stand behind a drug's signals?
  note: Signals from a plain table, and those of the example, have no claims.
  parameters: {drug: metformin}
  query: |
    MATCH (d:Drug)<-[:ABOUT_DRUG]-(s:Signal)-[:HAS_CLAIM]->(q:Claim)-[:QUOTED_FROM]->(p:Document)
    WHERE toLower(d.name) = toLower($drug)
    RETURN DISTINCT s.drug AS signal, s.condition AS condition, q.direction AS direction, q.quote AS quote,
           p.external_id AS document
    ORDER BY signal, condition, document, quote, direction
    LIMIT 50

- id: lineage
  question: Which broader Mondo terms does a condition fall under?
  note: Menopause is no disease, so it has none.
  parameters: {condition: adenomyosis}
  query: |
    MATCH p = (:Condition {slug: $condition})-[:SUBCLASS_OF*1..15]->(broader:Condition)
    RETURN broader.id AS id, broader.name AS name, min(length(p)) AS steps
    ORDER BY steps, id
