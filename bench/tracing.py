"""Trace pictures of known lines, and measure how near the result lies to them.

It prints Markdown tables, and the exit status is 1 if a target is missed. It needs NumPy, SciPy
and Pillow.
"""

import argparse
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from report import Target, conclude, print_table
from scipy import ndimage, spatial

ROOT = Path(__file__).parent.parent
SIZE_MM = np.array([180, 250])
NEAR_MM = 0.3
INKS = [(20, 20, 25), (30, 50, 150), (200, 40, 40), (30, 130, 70)]

Points = NDArray[np.float64]


@dataclass(frozen=True)
class Camera:
    pixels_to_a_mm: float
    line_mm: float
    blur: float = 0.7
    noise: float = 3
    # The share of the light that the darkest corner lacks.
    shade: float = 0.0
    inks: int = 1


CAMERAS = {
    "scan, 300 dpi": Camera(11.8, 0.5),
    "scan, 150 dpi, fine pen": Camera(5.9, 0.3, blur=0.5),
    "scan of a marker": Camera(8, 1.5),
    "phone, uneven light": Camera(10, 0.5, blur=1.3, noise=8, shade=0.55),
    "phone, four inks": Camera(10, 0.6, blur=1.1, noise=6, shade=0.4, inks=4),
}


def known_lines(seed: int) -> list[Points]:
    """Lines that cross at all angles, stars, boxes, rings and loops."""
    rng = np.random.default_rng(seed)
    lines = [rng.uniform(8, SIZE_MM - 8, (2, 2)) for _ in range(10)]
    for points in (3, 4, 5, 7, 200, 200):
        turns = np.linspace(0, 2 * np.pi, points + 1) * (2 if points in (5, 7) else 1)
        turns += rng.uniform(0, 6)
        ring = np.column_stack([np.cos(turns), np.sin(turns)]) * rng.uniform(6, 28)
        lines.append(ring + rng.uniform(36, SIZE_MM - 36))
    along = np.linspace(0, 1, 2000)
    for _ in range(3):
        phase = 2 * np.pi * rng.uniform(5, 9) * along
        loops = [110 * along + 6 * np.cos(phase), 8 * np.sin(phase) + 9 * np.sin(5 * along)]
        lines.append(np.column_stack(loops) + rng.uniform([15, 25], [55, 225]))
    return lines


def picture(lines: list[Points], camera: Camera, seed: int) -> Image.Image:
    fine = 2 * camera.pixels_to_a_mm
    width, height = (2 * round(side * camera.pixels_to_a_mm) for side in SIZE_MM)
    sheet = Image.new("RGB", (width, height), (244, 240, 228))
    pen, radius = ImageDraw.Draw(sheet), camera.line_mm * fine / 2
    for index, line in enumerate(lines):
        for x, y in dense([line]) * [width, height] / SIZE_MM:
            box = (x - radius, y - radius, x + radius - 0.5, y + radius - 0.5)
            pen.ellipse(box, fill=INKS[index % camera.inks])
    light = ndimage.gaussian_filter(np.array(sheet.reduce(2), float), (camera.blur,) * 2 + (0,))
    down, across = np.mgrid[0 : 1 : 1j * light.shape[0], 0 : 1 : 1j * light.shape[1]]
    light *= (1 - camera.shade * (across**2 + down**2) / 2)[..., None]
    light += np.random.default_rng(seed).normal(0, camera.noise, light.shape)
    return Image.fromarray(light.clip(0, 255).astype("u1"))


def dense(lines: list[Points]) -> Points:
    parts = []
    for line in lines:
        along = np.append(0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())
        steps = np.arange(0, along[-1] + 0.01, 0.05)
        parts.append(np.column_stack([np.interp(steps, along, it) for it in line.T]))
    return np.vstack(parts)


def traced(penwalk: Path, file: Path) -> tuple[list[Points], dict[str, int]]:
    svg = file.with_suffix(".svg")
    command: list[str | Path] = [penwalk, "trace", file, "--json", "--optimize=off", "-o", svg]
    result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    corner, far = np.reshape(result["picture_mm"], (2, 2))
    paths = re.findall(r' d="M([^"]*)"', svg.read_text())
    lines = [np.array(it.replace("L", "").split(), float).reshape(-1, 2) for it in paths]
    counts = {"strokes": len(lines), "pens": len(result["layers"])}
    return [(line - corner) * SIZE_MM / (far - corner) for line in lines], counts


def share_near(these: Points, those: Points) -> float:
    return float(np.mean(spatial.KDTree(those).query(these)[0] <= NEAR_MM))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--penwalk", type=Path, default=ROOT / "target/release/penwalk")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the pictures")
    args = parser.parse_args()
    rows = [["picture", "on known lines", "known lines found", "length", "strokes", "pens"]]
    targets = []
    for seed, (name, camera) in enumerate(CAMERAS.items(), args.seed):
        lines = known_lines(seed)
        with tempfile.TemporaryDirectory() as folder:
            file = (args.keep or Path(folder)) / f"{seed}.jpg"
            picture(lines, camera, seed).save(file, quality=85)
            found, counts = traced(args.penwalk, file)
        ours, known = dense(found), dense(lines)
        shares = share_near(ours, known), share_near(known, ours)
        figures = (f"{it:.3f}" for it in (*shares, len(ours) / len(known)))
        rows.append([name, *figures, f"{counts['strokes']} for {len(lines)}", str(counts["pens"])])
        targets.append(Target(name, min(shares), 0.98, at_least=True))
    print_table(f"The share within {NEAR_MM} mm, and the length against the known", rows)
    conclude(targets)


if __name__ == "__main__":
    main()
