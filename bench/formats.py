"""Compare what penwalk reads of real PDF and DXF files with poppler's and ezdxf's pictures.

For each file it gives two shares: of penwalk's ink that the other program has too, and of the
other's lines that penwalk has. It needs NumPy, SciPy, Pillow, ezdxf and `pdftoppm`.
"""

import argparse
import io
import json
import logging
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from ezdxf import filemanagement, recover
from ezdxf.addons.drawing import config, recorder
from ezdxf.addons.drawing.frontend import Frontend
from ezdxf.addons.drawing.properties import RenderContext
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from report import print_table
from scipy import ndimage, signal

ROOT = Path(__file__).parent.parent
PIXELS_TO_A_MM = 4
# In pixels. Two programs start their dashes in other places.
NEAR = 3
# A DXF drawing is scaled to this many millimeters.
DXF_SIZE = 300
# penwalk's font is not the file's, so its letters may stand this far from ezdxf's.
NEAR_TEXT = 24

Mask = NDArray[np.bool_]
Points = NDArray[np.float64]


def plotted(penwalk: Path, file: Path, *flags: str) -> tuple[list[Points], str]:
    """The strokes and the warnings. A refusal raises ValueError."""
    with tempfile.TemporaryDirectory() as folder:
        svg = Path(folder) / "out.svg"
        command: list[str | Path] = [penwalk, "plot", file, "--optimize=off", "--json", "-o", svg]
        ran = subprocess.run([*command, *flags], capture_output=True, check=False)
        if ran.returncode != 0:
            raise ValueError(ran.stderr.decode().strip())
        paths = re.findall(r' d="M([^"]*)"', svg.read_text())
    strokes = [np.array(it.replace("L", "").split(), float) for it in paths]
    warnings = " ".join(json.loads(ran.stdout)["warnings"])
    return [stroke.reshape(-1, 2) for stroke in strokes], warnings


def drawn(lines: Iterable[Points], shape: tuple[int, ...]) -> Mask:
    picture = Image.new("1", (shape[1], shape[0]))
    pen = ImageDraw.Draw(picture)
    for line in lines:
        pen.line((line * PIXELS_TO_A_MM).ravel().tolist(), fill=1)
    return np.array(picture)


def near(mask: Mask, reach: int = NEAR) -> Mask:
    return np.asarray(ndimage.maximum_filter(mask, 2 * reach + 1))


def share(ink: Mask, allowed: Mask) -> float:
    return float((ink & allowed).sum() / ink.sum()) if ink.any() else 1.0


def compare_pdf(penwalk: Path, file: Path) -> tuple[Mask, Mask, Mask]:
    """penwalk's ink on the first page, poppler's lines, and where poppler has anything."""
    flags = ("--page", "1", "--outline-text", "--remove-hidden")
    strokes, warnings = plotted(penwalk, file, *flags)
    dpi = str(25.4 * PIXELS_TO_A_MM)
    command = ["pdftoppm", "-singlefile", "-cropbox", "-r", dpi, str(file)]
    ran = subprocess.run(command, capture_output=True, check=True)
    colors = np.array(Image.open(io.BytesIO(ran.stdout)))
    contrast = ndimage.morphological_gradient(colors, (3, 3, 1)).max(axis=2)
    ours = drawn(strokes, contrast.shape)
    # Nothing tells which edges are those of an image.
    lines = (contrast > 100) & ("images are not drawn" not in warnings)
    return ours, lines, near(contrast > 2) | (colors.min(axis=2) < 245)


def ezdxf_lines(layout: Any, text: config.TextPolicy) -> Iterator[Points]:
    backend = recorder.Recorder()
    settings = config.Configuration(text_policy=text, pdmode=0, pdsize=1)
    Frontend(RenderContext(layout.doc), backend, settings).draw_layout(layout)
    for record, _ in backend.player().recordings():
        paths = getattr(record, "paths", [getattr(record, "path", None)])
        if isinstance(record, recorder.SolidLinesRecord):
            yield from record.lines.np_vertices().reshape(-1, 2, 2)
        elif isinstance(record, recorder.PointsRecord):
            points = record.points.np_vertices()
            yield np.vstack([points, points[:1]])
        for path in filter(None, paths):
            for part in path.sub_paths():
                step = max(part.bbox().size.magnitude / 2000, 1e-9)
                yield np.array([tuple(it) for it in part.flattening(step)])


def compare_dxf(penwalk: Path, file: Path) -> tuple[Mask, Mask, Mask]:
    """The same for a model and ezdxf."""
    is_binary = file.read_bytes().startswith(b"AutoCAD Binary")
    document = filemanagement.readfile(file) if is_binary else recover.readfile(file)[0]
    model = document.modelspace()
    lines = list(ezdxf_lines(model, config.TextPolicy.IGNORE))
    whole = list(ezdxf_lines(model, config.TextPolicy.REPLACE_RECT))
    points = np.vstack(whole)
    scale = DXF_SIZE / np.ptp(points, axis=0).max()
    corner = np.array([points[:, 0].min(), points[:, 1].max()])
    shape = (2 * DXF_SIZE * PIXELS_TO_A_MM,) * 2
    theirs, boxes = (
        drawn(((it - corner) * [scale, -scale] + 100 for it in some), shape)
        for some in (lines, whole)
    )
    unit = {1: 25.4, 2: 304.8, 5: 10, 6: 1e3, 7: 1e6}.get(document.units, 1)
    flags = ("--units", "mm", "--scale", f"{scale / unit:.12g}")
    ours = drawn(plotted(penwalk, file, *flags)[0], shape)
    # The two lie in other places on their pages.
    guide = theirs if theirs.any() else boxes
    match = signal.correlate(near(guide, 1).astype("f4"), ours.astype("f4"), "same", "fft")
    best = np.array(np.unravel_index(match.argmax(), shape)) - np.array(shape) // 2
    text = ndimage.binary_fill_holes(near(boxes & ~theirs, NEAR_TEXT))
    return np.roll(ours, best, (0, 1)), theirs, near(theirs) | text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--penwalk", type=Path, default=ROOT / "target/release/penwalk")
    parser.add_argument("--pictures", type=Path, help="a folder for the differences")
    args = parser.parse_args()
    logging.disable()
    rows, scores = [["file", "ours in theirs", "theirs in ours"]], []
    for file in args.files:
        compare = compare_dxf if file.suffix.lower() == ".dxf" else compare_pdf
        try:
            ours, theirs, allowed = compare(args.penwalk, file)
        # The other program may fail in any way.
        except Exception as error:  # noqa: BLE001
            rows.append([file.name, "not compared", str(error)[:200]])
            continue
        shares = share(ours, allowed), share(theirs, near(ours))
        scores.append(min(shares))
        rows.append([file.name, *(f"{it:.3f}" for it in shares)])
        if args.pictures:
            channels = np.dstack([~ours, ~theirs, ~theirs])
            Image.fromarray(255 * channels.astype("u1")).save(args.pictures / f"{file.name}.png")
    print_table("The share of each program's lines that the other has", rows)
    good = sum(score >= 0.98 for score in scores)
    print(f"{good} of {len(scores)} agree to 98% both ways; the median is {median(scores):.3f}.")


if __name__ == "__main__":
    main()
