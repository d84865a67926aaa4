"""Run penwalk beside vpype and saxi, and print Markdown tables of the results and the targets.

The exit status is 1 if a target is missed.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import clock
import growth
import tools
from chart import chart
from report import Target, conclude, print_table
from tools import Peers, Result, penwalk, script

PARTS = ("clock", "plots", "speed", "growth")
CONNECTED = ("grid-cells", "hex-tiles", "maze", "mesh")
INK_AWARE = "--pen-width 0.3mm --ink-aware --retrace"


@dataclass(frozen=True)
class Workload:
    name: str
    vpype_plain: Result
    vpype_best: Result
    saxi: Result
    saxi_bridging: Result
    default: Result
    best: Result
    retracing: Result
    bridging: Result
    ink_aware: Result
    looks: dict[str, float]


def generate(seed: int, scale: float, *flags: str) -> Path:
    folder = tools.HOME / f"corpus-{seed}-{scale:g}"
    script("corpus.py", folder, f"--seed={seed}", f"--scale={scale}", *flags)
    return folder


def quickest(results: Iterable[Result]) -> Result:
    return min(results, key=lambda result: result.plot_s)


def compare(file: Path, peers: Peers) -> Workload:
    print(f"{file.stem} ...", file=sys.stderr)
    given = tools.referee(file, "--doubles")
    # vpype's two-opt and its deduplicate plug-in take quadratic time.
    pipelines = list(tools.VPYPE_THOROUGH) if given["strokes"] < 40_000 else []
    if pipelines and given["doubled_mm"] > given["down_mm"] / 10:
        pipelines.append(tools.VPYPE_DEDUPLICATE)
    plain = peers.vpype(file, tools.VPYPE_PLAIN)
    ink_aware = penwalk(file, INK_AWARE)
    eased = tools.OUTPUT.replace(tools.HOME / "ink-aware.svg")
    tools.timed(tools.penwalk_command(file, "--pen-width 0.3mm --optimize off"))
    looks = json.loads(script("looks.py", tools.OUTPUT, eased))
    return Workload(
        name=file.stem,
        vpype_plain=plain,
        vpype_best=quickest(
            [plain, *(peers.vpype(file, pipeline) for pipeline in pipelines)]
        ),
        saxi=peers.saxi(file, 0.05),
        saxi_bridging=peers.saxi(file, 0.5),
        default=penwalk(file),
        best=penwalk(file, "--optimize best"),
        retracing=penwalk(file, "--retrace"),
        bridging=quickest(
            penwalk(file, f"--bridge 0.5mm {more}") for more in ("", "--retrace")
        ),
        ink_aware=ink_aware,
        looks=looks,
    )


def print_workloads(workloads: list[Workload]) -> None:
    def table(title: str, columns: dict[str, Callable[[Workload], str]]) -> None:
        rows = [
            [load.name, *(cell(load) for cell in columns.values())]
            for load in workloads
        ]
        print_table(title, [["workload", *columns], *rows])

    def effort(result: Result) -> str:
        return f"{result.up_mm / 1000:.1f} m, {result.cpu_s:.2f} s, {result.peak_mb:.0f} MB"

    table(
        "Plot time in seconds",
        {
            "vpype plain": lambda load: f"{load.vpype_plain.plot_s:.0f}",
            "vpype best": lambda load: f"{load.vpype_best.plot_s:.0f}",
            "saxi": lambda load: f"{load.saxi.plot_s:.0f}",
            "**penwalk**": lambda load: f"**{load.default.plot_s:.0f}**",
            "`best`": lambda load: f"{load.best.plot_s:.0f}",
            "`--retrace`": lambda load: f"{load.retracing.plot_s:.0f}",
            "saxi, bridging": lambda load: f"{load.saxi_bridging.plot_s:.0f}",
            "`--bridge`": lambda load: f"{load.bridging.plot_s:.0f}",
            "`--ink-aware`": lambda load: f"{load.ink_aware.plot_s:.0f}",
        },
    )
    table(
        "Travel, CPU time and peak memory",
        {
            "vpype best": lambda load: effort(load.vpype_best),
            "saxi": lambda load: effort(load.saxi),
            "penwalk": lambda load: effort(load.default),
        },
    )
    table(
        "How `--ink-aware` changes the rendered picture",
        {
            "ink added": lambda load: f"{load.looks['added']:.1%}",
            "ink lost": lambda load: f"{load.looks['lost']:.1%}",
            "moved over 0.1 mm": lambda load: f"{load.looks['far']:.2%}",
        },
    )


def plot_targets(loads: list[Workload]) -> list[Target]:
    time = [load.default.plot_s / load.vpype_best.plot_s for load in loads]
    # A plot of one stroke has no travel, and a zero would swallow the whole mean.
    travel = [max(load.default.up_mm / load.vpype_best.up_mm, 0.1) for load in loads]
    connected = [load for load in loads if load.name in CONNECTED]
    retracing = [load.retracing.plot_s / load.vpype_best.plot_s for load in connected]
    bridging = [load.bridging.plot_s / load.saxi_bridging.plot_s for load in loads]
    best = [load.best.plot_s / load.default.plot_s for load in loads]
    ink_aware = [load.ink_aware.plot_s / load.vpype_plain.plot_s for load in loads]
    return [
        Target("plot time to vpype best, mean", geometric_mean(time), 0.96),
        Target("plot time to vpype best, worst", max(time), 1),
        Target("travel to vpype best, mean", geometric_mean(travel), 0.85),
        Target(
            "`--retrace` to vpype best, connected workloads",
            geometric_mean(retracing),
            0.7,
        ),
        Target("`--bridge` to saxi's bridging, worst", max(bridging), 1),
        Target("`best` to the default, worst", max(best), 1),
        Target("`--ink-aware` to vpype plain, mean", geometric_mean(ink_aware), 0.5),
    ]


def speed_targets(seed: int, scale: float, peers: Peers) -> list[Target]:
    print("run times on big ...", file=sys.stderr)
    small, big, large = (
        generate(seed, scale * size, "--only=big") / "big.svg"
        for size in (0.25, 1, 2.5)
    )
    vpype, saxi = peers.vpype(big, tools.VPYPE_PLAIN), peers.saxi(big, 0.05)
    default, fast = penwalk(big, repeats=3), penwalk(big, "--optimize fast", repeats=3)
    less, more = penwalk(small, repeats=3), penwalk(large, repeats=3)
    runs = {
        "vpype plain": vpype,
        "saxi": saxi,
        "penwalk": default,
        "penwalk, `fast`": fast,
        "penwalk, a quarter of `big`": less,
        "penwalk, ten times that": more,
    }
    rows = [
        [
            name,
            f"{run.plot_s:.0f}",
            f"{run.wall_s:.2f}",
            f"{run.cpu_s:.2f}",
            f"{run.peak_mb:.0f}",
        ]
        for name, run in runs.items()
    ]
    print_table(
        "`big`, file to file", [["", "plot s", "wall s", "CPU s", "peak MB"], *rows]
    )
    return [
        Target(
            "`big`: times as fast as vpype plain",
            vpype.wall_s / default.wall_s,
            25,
            True,
        ),
        Target("`big`: peak MB", default.peak_mb, 400),
        Target(
            "`big`, `fast`: times as fast as vpype plain",
            vpype.wall_s / fast.wall_s,
            25,
            True,
        ),
        Target("`big`, `fast`: plot time to saxi", fast.plot_s / saxi.plot_s, 1),
        Target(
            "ten times the input: times the run time", more.wall_s / less.wall_s, 13
        ),
        Target(
            "ten times the input: times the memory", more.peak_mb / less.peak_mb, 11
        ),
    ]


def write_chart(file: Path, loads: list[Workload]) -> None:
    rows = {
        load.name: [
            result.plot_s / load.vpype_plain.plot_s
            for result in (load.saxi, load.vpype_best, load.default, load.ink_aware)
        ]
        for load in loads
    }
    rows = dict(sorted(rows.items(), key=lambda row: row[1][2]))
    rows["geometric mean"] = [
        geometric_mean(shares) for shares in zip(*rows.values(), strict=True)
    ]
    file.write_text(
        chart(rows, ["saxi", "vpype best", "penwalk", "penwalk, ink-aware"])
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument(
        "--seed", type=int, default=1, help="of the generated workloads"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies their size")
    parser.add_argument(
        "--extra",
        type=Path,
        metavar="FOLDER",
        help="more workloads, written as corpus.py writes",
    )
    parser.add_argument(
        "--reuse", action="store_true", help="keep the peers' earlier results"
    )
    parser.add_argument(
        "--chart", type=Path, metavar="FILE.svg", help="draw the plot times"
    )
    args = parser.parse_args()
    extra = sorted(args.extra.resolve().glob("*.svg")) if args.extra else []
    if args.extra and not extra:
        parser.error(f"there is no .svg file in {args.extra}")

    peers = Peers(args.reuse)
    targets = []
    parts = [args.only] if args.only else PARTS
    if "clock" in parts:
        folder = generate(args.seed, args.scale)
        files = [file for file in sorted(folder.glob("*.svg")) if file.stem != "big"]
        files += [
            *extra,
            *clock.write_fine_workloads(folder / "fine", args.seed, args.scale),
        ]
        targets += clock.targets(files, (args.seed, args.scale) == (1, 1), args.reuse)
    if "plots" in parts:
        files = [*sorted(generate(args.seed, args.scale).glob("*.svg")), *extra]
        loads = [compare(file, peers) for file in files]
        print_workloads(loads)
        targets += plot_targets(loads)
        if args.chart:
            write_chart(args.chart, loads)
    if "speed" in parts:
        targets += speed_targets(args.seed, args.scale, peers)
    if "growth" in parts:
        targets += growth.targets(args.seed)
    conclude(targets)


if __name__ == "__main__":
    main()
