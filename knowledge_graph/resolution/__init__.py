"""From names as people and models write them to identifiers, with a review gate for the rest.

Start at `resolver`, the one way in; `stored.resolver_of` makes the resolver of a snapshot.
A drug's name passes through:

    spelling, tokens       the text as words, each with a role: part of a name, a dose, a route, an "and"
    drug_names             the grammar, which hands a name to one of the next three
    phrases                one name among its qualifiers
    brackets, lists        "Lupron (leuprolide)", and "letrozole + metformin"
    groups, drug_index     what is known: combination brands and classes, and the registry with its `twins`
    non_drugs              procedures, devices, diets and placebos

Conditions are in `condition_names`. `data_files` reads the files that users edit, and `gate` and `choices` connect
the resolver to the review queue.
"""
