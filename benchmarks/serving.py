"""GET /v1/support against an empty FastAPI route on the same server: 32 clients, each pair asked once."""

import asyncio
import random
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.building import REAL, TENFOLD
from benchmarks.synthetic import Size, build, drug_name

CLIENTS = 32
ROUNDS = 5
REQUESTS_A_ROUND = 8_000


def main() -> None:
    for size in (REAL, TENFOLD):
        with TemporaryDirectory() as scratch:
            build(Path(scratch), size)
            measure(Path(scratch), size)


def measure(folder: Path, size: Size) -> None:
    pairs = [(drug, condition) for drug in range(size.drugs) for condition in range(size.conditions)]
    asked = random.Random(0).sample(pairs, ROUNDS * REQUESTS_A_ROUND)
    paths = (f"/v1/support?drug={drug_name(drug)}&condition=condition-{condition}" for drug, condition in asked)
    command = [sys.executable, "-m", "benchmarks.serving", folder / "home"]
    with (folder / "log").open("w") as log, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as server:
        try:
            port = int(server.stdout.readline() if server.stdout else 0)
            asyncio.run(_round(port, repeat("/empty")))
            rounds = [[asyncio.run(_round(port, route)) for route in (repeat("/empty"), paths)] for _ in range(ROUNDS)]
        finally:
            server.terminate()
    empty, support = (ROUNDS * REQUESTS_A_ROUND / sum(seconds) for seconds in zip(*rounds, strict=True))
    print(f"{size.conditions} conditions: {support:,.0f}/s against {empty:,.0f}/s: {support / empty:.0%}, no errors")


async def _round(port: int, paths: Iterator[str]) -> float:
    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        for _ in range(REQUESTS_A_ROUND // CLIENTS):
            writer.write(f"GET {next(paths)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 200") or not (length := re.search(rb"content-length: (\d+)", head)):
                sys.exit(f"A request failed: {head!r}")
            await reader.readexactly(int(length[1]))
        writer.close()

    start = time.perf_counter()
    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return time.perf_counter() - start


def serve(home: Path) -> None:
    """The product's server, with the empty route tried before all others."""
    from graph_service.api import server
    from graph_service.api.app import create_app
    from knowledge_graph.service import Service
    from knowledge_graph.settings import Settings

    app = create_app(Service(Settings(home=home)))

    @app.get("/empty")
    async def empty() -> None:
        return None

    app.router.routes.insert(0, app.router.routes.pop())
    listener: socket.socket = server.listen(app.state.service, "127.0.0.1", 0)
    server.serve(app, listener, lambda _: print(listener.getsockname()[1], flush=True))


if __name__ == "__main__":
    serve(Path(sys.argv[1])) if sys.argv[1:] else main()
