"""What a review asks."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Question:
    """A PICO question, or with `exposure` a PEO question.

    `drug` (as given), `drug_ids` and `condition` (a slug) are set if the review belongs to a pair in the graph.
    The `*_terms` are the other names to search and screen by. `criteria` is free text, such as study designs.
    """

    title: str
    population: str
    intervention: str
    comparator: str | None = None
    outcomes: tuple[str, ...] = ()
    criteria: str | None = None
    exposure: bool = False
    population_terms: tuple[str, ...] = ()
    intervention_terms: tuple[str, ...] = ()
    from_year: int | None = None
    to_year: int | None = None
    drug: str | None = None
    drug_ids: tuple[str, ...] = ()
    condition: str | None = None

    @property
    def text(self) -> str:
        """A labelled line for each element that is stated."""
        lines = {
            "Population": self.population,
            "Other names for the population": "; ".join(self.population_terms),
            "Exposure" if self.exposure else "Intervention": self.intervention,
            "Other names for it": "; ".join(self.intervention_terms),
            "Comparator": self.comparator,
            "Outcomes": "; ".join(self.outcomes),
            "Further criteria": self.criteria,
        }
        return "\n".join(f"{label}: {value}" for label, value in lines.items() if value)
