"""Times whole commands, as a user starts them. Needs a POSIX system."""

import os
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

PYTHON = sys.executable
MICROSTROKE = str(Path(sys.executable).with_name("microstroke"))
TABLES = Path(__file__).with_name("tables.py")

# An installed package has its bytecode, so a checkout must be allowed to write it.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mib: float

    def __str__(self) -> str:
        return f"{self.seconds:7.3f} s {self.peak_mib:5.0f} MiB"


def once(*command: object) -> Timing:
    """Run a command once, and return its time and peak memory."""
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"failed: {command}")
    per_mib = 2**20 if sys.platform == "darwin" else 2**10
    return Timing(time.perf_counter() - start, usage.ru_maxrss / per_mib)


def measure_cpu(command: list[object]) -> Timing:
    """Run a command once, and return its CPU time on all cores, and its peak memory."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak_mib = once(*command).peak_mib
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Timing(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, peak_mib)


def in_turns(runs: int, *commands: list[object]) -> list[Timing]:
    """Return each command's median time and peak memory. They take turns, so drift hits all."""
    rounds = [[once(*command) for command in commands] for _ in range(runs + 1)][1:]
    return [
        Timing(statistics.median(t.seconds for t in own), max(t.peak_mib for t in own))
        for own in zip(*rounds, strict=True)
    ]
