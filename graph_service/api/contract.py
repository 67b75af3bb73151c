"""What holds for every route: compression, a warning about unknown parameters, and the reference page."""

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

# Browsers hide these from a page of another origin unless they are listed.
EXPOSED_HEADERS = ("ETag", "X-Request-ID", "X-Total-Count", "X-Truncated", "Warning", "Content-Disposition")


def install_contract(app: FastAPI) -> None:
    app.add_middleware(GZipMiddleware, minimum_size=1024, compresslevel=4)
