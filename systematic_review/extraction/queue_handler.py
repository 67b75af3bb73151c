"""Decisions on the extractions that wait in the curation queue.

The work is imported on use: it brings in SciPy, which the queue's other topics do not need.
"""

from typing import Any

from domain.errors import InputError
from domain.review_queue import Flag, ReviewItem
from knowledge_graph.decisions.handlers import Ruling, TopicHandler
from knowledge_graph.decisions.views import ItemView
from knowledge_graph.service import Service


class ExtractionHandler(TopicHandler):
    def describe(self, service: Service, item: ReviewItem) -> ItemView:
        from systematic_review.extraction.queue_items import describe_item

        return describe_item(service, item)

    def overriding_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        from systematic_review.extraction.corrections import parse_correction
        from systematic_review.extraction.queue_items import check_correction

        if not any(map(str.strip, ruling.to)):
            raise InputError("An override needs `to`: what is right instead.")
        correction = parse_correction(ruling.to, [candidate.id for candidate in item.candidates])
        if correction.is_complete:
            check_correction(service, item, correction)
        return {"to": list(ruling.to)}
