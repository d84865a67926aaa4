"""Draws plot times, as shares of plain vpype's, in an SVG dot chart."""

from html import escape

LEFT, TOP, WIDTH, ROW = 150, 70, 580, 24
LONGEST = 1.3
TITLE = "Modeled plot time as a share of plain vpype's (less is better)"
COLORS = ("#999999", "#e69f00", "#0072b2", "#009e73")


def chart(rows: dict[str, list[float]], legend: list[str]) -> str:
    """One line for each row, with a dot for each entry of the legend."""

    def x(share: float) -> float:
        return round(LEFT + WIDTH * min(share, LONGEST) / LONGEST, 1)

    def dot(cx: float, cy: float, series: int) -> str:
        # Earlier dots are larger, so that they show behind later ones.
        return f'<circle cx="{cx}" cy="{cy}" r="{8 - 1.3 * series:.1f}" fill="{COLORS[series]}"/>'

    bottom = TOP + ROW * len(rows)
    width, height = LEFT + WIDTH + 30, bottom + 30
    size = f'width="{width}" height="{height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">',
        f'<rect {size} fill="white"/>',
        f'<text x="{LEFT}" y="22" font-weight="bold">{TITLE}</text>',
    ]
    left = LEFT + 8
    for series, name in enumerate(legend):
        parts += [
            dot(left, 44, series),
            f'<text x="{left + 13}" y="48">{escape(name)}</text>',
        ]
        left += 45 + 7 * len(name)
    for share in (0, 0.25, 0.5, 0.75, 1, 1.25):
        color = "#555555" if share == 1 else "#dddddd"
        parts += [
            f'<path d="M{x(share)} {TOP - 8}V{bottom}" stroke="{color}"/>',
            f'<text x="{x(share)}" y="{bottom + 18}" text-anchor="middle">{share:g}</text>',
        ]
    for index, (name, shares) in enumerate(rows.items()):
        y = TOP + ROW * index + 8
        parts += [
            f'<text x="{LEFT - 10}" y="{y + 4}" text-anchor="end">{escape(name)}</text>',
            f'<path d="M{LEFT} {y}H{x(max(shares))}" stroke="#eeeeee"/>',
            *(dot(x(share), y, series) for series, share in enumerate(shares)),
        ]
    return "\n".join([*parts, "</svg>\n"])
