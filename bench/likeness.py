"""How like its photograph a plot is. It shares no code with penwalk's previews or inks."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw

Floats = NDArray[np.float64]

DRAWN_PER_MM = 20
JUDGED_PER_MM = 4
SIMILARITY_WINDOW = 21
# From linear sRGB to XYZ, as shares of daylight's white.
TO_XYZ = np.array(
    [[0.4339, 0.3762, 0.1899], [0.2127, 0.7152, 0.0722], [0.0178, 0.1095, 0.8728]]
)


def inked(result: dict[str, Any], pen_mm: float) -> Image.Image:
    """The lines of `penwalk photo --json` on white paper. Each ink tints those under it."""
    left, top, right, bottom = result["picture_mm"]
    size = (round((right - left) * DRAWN_PER_MM), round((bottom - top) * DRAWN_PER_MM))
    paper = Image.new("RGB", size, "white")
    for line in result["lines"]:
        step = result["pitch_mm"] * np.exp(1j * np.radians(line["angle_degrees"]))
        zero = complex(*line["origin_mm"]) - complex(left, top)
        places = [
            (zero + complex(x, -y) * step) * DRAWN_PER_MM for x, y in line["corners"]
        ]
        ink = Image.new("RGB", size, "white")
        points = [(place.real, place.imag) for place in places]
        ImageDraw.Draw(ink).line(
            points, line["color"], round(pen_mm * DRAWN_PER_MM), "curve"
        )
        paper = ImageChops.multiply(paper, ink)
    return paper


def traced(svg: str, box: list[float], pen_mm: float) -> Image.Image:
    """The part of a preview that lies in `box`, in black with round ends."""
    size = (
        round((box[2] - box[0]) * DRAWN_PER_MM),
        round((box[3] - box[1]) * DRAWN_PER_MM),
    )
    paper, width = Image.new("L", size, "white"), round(pen_mm * DRAWN_PER_MM)
    pen, radius = ImageDraw.Draw(paper), (width - 1) / 2
    for path in re.findall(r' d="(.*?)"', svg):
        places = np.array(re.findall(r"-?[\d.]+", path), float).reshape(-1, 2) - box[:2]
        points = [(x, y) for x, y in places * DRAWN_PER_MM]
        pen.line(points, "black", width, "curve")
        for x, y in (points[0], points[-1]):
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), "black")
    return paper


def smoothed(values: Floats, weights: Floats) -> Floats:
    """Weighted means, down and across. The edges, which lack neighbors, are left off."""
    for axis in (0, 1):
        windows = np.lib.stride_tricks.sliding_window_view(values, len(weights), axis)
        values = windows @ (weights / weights.sum())
    return values


def seen(image: Image.Image, size: tuple[int, int], blur_mm: float) -> Floats:
    """CIELAB colors, after a Gaussian blur of the sRGB values."""
    sigma = blur_mm * JUDGED_PER_MM
    reach = round(4 * sigma)
    rgb = np.asarray(image.convert("RGB").resize(size, Image.Resampling.BOX)) / 255
    rgb = np.pad(rgb, ((reach, reach), (reach, reach), (0, 0)), "symmetric")
    rgb = smoothed(rgb, np.exp(-((np.arange(-reach, reach + 1) / sigma) ** 2) / 2))
    xyz = (
        np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92) @ TO_XYZ.T
    )
    x, y, z = np.moveaxis(
        np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), 2, 0
    )
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def color_difference(one: Floats, other: Floats) -> float:
    """The mean CIEDE2000 difference. A color's a and b are taken as one complex number."""

    def vividness(chroma: Floats) -> Floats:
        return np.sqrt(chroma**7 / (chroma**7 + 25.0**7))

    stretch = 1.5 - vividness((np.hypot(*one[1:]) + np.hypot(*other[1:])) / 2) / 2
    first, second = (lab[1] * stretch + 1j * lab[2] for lab in (one, other))
    chroma, turn = (abs(first) + abs(second)) / 2, np.angle(second * first.conjugate())
    hue = np.degrees(np.angle(first) + turn / 2) % 360
    terms = ((-0.17, 1, -30), (0.24, 2, 0), (0.32, 3, 6), (-0.20, 4, -63))
    by_hue = 1 + sum(
        share * np.cos(np.radians(n * hue + shift)) for share, n, shift in terms
    )
    off_middle = ((one[0] + other[0]) / 2 - 50) ** 2
    light = (other[0] - one[0]) / (1 + 0.015 * off_middle / np.sqrt(20 + off_middle))
    strong = (abs(second) - abs(first)) / (1 + 0.045 * chroma)
    tint = (
        2
        * np.sqrt(abs(first * second))
        * np.sin(turn / 2)
        / (1 + 0.015 * chroma * by_hue)
    )
    in_blues = (
        -2
        * vividness(chroma)
        * np.sin(np.radians(60 * np.exp(-(((hue - 275) / 25) ** 2))))
    )
    return float(
        np.sqrt(light**2 + strong**2 + tint**2 + in_blues * strong * tint).mean()
    )


def similarity(one: Floats, other: Floats) -> float:
    """The mean structural similarity (SSIM) of values from 0 to 100."""

    def mean(values: Floats) -> Floats:
        return smoothed(values, np.ones(SIMILARITY_WINDOW))

    product, squares = mean(one) * mean(other), mean(one) ** 2 + mean(other) ** 2
    covariance, variances = (
        mean(one * other) - product,
        mean(one**2 + other**2) - squares,
    )
    levels, patterns = (
        (2 * product + 1) / (squares + 1),
        (2 * covariance + 9) / (variances + 9),
    )
    return float((levels * patterns).mean())


def likeness(plot: Image.Image, picture: Image.Image) -> tuple[float, float]:
    """The color difference under a blur of 1 mm, and the similarity of lightness under 0.5 mm."""
    width, height = (side * JUDGED_PER_MM // DRAWN_PER_MM for side in plot.size)
    from_afar = [seen(image, (width, height), 1) for image in (plot, picture)]
    closer = [seen(image, (width, height), 0.5)[0] for image in (plot, picture)]
    return color_difference(*from_afar), similarity(*closer)


def detail(plot: Image.Image, picture: Image.Image) -> float:
    """The correlation of the lightness between blurs of 0.4 and 2 mm, where eyes and lashes are."""
    width, height = (side * JUDGED_PER_MM // DRAWN_PER_MM for side in plot.size)
    bands = [
        (
            seen(image, (width, height), 0.4)[0] - seen(image, (width, height), 2)[0]
        ).ravel()
        for image in (plot, picture)
    ]
    return float(np.corrcoef(bands)[0, 1])
