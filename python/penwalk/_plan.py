"""Plans, and what has come of plotting one."""

import functools
import json
import os
from pathlib import Path
from typing import Any, Literal

from . import _native, _plotting, _sheet
from ._picture import Pictured
from ._problems import Error, PlotWarning, warn
from ._progress import OnProgress

FileName = str | os.PathLike[str]
Format = Literal["svg", "png", "pdf", "html", "hpgl", "gcode"]


def _warnings(listed: str) -> list[PlotWarning]:
    return [PlotWarning(**fields) for fields in json.loads(listed)]


def _warn_of(listed: str) -> None:
    for warning in _warnings(listed):
        warn(warning)


class _Saved(Pictured):
    """What can be written to files."""

    _plan: _native.Plan
    _plotting: _native.Plotting | None = None

    def save(
        self,
        output: FileName,
        *,
        format: Format | None = None,
        write_for: FileName | None = None,
        show_travel: bool = False,
        show_reach: bool = False,
    ) -> list[Path]:
        """Writes a file atomically, and gives the paths that were written.

        Several sheets go into numbered files, unless the format is PDF or HTML.

        Args:
            output: Its name, which ends in .svg, .png, .pdf, .html, .hpgl or .gcode.
            format: The format of a file whose name does not tell.
            write_for: The plotter that HP-GL or G-code is for, if not the plan's own.
            show_travel: Whether a picture shows the pen's travel.
            show_reach: Whether it shows how far the pen reaches.
        """
        settings = {
            "write_for": write_for and os.fspath(write_for),
            "show_travel": bool(show_travel),
            "show_reach": bool(show_reach),
        }
        files, warnings = self._plan.save(output, format, json.dumps(settings), self._plotting)
        _warn_of(warnings)
        return files


class Plan(_Saved):
    """Sheets that are laid out, optimized and checked, ready to be shown, saved or plotted.

    `penwalk.plan`, `penwalk.doodle` and the other sources make one. It never changes.
    """

    title: str
    """What it is called in files and journals."""
    warnings: list[PlotWarning]
    """What you should know before plotting. Each was also issued through `warnings.warn`."""

    def __init__(self, plan: _native.Plan) -> None:
        self._plan = plan
        self.title = plan.title()
        self.warnings = _warnings(plan.warnings())

    @functools.cached_property
    def summary(self) -> dict[str, Any]:
        """The fields that the command prints with `--json`, such as "seconds" and "strokes"."""
        return {
            **json.loads(self._plan.summary()),
            **json.loads(self._plan.source_fields()),
            "files": [],
            "warnings": [str(warning) for warning in self.warnings],
            "warning_kinds": [warning.kind for warning in self.warnings],
        }

    @property
    def command(self) -> str | None:
        """The shell command that gives the same plan. What is drawn from memory has none."""
        return self._plan.command()

    def sheets(self) -> list[_sheet.Sheet]:
        """A copy of the sheets, whose lines are in the order and the directions of plotting."""
        return _sheet.unpacked(self._plan.sheets())

    def lines(self) -> list[_sheet.Line]:
        """The lines of all those sheets, each as a list of (x, y) in millimeters."""
        return [line for sheet in self.sheets() for line in sheet.lines()]

    def to_bytes(self, format: Format, *, sheet: int | None = None) -> bytes:
        """The content of a file, of all sheets or of one, counted from 1.

        HP-GL and G-code are for the plan's plotter if it speaks them, or else for the usual one.
        """
        if sheet is not None and sheet < 1:
            raise Error(f"there is no sheet {sheet}; sheets are counted from 1")
        content, warnings = self._plan.to_bytes(format, sheet)
        _warn_of(warnings)
        return content

    def plot(
        self,
        port: FileName | None = None,
        *,
        ask: _plotting.Ask | None = None,
        yes: bool = False,
        progress: OnProgress | None = None,
        at_origin: bool = False,
        log: FileName | None = None,
    ) -> "Plotted":
        """Plots it, and returns once the machine has finished.

        It starts at once, with whatever pen is in the machine, so put in the first layer's.
        Ctrl-C, or an exception from `ask` or `progress`, first stops the plot with the pen up, and
        is then raised. `penwalk.resume` finishes a plot that has ended early for any reason.

        Args:
            port: A serial port, "tcp://HOST:PORT", "auto" or "sim", if the plan names none.
            ask: Is given each `Question`, such as for another pen, in place of `input`. It returns
                True once that is done, or False to stop. For paper it may return "again" or "skip".
            yes: Ask nothing, and go on at each stop.
            progress: Is given a `Progress` whenever more is proved drawn.
            at_origin: The pen stands over the page's origin, whatever the controller believes.
            log: A file to which every byte to and from the machine is added.
        """
        name = None if port is None else os.fspath(port)
        plotting = self._plan.plot(name, bool(at_origin), bool(yes), log)
        return Plotted(self._plan, plotting, **_plotting.attend(plotting, ask, progress))

    def __repr__(self) -> str:
        figures = json.loads(self._plan.summary())
        shown = (f"{it}={figures[it]!r}" for it in ("pages", "strokes", "seconds", "device"))
        return f"<penwalk.Plan {self.title!r}: {', '.join(shown)}>"

    def _shown(self) -> _native.Plan:
        return self._plan


class Plotted(_Saved):
    """A plot that is done. After the port "sim", its pictures show what the simulated pen drew."""

    seconds: float
    """How long it took, on a simulator by its own clock. It is 0 after tracing only the frame."""
    is_proved: bool
    """Whether the machine has said that it is done. One that never answers was only sent it."""

    _plotting: _native.Plotting

    def __init__(
        self, plan: _native.Plan, plotting: _native.Plotting, seconds: float, is_proved: bool
    ) -> None:
        self._plan, self._plotting = plan, plotting
        self.seconds, self.is_proved = seconds, is_proved

    def ink(self) -> list[_sheet.Sheet]:
        """What a simulator's pen drew. A real plotter gives no sheets."""
        return _sheet.unpacked(self._plotting.ink())

    def __repr__(self) -> str:
        return f"<penwalk.Plotted in {self.seconds:g} seconds>"

    def _shown(self) -> _native.Plan:
        return next((sheet._shown() for sheet in self.ink()), self._plan)
