"""Pages of a long list, kept on disk so that an interrupted fetch does not ask for them again."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from adapters.http import TransientError

Model = TypeVar("Model", bound=BaseModel)


def shaped(shape: type[Model], value: object) -> Model:
    """An answer of another shape is a failed attempt: both services send errors under HTTP 200."""
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the whole"
        raise TransientError(f"its answer has an unknown form, at {place}: {first['msg']}") from None


class KeptPages:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, name: str, shape: type[Model], ask: Callable[[], Model]) -> Model:
        path = self._folder / f"{name}.json"
        with suppress(FileNotFoundError, ValidationError):  # a page that was cut short is no valid JSON
            return shape.model_validate_json(path.read_bytes(), by_name=True)
        page = ask()
        self._folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(page.model_dump_json().encode())
        return page

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
