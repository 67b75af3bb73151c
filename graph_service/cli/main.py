"""The `whel` command."""

import atexit
import gc
import importlib
import io
import os
import pkgutil
import sys

from domain.errors import WhelError
from graph_service.cli import commands
from graph_service.cli.app import app
from graph_service.cli.output import printable

for _module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{_module.name}")


# A graph is read into many small objects that stay alive. Looking among them for cycles doubles the time to read it.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000
# Nor need Python look through them once more as it exits.
atexit.register(gc.freeze)


def main() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _set_encodings()
    try:
        app()
    except BrokenPipeError:
        # The reader (such as `head`) has all it wants; keep the interpreter's last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (WhelError, OSError) as error:
        sys.exit(f"Error: {printable(str(error))}")


def _set_encodings() -> None:
    """Pipes and files are UTF-8 whatever the locale. A terminal keeps its own, with a mark for what it cannot show."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            errors = "surrogateescape" if stream is sys.stdin else "replace"
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors=errors)
