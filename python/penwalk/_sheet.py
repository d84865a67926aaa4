"""Sheets and layers, on which a program draws."""

from __future__ import annotations

import dataclasses
import itertools
import reprlib
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from . import _lines, _native, _planning
from ._picture import Pictured
from ._problems import Error

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

Line = list[tuple[float, float]]
Packed = tuple[tuple[float, float], list[dict[str, Any]]]


@dataclasses.dataclass
class Layer:
    """Lines that share a pen and a speed. `Sheet.add` makes layers, and their fields may be set."""

    name: str
    """What it is called in summaries, files and questions."""
    color: str
    """The pen's ink, as "#rrggbb"."""
    pen: int
    """Counted from 1. The pen is changed only where this differs from the layer before."""
    width: float = 0.3
    """The width of the pen's line, in millimeters."""
    speed: float | None = None
    """Millimeters a second with the pen down, if not the device's own."""
    stops: bool = False
    """Whether the plot stops before it, until you say to go on."""
    wait_seconds: float = 0.0
    """How long the pen waits before it, if the machine can."""
    pen_down: float | None = None
    """The pen's height on the paper in the machine's own terms, if not the profile's."""
    _packs: list[_lines.Pack] = dataclasses.field(default_factory=list, repr=False)

    def lines(self) -> list[Line]:
        """Each line as a list of (x, y) in millimeters. A dot has one point."""
        lines = []
        for packed, counts in self._packs:
            numbers = memoryview(packed).cast("d")
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            lines += [line for span in _lines.spans(counts) if (line := points[span])]
        return lines

    def arrays(self) -> list[NDArray[float64]]:
        """The same as NumPy arrays of the shape (n, 2). Only this needs NumPy."""
        import numpy

        lines = []
        for packed, counts in self._packs:
            points = numpy.frombuffer(packed).reshape(-1, 2).copy()
            lines += [points[span] for span in _lines.spans(counts) if span.stop > span.start]
        return lines


class Sheet(Pictured):
    """One sheet of paper and its ink, in layers that are plotted in order.

    `paper` is a name such as "a4" or "letter", a size such as "9x12in", or a width and a height in
    millimeters. With `landscape` it is turned to be wider than tall.
    """

    width: float
    """From left to right, in millimeters."""
    height: float
    """From top to bottom."""
    layers: list[Layer]
    """In the order of plotting."""

    def __init__(self, paper: str | Iterable[float] = "a4", *, landscape: bool = False) -> None:
        self.width, self.height = _native.paper_size(_paper_name(paper), bool(landscape))
        self.layers = []
        self._lent_pens: dict[str, int] = {}

    def add(
        self,
        lines: _lines.Lines,
        color: str = "black",
        *,
        layer: str | None = None,
        pen: int | None = None,
        width: float = 0.3,
        speed: float | None = None,
        unit: Literal["mm", "cm", "m", "in", "pt", "px"] = "mm",
    ) -> None:
        """Adds a copy of one line or of many. If any is refused, none is added.

        Args:
            lines: Lists of (x, y), NumPy arrays of the shape (..., n, 2), complex numbers as vpype
                has them, Shapely geometry or GeoJSON, in any nesting. One point alone is a dot.
            color: A CSS color, such as "navy" or "#1848c0".
            layer: The layer's name, which is otherwise its color. Lines join the layer that has
                the same name, color, pen, width and speed, or else begin a new one.
            pen: Its number, from 1. Otherwise each color has a pen of its own.
            width: The width of the pen's line, in millimeters.
            speed: Millimeters a second, if not the device's own.
            unit: What the coordinates count. A "px" is 1/96 inch, as in vpype and CSS.
        """
        if not isinstance(color, str):
            remedy = 'write it as in CSS, such as "#1848c0", or pair points with zip(xs, ys)'
            raise Error(f"{reprlib.repr(color)} is no color; {remedy}")
        ink, pack = _native.check_color(color), _lines.pack(lines, unit)
        if pen is None:
            pen = next((it.pen for it in self.layers if it.color == ink), None)
        else:
            self._claim(pen, ink)
        if pen is None:
            pen = self._lent_pens[ink] = _free_pen({it.pen for it in self.layers})
        name = color if layer is None else str(layer)
        for it in self.layers:
            if (it.name, it.color, it.pen, it.width, it.speed) == (name, ink, pen, width, speed):
                return it._packs.append(pack)
        self.layers.append(Layer(name, ink, pen, width, speed, _packs=[pack]))

    def _claim(self, pen: int, ink: str) -> None:
        """Another color that has this pen only because it was free moves to the next free one."""
        if self._lent_pens.get(ink) == pen:
            del self._lent_pens[ink]
        for holder in [color for color, lent in self._lent_pens.items() if lent == pen]:
            self._lent_pens[holder] = _free_pen({it.pen for it in self.layers})
            for it in self.layers:
                if (it.color, it.pen) == (holder, pen):
                    it.pen = self._lent_pens[holder]

    def lines(self) -> list[Line]:
        """The lines of all layers, each as a list of (x, y) in millimeters."""
        return [line for layer in self.layers for line in layer.lines()]

    def __repr__(self) -> str:
        names = [layer.name for layer in self.layers]
        return f"<penwalk.Sheet of {self.width:g} x {self.height:g} mm, with the layers {names}>"

    def _shown(self) -> _native.Plan:
        return _planning.finish(request([self], {"optimize": "off"}), None, is_preview=True)


