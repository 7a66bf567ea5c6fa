"""What every benchmark shares. A module of this package has a `figures()` that yields `Figure`s."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    """Our measurement beside its baseline. Give `at_most` times it, or `faster` by a factor."""

    what: str
    ours: float
    baseline: float
    at_most: float | None = None
    faster: float | None = None
    unit: str = "s"

    @property
    def holds(self) -> bool:
        if self.faster is not None:
            return self.baseline >= self.ours * self.faster
        return self.ours <= self.baseline * (self.at_most or 1)

    def _amount(self, value: float) -> str:
        if self.unit != "s":
            return f"{value:,.1f} {self.unit}"
        return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.3g} ms"

    def __str__(self) -> str:
        if self.faster is not None:
            ratio = f"{self.baseline / self.ours:,.1f}× faster | ≥ {self.faster:,g}×"
        else:
            ratio = f"{self.ours / self.baseline:.2f}× | ≤ {self.at_most or 1:g}×"
        amounts = f"{self._amount(self.ours)} | {self._amount(self.baseline)}"
        return f"| {self.what} | {amounts} | {ratio} | {'holds' if self.holds else 'MISSES'} |"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    """The best time of each, run in turns so that a busy machine slows all alike."""
    rounds = [[seconds(work) for work in works] for _repeat in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def megabytes(kind: str) -> float:
    """This process's memory: `VmRSS` is what it holds now, and `VmHWM` its peak."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{kind}:")[2].split()[0]) * 1024 / 1e6


def in_new_process(code: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of Python code, from the interpreter's start."""
    report = (
        "\nimport os, re, pathlib"
        "\nstatus = pathlib.Path('/proc/self/status').read_text()"
        "\nprint(re.search(r'VmHWM:\\s*(\\d+)', status)[1], flush=True)"
        "\nos._exit(0)"
    )
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", code + report], check=True, stdout=subprocess.PIPE)
    return time.perf_counter() - start, int(done.stdout.split()[-1]) * 1024 / 1e6


def beyond_start(start: str, code: str) -> tuple[float, float]:
    """The seconds and the megabytes that `code` takes in a new process, once `start` has run."""
    script = f"""{start}
import ctypes, gc, os, pathlib, time
from benchmarks.measuring import megabytes
# What the start has freed would hide a small job, and so would its peak.
gc.collect()
ctypes.CDLL(None).malloc_trim(0)
pathlib.Path("/proc/self/clear_refs").write_text("5")
held, began = megabytes("VmRSS"), time.perf_counter()
{code}
print(time.perf_counter() - began, megabytes("VmHWM") - held, flush=True)
os._exit(0)"""
    taken, memory = subprocess.check_output([sys.executable, "-c", script]).split()[-2:]
    return float(taken), float(memory)
