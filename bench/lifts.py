#!/usr/bin/env python3
"""Print how much --overlap-lifts saves on an AxiDraw, for each SVG file, in modeled time."""

import argparse
import json
import subprocess
from pathlib import Path
from statistics import geometric_mean


def seconds(penwalk: str, drawing: Path, *flags: str) -> float:
    command = [penwalk, "plot", str(drawing), "--device", "axidraw", "--json", *flags]
    summary = subprocess.run(command, check=True, capture_output=True).stdout
    return float(json.loads(summary)["seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("penwalk", help="the binary")
    parser.add_argument("drawings", nargs="+", type=Path)
    args = parser.parse_args()
    print("| Workload | Plain, s | Overlapped, s | Saved |\n|---|--:|--:|--:|")
    ratios = []
    for drawing in args.drawings:
        plain = seconds(args.penwalk, drawing)
        overlapped = seconds(args.penwalk, drawing, "--overlap-lifts")
        ratios.append(overlapped / plain)
        print(f"| {drawing.stem} | {plain:,.0f} | {overlapped:,.0f} | {1 - ratios[-1]:.0%} |")
    print(f"| Geometric mean | | | {1 - geometric_mean(ratios):.0%} |")


if __name__ == "__main__":
    main()
