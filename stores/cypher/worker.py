"""The process that runs analysts' queries on one store. Its argument is its memory cap in bytes.

It imports as little as it can, so that it starts quickly.
"""

import json
import math
import os
import signal
import sys
from pathlib import Path

from stores.cypher.protocol import STARTED, Engine, Failure, FileTarget, Neo4jTarget, Request, encode

_IDLE_SECONDS = 300
# The parent kills an overdue worker sooner. This is for when the parent itself was killed.
_ORPHAN_SECONDS = 10


def main(memory_bytes: int) -> None:
    try:
        engine = _open(json.loads(sys.stdin.buffer.readline()), memory_bytes)
        while line := sys.stdin.buffer.readline():
            request = Request(*json.loads(line))
            _die_after(request.seconds + _ORPHAN_SECONDS)
            _send(STARTED)
            _send(_answer(engine, request))
            _die_after(_IDLE_SECONDS)
    except Failure as failure:
        _send(STARTED + _failed(failure))


def _open(target: list[str], memory_bytes: int) -> Engine:
    engine: Engine
    if len(target) == len(FileTarget._fields):
        from stores.cypher.on_kglite import KgliteEngine

        engine = KgliteEngine(FileTarget(*target))
    else:
        # The driver would import these only to accept their types as parameters.
        sys.modules.update(dict.fromkeys(("numpy", "pandas", "pyarrow")))  # type: ignore[arg-type]
        from stores.cypher.on_neo4j import Neo4jEngine

        engine = Neo4jEngine(Neo4jTarget(*target))
    _confine(memory_bytes)
    return engine


def _confine(more_bytes: int) -> None:
    """No byte can be written to a file, and the address space grows by at most this beyond what is reserved now."""
    if sys.platform != "linux":
        return
    import resource

    reserved = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits = {resource.RLIMIT_AS: reserved + more_bytes, resource.RLIMIT_FSIZE: 0, resource.RLIMIT_CORE: 0}
    for kind, wanted in limits.items():
        inherited = resource.getrlimit(kind)[1]
        limit = wanted if inherited == resource.RLIM_INFINITY else min(wanted, inherited)
        resource.setrlimit(kind, (limit, limit))


def _answer(engine: Engine, request: Request) -> bytes:
    try:
        return encode({"table": engine.run(request)})
    except Failure as failure:
        return _failed(failure)
    except MemoryError:
        return _failed(Failure("memory"))
    except Exception as error:  # noqa: BLE001 - the parent would take a silent exit for a lack of memory
        return _failed(Failure("query", f"Its answer could not be read ({type(error).__name__}: {error})."))


def _failed(failure: Failure) -> bytes:
    return encode({"failure": (failure.cause, failure.detail[:2000])})


def _send(line: bytes) -> None:
    sys.stdout.buffer.write(line)
    sys.stdout.buffer.flush()


def _die_after(seconds: float) -> None:
    """An unhandled alarm ends the process even within native code."""
    if sys.platform != "win32":
        signal.alarm(math.ceil(seconds))


if __name__ == "__main__":
    main(int(sys.argv[1]))
    os._exit(0)  # nothing was written, so there is nothing to close
