"""Every form of line goes in as it is meant, or is refused."""

import copy
import math
import pickle
from fractions import Fraction

import numpy as np
import penwalk
import pytest
import shapely

A = [(1, 2), (3, 4), (5, 9)]
B = [(7, 8), (9, 6), (2, 1)]
OUTER = [(0, 0), (9, 0), (9, 9), (0, 0)]
HOLE = [(5, 1), (8, 1), (8, 4), (5, 1)]
POLYGON = shapely.Polygon(OUTER, [HOLE])


def added(lines, **keywords):
    sheet = penwalk.Sheet()
    sheet.add(lines, **keywords)
    return sheet.lines()


def as_complex(line):
    return [complex(*point) for point in line]


@pytest.mark.parametrize(
    "line",
    [
        A,
        tuple(map(list, A)),
        zip(*zip(*A, strict=True), strict=True),
        [(Fraction(x), np.float32(y)) for x, y in A],
        list(np.array(A)),
        as_complex(A),
        *(np.array(A, kind) for kind in ("f8", ">f8", "f4", "f2", "i8", "u1", "O")),
        np.asfortranarray(A, float),
        np.array([(y, 0, x) for x, y in A[::-1]], float)[::-1, ::-2],
        np.ma.array(A),
        *(np.array(as_complex(A), kind) for kind in ("c8", "c16")),
        shapely.LineString([(*point, 40) for point in A]),
    ],
)
def test_one_line(line):
    assert added(line) == [A]


@pytest.mark.parametrize(
    "lines",
    [
        [A, B],
        [[A], [], [[B]]],
        (line for line in (A, B)),
        np.array([A, B]),
        np.array([[A], [B]]),
        np.array([as_complex(A), as_complex(B)]),
        [np.array(A), np.empty((0, 2), int), np.array(B)],
        [np.array(A, "u1"), np.array(B, "f4")],
        [np.array(as_complex(A)), np.array(as_complex(B))],
        [np.array(as_complex(A)), B],
        np.array([shapely.LineString(A), shapely.LineString(B)]),
    ],
)
def test_many_lines(lines):
    assert added(lines) == [A, B]


@pytest.mark.parametrize(
    ("shape", "lines"),
    [
        (shapely.Point(1, 2), [[(1, 2)]]),
        (shapely.MultiPoint(A), [[point] for point in A]),
        (shapely.LinearRing(OUTER), [OUTER]),
        (shapely.MultiLineString([A, B]), [A, B]),
        (POLYGON, [OUTER, HOLE]),
        (shapely.MultiPolygon([POLYGON, shapely.Polygon(HOLE)]), [OUTER, HOLE, HOLE]),
        (shapely.GeometryCollection([shapely.LineString(A), POLYGON]), [A, OUTER, HOLE]),
        *((kind(), []) for kind in (shapely.Point, shapely.Polygon, shapely.GeometryCollection)),
    ],
)
def test_geometry(shape, lines):
    class Foreign:
        __geo_interface__ = shape.__geo_interface__

    feature = {"type": "Feature", "geometry": shape.__geo_interface__}
    features = {"type": "FeatureCollection", "features": [feature]}
    assert added(shape) == added(Foreign()) == added(features) == lines


def test_dots_and_lines_of_two_points_are_told_apart():
    assert added((3, 4)) == added(np.array([3, 4])) == added([[(3, 4)]]) == [[(3, 4)]]
    assert added(np.array(A)[:, None]) == [[point] for point in A]
    assert added([A[:2], B[:2]]) == added(np.array([A[:2], B[:2]])) == [A[:2], B[:2]]
    assert added([0, 3 + 4j]) == [[(0, 0), (3, 4)]]
    assert added([np.array(as_complex(A)), np.array([3.0, 4.0])]) == [A, [(3, 4)]]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([A, [(0, 0), (math.nan, 1)]], r"point 1 of line 1, .* \(nan, 1\), which is not finite"),
        (np.array([[0, 0], [1, np.inf]]), "not finite"),
        (np.ma.masked_equal(A, 3), "point 1 of line 0"),
        ([(0, 0), (1e9, 0)], "not on any page"),
        ([(0, 0), (10**400, 0)], "no point"),
        (np.array(A).T, r"shape \(2, 3\).*column_stack"),
        ([np.zeros((4, 3))], r"shape \(4, 3\)"),
        ([[1, 2, 3], [4, 5, 6]], "no point"),
        ([(1, 2), (3,), (4, 5, 6)], r"\(3,\) is no point"),
        ([(1, 2), (3, None)], "no point"),
        ([(1, 2), B[:2]], "no point"),
        (np.array([["1", "2"]]), "no coordinates"),
        ("M 0 0 L 1 1", "cannot draw"),
        ({(1, 2): "a", (3, 4): "b"}, "cannot draw"),
        (None, "cannot draw"),
    ],
)
def test_what_is_no_line_is_refused_and_adds_nothing(lines, words):
    sheet = penwalk.Sheet()
    with pytest.raises(penwalk.Error, match=words) as refusal:
        sheet.add(lines)
    assert (refusal.value.kind, sheet.layers) == ("usage", [])


