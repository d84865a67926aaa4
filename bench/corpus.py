#!/usr/bin/env python3
"""Write seeded, typical pen-plotter workloads as plain A4 SVG files.

Every file holds only <path d="M x y L x y ..."> elements in millimeters,
inside 15 mm margins, shuffled and randomly reversed. --scale multiplies the
number of elements; the page stays the same, so features shrink.
"""

import argparse
import math
import random
from collections.abc import Callable
from pathlib import Path

PAGE_W, PAGE_H, MARGIN = 210, 297, 15
WIDTH, HEIGHT = PAGE_W - 2 * MARGIN, PAGE_H - 2 * MARGIN

Point = tuple[float, float]
# Generators return lists of these, inside [0, WIDTH] x [0, HEIGHT].
Polyline = list[Point]


def inside(x: float, y: float) -> bool:
    return 0 <= x <= WIDTH and 0 <= y <= HEIGHT


def lattice(cols: int, rows: int, scale: float) -> tuple[int, int, float]:
    """Scaled column count, row count and the square cell size that fits."""
    cols, rows = (max(2, round(n * math.sqrt(scale))) for n in (cols, rows))
    return cols, rows, min(WIDTH / cols, HEIGHT / rows)


def count(n: int, scale: float) -> int:
    return max(1, round(n * scale))


def smooth_field(
    rng: random.Random, wavelength: float
) -> Callable[[float, float], float]:
    """A smooth random function of (x, y), roughly within [-1, 1]."""
    waves = []
    for _ in range(4):
        angle = rng.uniform(0, math.tau)
        k = math.tau / (wavelength * rng.uniform(0.6, 1.6))
        waves.append(
            (k * math.cos(angle), k * math.sin(angle), rng.uniform(0, math.tau))
        )
    return lambda x, y: sum(math.sin(a * x + b * y + p) for a, b, p in waves) / 3


def arc(
    cx: float, cy: float, radius: float, start: float, sweep: float, steps: int
) -> Polyline:
    angles = (start + sweep * i / steps for i in range(steps + 1))
    return [(cx + radius * math.cos(a), cy + radius * math.sin(a)) for a in angles]


def grid_cells(rng: random.Random, scale: float) -> list[Polyline]:
    """Squares, each its own closed path: inner edges are doubled."""
    cols, rows, size = lattice(40, 55, scale)
    corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    return [
        [((i + a) * size, (j + b) * size) for a, b in corners]
        for i in range(cols)
        for j in range(rows)
    ]


def hex_tiles(rng: random.Random, scale: float) -> list[Polyline]:
    """Hexagons, each its own closed path: inner edges are doubled."""
    cols, rows, _ = lattice(30, 50, scale)
    radius = min(WIDTH / (math.sqrt(3) * (cols + 0.5)), HEIGHT / (1.5 * rows + 0.5))
    dx, dy = radius * math.sqrt(3) / 2, radius / 2
    corners = ((1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1), (1, 0))
    return [
        [((2 * i + j % 2 + a) * dx, (3 * j + b) * dy) for a, b in corners]
        for i in range(cols)
        for j in range(rows)
    ]


def maze(rng: random.Random, scale: float) -> list[Polyline]:
    """A depth-first maze, each unit wall its own path."""
    cols, rows, size = lattice(60, 89, scale)
    walls = {((i, j), (i + 1, j)) for i in range(cols) for j in range(rows + 1)}
    walls |= {((i, j), (i, j + 1)) for i in range(cols + 1) for j in range(rows)}
    stack, seen = [(0, 0)], {(0, 0)}
    while stack:
        i, j = stack[-1]
        choices = [
            (a, b)
            for a, b in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1))
            if 0 <= a < cols and 0 <= b < rows and (a, b) not in seen
        ]
        if not choices:
            stack.pop()
            continue
        a, b = rng.choice(choices)
        x, y = max(i, a), max(j, b)
        walls.remove(((x, y), (x, y + 1) if b == j else (x + 1, y)))
        seen.add((a, b))
        stack.append((a, b))
    return [[(x * size, y * size) for x, y in wall] for wall in sorted(walls)]


def mesh(rng: random.Random, scale: float) -> list[Polyline]:
    """A jittered grid with random diagonals, each edge its own path."""
    cols, rows, size = lattice(36, 53, scale)

    def jitter(n: int, limit: int) -> float:
        return (n + (rng.uniform(-0.25, 0.25) if 0 < n < limit else 0)) * size

    node = {
        (i, j): (jitter(i, cols), jitter(j, rows))
        for i in range(cols + 1)
        for j in range(rows + 1)
    }
    edges = []
    for i, j in node:
        edges += [
            ((i, j), other) for other in ((i + 1, j), (i, j + 1)) if other in node
        ]
        if i < cols and j < rows:
            edges.append(
                rng.choice((((i, j), (i + 1, j + 1)), ((i + 1, j), (i, j + 1))))
            )
    return [[node[a], node[b]] for a, b in edges]


