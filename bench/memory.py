#!/usr/bin/env python3
"""Checks that the largest requests of each kind fit in 2 GB, and that larger ones are refused.

Usage: bench/memory.py [PENWALK [CASE ...]]    The default is target/release/penwalk.
"""

import math
import os
import random
import resource
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from reading import Text, svg

MEMORY_CAP = 2 << 30
ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "plots" / "sources"
# 119 megapixels.
WIDTH, HEIGHT = 12_600, 9_450

Bytes = Iterator[bytes]


def deep_png() -> Bytes:
    """Gray, with 16 bits for each of four channels."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data))
            + kind
            + data
            + struct.pack(">I", zlib.crc32(kind + data))
        )

    packer, row = zlib.compressobj(1), b"\0" + b"\xc0" * 8 * WIDTH
    yield b"\x89PNG\r\n\x1a\n" + chunk(
        b"IHDR", struct.pack(">IIB", WIDTH, HEIGHT, 16) + b"\6\0\0\0"
    )
    yield chunk(
        b"IDAT", b"".join(packer.compress(row) for _ in range(HEIGHT)) + packer.flush()
    )
    yield chunk(b"IEND", b"")


def progressive_jpeg() -> Bytes:
    """Flat CMYK. A decoder must hold all the coefficients of such a file."""

    def segment(marker: int, data: bytes) -> bytes:
        return struct.pack(">BBH", 0xFF, marker, len(data) + 2) + data

    inks = range(1, 5)
    yield (
        b"\xff\xd8"
        + segment(0xEE, b"Adobe\0\x64" + bytes(5))
        + segment(0xDB, b"\0" + b"\1" * 64)
    )
    frame = struct.pack(">BHHB", 8, HEIGHT, WIDTH, 4)
    yield segment(0xC2, frame + b"".join(bytes([ink, 0x11, 0]) for ink in inks))
    yield segment(0xC4, b"\0\1" + bytes(16))
    yield segment(0xDA, b"\4" + b"".join(bytes([ink, 0]) for ink in inks) + bytes(3))
    yield bytes(math.ceil(WIDTH / 8) * math.ceil(HEIGHT / 8) // 2 + 1) + b"\xff\xd9"


def scribbles(count: int, points: int, end: str = "") -> Text:
    """Strokes of so many points, all over the page."""
    rng = random.Random(1)
    steps = (
        f"{rng.uniform(-1, 1):.1f} {rng.uniform(0.1, 1):.1f}"
        for _ in range(997 * points)
    )
    shapes = [
        " ".join(next(steps) for _ in range(points - 1)) + end for _ in range(997)
    ]
    for index in range(count):
        x, y = rng.uniform(20, 180), rng.uniform(10, 160)
        yield f'<path d="M{x:.2f} {y:.2f}l{shapes[index % 997]}"/>\n'


def squares(across: int) -> Text:
    """Gray squares, side by side."""
    step = 190 / across
    size = f'width="{0.9 * step:.3f}" height="{0.9 * step:.3f}"'
    for index in range(across * across):
        row, column = divmod(index, across)
        yield f'<rect x="{5 + column * step:.2f}" y="{5 + row * step:.2f}" {size} fill="#444"/>'


def drawing(text: Callable[[], Text]) -> Callable[[], Bytes]:
    return lambda: (part.encode() for part in svg(text()))


def sample(name: str) -> Callable[[], Bytes]:
    return lambda: iter([(SOURCES / name).read_bytes()])


class Case(NamedTuple):
    source: Callable[[], Bytes]
    command: str
    is_refused: bool = False


LONG_LINES = drawing(lambda: iter(['<path d="M9 9', "V190V9" * 250_000, '"/>']))
MOST_STROKES = drawing(lambda: scribbles(2_390_000, 5))
SOME_STROKES = drawing(lambda: scribbles(4_900, 4))
CASES = {
    "png": Case(deep_png, "photo in --paper a6"),
    "jpeg": Case(progressive_jpeg, "photo in --paper a6"),
    "photo": Case(
        sample("coffee.jpg"), "photo in --pens cmyk --paper a1 --json -o out.png"
    ),
    "grown": Case(
        sample("swallow.svg"),
        "doodle --shape page --seed 1 --paper a0 --pitch 0.5 --style ribbon --json",
    ),
    "read": Case(
        drawing(lambda: scribbles(2_990_000, 6)),
        "plot in --optimize off -o out.pdf -o out.html",
    ),
    "optimize": Case(MOST_STROKES, "plot in --fit --paper a0 --device none -o out.svg"),
    "job": Case(MOST_STROKES, "plot in --fit --paper a4 --optimize off -o out.hpgl"),
    "loops": Case(drawing(lambda: scribbles(99_000, 39, "z")), "plot in"),
    "bridges": Case(
        drawing(lambda: scribbles(299_000, 2)), "plot in --bridge 5 --retrace"
    ),
    "copies": Case(SOME_STROKES, "plot in --fit --device axidraw --copies 500"),
    "fills": Case(
        drawing(lambda: squares(495)),
        "plot in --scale 10 --paper 2000x2000 --fill hatch --list-layers",
    ),
    "too-fine": Case(sample("cat.jpg"), "photo in --paper a3 --pen-width 0.06", True),
    "too-many-copies": Case(
        LONG_LINES, "plot in --optimize off --fit --device axidraw --copies 500", True
    ),
    "too-many-dips": Case(
        LONG_LINES, "plot in --optimize off --fit --device axidraw --reink 5", True
    ),
    "too-many-seams": Case(
        LONG_LINES, "plot in --fit --paper 3000x3000 --tile a4", True
    ),
}


def passes(penwalk: Path, name: str, folder: Path) -> bool:
    case = CASES[name]
    with (folder / "in").open("wb") as file:
        file.writelines(case.source())
    with (folder / "errors").open("w+") as errors:
        command = [str(penwalk), *case.command.split()]
        child = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        words = errors.read()
    code = os.waitstatus_to_exitcode(status)
    is_good = code == 1 and "limit" in words if case.is_refused else code == 0
    verdict = (
        ("refused" if case.is_refused else "done")
        if is_good
        else f"FAILED: {words[-300:]}"
    )
    seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"{name:16}{seconds:7.1f} s{peak:6.0f} MB  {verdict}", flush=True)
    return is_good


def main() -> None:
    penwalk = (
        Path(sys.argv[1]).resolve()
        if len(sys.argv) > 1
        else ROOT / "target/release/penwalk"
    )
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    with tempfile.TemporaryDirectory() as folder:
        # The cap counts address space, of which each thread reserves much that it never uses.
        os.environ.update(
            RAYON_NUM_THREADS="2", XDG_CONFIG_HOME=folder, XDG_STATE_HOME=folder
        )
        results = [
            passes(penwalk, name, Path(folder)) for name in sys.argv[2:] or CASES
        ]
    if not all(results):
        sys.exit("a target was missed")


if __name__ == "__main__":
    main()
