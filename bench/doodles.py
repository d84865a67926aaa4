"""Time the growing of doodles and the search over seeds, and measure the likeness of pictures.

It prints Markdown tables, and the exit status is 1 if a target is missed. It needs Pillow.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFilter, ImageOps

ROOT = Path(__file__).resolve().parent.parent
PAPERS = ("a5", "a4", "a3", "a2")
SEEDS = 20_000
PIXELS_PER_PITCH = 10
PEN_PIXELS = 4
BLUR_PITCHES = 2


@dataclass(frozen=True)
class Run:
    result: dict[str, Any]
    seconds: float
    cpu_seconds: float


def doodle(penwalk: Path, *flags: str, cores: int = 0) -> Run:
    environment = os.environ | {"RAYON_NUM_THREADS": str(cores)}
    command = [str(penwalk), "doodle", "--json", *flags]
    started, cpu_before = time.perf_counter(), sum(os.times()[2:4])
    output = subprocess.run(
        command, env=environment, capture_output=True, check=True
    ).stdout
    seconds, cpu_seconds = (
        time.perf_counter() - started,
        sum(os.times()[2:4]) - cpu_before,
    )
    return Run(json.loads(output), seconds, cpu_seconds)


def growth(penwalk: Path) -> list[str]:
    """Fill ever larger pages, and return the targets that are missed."""
    print("| page at 1 mm | points | touched | CPU time | for each point |")
    print("|---|--:|--:|--:|--:|")
    flags = ("--shape", "page", "--pitch", "1mm", "--margin", "8mm", "--seed", "1")
    runs = {paper: doodle(penwalk, *flags, "--paper", paper) for paper in PAPERS}
    each = {
        paper: run.cpu_seconds / run.result["points"] for paper, run in runs.items()
    }
    for paper, run in runs.items():
        print(
            f"| {paper.upper()} | {run.result['points']:,} | {run.result['coverage']:.1%} "
            f"| {run.cpu_seconds:.1f} s | {each[paper] * 1e6:.0f} µs |"
        )
    targets = {
        "A3 in under five seconds": runs["a3"].cpu_seconds < 5,
        "time in proportion to the area": each["a2"] < 1.5 * each["a5"],
        "95% of the points touched": all(
            run.result["coverage"] >= 0.95 for run in runs.values()
        ),
    }
    return [target for target, is_met in targets.items() if not is_met]


def search(penwalk: Path) -> list[str]:
    """Search on one core and on all, and return the targets that are missed."""
    print("\n| cores | seeds a CPU second | speed against one core |")
    print("|--:|--:|--:|")
    flags = ("--search", str(SEEDS), "--from", "0")
    runs = {
        cores: doodle(penwalk, *flags, cores=cores)
        for cores in (1, os.cpu_count() or 1)
    }
    for cores, run in runs.items():
        print(
            f"| {cores} | {SEEDS / run.cpu_seconds:,.0f} | {runs[1].seconds / run.seconds:.2f} |"
        )
    winners = {run.result["seed"] for run in runs.values()}
    return [] if len(winners) == 1 else ["the same winner on any number of cores"]


def inked(result: dict[str, Any]) -> Image.Image:
    """The plot, with a pen 0.4 pitch wide, cut to the lattice."""
    left, bottom = result["origin_mm"]
    width, height = result["page_mm"]
    columns = round((width - 2 * left) / result["pitch_mm"]) + 1
    rows = round((2 * bottom - height) / result["pitch_mm"]) + 1
    page = Image.new("L", (columns * PIXELS_PER_PITCH, rows * PIXELS_PER_PITCH), 255)
    pen, inset = ImageDraw.Draw(page), (PIXELS_PER_PITCH - PEN_PIXELS) // 2
    corners = [(x, rows - 1 - y) for x, y in result["corners"]]
    for ends in pairwise(corners):
        near, far = (
            [c * PIXELS_PER_PITCH + inset for c in end] for end in sorted(ends)
        )
        pen.rectangle((*near, *(c + PEN_PIXELS - 1 for c in far)), fill=0)
    return page


def from_afar(image: Image.Image) -> list[int]:
    blur = ImageFilter.GaussianBlur(BLUR_PITCHES)
    return list(image.reduce(PIXELS_PER_PITCH).filter(blur).tobytes())


def likeness(penwalk: Path, pictures: list[Path]) -> list[str]:
    """Correlate each plot with its picture, and return the targets that are missed."""
    print("\n| picture | points | correlation | CPU time |")
    print("|---|--:|--:|--:|")
    missed = []
    for path in pictures:
        run = doodle(penwalk, "--image", str(path), "--seed", "1")
        plot = inked(run.result)
        colors = ImageOps.exif_transpose(Image.open(path)).convert("RGBA")
        on_paper = Image.alpha_composite(
            Image.new("RGBA", colors.size, "white"), colors
        )
        picture = on_paper.convert("L").resize(plot.size)
        value = statistics.correlation(from_afar(plot), from_afar(picture))
        print(
            f"| {path.name} | {run.result['points']:,} | {value:.3f} | {run.cpu_seconds:.1f} s |"
        )
        if value < 0.95:
            missed.append(f"a correlation of 0.95 with {path.name}")
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "pictures", nargs="*", type=Path, help="PNG or JPEG files to draw as well"
    )
    parser.add_argument("--penwalk", type=Path, default=ROOT / "target/release/penwalk")
    args = parser.parse_args()
    pictures = [ROOT / "plots/sources/portrait.png", *args.pictures]
    missed = (
        growth(args.penwalk) + search(args.penwalk) + likeness(args.penwalk, pictures)
    )
    for target in missed:
        print(f"missed: {target}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
