"""Files in a JSON body."""

import base64
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import InputError


class File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, Field(min_length=1, max_length=255)]
    content: Annotated[str, Field(description="The file's bytes in base64.")]

    def read(self) -> bytes:
        try:
            return base64.b64decode("".join(self.content.split()), validate=True)
        except ValueError:
            raise InputError(f"The content of {self.name} is not base64. Encode the file's bytes.") from None
