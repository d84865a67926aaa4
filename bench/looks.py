"""Render two SVG files with librsvg, and print as JSON how their ink differs.

Each figure is a share of the first file's ink: what the second adds, what it lacks, and what
lies more than 0.1 mm from any ink of the other file.
"""

import io
import json
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageOps

PIXELS_PER_MM = 20
NEAR_PIXELS = 2


def ink(file: str) -> Image.Image:
    """White is inked."""
    dpi = str(PIXELS_PER_MM * 25.4)
    # With antialiasing, a line that is drawn twice would look wider.
    svg = (
        Path(file)
        .read_bytes()
        .replace(b"<svg ", b'<svg shape-rendering="crispEdges" ', 1)
    )
    command = ["rsvg-convert", "--unlimited", "-b", "white", "-d", dpi, "-p", dpi]
    png = subprocess.check_output(command, input=svg)
    return ImageOps.invert(Image.open(io.BytesIO(png)).convert("L"))


def amount(image: Image.Image) -> int:
    return sum(level * pixels for level, pixels in enumerate(image.histogram()))


def spread(image: Image.Image) -> Image.Image:
    return image.filter(ImageFilter.BoxBlur(NEAR_PIXELS)).point(
        lambda level: 255 * (level > 0)
    )


def main() -> None:
    before, after = map(ink, sys.argv[1:3])
    pairs = ((before, after), (after, before))
    lost, added = (amount(ImageChops.subtract(a, b)) for a, b in pairs)
    far = sum(amount(ImageChops.subtract(a, spread(b))) for a, b in pairs)
    total = amount(before)
    print(
        json.dumps({"added": added / total, "lost": lost / total, "far": far / total})
    )


if __name__ == "__main__":
    main()
