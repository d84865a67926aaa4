"""Runs penwalk or a peer on one file, and has the referee measure what it wrote."""

import hashlib
import json
import os
import subprocess
import sys
import threading
import time
from dataclasses import asdict, dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
HOME = BENCH.parent / "target" / "bench"
PENWALK = BENCH.parent / "target" / "release" / "penwalk"
VPYPE = HOME / "venv" / "bin" / "vpype"
OUTPUT = HOME / "output.svg"
TIME_LIMIT_S = 600

SORT = "reloop -t 0.05mm linesort --two-opt"
TWO_OPT = f"linemerge -t 0.05mm linesimplify -t 0.05mm {SORT}"
VPYPE_PLAIN = "linemerge linesort"
VPYPE_THOROUGH = (f"linemerge -t 0.05mm {SORT}", TWO_OPT, f"splitall {TWO_OPT}")
VPYPE_DEDUPLICATE = f"splitall deduplicate -t 0.01mm {TWO_OPT}"


@dataclass(frozen=True)
class Result:
    plot_s: float
    up_mm: float
    wall_s: float
    cpu_s: float
    peak_mb: float


def script(name: str, *args: str | Path) -> str:
    """Runs one of our scripts in a process of its own, which keeps this one small.

    A child's peak memory is never reported as less than its parent's.
    """
    return subprocess.check_output([sys.executable, BENCH / name, *args], text=True)


def referee(file: Path, *flags: str) -> dict[str, float]:
    figures: dict[str, float] = json.loads(script("measure.py", file, *flags))
    return figures


def timed(command: list[str]) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes."""
    environment = {**os.environ, "NODE_PATH": str(HOME / "node_modules")}
    with open(HOME / "last.log", "w") as log:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
        watchdog = threading.Timer(TIME_LIMIT_S, child.kill)
        watchdog.daemon = True
        watchdog.start()
        _, status, usage = os.wait4(child.pid, 0)
        wall_s = time.perf_counter() - start
        watchdog.cancel()
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"failed or ran out of time: {' '.join(command)}\nsee {log.name}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return wall_s, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6


def run(command: list[str], repeats: int = 1) -> Result:
    """Of several runs, the one with the median wall time counts."""
    runs = sorted(timed(command) for _ in range(repeats))
    figures = referee(OUTPUT)
    return Result(figures["plot_s"], figures["up_mm"], *runs[repeats // 2])


def penwalk_command(file: Path, flags: str) -> list[str]:
    return [str(PENWALK), "plot", str(file), "-o", str(OUTPUT), *flags.split()]


def penwalk(file: Path, flags: str = "", repeats: int = 1) -> Result:
    return run(penwalk_command(file, flags), repeats)


def digest(file: Path, command: list[str]) -> str:
    with file.open("rb") as content:
        hashed = hashlib.file_digest(content, "sha256")
    hashed.update(repr(command).encode())
    return hashed.hexdigest()


class Peers:
    """With `reuse`, a peer's earlier result for the same file and command stands."""

    def __init__(self, reuse: bool) -> None:
        self.reuse = reuse

    def vpype(self, file: Path, pipeline: str) -> Result:
        vpype = [str(VPYPE), "-s", "1", "read", str(file)]
        return self.remembered(file, [*vpype, *pipeline.split(), "write", str(OUTPUT)])

    def saxi(self, file: Path, merge_mm: float) -> Result:
        command = [
            "node",
            str(BENCH / "saxi.cjs"),
            str(file),
            str(OUTPUT),
            str(merge_mm),
        ]
        return self.remembered(file, command)

    def remembered(self, file: Path, command: list[str]) -> Result:
        record = HOME / "results" / f"{digest(file, command)}.json"
        if not (self.reuse and record.exists()):
            record.parent.mkdir(exist_ok=True)
            record.write_text(json.dumps(asdict(run(command))))
        return Result(**json.loads(record.read_text()))
