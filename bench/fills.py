#!/usr/bin/env python3
"""Checks that a map is filled quickly, and that filling and hiding grow with the drawing.

Usage: bench/fills.py [PENWALK]    The default is target/release/penwalk.
"""

import math
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from reading import Text, measure, svg

# What ten times the shapes may cost.
MOST_GROWTH = 15
# What filling the map may cost, as a multiple of finding its hidden lines.
MOST_FILLING = {"hatch": 10, "cross": 10, "concentric": 15, "doodle": 15}


def regions(count: int) -> Text:
    """A map: cells in six grays, with winding borders of 48 segments that they share."""
    rng, side, steps = random.Random(1), math.ceil(math.sqrt(count)), 12

    def place(u: float, v: float) -> str:
        x = u + 0.2 * math.sin(2.3 * v + u) + 0.04 * math.sin(13 * v)
        y = v + 0.2 * math.sin(1.7 * u - v) + 0.04 * math.sin(11 * u)
        return f"{10 + 180 * x / side:.3f},{10 + 180 * y / side:.3f}"

    for cell in range(count):
        v, u = divmod(cell, side)
        shares = [step / steps for step in range(steps)]
        ring = [(u + t, v + 0.0) for t in shares] + [(u + 1.0, v + t) for t in shares]
        ring += [(u + 1 - t, v + 1.0) for t in shares] + [
            (u + 0.0, v + 1 - t) for t in shares
        ]
        points = " ".join(place(*corner) for corner in ring)
        yield f'<polygon fill="#{rng.choice("0369bd") * 3}" points="{points}"/>'


def pile(count: int) -> Text:
    """Gray rectangles, on top of each other."""
    rng = random.Random(1)
    for _ in range(count):
        place = f'x="{rng.uniform(5, 155):.2f}" y="{rng.uniform(5, 155):.2f}"'
        size = f'width="{rng.uniform(3, 40):.2f}" height="{rng.uniform(3, 40):.2f}"'
        yield f'<rect {place} {size} fill="#888"/>'


def rings(count: int) -> Text:
    """Disks about one center, the largest first."""
    for index in range(count):
        yield f'<circle cx="100" cy="100" r="{95 * (count - index) / count:.4f}" fill="#ccc"/>'


GROWING: list[tuple[Callable[[int], Text], int, str]] = [
    (regions, 3000, "--fill=hatch"),
    (pile, 300, "--hatch"),
    (pile, 300, "--fill=hatch"),
    (rings, 100, "--remove-hidden"),
    (rings, 100, "--fill=hatch"),
]


def main() -> None:
    built = Path(__file__).parent.parent / "target" / "release" / "penwalk"
    penwalk = sys.argv[1] if len(sys.argv) > 1 else str(built)
    passes = []
    with tempfile.TemporaryDirectory() as name:

        def seconds(shapes: Text, flag: str) -> float:
            return measure(penwalk, Path(name) / "shapes.svg", svg(shapes), flag).cpu_s

        hiding = seconds(regions(3000), "--remove-hidden")
        print(f"{'map':8}{'--remove-hidden':18}{hiding:6.2f} s")
        for kind, most in MOST_FILLING.items():
            cost = seconds(regions(3000), f"--fill={kind}")
            print(
                f"{'map':8}{'--fill=' + kind:18}{cost:6.2f} s   x{cost / hiding:.1f}",
                flush=True,
            )
            passes.append(cost <= most * hiding)
        for shapes, count, flag in GROWING:
            few, many = (seconds(shapes(times * count), flag) for times in (1, 10))
            print(
                f"{shapes.__name__:8}{flag:18}{few:6.2f} s{many:6.2f} s   x{many / few:.1f}"
            )
            passes.append(many <= MOST_GROWTH * few)
    if not all(passes):
        sys.exit("a target was missed")


if __name__ == "__main__":
    main()
