#!/usr/bin/env python3
"""Checks that penwalk, built for another system, runs and draws just what this one's does.

Usage: bench/systems.py COMMAND...    What starts it, as in `wine /full/path/penwalk.exe`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NATIVE = [str(ROOT / "target" / "release" / "penwalk")]
SOURCES = ["portrait.png", "cat.jpg", "hills.svg", "harbor.svg"]
SMALL_PHOTO = "photo cat.jpg --paper 80x60 --margin 5 --pen-width 0.4 --seed 1"
MACHINES = ["hp7475a", "axidraw", "grbl-servo", "ender3"]

# Each command, and the field of its JSON or the file that must be the same.
CASES = [
    *((f"doodle --seed {seed}", "corners") for seed in range(100, 120)),
    ("doodle --seed 7 --port sim -o doodle.svg", "doodle.svg"),
    *(
        (f"doodle --seed 7 --device {it} --port sim -o ink.svg", "ink.svg")
        for it in MACHINES
    ),
    ("doodle --seed 7 --style rounded,checker -o styled.png", "styled.png"),
    (SMALL_PHOTO, "lines"),
    (f"{SMALL_PHOTO} --pens cmyk", "lines"),
    ("patterns puzzles --count 2 --seed 1 -o puzzles.pdf", "puzzles.pdf"),
    ("plot hills.svg --fit -o hills.hpgl", "hills.hpgl"),
    ("plot harbor.svg --fill hatch --pens black -o filled.svg", "filled.svg"),
]


def released_seeds() -> list[tuple[str, str]]:
    lines = (
        (ROOT / "tests" / "data" / "released" / "seeds.txt").read_text().splitlines()
    )
    return [
        (command, field) for _, field, command in (line.split(" ", 2) for line in lines)
    ]


def result(program: list[str], command: str, name: str) -> object:
    with tempfile.TemporaryDirectory() as folder:
        for source in SOURCES:
            shutil.copy(ROOT / "plots" / "sources" / source, folder)
        printed = subprocess.run(
            [*program, *command.split(), "--json", "--yes"],
            cwd=folder,
            env=os.environ | {"XDG_CONFIG_HOME": folder, "XDG_STATE_HOME": folder},
            capture_output=True,
            text=True,
            check=False,
        )
        if printed.returncode:
            sys.exit(
                f"`{' '.join(program)} {command}` failed:\n{printed.stdout}{printed.stderr}"
            )
        file = Path(folder, name)
        return file.read_bytes() if file.suffix else json.loads(printed.stdout)[name]


def main(other: list[str]) -> None:
    cases = released_seeds() + CASES
    different = [
        case for case in cases if result(other, *case) != result(NATIVE, *case)
    ]
    print(f"{len(cases) - len(different)} of {len(cases)} results are the same.")
    subprocess.run(
        [sys.executable, ROOT / ".ci" / "checks" / "studio.py", *other], check=True
    )
    print("The studio serves its page.")
    if different:
        sys.exit("\n".join(f"different: {command}" for command, _ in different))


if __name__ == "__main__":
    main(sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
