"""What needs no graph."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from domain.errors import InputError
from systematic_review.pooling import MetaAnalysis
from systematic_review.pooling.requests import PoolRequest, meta_analysis


def as_json(answer: object) -> Any:
    """Any answer as the dicts and lists that its route gives.

    >>> as_json(Graph().support("paroxetine", "menopause"))["reason"]
    'no_path'
    """
    return from_json(to_json(answer, inf_nan_mode="null"))


def pool(studies: Iterable[Mapping[str, Any]], measure: str, **options: Any) -> MetaAnalysis:
    """Check studies and pool their effects. Fields and options are those of `POST /v1/meta-analysis`.

    A NaN counts as a missing value, so a data frame's `to_dict("records")` can be passed as it is.

    >>> trials = [
    ...     {"study": "A", "events_t": 10, "n_t": 100, "events_c": 20, "n_c": 100},
    ...     {"study": "B", "events_t": 15, "n_t": 150, "events_c": 30, "n_c": 150},
    ... ]
    >>> round(pool(trials, "rr", model="fixed").estimate, 3)  # the logarithm of 0.5
    -0.693
    """
    given = [{name: value for name, value in study.items() if not _is_nan(value)} for study in studies]
    with checked_arguments():
        request = PoolRequest.model_validate({"studies": given, "measure": measure, **options})
    return meta_analysis(request)


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


@contextmanager
def checked_arguments() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        wrong = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:10]]
        raise InputError(f"An argument is not valid. {'; '.join(wrong)}.") from None
