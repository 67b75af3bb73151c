# Answers of 0.1.0 that were wrong. test_workspace.py applies these to the stored answers before it compares them.
#
#   answer  the request, as in 0.1.0/answers.json.gz
#   field   the way to the value, in which * stands for every key or index
#   was     the released value; only fields that hold it are changed, and at least one must
#   now     the right value
- answer: /v1/signals?limit=5
  field: items.2.graph_support.paths.*.circular
  was: false
  now: true
  reason: >-
    Metformin for PCOS. Open Targets gives these genes of complex I an overall score that their stated datatypes cannot
    explain. Hypotheses took the missing score to be that of metformin's own trials, and support now does the same.

- answer: /v1/signals?limit=5
  field: items.3.graph_support.proxies.0.reason
  was: no_path
  now: associations_below_threshold
  reason: >-
    SSRIs for PMDD. The one gene of premenstrual tension scores under the threshold, so the cause of the silence is the
    condition and not the drug.

- answer: /v1/coverage
  field: items.1.circular
  was: 2
  now: 3
  reason: >-
    Spironolactone for PCOS is circular. It was tried in PCOS, and literature alone cannot explain the score of NR3C2.

- answer: /v1/coverage
  field: items.2.by_basis.other_drugs
  was: 1
  now: 0
  reason: &own_trials >-
    GnRH agonists for adenomyosis. The "other drugs" that vouched for the class were its own members, so the link rests
    on literature and is circular.

- {answer: /v1/coverage, field: items.2.by_basis.literature, was: 1, now: 2, reason: *own_trials}
- {answer: /v1/coverage, field: items.2.circular, was: 1, now: 2, reason: *own_trials}
