"""The cookbook, and parameters that take any name."""

import pytest

from stores.cypher.cookbook import recipes


def test_no_recipe_hides_rows():
    assert [recipe.id for recipe in recipes() if "LIMIT" in recipe.query] == []


@pytest.mark.parametrize("condition", ["PCOS", "polycystic ovary syndrome", "MONDO:0008487"])
def test_a_recipe_takes_any_name_of_a_condition(example, condition):
    def genes(name):
        return example.json("cypher", "--recipe", "genetic-genes", "--param", f"condition={name}")["rows"]

    assert genes(condition) == genes("pcos") != []


def test_a_posted_recipe_takes_an_id_or_a_class_and_says_how_it_was_read(example):
    with example.client() as client:
        recipe = client.get("/v1/cypher/cookbook").json()["items"][0]

        def ask(drug):
            body = {"query": recipe["query"], "parameters": recipe["parameters"] | {"drug": drug}}
            return client.post("/v1/cypher", json=body).json()

        assert ask("CHEMBL1479")["rows"] == ask("danazol")["rows"] != []
        assert ask("CHEMBL1479")["warnings"] == ["'CHEMBL1479' was read as DANAZOL."]
        assert [row[:2] for row in ask("GnRH antagonists")["rows"]] == [["GNRHR", "ANTAGONIST"]]
        assert "Did you mean DANAZOL" in ask("danazoll")["detail"]
        assert "one name, as text" in ask(7)["detail"]


def test_every_recipe_finds_something_in_the_reference_data(substrate):
    answers = {recipe.id: substrate.json("cypher", "--recipe", recipe.id) for recipe in recipes()}
    del answers["drug-warnings"]  # the reference sources have no warnings
    assert [name for name, answer in answers.items() if not answer["rows"] or answer["truncated"]] == []
    assert [name for name, answer in answers.items() if answer["warnings"]] == []
    assert [row[:2] for row in answers["shared-targets"]["rows"]] == [["PGR", "AGONIST"], ["AR", "AGONIST"]]
    studied = {row[0] for row in answers["trials-without-signal"]["rows"]}
    assert studied.isdisjoint(row[0] for row in answers["untried-drugs"]["rows"])
