#!/usr/bin/env python3
"""Checks that a fresh clone builds and passes its tests in no more CPU time than an older one.

Usage: bench/builds.py [OLDER [NEWER]]    The defaults are the first release and HEAD.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "f04093e"
TARGETS = ["cargo build --release", "cargo test"]
SLOW_TESTS = "cargo test -- --ignored --skip benchmark"


def clone(revision: str, folder: Path) -> Path:
    commit = subprocess.check_output(["git", "rev-parse", revision], cwd=ROOT, text=True).strip()
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    subprocess.run(["cargo", "fetch", "--quiet"], cwd=folder, check=True)
    return folder


def cpu_seconds(command: str, folder: Path) -> float:
    """The time of a command and of all that it starts."""
    settings = os.environ | {"CARGO_TARGET_DIR": str(folder / "target")}
    log = folder.with_suffix(".log")
    with log.open("w") as output:
        child = subprocess.Popen(
            command.split(), cwd=folder, env=settings, stdout=output, stderr=output
        )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{log.read_text()[-3000:]}\n`{command}` failed in the {folder.name} clone")
    return usage.ru_utime + usage.ru_stime


def main(older: str = FIRST_RELEASE, newer: str = "HEAD") -> None:
    print(f"| CPU seconds | {older} | {newer} | ratio |\n|---|--:|--:|--:|", flush=True)
    ratios = []
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as both:
        clones = [clone(older, Path(name, "older")), clone(newer, Path(name, "newer"))]
        for command in TARGETS:
            # They run at once, so that a machine whose speed drifts treats them alike.
            before, now = both.map(partial(cpu_seconds, command), clones)
            ratios.append(now / before)
            print(f"| `{command}` | {before:.0f} | {now:.0f} | {now / before:.2f} |", flush=True)
        now += cpu_seconds(SLOW_TESTS, clones[1])
        print(f"| The same, and then the slow tests | | {now:.0f} | {now / before:.2f} |")
    if max(ratios) > 1:
        sys.exit("The newer clone takes longer.")


if __name__ == "__main__":
    if len(sys.argv) > 3 or any(word.startswith("-") for word in sys.argv[1:]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
