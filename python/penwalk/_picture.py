"""The picture that a notebook shows."""

import re

from . import _native

_LONGER_SIDE_PIXELS = 600
# A notebook keeps every picture in its file, and this many points take about 300 kB as SVG.
_MOST_POINTS_AS_SVG = 20_000


class Pictured:
    """Shows its first sheet in a notebook: as SVG, or as PNG if it has many points."""

    def _shown(self) -> _native.Plan:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        plan = self._shown()
        if plan.points_on_first_sheet() > _MOST_POINTS_AS_SVG:
            return None
        svg = plan.to_bytes("svg", 1)[0].decode()
        root = re.search(r'<svg ([^>]*)width="([\d.]+)mm" height="([\d.]+)mm"([^>]*)>', svg)
        if root is None:
            return svg
        width, height = float(root[2]), float(root[3])
        scale = _LONGER_SIDE_PIXELS / max(width, height)
        size = f'width="{width * scale:.0f}" height="{height * scale:.0f}"'
        # A file has no paper, lest that be plotted. Here it must show on any background.
        tint = re.search(r"background:(#\w+)", root[4])
        paper = f'fill="{tint[1] if tint else "white"}" stroke="#bbb" stroke-width="{2 / scale:g}"'
        head = f'<svg {root[1]}{size}{root[4]}>\n<rect width="100%" height="100%" {paper}/>'
        return head + svg[root.end() :]

    def _repr_png_(self) -> bytes:
        return self._shown().thumbnail(_LONGER_SIDE_PIXELS)
