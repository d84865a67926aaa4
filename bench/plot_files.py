"""Shows how the time and memory to read HP-GL and G-code grow, and how fast limits are enforced.

Usage: python3 bench/plot_files.py [PENWALK]
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

MEMORY_CAP = 2 << 30
SIZES = (100_000, 1_000_000, 19_000_000)
STROKE = 100


def hpgl(segments: int) -> Iterable[str]:
    stroke = "".join(f"PD{i * 9},{i % 2 * 77};" for i in range(1, STROKE + 1))
    return (f"PU0,{i % 4000};{stroke}PU;\n" for i in range(segments // STROKE))


def gcode(segments: int) -> Iterable[str]:
    stroke = "".join(f"G1X{i}.5Y{i % 2 * 7}\n" for i in range(1, STROKE + 1))
    return (f"G0X0Y{i % 100}\nM3\n{stroke}M5\n" for i in range(segments // STROKE))


TOO_MUCH: dict[str, Callable[[], Iterable[str]]] = {
    "points.hpgl": lambda: hpgl(21_000_000),
    "strokes.hpgl": lambda: ["PD1,1;PU2,2;" * 1000] * 5100,
    "circles.hpgl": lambda: ["IW0,0,1,1;", "CI999,.5;" * 100_000],
    "dashes.hpgl": lambda: ["LT2,.01;", "PD999999,0,0,0;" * 1000],
    "fills.hpgl": lambda: ["IW0,0,1,1;", "RA999999,999999;" * 10_000],
    "labels.hpgl": lambda: ["LB" + "@\b" * 30_000 + "\x03"] * 100,
    "arcs.gcode": lambda: ["M3\n", "G2I40000\n" * 100_000],
}


def read(penwalk: str, path: Path, text: Iterable[str]) -> tuple[int, float, float]:
    """Returns the exit status, the processor's seconds and the peak megabytes."""
    with path.open("w") as file:
        file.writelines(text)
    command = [penwalk, "plot", str(path), "--optimize", "off"]
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(command, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    path.unlink()
    seconds = usage.ru_utime + usage.ru_stime
    return os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss / 1024


def main(penwalk: str, folder: Path) -> bool:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    is_good = True
    print(
        "file            segments  seconds      MB  time a segment, against the smallest"
    )
    for make in (hpgl, gcode):
        smallest = 0.0
        for size in SIZES:
            status, seconds, peak = read(
                penwalk, folder / f"a.{make.__name__}", make(size)
            )
            smallest = smallest or seconds / size
            ratio = seconds / size / smallest
            is_good &= status == 0 and ratio < 2
            print(
                f"{make.__name__:12} {size:11,} {seconds:8.2f} {peak:7.0f}  {ratio:.2f}"
            )
    for name, text in TOO_MUCH.items():
        status, seconds, peak = read(penwalk, folder / name, text())
        is_good &= status == 1
        print(
            f"{name:12} {'refused' if status == 1 else 'FAILED':>11} {seconds:8.2f} {peak:7.0f}"
        )
    return is_good


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        binary = sys.argv[1] if len(sys.argv) > 1 else "target/release/penwalk"
        sys.exit(0 if main(binary, Path(scratch)) else 1)