def truchet(rng: random.Random, scale: float) -> list[Polyline]:
    """Two quarter arcs a tile, eight segments an arc."""
    cols, rows, size = lattice(36, 53, scale)
    tiles = (((0, 0, 0), (1, 1, 2)), ((1, 0, 1), (0, 1, 3)))
    quarter = math.pi / 2
    return [
        arc((i + a) * size, (j + b) * size, size / 2, turn * quarter, quarter, 8)
        for i in range(cols)
        for j in range(rows)
        for a, b, turn in rng.choice(tiles)
    ]


def flow_field(rng: random.Random, scale: float) -> list[Polyline]:
    """Curved streamlines of 10 to 40 steps of 0.8 mm."""
    field = smooth_field(rng, 120)
    paths: list[Polyline] = []
    while len(paths) < count(3000, scale):
        x, y = rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT)
        path = []
        for _ in range(rng.randint(11, 41)):
            if not inside(x, y):
                break
            path.append((x, y))
            angle = math.pi * field(x, y)
            x, y = x + 0.8 * math.cos(angle), y + 0.8 * math.sin(angle)
        if len(path) > 2:
            paths.append(path)
    return paths


def hatch(rng: random.Random, scale: float) -> list[Polyline]:
    """Elliptical blobs filled with parallel lines 0.6 mm apart."""
    paths: list[Polyline] = []
    for _ in range(count(200, scale)):
        a, b = rng.uniform(2, 7), rng.uniform(4, 10)
        cx, cy = rng.uniform(10, WIDTH - 10), rng.uniform(10, HEIGHT - 10)
        angle = rng.uniform(0, math.pi)
        cos, sin = math.cos(angle), math.sin(angle)
        v = 0.3 - b
        while v < b - 0.1:
            half = a * math.sqrt(1 - (v / b) ** 2)
            paths.append(
                [
                    (cx + u * cos - v * sin, cy + u * sin + v * cos)
                    for u in (-half, half)
                ]
            )
            v += 0.6
    return paths


def stipple(rng: random.Random, scale: float) -> list[Polyline]:
    """Dashes of 0.2 mm with uneven density."""
    field = smooth_field(rng, 90)
    paths: list[Polyline] = []
    while len(paths) < count(20000, scale):
        x, y = rng.uniform(0.2, WIDTH - 0.2), rng.uniform(0.2, HEIGHT - 0.2)
        if rng.random() < max(0.1, 0.5 + 0.5 * field(x, y)) ** 3:
            angle = rng.uniform(0, math.tau)
            paths.append(
                [(x, y), (x + 0.2 * math.cos(angle), y + 0.2 * math.sin(angle))]
            )
    return paths


def circles(rng: random.Random, scale: float) -> list[Polyline]:
    """Closed loops of radius 0.8 to 4 mm, all starting at three o'clock."""
    paths: list[Polyline] = []
    for _ in range(count(3000, scale)):
        r = rng.uniform(0.8, 4)
        loop = arc(
            rng.uniform(r, WIDTH - r), rng.uniform(r, HEIGHT - r), r, 0, math.tau, 24
        )
        paths.append(loop[:-1] + loop[:1])
    return paths


def big(rng: random.Random, scale: float) -> list[Polyline]:
    """200,000 paths of five segments, in chains of one to four that join end to end."""
    total = count(200000, scale)
    paths: list[Polyline] = []
    while len(paths) < total:
        x, y = rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT)
        angle = rng.uniform(0, math.tau)
        chain = [(x, y)]
        for _ in range(5 * rng.randint(1, 4)):
            angle += rng.uniform(-0.6, 0.6)
            x, y = x + 0.4 * math.cos(angle), y + 0.4 * math.sin(angle)
            chain.append((x, y))
        if all(inside(*point) for point in chain):
            paths += [chain[i : i + 6] for i in range(0, len(chain) - 1, 5)]
    return paths[:total]


WORKLOADS = (
    grid_cells, hex_tiles, maze, mesh, truchet, flow_field, hatch, stipple, circles, big,
)  # fmt: skip


def write_svg(file: Path, paths: list[Polyline], offset: float = 0) -> None:
    with open(file, "w", encoding="ascii", newline="\n") as out:
        out.write(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_W}mm" height="{PAGE_H}mm"'
            f' viewBox="0 0 {PAGE_W} {PAGE_H}" fill="none" stroke="black" stroke-width="0.3">\n'
        )
        for path in paths:
            points = " L ".join(f"{x + offset:.3f} {y + offset:.3f}" for x, y in path)
            out.write(f'<path d="M {points}"/>\n')
        out.write("</svg>\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outdir", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--only", metavar="NAME", help="write just this workload")
    args = parser.parse_args()
    if not 0 < args.scale < math.inf:
        parser.error("--scale must be positive")
    args.outdir.mkdir(parents=True, exist_ok=True)
    for workload in WORKLOADS:
        name = workload.__name__.replace("_", "-")
        if args.only not in (None, name):
            continue
        rng = random.Random(f"{args.seed}:{name}")
        paths = workload(rng, args.scale)
        rng.shuffle(paths)
        paths = [path[::-1] if rng.random() < 0.5 else path for path in paths]
        write_svg(args.outdir / f"{name}.svg", paths, MARGIN)
        print(f"{name}: {len(paths)} paths, {sum(len(p) - 1 for p in paths)} segments")


if __name__ == "__main__":
    main()
