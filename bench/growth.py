"""How the run time grows on dense art, when there is ten times as much of it."""

import sys

import tools
from report import Target, print_table

INK_AWARE = "--ink-aware --pen-width 0.5mm"
CASES = (
    ("flow", 1000, ""),
    ("spiro", 50_000, ""),
    ("rects", 300, "--hatch"),
    ("rings", 100, "--remove-hidden"),
    ("rays", 720, INK_AWARE),
    ("cross", 2000, INK_AWARE),
)


def cpu_seconds(kind: str, count: int, flags: str, seed: int) -> float:
    file = tools.HOME / "dense.svg"
    file.write_text(tools.script("dense.py", kind, str(count), str(seed)))
    return min(tools.timed(tools.penwalk_command(file, flags))[1] for _ in range(2))


def targets(seed: int) -> list[Target]:
    print("dense art ...", file=sys.stderr)
    rows, results = [["kind, count", "flags", "usual", "ten times"]], []
    for kind, count, flags in CASES:
        usual, more = (
            cpu_seconds(kind, count * times, flags, seed) for times in (1, 10)
        )
        rows.append(
            [f"{kind} {count}", flags and f"`{flags}`", f"{usual:.2f}", f"{more:.2f}"]
        )
        results.append(
            Target(f"ten times the `{kind}`: times the CPU time", more / usual, 15)
        )
    print_table("CPU seconds on dense art", rows)
    return results
