"""Seconds on each simulated machine's own clock, beside what its owner would use instead."""

import json
import math
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import corpus
import tools
from report import Target, print_table

# Few of their lines are doubled or shared, as in most artists' drawings.
SEPARATE = ("fishdraw", "flow-field", "hatch", "multi-skull", "stipple", "truchet")
# Here a peer is hardest to beat, so only the default is held to them.
FINE = ("lettering", "handwriting", "small-arcs", "half-truchet")
QUICKEST = ("--quickest", "--pen-width", "0.3mm")
LIMITS = {"axidraw": 0.55, "grbl-servo": 0.63, "grbl-z": 0.60, "hp7475a": 0.72}
PIPELINE = "linemerge -t 0.05mm linesimplify -t 0.05mm reloop linesort"
# The AxiDraw's software 3.9.7 is in no registry. These are its own estimates in preview mode, with
# reordering 2 and its default speeds, which are the profile's, for seed 1 at full scale.
VENDOR_SECONDS = {
    "circles": 2354, "fishdraw": 1756, "flow-field": 2502, "france-departments": 390,
    "grid-cells": 2606, "hatch": 2743, "hex-tiles": 2076, "maze": 1141, "mesh": 1185,
    "multi-skull": 5175, "stipple": 8244, "truchet": 441, "usa-counties": 3077,
    "lettering": 1683, "handwriting": 1135, "small-arcs": 1090, "half-truchet": 280,
}  # fmt: skip
WORDS = "the quick brown fox jumps over a lazy dog while five wizards box and 1984 pens plot"


@dataclass(frozen=True)
class Plot:
    clock: float
    estimate: float

    def error(self) -> float:
        return abs(self.estimate / self.clock - 1)


@dataclass(frozen=True)
class Cell:
    peer: float | None
    default: Plot
    quickest: Plot


def simulate(command: str, file: Path, device: str, *flags: str) -> Plot:
    line = [
        str(tools.PENWALK),
        command,
        str(file),
        "--device",
        device,
        "--port",
        "sim",
        "--json",
    ]
    report = json.loads(
        subprocess.run([*line, *flags], check=True, capture_output=True).stdout
    )
    return Plot(report["plotted_seconds"], report["seconds"])


def write_fine_workloads(folder: Path, seed: int, scale: float) -> list[Path]:
    """Pages of text 3 mm high, scattered arcs of 0.3 to 1.5 mm radius, and few long curves."""
    folder.mkdir(exist_ok=True)
    rng = random.Random(seed)
    lettering, handwriting, arcs, truchet = (folder / f"{name}.svg" for name in FINE)
    rows = (
        f'<text x="20" y="{25 + 6 * row}">{" ".join(rng.sample(WORDS.split(), 11))}</text>'
        for row in range(min(corpus.count(40, scale), 42))
    )
    text = folder / "text.svg"
    text.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm" '
        f'viewBox="0 0 210 297" font-size="4">{"".join(rows)}</svg>'
    )
    for font, page in (("sans", lettering), ("script", handwriting)):
        flatten = [
            str(tools.PENWALK),
            "plot",
            str(text),
            "--font",
            font,
            "--optimize",
            "off",
        ]
        subprocess.run([*flatten, "-o", str(page)], check=True, capture_output=True)

    def arc() -> corpus.Polyline:
        x, y = rng.uniform(2, corpus.WIDTH - 2), rng.uniform(2, corpus.HEIGHT - 2)
        start, sweep = rng.uniform(0, math.tau), rng.uniform(1, 5)
        return corpus.arc(x, y, rng.uniform(0.3, 1.5), start, sweep, 16)

    corpus.write_svg(
        arcs, [arc() for _ in range(corpus.count(2000, scale))], corpus.MARGIN
    )
    corpus.write_svg(truchet, corpus.truchet(rng, scale / 2), corpus.MARGIN)
    return [lettering, handwriting, arcs, truchet]


def vpype_files(file: Path, reuse: bool) -> dict[str, Path]:
    """vpype's own G-code and HP-GL, for each device."""
    stem = tools.HOME / "results" / tools.digest(file, [PIPELINE])
    files = {
        "hp7475a": Path(f"{stem}.hpgl"),
        "grbl-servo": Path(f"{stem}-servo.gcode"),
        "grbl-z": Path(f"{stem}-z.gcode"),
    }
    if not (reuse and all(path.exists() for path in files.values())):
        stem.parent.mkdir(exist_ok=True)
        command = [str(tools.VPYPE), "-s", "1", "-c", str(tools.BENCH / "gwrite.toml")]
        command += ["read", str(file), *PIPELINE.split()]
        command += ["write", "-d", "hp7475a", "-p", "a4", str(files["hp7475a"])]
        # The bed is wider than it is deep.
        command += ["pagerotate"]
        for device in ("grbl-servo", "grbl-z"):
            command += ["gwrite", "--profile", device, str(files[device])]
        tools.timed(command)
    return files


def measure(file: Path, has_vendor: bool, reuse: bool) -> dict[str, Cell]:
    print(f"{file.stem} on the clock ...", file=sys.stderr)
    peers: dict[str, float | None] = {
        device: simulate("send", sent, device).clock
        for device, sent in vpype_files(file, reuse).items()
    }
    peers["axidraw"] = VENDOR_SECONDS.get(file.stem) if has_vendor else None
    return {
        device: Cell(
            peers[device],
            simulate("plot", file, device),
            simulate("plot", file, device, *QUICKEST),
        )
        for device in LIMITS
    }


def targets(files: list[Path], has_vendor: bool, reuse: bool) -> list[Target]:
    """Prints the table. `has_vendor` says that these are the workloads of `VENDOR_SECONDS`."""
    cells = {file.stem: measure(file, has_vendor, reuse) for file in files}

    def text(cell: Cell) -> str:
        peer = "-" if cell.peer is None else f"{cell.peer:.0f}"
        return f"{peer} / {cell.default.clock:.0f} / **{cell.quickest.clock:.0f}**"

    rows = [[name, *map(text, row.values())] for name, row in cells.items()]
    print_table(
        "Seconds: the peer / the default / `--quickest`", [["workload", *LIMITS], *rows]
    )
    results = []
    for device, limit in LIMITS.items():
        column = [(name, row[device], row[device].peer) for name, row in cells.items()]
        shares = [
            (name, cell.default.clock / peer, cell.quickest.clock / peer)
            for name, cell, peer in column
            if peer
        ]
        if separate := [quickest for name, _, quickest in shares if name in SEPARATE]:
            measure_name = (
                f"`{device}`: `--quickest` to the peer, {len(separate)} separate"
            )
            results.append(Target(measure_name, geometric_mean(separate), limit))
        if shares:
            worst = max(default for _, default, _ in shares)
            results.append(
                Target(f"`{device}`: the default to the peer, worst", worst, 1)
            )
    every = [cell for row in cells.values() for cell in row.values()]
    error = max(max(cell.default.error(), cell.quickest.error()) for cell in every)
    return [*results, Target("the estimate's error, worst", error, 0.03)]
