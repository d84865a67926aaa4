#!/usr/bin/env python3
"""Print strokes, distances and modeled plot time of SVG files, as JSON lines.

Reads straight-line SVG without transforms: <path> (absolute M, L, Z), <line>,
<polyline> and <polygon>, which covers corpus.py's and vpype's output. Strokes
are drawn in file order and each subpath is one stroke.

Model: 50 mm/s pen-down, 150 mm/s pen-up, 1000 mm/s^2 along the path in any
direction, GRBL junction deviation 0.02 mm with unlimited lookahead, a stop at
both ends of each stroke, 0.15 s for each pen lower and each pen raise. Travel
from and to the home position is not counted.
"""

import argparse
import json
import math
import re
import sys
from itertools import pairwise
from xml.etree import ElementTree

DOWN_SPEED = 50.0  # mm/s
UP_SPEED = 150.0  # mm/s
ACCELERATION = 1000.0  # mm/s^2
JUNCTION_DEVIATION = 0.02  # mm
PEN_DELAY = 0.15  # s, for each raise and each lower

MM_PER_UNIT = {
    "mm": 1,
    "cm": 10,
    "in": 25.4,
    "pt": 25.4 / 72,
    "px": 25.4 / 96,
    "": 25.4 / 96,
}
NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
UNSUPPORTED = {"circle", "ellipse", "rect", "text", "use"}

Point = tuple[float, float]
Stroke = list[Point]


def mm_per_user_unit(root: ElementTree.Element) -> float:
    view_box, width = root.get("viewBox"), root.get("width", "").strip()
    if view_box is None or not width:
        return MM_PER_UNIT["px"]
    number = NUMBER.match(width)
    if not number or width[number.end() :] not in MM_PER_UNIT:
        raise ValueError(f"unsupported width {width!r}")
    width_mm = float(number.group()) * MM_PER_UNIT[width[number.end() :]]
    return width_mm / float(NUMBER.findall(view_box)[2])


def read_strokes(file: str) -> list[Stroke]:
    """The file's strokes, each a list of (x, y) in millimeters."""
    root = ElementTree.parse(file).getroot()
    scale = mm_per_user_unit(root)

    def points(text: str, closed: bool = False) -> Stroke:
        values = [float(v) * scale for v in NUMBER.findall(text)]
        result = list(zip(values[::2], values[1::2], strict=False))
        return result + result[:1] if closed else result

    strokes = []
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        if tag in UNSUPPORTED or "transform" in element.attrib:
            raise ValueError(f"unsupported shape or transform at <{tag}>")
        if tag == "path":
            data = element.get("d", "")
            if re.search(r"[^MLZzeE\d\s,.+-]|[Zz]\s*[^M\s]", data):
                raise ValueError(
                    "only absolute M, L and a final Z are supported in paths"
                )
            strokes += [points(part, "Z" in part.upper()) for part in data.split("M")]
        elif tag in ("polyline", "polygon"):
            strokes.append(points(element.get("points", ""), tag == "polygon"))
        elif tag == "line":
            strokes.append(
                points(" ".join(element.get(k, "0") for k in ("x1", "y1", "x2", "y2")))
            )
    return [stroke for stroke in strokes if stroke]


def move_seconds(length: float, entry2: float, exit2: float, speed: float) -> float:
    """Time of one trapezoidal move, given squared entry and exit speeds."""
    peak2 = min(speed * speed, ACCELERATION * length + (entry2 + exit2) / 2)
    if peak2 <= 0:
        return 0.0
    peak = math.sqrt(peak2)
    ramps = (2 * peak2 - entry2 - exit2) / (2 * ACCELERATION)
    ramp_seconds = (2 * peak - math.sqrt(entry2) - math.sqrt(exit2)) / ACCELERATION
    return ramp_seconds + max(0.0, length - ramps) / peak


def junction_speed2(u: Point, v: Point) -> float:
    """Squared speed limit between two unit directions."""
    sin_half = math.sqrt(max(0.0, (1 + u[0] * v[0] + u[1] * v[1]) / 2))
    if sin_half > 1 - 1e-9:
        return DOWN_SPEED**2
    return min(
        DOWN_SPEED**2, ACCELERATION * JUNCTION_DEVIATION * sin_half / (1 - sin_half)
    )


def draw(stroke: Stroke) -> tuple[float, float]:
    """Length and pen-down seconds of one stroke."""
    lengths, directions = [], []
    for (x0, y0), (x1, y1) in pairwise(stroke):
        length = math.hypot(x1 - x0, y1 - y0)
        if length > 1e-9:
            lengths.append(length)
            directions.append(((x1 - x0) / length, (y1 - y0) / length))
    speed2 = [0.0, *map(junction_speed2, directions, directions[1:]), 0.0]
    for i in reversed(range(len(lengths))):
        speed2[i] = min(speed2[i], speed2[i + 1] + 2 * ACCELERATION * lengths[i])
    seconds = 0.0
    for i, length in enumerate(lengths):
        speed2[i + 1] = min(speed2[i + 1], speed2[i] + 2 * ACCELERATION * length)
        seconds += move_seconds(length, speed2[i], speed2[i + 1], DOWN_SPEED)
    return sum(lengths), seconds


def measure(strokes: list[Stroke]) -> dict[str, float]:
    drawn = [draw(stroke) for stroke in strokes]
    hops = [math.dist(a[-1], b[0]) for a, b in pairwise(strokes)]
    down_s = sum(seconds for _, seconds in drawn)
    up_s = sum(move_seconds(hop, 0, 0, UP_SPEED) for hop in hops)
    pen_s = 2 * PEN_DELAY * len(strokes)
    return {
        "strokes": len(strokes),
        "segments": sum(len(stroke) - 1 for stroke in strokes),
        "down_mm": round(sum(length for length, _ in drawn), 1),
        "up_mm": round(sum(hops), 1),
        "down_s": round(down_s, 2),
        "up_s": round(up_s, 2),
        "pen_s": round(pen_s, 2),
        "plot_s": round(down_s + up_s + pen_s, 2),
    }


def doubled_mm(strokes: list[Stroke]) -> float:
    """The length that is drawn again, counting only segments whose ends agree to 0.001 mm."""
    edges = [
        tuple(sorted((round(x, 3), round(y, 3)) for x, y in pair))
        for stroke in strokes
        for pair in pairwise(stroke)
    ]
    return sum(math.dist(*edge) for edge in edges) - sum(
        math.dist(*edge) for edge in set(edges)
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+")
    parser.add_argument(
        "--doubles", action="store_true", help="add the length drawn again"
    )
    args = parser.parse_args()
    for file in args.files:
        try:
            strokes = read_strokes(file)
        except (OSError, ValueError, ElementTree.ParseError) as error:
            sys.exit(f"{file}: {error}")
        extra = {"doubled_mm": round(doubled_mm(strokes), 1)} if args.doubles else {}
        print(json.dumps({"file": file, **measure(strokes), **extra}))


if __name__ == "__main__":
    main()
