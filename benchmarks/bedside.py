"""Times the bedside's start against its bare imports, and its redraws."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import pexpect
from timing import MICROSTROKE, PYTHON, in_turns

from microstroke.terminal.one_key import WORD_SECONDS

RUNS = 21
IMPORTS = "import typer, rich.console, rich.table, yaml, numpy"
# Past the safety questions, so that the next question has to be worked out.
FINDINGS = (
    "age=72 consciousness=alert glucose=6mmol headache=no vomiting=no bp=160/90 anticoagulant=no "
    "neck_stiffness=no seizure=no arm_weakness=yes"
)
# An invented patient, from the bed to the offer to stop. Each entry is timed from its last key.
TYPED = ["ED7\r", "1", "70m\r", "6.2mmol\r", "164/92\r", "1", *"12359rn", *"0n", "0", *"1n"]
TYPED += ["78f\r", *"12n", "2", "5h\r"]
INPUT_LINE = r"\x1b\[2K> $"


def spawn(command: str, *arguments: str) -> pexpect.spawn:
    fresh = os.environ | {"MICROSTROKE_HOME": tempfile.mkdtemp(dir=os.environ["MICROSTROKE_HOME"])}
    process = pexpect.spawn(
        command, list(arguments), dimensions=(24, 80), encoding="utf-8", env=fresh
    )
    process.delaybeforesend = process.delayafterread = None
    return process


def time_until(pattern: str, command: str, *arguments: str) -> float:
    start = time.perf_counter()
    process = spawn(command, *arguments)
    process.expect(pattern)
    elapsed = time.perf_counter() - start
    process.close(force=True)
    return elapsed


def time_redraws() -> list[float]:
    """Time each answer of a whole questionnaire, from its last key to the finished screen."""
    process, times = spawn(MICROSTROKE), []
    process.expect(INPUT_LINE)
    for keys in TYPED:
        time.sleep(WORD_SECONDS + 0.1)  # sooner, a key could be the rest of a word
        for key in keys[:-1]:
            process.send(key)
            process.expect(r"\x1b\[2K> .+$")
        time.sleep(0.02)
        start = time.perf_counter()
        process.send(keys[-1])
        process.expect(INPUT_LINE)
        times.append(time.perf_counter() - start)
    process.close(force=True)
    return times


def main(folder: Path) -> None:
    os.environ |= {"TERM": "xterm"}
    case = Path(folder, "case.yaml")
    case.write_text(FINDINGS.replace(" ", "\n").replace("=", ": "))
    commands: dict[str, list[object]] = {
        "bare imports": [PYTHON, "-c", IMPORTS],
        "diagnose": [MICROSTROKE, "diagnose", *FINDINGS.split()],
        "diagnose --json": [MICROSTROKE, "diagnose", "--json", *FINDINGS.split()],
        "diagnose FILE": [MICROSTROKE, "diagnose", case],
    }
    timings = in_turns(RUNS, *commands.values())
    for name, timing in zip(commands, timings, strict=True):
        print(f"{name:<16}{timing}  {timing.seconds / timings[0].seconds:.2f}x")

    pairs = [
        (time_until(INPUT_LINE, MICROSTROKE), time_until(pexpect.EOF, PYTHON, "-c", IMPORTS))
        for _ in range(RUNS)
    ]
    first, bare = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"{'first question':<16}{first:7.3f} s{'':12}{first / bare:.2f}x")

    runs = [time_redraws() for _ in range(3)]
    times = [statistics.median(answer) * 1000 for answer in zip(*runs, strict=True)]
    middle = statistics.median(times)
    print(f"redraw, {len(times)} answers: median {middle:.1f} ms, slowest {max(times):.1f} ms")