def _paper_name(paper: str | Iterable[float]) -> str:
    try:
        return paper if isinstance(paper, str) else "x".join(str(float(mm)) for mm in paper)
    except (TypeError, ValueError):
        remedy = 'give a name such as "a4", or a width and a height in millimeters'
        raise Error(f"{paper!r} is no paper; {remedy}") from None


def _free_pen(taken: set[int]) -> int:
    return next(number for number in itertools.count(1) if number not in taken)


def _sole_pens(layers: Iterable[Layer]) -> dict[str, int]:
    """The colors that have one pen and share it with no other. Any other pairing was meant."""
    pairs = dict.fromkeys((it.color, it.pen) for it in layers)
    colors, pens = Counter(color for color, _ in pairs), Counter(pen for _, pen in pairs)
    return {color: pen for color, pen in pairs if colors[color] == pens[pen] == 1}


def _with_common_pens(sheets: list[Sheet]) -> list[list[Layer]]:
    """Each sheet has numbered its colors by itself, but one set of pens draws them all."""
    lent = [
        dict(pair for pair in _sole_pens(it.layers).items() if pair in it._lent_pens.items())
        for it in sheets
    ]
    both = list(zip(sheets, lent, strict=True))
    stated = [it for sheet, own in both for it in sheet.layers if it.color not in own]
    pens, taken = {it.color: it.pen for it in reversed(stated)}, {it.pen for it in stated}
    for color, pen in (pair for own in lent for pair in own.items()):
        if color not in pens:
            pens[color] = _free_pen(taken) if pen in taken else pen
            taken.add(pens[color])
    return [
        [
            dataclasses.replace(it, pen=pens[it.color]) if it.color in own else it
            for it in sheet.layers
        ]
        for sheet, own in both
    ]


def request(sheets: list[Sheet], keywords: dict[str, Any]) -> _native.Request:
    made = _planning.request("sheets", keywords)
    try:
        both = zip(sheets, _with_common_pens(sheets), strict=True)
        made.set_sheets([((it.width, it.height), list(map(vars, layers))) for it, layers in both])
    except (TypeError, OverflowError) as error:
        remedy = "give a pen as a whole number from 1, and a width or a speed as a number"
        raise Error(f"a layer has a value of the wrong kind; {remedy}") from error
    return made


def unpacked(packed: list[Packed]) -> list[Sheet]:
    sheets = [Sheet() for _ in packed]
    for sheet, (size, layers) in zip(sheets, packed, strict=True):
        sheet.width, sheet.height = size
        sheet.layers = [Layer(**fields) for fields in layers]
    sole = _sole_pens(it for sheet in sheets for it in sheet.layers)
    for sheet in sheets:
        sheet._lent_pens = {it.color: it.pen for it in sheet.layers if it.color in sole}
    return sheets
