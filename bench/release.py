#!/usr/bin/env python3
"""Compares HEAD with the release: the wait after an edit, and the speed and memory of real jobs.

Usage: bench/release.py [edit | run | count]    Both are cloned and built under target/bench.
Counting needs Valgrind.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

import tools
from report import Target, conclude, print_table

ROOT = tools.BENCH.parent
EDITED_LINE = "self.most_kicks"
EDITS, RUNS = 3, 7
JOBS = {
    "A million lines of SVG": "plot corpus-1-1/big.svg -o output.svg",
    "The same as G-code, to a PNG": "plot big.gcode --optimize off -o output.png",
    "Hatching a pile of rectangles": "plot rects.svg --hatch -o output.svg",
    "A photograph": f"photo {ROOT}/plots/sources/cat.jpg --seed 1 --paper a5 -o output.svg",
    "A search for a doodle": "doodle --from 1 --search 5000 -o output.svg",
    "Patterns sheets": "patterns sheets -o output.pdf",
    "A simulated plot": "plot corpus-1-1/truchet.svg --fit --device grbl-z --port sim",
}


@dataclass(frozen=True)
class Version:
    revision: str
    optimizer: str
    its_tests: str

    def clone(self) -> Path:
        folder = tools.HOME / self.revision
        if not (folder / ".git").exists():
            subprocess.run(["git", "init", "--quiet", folder], check=True)
        subprocess.run(
            ["git", "fetch", "--quiet", ROOT, "HEAD"], cwd=folder, check=True
        )
        revision = self.revision.replace("HEAD", "FETCH_HEAD")
        subprocess.run(
            ["git", "checkout", "--quiet", "--force", revision], cwd=folder, check=True
        )
        return folder


RELEASE = Version("2a5c257", "src/optimizer", "cargo test --lib optimizer")
TODAY = Version("HEAD", "crates/optimizer/src", "cargo test -p penwalk-optimizer")


def wait_after_an_edit(version: Version) -> float:
    os.chdir(version.clone())
    subprocess.run([*version.its_tests.split(), "--quiet", "--no-run"], check=True)
    file = Path(version.optimizer, "tuning.rs")
    text, waits = file.read_text(), []
    if EDITED_LINE not in text:
        sys.exit(f"{file} no longer holds `{EDITED_LINE}`")
    for edit in range(1, EDITS + 1):
        file.write_text(text.replace(EDITED_LINE, f"({EDITED_LINE} + {edit}.0)", 1))
        waits.append(tools.timed(version.its_tests.split())[0])
    return median(waits)


def edits() -> list[Target]:
    before, now = map(wait_after_an_edit, (RELEASE, TODAY))
    rows = [["", RELEASE.revision, "today"], ["seconds", f"{before:.1f}", f"{now:.1f}"]]
    print_table("From an edit to the end of the optimizer's tests", rows)
    return [Target("the wait after an edit, to the release's", now / before, 0.25)]


def prepare() -> list[str]:
    """Builds the two programs, and goes to a folder that holds the jobs' inputs."""
    programs = []
    for folder in (RELEASE.clone(), TODAY.clone()):
        subprocess.run(
            ["cargo", "build", "--release", "--quiet"], cwd=folder, check=True
        )
        programs.append(str(folder / "target/release/penwalk"))
    tools.script("corpus.py", tools.HOME / "corpus-1-1", "--seed=1", "--scale=1")
    os.chdir(tools.HOME)
    (tools.HOME / "rects.svg").write_text(
        tools.script("dense.py", "rects", "3000", "1")
    )
    convert = "plot corpus-1-1/big.svg --fit --optimize off -o big.gcode"
    tools.timed([programs[0], *convert.split()])
    return programs


def runs() -> list[Target]:
    programs = prepare()
    rows, times, sizes = (
        [["job", "CPU s", "to the release", "peak MB", "to the release"]],
        [],
        [],
    )
    for name, job in JOBS.items():
        # They take turns, so that a machine whose speed drifts treats them alike.
        pairs = [
            [tools.timed([it, *job.split()]) for it in programs] for _ in range(RUNS)
        ]
        times.append(median(now[1] / before[1] for before, now in pairs))
        sizes.append(median(now[2] / before[2] for before, now in pairs))
        cpu_s, peak_mb = (median(now[column] for _, now in pairs) for column in (1, 2))
        rows.append(
            [
                name,
                f"{cpu_s:.2f}",
                f"{times[-1]:.2f}",
                f"{peak_mb:.0f}",
                f"{sizes[-1]:.2f}",
            ]
        )
    rows.append(
        ["mean", "", f"{geometric_mean(times):.2f}", "", f"{geometric_mean(sizes):.2f}"]
    )
    print_table("Speed and memory", rows)
    return [
        Target("CPU time to the release's, worst", max(times), 1.05),
        Target("peak memory to the release's, worst", max(sizes), 1.05),
    ]


def instructions(command: list[str]) -> int:
    counter = [
        "valgrind",
        "--tool=cachegrind",
        "--cache-sim=no",
        "--cachegrind-out-file=/dev/null",
    ]
    told = subprocess.run(
        [*counter, *command], capture_output=True, text=True, check=True
    ).stderr
    return int(re.findall(r"I +refs: +([\d,]+)", told)[0].replace(",", ""))


def counts() -> list[Target]:
    """Unlike the clock, a count of instructions does not depend on what else the machine does."""
    programs, ratios = prepare(), []
    rows = [["job", "billions", "to the release"]]
    for name, job in JOBS.items():
        with ThreadPoolExecutor() as pool:
            before, now = pool.map(
                instructions, [[it, *job.split()] for it in programs]
            )
        ratios.append(now / before)
        rows.append([name, f"{now / 1e9:.1f}", f"{ratios[-1]:.3f}"])
    print_table("Instructions", rows)
    return [Target("instructions to the release's, worst", max(ratios), 1.05)]


if __name__ == "__main__":
    parts = {"edit": edits, "run": runs, "count": counts}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    tools.HOME.mkdir(parents=True, exist_ok=True)
    conclude([target for name in sys.argv[1:] or parts for target in parts[name]()])
