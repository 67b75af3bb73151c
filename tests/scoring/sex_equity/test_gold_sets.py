AT_LEAST = {
    ("model_labels", "sex_reported_precision"): 0.95,
    ("model_labels", "sex_reported_recall"): 0.85,
    ("model_labels_unseen", "sex_reported_precision"): 0.95,
    ("model_labels_unseen", "sex_reported_recall"): 0.85,
    ("mesh", "single_sex_agreement"): 0.9,
    ("mesh", "female_only_recall"): 0.8,
    ("spans", "count_precision"): 0.97,
    ("tables", "count_precision"): 0.97,
    ("trial_totals", "count_precision"): 0.97,
    # Precision is easily bought by giving fewer counts.
    ("spans", "count_coverage"): 0.4,
    ("tables", "count_coverage"): 0.65,
    ("trial_totals", "count_coverage"): 0.2,
}


def test_the_rules_meet_their_targets(whel, reference_data):
    figures = whel.json("eval", "sex-equity", reference_data / "literature" / "gold")["items"]
    values = {(each["gold_set"], each["measure"]): each["result"]["value"] for each in figures}
    assert {name: values[name] for name, least in AT_LEAST.items() if values[name] < least} == {}


def test_a_folder_without_the_sets_is_refused(whel, tmp_path):
    assert "mesh_check_tags.jsonl.gz" in whel.error("eval", "sex-equity", tmp_path)