def test_units_and_papers():
    assert np.allclose(added([(96, 0), (0, 48)], unit="px"), [[(25.4, 0), (0, 12.7)]])
    wide, own = penwalk.Sheet("a4", landscape=True), penwalk.Sheet(np.array([90, 50]))
    assert (wide.width, wide.height, own.width, own.height) == (297, 210, 90, 50)
    for paper in ("a9", (100, "3in"), (100, -1), None):
        with pytest.raises(penwalk.Error, match="is no paper"):
            penwalk.Sheet(paper)


def test_each_color_has_a_pen_and_like_lines_share_a_layer():
    sheet = penwalk.Sheet()
    for color, more in [("red", {}), ("blue", {}), ("red", {}), ("#f00", {"speed": 9})]:
        sheet.add(A, color, **more)
    sheet.add(B, layer="frame", pen=np.int64(5), width=1)
    layers = penwalk.plan(sheet, optimize="off").sheets()[0].layers
    assert [(it.name, it.pen, it.speed, it.width, len(it.lines())) for it in layers] == [
        ("red", 1, None, 0.3, 2),
        ("blue", 2, None, 0.3, 1),
        ("#f00", 1, 9, 0.3, 1),
        ("frame", 5, None, 1, 1),
    ]
    assert layers[3].arrays()[0].tolist() == list(map(list, B))
    sheet.add(B, pen=-1)
    with pytest.raises(penwalk.Error, match="a whole number from 1"):
        penwalk.plan(sheet)


@pytest.mark.parametrize(
    ("given", "pens"),
    [
        ([("red", None), ("blue", 1), ("red", None)], [2, 1]),
        ([("red", None), ("blue", 1), ("green", 2)], [3, 1, 2]),
        ([("red", 1), ("blue", 1)], [1, 1]),
        ([("red", None), ("red", 1), ("blue", 1)], [1, 1]),
    ],
)
def test_colors_share_a_pen_only_if_both_ask_for_it(given, pens):
    sheet = penwalk.Sheet()
    for color, pen in given:
        sheet.add(A, color, pen=pen)
    assert [layer.pen for layer in sheet.layers] == pens


@pytest.mark.parametrize(
    ("given", "pens"),
    [
        ([[("red", None)], [("blue", None)]], [[1], [2]]),
        ([[("red", None), ("blue", None)], [("green", None), ("red", None)]], [[1, 2], [3, 1]]),
        ([[("red", None)], [("blue", 1)]], [[2], [1]]),
        ([[("red", None)], [("red", 4)]], [[4], [4]]),
        ([[("red", 1)], [("blue", 1)]], [[1], [1]]),
        ([[("red", 1)], [("red", 2)]], [[1], [2]]),
    ],
)
def test_the_sheets_of_a_plan_have_one_set_of_pens(given, pens):
    sheets = [penwalk.Sheet() for _ in given]
    for sheet, colors in zip(sheets, given, strict=True):
        for row, (color, pen) in enumerate(colors):
            sheet.add(np.add(A, row), color, pen=pen)
    for _ in "planned", "planned again":
        sheets = penwalk.plan(sheets, optimize="off").sheets()
        assert [[it.pen for it in sheet.layers] for sheet in sheets] == pens


def test_sheets_from_files_get_the_pens_that_the_files_get_together():
    files = {"a.svg": ["red", "blue"], "b.svg": ["green", "red"]}
    for name, colors in files.items():
        sheet = penwalk.Sheet()
        for row, color in enumerate(colors):
            sheet.add(np.add(A, 5 * row), color)
        penwalk.plan(sheet).save(name)
    joined = [sheet for name in files for sheet in penwalk.plan(name).sheets()]
    for plan in penwalk.plan(joined), penwalk.plan(list(files)):
        pens = {(it.color, it.pen) for sheet in plan.sheets() for it in sheet.layers}
        assert pens == {("#ff0000", 1), ("#0000ff", 2), ("#008000", 3)}


def test_a_sheet_holds_a_copy_and_can_be_copied():
    points, sheet = np.array(A, float), penwalk.Sheet()
    sheet.add(points)
    points[:] = 0
    twins = [pickle.loads(pickle.dumps(sheet)), copy.deepcopy(sheet)]
    sheet.add(B)
    assert [twin.lines() for twin in twins] == [[A], [A]]
