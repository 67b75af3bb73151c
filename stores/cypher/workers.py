"""The worker processes: a few at a time, kept warm between queries, and killed when one overruns."""

import atexit
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from domain.errors import UnavailableError
from stores.cypher.protocol import STARTED, Failure, Request, Table, Target, encode

# Each waiting query holds one of the server's 40 threads, and the other routes need theirs.
MAX_WAITING = 16
_WAIT_SECONDS = 30
_START_SECONDS = 60
# Time for the store's own time-out to act, which spares the process.
_GRACE_SECONDS = 1.0


class _Worker:
    def __init__(self, target: Target, memory_bytes: int) -> None:
        self.target = target
        self._overdue = False
        self._greeting = encode(target)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "stores.cypher.worker", str(memory_bytes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=child_environment(),
        )

    def begin(self, request: Request) -> bool:
        """False if the process is gone, as it is after some idle minutes."""
        assert self._process.stdin is not None
        with self._deadline(_START_SECONDS), suppress(OSError):
            self._process.stdin.write(self._greeting + encode(request))
            self._process.stdin.flush()
            self._greeting = b""
            return self._line() == STARTED
        return False

    def finish(self, seconds: float) -> Table:
        with self._deadline(seconds + _GRACE_SECONDS):
            line = self._line()
        if not line.endswith(b"\n"):
            # Native code that is refused memory aborts as often as it reports it.
            raise Failure("time" if self._overdue else "memory")
        answer = json.loads(line)
        if "failure" in answer:
            raise Failure(*answer["failure"])
        return Table(*answer["table"])

    def stop(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # leaving it closes the pipes and waits
            pass

    def _line(self) -> bytes:
        assert self._process.stdout is not None
        return self._process.stdout.readline()

    @contextmanager
    def _deadline(self, seconds: float) -> Iterator[None]:
        def expire() -> None:
            self._overdue = True
            self._process.kill()

        timer = threading.Timer(seconds, expire)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


class Workers:
    def __init__(self, count: int, memory_bytes: int) -> None:
        self._count = count
        self._memory_bytes = memory_bytes
        self._admitted = threading.Semaphore(count + MAX_WAITING)
        self._running = threading.Semaphore(count)
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()
        atexit.register(self._keep_at_most, 0)

    def run(self, target: Target, request: Request) -> Table:
        """Raises Failure, or UnavailableError when too many queries are ahead."""
        with self._turn(self._admitted, 0), self._turn(self._running, _WAIT_SECONDS):
            worker = self._begun(target, request)
            sound = False
            try:
                table = worker.finish(request.seconds)
                sound = True
                return table
            except Failure as failure:
                sound = failure.cause == "query"
                raise
            finally:
                if sound:
                    with self._lock:
                        self._idle.append(worker)
                    self._keep_at_most(self._count)
                else:
                    worker.stop()

    def _begun(self, target: Target, request: Request) -> _Worker:
        while True:
            with self._lock:
                warm = next((idle for idle in reversed(self._idle) if idle.target == target), None)
                if warm:
                    self._idle.remove(warm)
            worker = warm or _Worker(target, self._memory_bytes)
            if worker.begin(request):
                return worker
            worker.stop()
            if warm is None:
                raise Failure("store", "The process that runs queries did not start. Check the free memory.")

    def _keep_at_most(self, count: int) -> None:
        with self._lock:
            while len(self._idle) > count:
                self._idle.pop(0).stop()

    @contextmanager
    def _turn(self, places: threading.Semaphore, seconds: float) -> Iterator[None]:
        if not places.acquire(timeout=seconds):
            raise UnavailableError(
                f"Too many Cypher queries are waiting; {self._count} run at a time. "
                "Try again soon, or raise WHEL_CYPHER_WORKERS."
            )
        try:
            yield
        finally:
            places.release()


def child_environment() -> dict[str, str]:
    """Ours without its keys, and able to import this very copy of the package."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("WHEL_", "ANTHROPIC_", "OPENAI_", "KGLITE_"))
    }
    search = filter(None, (str(Path(__file__).parents[2]), kept.get("PYTHONPATH")))
    # The allocators reserve address space far ahead of need (kglite's, 1 GB), and the cap is on address space.
    frugal = {"MALLOC_ARENA_MAX": "1", "MIMALLOC_ARENA_RESERVE": "32MiB", "RAYON_NUM_THREADS": "2"}
    return kept | frugal | {"PYTHONPATH": os.pathsep.join(search), "OPENBLAS_NUM_THREADS": "1"}
