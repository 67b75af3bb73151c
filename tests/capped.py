"""The product in a process with little memory and little processor time to spend."""

import multiprocessing
import os
import re
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

MEMORY_BYTES = 768 * 2**20
CPU_SECONDS = 20

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [
        "graph_service.cli.main",
        "graph_service.api.app",
        "knowledge_graph.building.job",
        "adapters.models.claude",
        "pytest",
    ]
)


def cap_memory(pid):
    """On top of what the libraries have reserved, which grows with the number of cores."""
    reserved = int(re.search(r"VmData:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024
    resource.prlimit(pid, resource.RLIMIT_DATA, (reserved + MEMORY_BYTES,) * 2)


def error_when_capped(whel, *args):
    """The output of a command that must fail. Running out of memory raises, and out of time breaks the pool."""
    with ProcessPoolExecutor(1, _PROCESSES) as pool:
        return pool.submit(_error, whel, args).result()


def _error(whel, args):
    cap_memory(os.getpid())
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + CPU_SECONDS,) * 2)
    result = whel.run(*args, check=False)
    assert result.code != 0, result.stdout
    return result.stdout + result.stderr
