"""From names as people and models write them to identifiers, with a review gate for the rest."""
