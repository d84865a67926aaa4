"""Plots, judged by the simulator's ink."""

import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import penwalk
import pytest
import shapely


def ink(sheet):
    return shapely.MultiLineString(sheet.lines())


def test_a_plan_for_no_plotter_is_simulated_as_it_was_planned():
    plan, told = penwalk.doodle(), []
    plotted = plan.plot("sim", progress=told.append)
    assert ink(plotted.ink()[0]).hausdorff_distance(ink(plan)) < 0.1
    assert plotted.is_proved and plotted.seconds > 1
    assert told[-1] == ("plotting", 1, 0)


@pytest.mark.parametrize("paper", ["a4", "a1", "a0"])
def test_even_if_it_runs_to_the_edge_of_large_paper(paper):
    sheet = penwalk.Sheet(paper)
    sheet.add([(0, 0), (sheet.width, sheet.height)])
    [drawn] = penwalk.plan(sheet).plot("sim").ink()
    assert ink(drawn).hausdorff_distance(ink(sheet)) < 0.1


def test_a_simulated_plot_is_that_of_the_command(command):
    printed = command(*shlex.split("doodle --digits 72 --device axidraw --port sim -o a.svg"))
    plotted = penwalk.doodle(digits=72, device="axidraw", port="sim").plot()
    plotted.save("b.svg")
    assert Path("b.svg").read_text() == Path("a.svg").read_text()
    assert plotted.seconds == printed["plotted_seconds"]


@pytest.fixture
def plan(two_pens):
    return penwalk.plan(two_pens, device="axidraw")


def drew_all_once(plotter, plan):
    return plotter.drawn_mm() == pytest.approx(plan.summary["pen_down_mm"], abs=2)


def test_another_pen_is_asked_for_by_input(plan, plotter, monkeypatch):
    prompts = []
    monkeypatch.setattr("builtins.input", lambda prompt: prompts.append(prompt) or "")
    assert plan.plot(Path(plotter.port)).ink() == []
    assert len(prompts) == 1 and "red" in prompts[0]
    assert drew_all_once(plotter, plan)


@pytest.mark.parametrize("typed", ["No", "q"])
def test_a_typed_refusal_stops_the_plot(typed, plan, plotter, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: typed)
    with pytest.raises(penwalk.Error, match="The plot is saved"):
        plan.plot(plotter.port)
    assert plotter.drawn_mm() == pytest.approx(70, abs=0.5)


def test_with_yes_nothing_is_asked(plan, plotter):
    plan.plot(plotter.port, yes=True, ask=pytest.fail, log="talk.log")
    assert drew_all_once(plotter, plan) and "SP," in Path("talk.log").read_text()


@pytest.mark.parametrize(
    ("ask", "kind"),
    # Under pytest there is no keyboard.
    [(None, "needs_answer"), (print, "needs_answer"), (lambda _: False, "interrupted")],
)
def test_without_a_yes_the_second_pen_waits(ask, kind, plan, plotter):
    with pytest.raises(penwalk.Error, match=r"The pen is up.*penwalk\.resume\(port=") as failure:
        plan.plot(plotter.port, ask=ask)
    assert (failure.value.kind, failure.value.details["pen_is_up"]) == (kind, True)
    rest = penwalk.resume(failure.value.details["id"])
    assert rest.summary["pen_down_mm"] == plan.summary["layers"][1]["pen_down_mm"]
    assert plotter.drawn_mm() == pytest.approx(70, abs=0.5)


def test_an_exception_in_a_callback_leaves_a_plot_that_can_be_resumed(plan, plotter):
    with pytest.raises(ZeroDivisionError):
        plan.plot(plotter.port, ask=lambda _: 1 / 0)
    asked = []
    penwalk.resume().plot(plotter.port, ask=lambda it: asked.append(it.topic) is None)
    assert asked == ["pen_change"] and drew_all_once(plotter, plan)


def test_a_port_of_an_unknown_plotter_needs_a_device(two_pens, plotter):
    with pytest.raises(penwalk.Error, match="what kind of plotter.*`device`"):
        penwalk.plan(two_pens).plot(plotter.port)


SCRIPT = """
import sys, penwalk
plan = penwalk.doodle(seed=7, device="axidraw", paper="a5", speed=10)
plan.plot(sys.argv[1], progress=lambda it: it.done > 0.1 and print("drawing", file=sys.stderr))
"""
FLAGS = shlex.split("doodle --seed 7 --device axidraw --paper a5 --speed 10 --events --port")


@pytest.mark.parametrize(
    ("program", "sign", "sent", "status"),
    [
        ([sys.executable, "-c", SCRIPT], "drawing", signal.SIGINT, -signal.SIGINT),
        ([sys.executable, "-c", SCRIPT], "drawing", signal.SIGTERM, -signal.SIGTERM),
        (["penwalk", *FLAGS], r'"done":0\.[1-8].*seconds_left', signal.SIGINT, 130),
    ],
)
def test_a_signal_stops_a_plot_with_the_pen_up(program, sign, sent, status, plotter):
    with subprocess.Popen(
        [*program, plotter.port],
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as sender:
        assert any(re.search(sign, line) for line in sender.stderr)
        sender.send_signal(sent)
        said = sender.stderr.read()
    assert (sender.returncode, "The pen is up" in said) == (status, True), said
    assert ("KeyboardInterrupt" in said) == (status == -signal.SIGINT)
    whole, rest = penwalk.doodle(seed=7, device="axidraw", paper="a5"), penwalk.resume(speed=50)
    assert 0 < rest.summary["pen_down_mm"] < whole.summary["pen_down_mm"]
    rest.plot(plotter.port)
    # What was drawn but not yet proved is drawn again.
    assert -2 < plotter.drawn_mm() - whole.summary["pen_down_mm"] < 100
