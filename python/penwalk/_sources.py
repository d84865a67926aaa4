"""A function for each kind of drawing. Its keywords are the flags of its command."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, overload

from . import _making, _sheet
from ._making import File
from ._plan import FileName, Plan
from ._problems import Error
from ._progress import OnProgress
from ._sheet import Sheet

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords


@overload
def plan(
    drawing: Sheet | Sequence[Sheet],
    *,
    progress: OnProgress | None = None,
    **keywords: Unpack[_keywords.Sheets],
) -> Plan: ...
@overload
def plan(
    drawing: File | Sequence[FileName],
    *,
    progress: OnProgress | None = None,
    **keywords: Unpack[_keywords.File],
) -> Plan: ...
def plan(drawing: Any, *, progress: OnProgress | None = None, **keywords: Any) -> Plan:
    """Lays out and optimizes your own sheets, or an SVG, PDF, DXF, HP-GL or G-code file.

    Nothing moves, and no file is written.

        penwalk.plan(sheet, device="axidraw", fit=True, margin=15)

    Args:
        drawing: A `Sheet`, a file's name, its bytes, an open file, or a list of sheets or of names.
        progress: Is given a `Progress` now and then during slow work.
        keywords: The flags of `penwalk plot --help`, with _ for -.
    """
    is_one = isinstance(drawing, str | bytes | bytearray) or hasattr(drawing, "read")
    parts = list(drawing) if isinstance(drawing, Iterable) and not is_one else [drawing]
    if all(isinstance(part, Sheet) for part in parts):
        return _making.of_request(_sheet.request(parts, keywords), progress)
    if is_one:
        return _making.of_file("file", drawing, keywords, progress)
    if all(isinstance(part, str | os.PathLike) for part in parts):
        return _making.of_file("file", parts[0], {"more_files": parts[1:], **keywords}, progress)
    if all(isinstance(part, Sheet | str | os.PathLike) for part in parts):
        remedy = "put `*penwalk.plan(file).sheets()` in place of each file"
        raise Error(f"cannot plan sheets and files together; {remedy}")
    remedy = "give a file, or add the lines to a `penwalk.Sheet` and give that"
    raise Error(f"cannot plan this {type(drawing).__name__}; {remedy}")


def doodle(*, progress: OnProgress | None = None, **keywords: Unpack[_keywords.Doodle]) -> Plan:
    """Plans one of Monro's doodles, or one line that fills a shape or draws a picture.

    The keywords are the flags of `penwalk doodle --help`, as in `doodle(seed=7, style="ribbon")`.
    """
    return _making.of_keywords("doodle", keywords, progress)


def photo(
    file: File, *, progress: OnProgress | None = None, **keywords: Unpack[_keywords.Photo]
) -> Plan:
    """Plans a photograph as a doodle, an engraving, a sketch, dots or one line.

    The keywords are the flags of `penwalk photo --help`, as in `photo("cat.jpg", style="sketch")`.
    """
    return _making.of_file("photo", file, keywords, progress)


def trace(
    file: File, *, progress: OnProgress | None = None, **keywords: Unpack[_keywords.Trace]
) -> Plan:
    """Plans the center lines of a scanned or photographed drawing.

    The keywords are the flags of `penwalk trace --help`, as in `trace("scan.jpg", fill="hatch")`.
    """
    return _making.of_file("trace", file, keywords, progress)


def write(
    file: File | None = None,
    *,
    text: str | None = None,
    progress: OnProgress | None = None,
    **keywords: Unpack[_keywords.Write],
) -> Plan:
    """Plans plain text, from a `file` or given as `text`, wrapped over pages.

    The keywords are the flags of `penwalk write --help`, as in `write(text="Hello", size="14pt")`.
    """
    if file is None and isinstance(text, str):
        file = text.encode(errors="replace")
    elif file is None or text is not None:
        raise Error("`write` takes one thing to write; give a file, or a string as `text`")
    elif isinstance(file, str) and file != "-" and not os.path.lexists(file):
        remedy = "check the name, or give words that are to be written as `text`"
        raise Error(f"there is no file {reprlib.repr(file)}; {remedy}", "unreadable")
    return _making.of_file("write", file, keywords, progress)


def chart(*, progress: OnProgress | None = None, **keywords: Unpack[_keywords.Chart]) -> Plan:
    """Plans a small chart of speeds against pen heights, to choose from for a new pen.

    The keywords are the flags of `penwalk chart --help`, as in `chart(device="axidraw")`.
    """
    return _making.of_keywords("chart", keywords, progress)


def verbatim(file: File, **keywords: Unpack[_keywords.Verbatim]) -> Plan:
    """Checks an HP-GL or G-code file against the bed. Its plan's `plot` sends it as it is.

    The keywords are the flags of `penwalk send --help`.
    """
    return _making.of_file("verbatim", file, keywords, None)


def resume(id: str | None = None, **keywords: Unpack[_keywords.Resume]) -> Plan:
    """Plans what is left of an interrupted plot: the latest, or the one with this `id`.

    The keywords are the flags of `penwalk resume --help`, as in `resume(back="5cm").plot("auto")`.
    """
    return _making.of_keywords("resume", {**keywords, "id": id}, None)
