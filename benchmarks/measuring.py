"""Timing functions and commands."""

import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

WHEL = Path(sys.executable).with_name("whel")


@dataclass(frozen=True)
class Cost:
    output: str
    wall_seconds: float
    cpu_seconds: float
    peak_mib: float

    def __str__(self) -> str:
        return f"{self.wall_seconds:.1f} s wall, {self.cpu_seconds:.1f} s CPU, {self.peak_mib:,.0f} MiB peak"


def cost_of(command: Sequence[str | Path], environment: Mapping[str, str | Path]) -> Cost:
    start = time.monotonic()
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed")
    return Cost(output, time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def apart(function: Callable[..., object], *arguments: object) -> None:
    """Run in a process of its own: a later child's peak memory would otherwise start from ours."""
    process = multiprocessing.get_context("fork").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(f"{function.__name__} failed")


def median_milliseconds(function: Callable[[], T], runs: int = 21, warm_ups: int = 15) -> tuple[float, T]:
    times = []
    for _ in range(warm_ups + runs):
        start = time.perf_counter()
        result = function()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[warm_ups:]), result
