#!/usr/bin/env python3
"""Checks that reading grows in proportion to size, and that cutting lines stays quick.

Usage: bench/reading.py [PENWALK]    The default is target/release/penwalk.
"""

import math
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

SMALLEST = 100_000
SIZE_LIMIT = 256 << 20
# What a segment may cost in a larger file, as a multiple of its cost in the one before.
MOST_GROWTH = 1.5
# What cutting may cost, as a multiple of reading the smallest SVG file.
MOST_CUTTING = 100

Text = Iterator[str]


class Cost(NamedTuple):
    cpu_s: float
    peak_mb: float


def scribbles(segments: int) -> Iterator[list[tuple[float, float]]]:
    """Polylines of five short segments, all over a page of 200 mm."""
    rng = random.Random(1)
    for _ in range(segments // 5):
        x, y = rng.uniform(5, 190), rng.uniform(5, 190)
        yield [(x + step, y + rng.random()) for step in range(6)]


def svg(*parts: Iterable[str]) -> Text:
    yield '<svg xmlns="http://www.w3.org/2000/svg" width="200mm" height="200mm"'
    yield ' viewBox="0 0 200 200" fill="none" stroke="black" stroke-width="0.3">\n'
    for part in parts:
        yield from part
    yield "</svg>\n"


def paths(segments: int) -> Text:
    for line in scribbles(segments):
        yield '<path d="M ' + " L ".join(f"{x:.3f} {y:.3f}" for x, y in line) + '"/>\n'


def hpgl(segments: int) -> Text:
    yield "IN;SP1;\n"
    for line in scribbles(segments):
        start, *rest = (f"{x * 40:.0f},{y * 40:.0f}" for x, y in line)
        yield f"PU{start};\n" + "".join(f"PD;PA{point};\n" for point in rest)
    yield "PU;SP0;\n"


def gcode(segments: int) -> Text:
    yield "G21 G90 F3000\n"
    for line in scribbles(segments):
        start, *rest = (f"X{x:.3f} Y{y:.3f}\n" for x, y in line)
        yield f"G0 Z2\nG0 {start}G1 Z-1\n" + "".join(rest)
    yield "G0 Z2\nM2\n"


def clipped() -> Text:
    """Scribbles, in a flower whose outline has as many segments as they do."""
    yield '<clipPath id="flower"><polygon points="'
    for corner in range(SMALLEST):
        angle = math.tau * corner / SMALLEST
        radius = 70 + 25 * math.sin(40 * angle)
        x, y = 100 + radius * math.cos(angle), 100 + radius * math.sin(angle)
        yield f"{x:.4f},{y:.4f} "
    yield '"/></clipPath><g clip-path="url(#flower)">'
    yield from paths(SMALLEST)
    yield "</g>"


def cards() -> Text:
    """Opaque squares at all angles, piled some 250 deep."""
    rng = random.Random(1)
    for _ in range(SMALLEST // 4):
        place = f"translate({rng.uniform(20, 180):.2f} {rng.uniform(20, 180):.2f})"
        turn = f"rotate({rng.uniform(0, 360):.1f})"
        yield f'<rect width="16" height="16" fill="white" transform="{place} {turn}"/>'


def ridges() -> Text:
    """A hundred jagged hills, each in front of the last."""
    rng = random.Random(1)
    for row in range(100):
        crest = (
            f"{x / 5},{20 + 1.5 * row + rng.uniform(-5, 5):.2f}" for x in range(1000)
        )
        yield f'<polygon fill="white" points="0,199 {" ".join(crest)} 199.8,199"/>'


def measure(penwalk: str, file: Path, text: Text, *flags: str) -> Cost:
    """The best of three runs. Listing the layers reads the file and does no more."""
    with file.open("w", encoding="ascii") as out:
        out.writelines(text)
    costs = []
    for _ in range(3):
        command = [penwalk, "plot", str(file), "--list-layers", *flags]
        child = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0 and child.stderr:
            sys.exit(child.stderr.read().decode())
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        costs.append(Cost(usage.ru_utime + usage.ru_stime, peak_bytes / 2**20))
    return min(costs)


def grows_evenly(penwalk: str, file: Path, write: Callable[[int], Text]) -> bool:
    largest = int(0.99 * SIZE_LIMIT * SMALLEST / sum(map(len, write(SMALLEST))))
    before, is_even = None, True
    for segments in (SMALLEST, 10 * SMALLEST, largest):
        cost = measure(penwalk, file, write(segments))
        each = Cost(cost.cpu_s / segments, cost.peak_mb / segments)
        row = f"{file.name:12}{segments:12,} segments{file.stat().st_size / 2**20:5.0f} MB"
        row += f"{cost.cpu_s:7.2f} s{cost.peak_mb:6.0f} MB"
        if before:
            time, memory = each.cpu_s / before.cpu_s, each.peak_mb / before.peak_mb
            row += f"   for each segment: time x{time:.2f}, memory x{memory:.2f}"
            is_even = is_even and max(time, memory) <= MOST_GROWTH
        print(row, flush=True)
        before = each
    file.unlink()
    return is_even


def main() -> None:
    built = Path(__file__).parent.parent / "target" / "release" / "penwalk"
    penwalk = sys.argv[1] if len(sys.argv) > 1 else str(built)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        passes = [
            grows_evenly(
                penwalk, folder / "lines.svg", lambda count: svg(paths(count))
            ),
            grows_evenly(penwalk, folder / "lines.hpgl", hpgl),
            grows_evenly(penwalk, folder / "lines.gcode", gcode),
        ]
        plain = measure(penwalk, folder / "plain.svg", svg(paths(SMALLEST)))
        for scene in (clipped, cards, ridges):
            cost = measure(penwalk, folder / "cut.svg", svg(scene()), "--remove-hidden")
            ratio = cost.cpu_s / plain.cpu_s
            print(
                f"{scene.__name__:12}{cost.cpu_s:7.2f} s{cost.peak_mb:6.0f} MB   x{ratio:.0f}"
            )
            passes.append(ratio <= MOST_CUTTING)
    if not all(passes):
        sys.exit("a target was missed")


if __name__ == "__main__":
    main()
