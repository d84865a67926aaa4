"""Targets and Markdown tables."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    measure: str
    value: float
    limit: float
    at_least: bool = False

    def is_met(self) -> bool:
        return self.value >= self.limit if self.at_least else self.value <= self.limit


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    rule = ["---", *["---:"] * (len(rows[0]) - 1)]
    print(f"### {title}\n")
    print(
        *(f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]]),
        sep="\n",
        end="\n\n",
    )


def conclude(targets: Sequence[Target]) -> None:
    """Prints the targets, and exits with 1 if one is missed."""
    rows = [
        [
            target.measure,
            f"{target.value:.{3 if target.value < 2 else 1}f}",
            f"{'at least' if target.at_least else 'at most'} {target.limit:g}",
            "met" if target.is_met() else "**missed**",
        ]
        for target in targets
    ]
    print_table("Targets", [["measure", "result", "target", ""], *rows])
    sys.exit(0 if all(target.is_met() for target in targets) else 1)
