#!/usr/bin/env python3
"""Checks that reading grows in proportion to size, and that each format and cutting stay quick.

Usage: bench/reading.py [PENWALK]    The default is target/release/penwalk.
"""

import math
import os
import random
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

SMALLEST = 100_000
LARGEST = 12_000_000
SIZE_LIMIT = 256 << 20
# What a segment may cost in a larger file, as a multiple of its cost in the one before.
MOST_GROWTH = 1.5
# What cutting may cost, as a multiple of reading the smallest SVG file.
MOST_CUTTING = 100
# What a PDF or DXF file may cost, as a multiple of the same drawing in SVG.
MOST_BESIDE_SVG = 2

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


def dxf(segments: int) -> Text:
    yield "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n"
    for handle, line in enumerate(scribbles(segments), 256):
        yield f"  0\nLWPOLYLINE\n  5\n{handle:X}\n100\nAcDbEntity\n  8\n0\n100\nAcDbPolyline\n"
        yield " 90\n6\n" + "".join(f" 10\n{x:.3f}\n 20\n{y:.3f}\n" for x, y in line)
    yield "0\nENDSEC\n0\nEOF\n"


def pdf(segments: int) -> Text:
    """Its lines are packed, as most programs do. Each character stands for a byte."""
    head = [
        "%PDF-1.4\n",
        "1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n",
        "2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n",
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 567 567]/Contents 4 0 R>> endobj\n",
        "4 0 obj <</Filter/FlateDecode/Length 5 0 R>> stream\n",
    ]
    yield from head
    *starts, size = accumulate(map(len, head))
    length = 0
    # A piece at a time, since a child's peak memory is at least this script's.
    for piece in packed(pdf_steps(segments)):
        length += len(piece)
        yield piece.decode("latin-1")
    tail = ["\nendstream endobj\n", f"5 0 obj {length} endobj\n"]
    yield from tail
    last, end = (size + length + it for it in accumulate(map(len, tail)))
    yield "xref\n0 6\n0000000000 65535 f \n"
    yield "".join(f"{at:010} 00000 n \n" for at in [*starts, last])
    yield f"trailer<</Size 6/Root 1 0 R>>\nstartxref\n{end}\n%%EOF\n"


def pdf_steps(segments: int) -> Text:
    yield "2.83465 0 0 2.83465 0 0 cm .3 w\n"
    for line in scribbles(segments):
        start, *rest = (f"{x:.3f} {y:.3f}" for x, y in line)
        yield f"{start} m {' l '.join(rest)} l S\n"


def packed(text: Text) -> Iterator[bytes]:
    packer = zlib.compressobj()
    yield from (packer.compress(part.encode()) for part in text)
    yield packer.flush()


def one_polyline(segments: int) -> Text:
    """As a contour or a traced outline comes."""
    yield "0\nSECTION\n2\nENTITIES\n0\nLWPOLYLINE\n"
    for line in scribbles(segments * 5 // 6):
        yield "".join(f"10\n{x:.3f}\n20\n{y:.3f}\n" for x, y in line)
    yield "0\nENDSEC\n0\nEOF\n"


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
    with file.open("w", encoding="latin-1", newline="") as out:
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
    largest = min(int(0.99 * SIZE_LIMIT * SMALLEST / sum(map(len, write(SMALLEST)))), LARGEST)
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
            grows_evenly(penwalk, folder / "lines.pdf", pdf),
            grows_evenly(penwalk, folder / "lines.dxf", dxf),
        ]
        base = measure(penwalk, folder / "same.svg", svg(paths(10 * SMALLEST)))
        for write in (pdf, dxf, one_polyline):
            cost = measure(penwalk, folder / "same", write(10 * SMALLEST), "--units=mm")
            ratio = cost.cpu_s / base.cpu_s
            print(f"{write.__name__:14}x{ratio:.2f} of the time of SVG")
            passes.append(ratio <= MOST_BESIDE_SVG)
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
