"""Measure the likeness, time and memory of `penwalk photo`.

It prints Markdown tables, and the exit status is 1 if a target is missed. It needs NumPy, Pillow
and a Unix.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from likeness import inked, likeness
from PIL import Image, ImageOps

ROOT = Path(__file__).resolve().parent.parent
SOURCES = [
    ROOT / "plots/sources" / name for name in ("cat.jpg", "astronaut.jpg", "coffee.jpg")
]
PEN_MM = 0.3
# For each set of pens: Pillow's mode to compare in, the most difference and the least similarity.
TARGETS = {"black": ("L", 6, 0.62), "cmyk": ("RGB", 7, 0.55)}


@dataclass(frozen=True)
class Run:
    result: dict[str, Any]
    seconds: float
    cpu_seconds: float
    megabytes: float

    @property
    def area(self) -> float:
        left, top, right, bottom = self.result["picture_mm"]
        return float((right - left) * (bottom - top))


def photo(penwalk: Path, picture: Path, *flags: str, cores: int = 0) -> Run:
    environment = os.environ | {"RAYON_NUM_THREADS": str(cores)}
    command = [str(penwalk), "photo", str(picture), "--json", "--seed", "1", *flags]
    started = time.perf_counter()
    child = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)
    output = child.stdout.read() if child.stdout else b""
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    seconds, cpu_seconds = (
        time.perf_counter() - started,
        usage.ru_utime + usage.ru_stime,
    )
    return Run(json.loads(output), seconds, cpu_seconds, usage.ru_maxrss / 1000)


def speed(penwalk: Path) -> list[str]:
    """Draw one picture with four pens on ever larger pages, and return the targets missed."""
    print(
        "| four pens | time | CPU time | for each cm² | memory |\n|---|--:|--:|--:|--:|"
    )
    flags = ("--pens", "cmyk", "--paper")
    runs = {
        paper: photo(penwalk, SOURCES[0], *flags, paper) for paper in ("a5", "a4", "a3")
    }
    each = {paper: run.cpu_seconds / run.area * 100 for paper, run in runs.items()}
    for paper, run in runs.items():
        print(
            f"| {paper.upper()} | {run.seconds:.1f} s | {run.cpu_seconds:.1f} s "
            f"| {each[paper] * 1000:.0f} ms | {run.megabytes:.0f} MB |"
        )
    on_one_core = photo(penwalk, SOURCES[0], *flags, "a5", cores=1)
    targets = {
        "A4 in under 12 seconds": runs["a4"].seconds < 12,
        "A4 in under 500 MB": runs["a4"].megabytes < 500,
        "time in proportion to the area": each["a3"] < 1.3 * each["a5"],
        "the same lines on one core": on_one_core.result["lines"]
        == runs["a5"].result["lines"],
    }
    return [target for target, is_met in targets.items() if not is_met]


def faithfulness(penwalk: Path, pictures: list[Path]) -> list[str]:
    """Compare each plot with its picture, and return the targets that the means miss."""
    missed = []
    for pens, (mode, most, least) in TARGETS.items():
        print(
            f"\n| {pens} | color difference | similarity | line | plot |\n|---|--:|--:|--:|--:|"
        )
        figures = []
        for path in pictures:
            result = photo(penwalk, path, "--pens", pens).result
            picture = ImageOps.exif_transpose(Image.open(path)).convert(mode)
            figures.append(likeness(inked(result, PEN_MM), picture))
            print(
                f"| {path.stem} | {figures[-1][0]:.1f} | {figures[-1][1]:.2f} "
                f"| {result['pen_down_mm'] / 1000:.0f} m | {result['seconds'] / 60:.0f} min |",
                flush=True,
            )
        difference, similarity = map(statistics.mean, zip(*figures, strict=True))
        print(f"| mean | {difference:.1f} | {similarity:.2f} | | |")
        if difference > most or similarity < least:
            missed.append(
                f"a difference of {most} and a similarity of {least} with {pens}"
            )
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "pictures", nargs="*", type=Path, help="photographs to draw as well"
    )
    parser.add_argument("--penwalk", type=Path, default=ROOT / "target/release/penwalk")
    args = parser.parse_args()
    missed = speed(args.penwalk) + faithfulness(args.penwalk, SOURCES + args.pictures)
    for target in missed:
        print(f"missed: {target}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
