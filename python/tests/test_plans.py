"""A plan is the one that the command makes."""

import io
import multiprocessing
import os
import pickle
import shlex
import shutil
import signal
import threading
import warnings
from datetime import timedelta
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import penwalk
import pytest
from penwalk import patterns
from PIL import Image, ImageDraw

pytestmark = pytest.mark.filterwarnings("ignore::penwalk.PlotWarning")
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="90mm" height="90mm" viewBox="0 0 90 90">
<rect x="20" y="20" width="9" height="9" fill="red"/><path d="M40 40H80" stroke="blue"/></svg>"""
ENDLESS = {"search": 10**9, "from_": 1}


@pytest.fixture(autouse=True)
def inputs(desk, root):
    Path("a.svg").write_text(SVG)
    Path("a.txt").write_text("Hi")
    shutil.copy(root / "tests/data/inputs/relative.hpgl", "a.hpgl")
    picture = Image.new("L", (80, 60), "white")
    ImageDraw.Draw(picture).ellipse((10, 10, 70, 50), outline="black", width=3)
    picture.save("a.png")


QUICK = {"optimize": "off"}
CASES = {
    "doodle --seed 7 --device axidraw": lambda: penwalk.doodle(seed=np.int64(7), device="axidraw"),
    "doodle --search 3 --from 5 --sheet 2": lambda: penwalk.doodle(search=3, from_=5, sheet=2.0),
    "doodle --digits 72 --paper 90x80 --offset 1,2 --margin 1.5cm": lambda: penwalk.doodle(
        digits=72, paper=(90, 80), offset=("1mm", 2), margin=np.float32(15), seed=None, fit=False
    ),
    "doodle --seed 1 --shape heart --paper 50x50 --pitch 4": lambda: penwalk.doodle(
        seed=1, shape="heart", paper="50x50", pitch=4
    ),
    "plot a.svg --pens red,blue --layer-speed red=9 --scale 1:2": lambda: penwalk.plan(
        Path("a.svg"), pens=("red", "blue"), layer_speed={"red": 9}, scale="1:2"
    ),
    "plot a.svg --fill red=hatch --hatch-angle 30 --pens black": lambda: penwalk.plan(
        "a.svg", fill={"red": "hatch"}, hatch_angle=30, pens="black", mirror=np.False_
    ),
    "plot a.svg a.svg --page 1": lambda: penwalk.plan(["a.svg", Path("a.svg")], page=[1]),
    "photo a.png --seed 1 --style spiral --pen-width 3 --within 90s": lambda: penwalk.photo(
        "a.png", seed=1, style="spiral", pen_width=3, within=timedelta(minutes=1.5)
    ),
    "trace a.png": lambda: penwalk.trace("a.png"),
    "write a.txt --hand 0.5 --seed 2": lambda: penwalk.write("a.txt", hand=0.5, seed=2),
    "chart --device axidraw --speeds 10,20 --set pen.lower_seconds=0.5": lambda: penwalk.chart(
        device="axidraw", speeds=np.array([10, 20]), set={"pen.lower_seconds": 0.5}
    ),
    "send a.hpgl": lambda: penwalk.verbatim("a.hpgl"),
    "patterns sheets --players Al,Bo --only tally --optimize off": lambda: patterns.sheets(
        players=["Al", "Bo"], only="tally", **QUICK
    ),
    "patterns puzzles --count 1 --seed 1 --difficulty easy --optimize off": lambda: (
        patterns.puzzles(count=1, seed=1, difficulty="easy", **QUICK)
    ),
    "patterns master --seed 1 --difficulty easy --optimize off": lambda: patterns.master(
        seed=1, difficulty="easy", **QUICK
    ),
}


@pytest.mark.parametrize("words", CASES)
def test_the_summary_and_the_file_are_those_of_the_command(words, command):
    plan, printed = CASES[words](), command(*words.split(), "-o", "command.html")
    # Only the wording of warnings differs.
    assert plan.summary == printed | {"files": [], "warnings": list(map(str, plan.warnings))}
    assert plan.save("module.html") == [Path("module.html")]
    assert plan.warnings or Path("module.html").read_text() == Path("command.html").read_text()


def test_the_shown_command_repeats_what_was_left_to_chance(command):
    plan = penwalk.doodle()
    command(*shlex.split(plan.command)[1:], "-o", "again.svg")
    assert Path("again.svg").read_bytes() == plan.to_bytes("svg")


def test_a_file_may_be_in_memory_or_have_any_name():
    lines, odd = penwalk.plan("a.svg").lines(), os.fsdecode(b"\xff.svg")
    shutil.copy("a.svg", odd)
    with open("a.svg", "rb") as opened:
        for given in (SVG.encode(), io.StringIO(SVG), opened, odd):
            assert penwalk.plan(given).lines() == lines
    written = penwalk.write(text="Hi")
    assert (written.lines(), written.command) == (penwalk.write("a.txt").lines(), None)


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: penwalk.doodle(sede=7), "usage", "`sede`; perhaps `seed` is meant"),
        (lambda: penwalk.doodle(seed=7.5), "usage", "`seed` is 7.5; write a whole number"),
        (lambda: penwalk.doodle(fit="no"), "usage", '`fit` cannot be "no"'),
        (lambda: penwalk.doodle(margin=float("nan")), "usage", "`margin` cannot be nan"),
        (lambda: penwalk.doodle(colors={"red", "blue"}), "usage", "`colors` cannot be"),
        (lambda: penwalk.doodle(seed=1, from_=2), "usage", "`seed` and `from_`"),
        (lambda: penwalk.doodle(shape="heart", word="a"), "usage", "give one of them"),
        (lambda: penwalk.doodle(output="a.svg"), "usage", "save it"),
        (lambda: penwalk.doodle(device="axi"), "usage", r"`penwalk.devices\(\)` lists"),
        (lambda: penwalk.plan([(0, 0), (1, 1)]), "usage", "`penwalk.Sheet`"),
        (lambda: penwalk.plan("gone.svg"), "unreadable", "gone.svg"),
        (lambda: penwalk.plan("<svg/>"), "usage", "as bytes"),
        (lambda: penwalk.Sheet("a4").add([1, 2], [3, 4]), "usage", r"zip\(xs, ys\)"),
        (lambda: penwalk.write("Dear Ann"), "unreadable", "`text`"),
        (lambda: penwalk.plan("a.svg").save("a.svg"), "usage", "which is being read"),
        (lambda: penwalk.plan("a.svg").save("no/b.svg"), "unwritable", "no folder"),
        (lambda: penwalk.plan("a.svg").to_bytes("svg", sheet=2), "usage", "no sheet 2"),
        (lambda: penwalk.plan("a.svg").plot(), "usage", "`port`"),
        (lambda: penwalk.chart(device="axidraw").save("a.nc"), "usage", 'write_for="grbl-servo"'),
        (penwalk.resume, "no_plot", "no interrupted plot"),
    ],
)
def test_an_error_has_a_kind_and_a_remedy(attempt, kind, words):
    with pytest.raises(penwalk.Error, match=words) as failure:
        attempt()
    assert failure.value.kind == kind and "--" not in str(failure.value)


def test_an_error_keeps_its_figures_in_a_pickle():
    with pytest.raises(penwalk.Error, match="add `center=True` or `fit=True`") as failure:
        penwalk.plan("a.svg", paper=(70, 70))
    twin = pickle.loads(pickle.dumps(failure.value))
    assert (type(twin), str(twin), twin.kind) == (penwalk.Error, str(failure.value), "off_paper")
    assert twin.details == {"right_mm": pytest.approx(10)}


def test_a_blank_sheet_is_planned_with_a_warning():
    with pytest.warns(penwalk.PlotWarning, match="has no lines"):
        assert penwalk.plan(penwalk.Sheet()).lines() == []


def test_a_misspelled_device_gets_a_suggestion():
    with pytest.raises(penwalk.Error, match=r"perhaps axidraw is meant.*penwalk\.devices"):
        penwalk.doodle(device="AxiDrwa")
    with pytest.raises(penwalk.Error, match=r'"laser"; `penwalk.devices'):
        penwalk.doodle(device="laser")


def test_a_warning_points_at_the_caller(two_pens):
    with pytest.warns(penwalk.PlotWarning, match="`hatch` has no effect") as issued:
        plan = penwalk.plan(two_pens, hatch=True)
    assert [(it.filename, it.message) for it in issued] == [(__file__, plan.warnings[0])]
    assert plan.warnings[0].kind == "idle_setting"


@pytest.mark.parametrize("format", ["svg", "pdf", "hpgl", "gcode"])
def test_a_saved_file_reads_back(format, two_pens):
    plan = penwalk.plan(two_pens)
    [saved] = plan.save(f"out.{format}")
    assert saved.read_bytes() == plan.to_bytes(format)
    length = penwalk.plan(saved).summary["pen_down_mm"]
    assert length == pytest.approx(plan.summary["pen_down_mm"], rel=0.01)


def test_several_sheets_are_numbered(two_pens):
    plan = penwalk.plan([two_pens, two_pens])
    first, second = plan.save(Path("out.svg"), show_travel=True)
    assert first != second and "Travel" in second.read_text()
    assert b"Travel" not in plan.to_bytes("svg", sheet=2)


def test_a_notebook_gets_a_picture_of_a_modest_size(two_pens):
    two_pens.add([(100, 100), (500, 100)])
    picture = ElementTree.fromstring(two_pens._repr_svg_())
    assert (picture.get("height"), picture[0].get("fill")) == ("600", "white")
    assert len(picture.findall(".//{*}path")) == 3
    huge = penwalk.Sheet()
    huge.add(np.linspace(20 + 20j, 90 + 90j, 30_000))
    plan = penwalk.plan(huge, **QUICK)
    pixels = Image.open(io.BytesIO(plan._repr_png_())).convert("L")
    assert plan._repr_svg_() is None
    assert (pixels.size, pixels.getpixel((100, 100)) < 128) == ((424, 600), True)


def test_ctrl_c_ends_long_work():
    told = []
    is_working = threading.Event()

    def press_ctrl_c():
        is_working.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press_ctrl_c, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        penwalk.doodle(**ENDLESS, progress=lambda it: (told.append(it), is_working.set()))
    assert told[0].stage == "searching" and 0 <= told[0].done < 1


def strokes_of_a_trace():
    return penwalk.trace("a.png").summary["strokes"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_plan_after_its_parent_has():
    strokes = strokes_of_a_trace()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: Path("strokes").write_text(str(strokes_of_a_trace())), daemon=True
    )
    child.start()
    child.join(60)
    assert Path("strokes").read_text() == str(strokes)


def with_pens(pens, colors):
    sheet = penwalk.Sheet()
    for row, (pen, color) in enumerate(zip(pens, colors, strict=True), 2):
        sheet.add([(30, 20 * row), (90, 20 * row)], color, layer="a", pen=pen, width=row / 10)
    return sheet


@pytest.mark.parametrize("pens", [[1, 2, 3], [3, 1, 2], [1, 2, 1], [2, 2, 5]])
@pytest.mark.parametrize("colors", [["black"] * 3, ["red", "blue", "green"]])
def test_a_saved_svg_file_keeps_the_pens_of_layers_with_one_name(pens, colors):
    penwalk.plan(with_pens(pens, colors), optimize="off").save("a.svg")
    layers = penwalk.plan("a.svg", optimize="off").sheets()[0].layers
    assert [it.pen for it in sorted(layers, key=lambda it: it.lines()[0][0][1])] == pens


@pytest.mark.parametrize("device", [None, "hp7475a", "axidraw"])
def test_an_hpgl_file_warns_of_pens_that_it_cannot_stop_for(device):
    plan = penwalk.plan(with_pens([1, 7], ["red", "blue"]), device=device)
    other = "hp7475a" if device == "axidraw" else None
    for write in lambda: plan.save("a.hpgl", write_for=other), lambda: plan.to_bytes("hpgl"):
        with pytest.warns(penwalk.PlotWarning, match="pens past 6") as caught:
            write()
        assert len(caught) == 1
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        plan.to_bytes("gcode")
        plan.save("a.hpgl", write_for="draftmaster")


def test_a_list_of_sheets_and_files_is_told_how_to_join_them(two_pens):
    penwalk.plan(two_pens).save("a.svg")
    with pytest.raises(penwalk.Error, match=r"together.*\.sheets\(\)"):
        penwalk.plan([two_pens, "a.svg"])
    joined = penwalk.plan([two_pens, *penwalk.plan("a.svg").sheets()], device="axidraw")
    assert len(joined.plot("sim").ink()) == 2


def test_nobody_is_told_to_make_a_folder_named_for_the_home_folder(two_pens):
    with pytest.raises(penwalk.Error, match="in full"):
        penwalk.plan(two_pens).save("~/a.svg")
