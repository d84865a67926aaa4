"""Measure each style of `penwalk photo` beside the doodle: its likeness, CPU time and memory.

It prints Markdown tables, and the exit status is 1 if a target is missed. It needs NumPy, Pillow
and a Unix.
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from likeness import detail, likeness, traced
from photos import ROOT, SOURCES, Run, photo
from PIL import Image, ImageOps
from report import Target, conclude, print_table

STYLES = ("doodle", "engrave", "sketch", "stipple", "tour", "spiral")
OF_LINES = ("engrave", "sketch", "tour", "spiral")
PLOTTER = ("--device", "axidraw", "--quickest", "--pen-width", "0.3")
# Both fit the cat exactly, and the second has ten times the area.
PAPERS = ("150x100", "474x316")


@dataclass(frozen=True)
class Trial:
    run: Run
    detail: float
    difference: float


def score(svg: Path, picture_mm: list[float], path: Path) -> tuple[float, float]:
    plot = traced(svg.read_text(), picture_mm, 0.3)
    picture = ImageOps.exif_transpose(Image.open(path)).convert("L")
    return detail(plot, picture), likeness(plot, picture)[0]


def trial(penwalk: Path, path: Path, style: str) -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        svg = Path(folder) / "plot.svg"
        run = photo(
            penwalk,
            path,
            "--style",
            style,
            *PLOTTER,
            "--within",
            "45min",
            "-o",
            str(svg),
        )
        # A command's peak memory starts from its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            scores = pool.submit(score, svg, run.result["picture_mm"], path).result()
    return Trial(run, *scores)


def growth(penwalk: Path, style: str) -> float:
    flags = ("--style", style, "--margin", "0", "--paper")
    small, large = (photo(penwalk, SOURCES[0], *flags, paper) for paper in PAPERS)
    return large.cpu_seconds / small.cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "pictures", nargs="*", type=Path, help="in place of the usual ones"
    )
    parser.add_argument("--penwalk", type=Path, default=ROOT / "target/release/penwalk")
    args = parser.parse_args()
    pictures = args.pictures or SOURCES
    rows = [
        {style: trial(args.penwalk, path, style) for style in STYLES}
        for path in pictures
    ]

    def cell(it: Trial) -> str:
        return f"{it.detail:.2f}, {it.difference:.1f}, {it.run.result['seconds'] / 60:.0f} min"

    cells = [
        [it.stem, *map(cell, row.values())]
        for it, row in zip(pictures, rows, strict=True)
    ]
    print_table(
        "Detail, color difference and plot time", [["picture", *STYLES], *cells]
    )
    details = {style: mean(row[style].detail for row in rows) for style in STYLES}
    best = max(details, key=details.__getitem__)
    targets = [
        Target(f"`{best}`, the best: detail", details[best], 0.84, at_least=True),
        Target("its color difference", mean(row[best].difference for row in rows), 5),
        *(
            Target(f"`{style}`: detail", details[style], 0.5, at_least=True)
            for style in OF_LINES
        ),
    ]
    for style in STYLES[1:]:
        share = mean(
            row[style].run.cpu_seconds / row["doodle"].run.cpu_seconds for row in rows
        )
        targets += [
            Target(f"`{style}`: CPU time to the doodle's", share, 0.5),
            Target(
                f"`{style}`: MB", max(row[style].run.megabytes for row in rows), 400
            ),
            Target(f"`{style}`: ten times the area", growth(args.penwalk, style), 12),
        ]
    conclude(targets)


if __name__ == "__main__":
    main()
