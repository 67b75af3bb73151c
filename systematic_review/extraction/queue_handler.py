"""Decisions on the extractions that wait in the review queue."""

from typing import Any

from domain.errors import InputError
from domain.review_queue import Flag, ReviewItem
from knowledge_graph.decisions.handlers import Ruling, TopicHandler
from knowledge_graph.service import Service


class ExtractionHandler(TopicHandler):
    def overriding_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        from systematic_review.extraction.corrections import parse_correction  # it brings in SciPy

        if not any(map(str.strip, ruling.to)):
            raise InputError("An override needs `to`: what is right instead.")
        parse_correction(ruling.to, [candidate.id for candidate in item.candidates])
        return {"to": list(ruling.to)}
