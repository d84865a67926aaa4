"""Sees a plot through: its questions, its progress, Ctrl-C and other signals."""

import contextlib
import json
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from . import _native
from ._problems import Error, PlotWarning, warn
from ._progress import OnProgress, Progress


class Question(NamedTuple):
    """Something that only a person can do or tell. The plot waits with the pen up."""

    topic: str
    """One of "pen_change", "paper_change", "ink", "file_stop", "origin", "height", "right_sheet"
    and "ready"."""
    text: str
    """What to do, in words."""

    def __str__(self) -> str:
        return self.text


Reply = bool | Literal["again", "skip"] | None
Ask = Callable[[Question], Reply]


def attend(
    plotting: _native.Plotting, ask: Ask | None, progress: OnProgress | None
) -> dict[str, Any]:
    """Gives how the plot ended. Any exception first stops it with the pen up."""
    with _ending_deferred():
        try:
            plotting.start()
            while (ending := plotting.ending()) is None:
                for event in json.loads(plotting.events()):
                    _handle(event, plotting, ask or _ask_by_input, progress)
        except BaseException:
            _stop(plotting)
            raise
    fields: dict[str, Any] = json.loads(ending)
    if error := fields.pop("error", None):
        details = error["details"] | {name: it for name, it in fields.items() if it is not None}
        text = ". ".join([error["text"], *_advice(fields, plotting)])
        raise Error(text, error["kind"], details)
    return fields


@contextlib.contextmanager
def _ending_deferred() -> Iterator[None]:
    """A signal that would end Python at once is an exception first, and ends it afterward."""
    heard = []

    def interrupt(number: int, _frame: object) -> None:
        heard.append(number)
        if len(heard) == 1:
            raise SystemExit(128 + number)

    # No other thread may have handlers.
    is_main = threading.current_thread() is threading.main_thread()
    ending = (it for it in signal.Signals if is_main and it.name in ("SIGHUP", "SIGTERM"))
    unhandled = [it for it in ending if signal.getsignal(it) is signal.SIG_DFL]
    try:
        for number in unhandled:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
        if heard:
            signal.raise_signal(heard[0])


def _handle(
    event: dict[str, Any], plotting: _native.Plotting, ask: Ask, progress: OnProgress | None
) -> None:
    match event["kind"]:
        case "progress" if progress is not None:
            progress(Progress("plotting", event["done"], event["seconds_left"]))
        case "question":
            question = Question(event["topic"], event["text"])
            plotting.send(_command(ask(question), question))
        case "warning":
            warn(PlotWarning(**event["warning"]))
        case "message" | "paused":
            _tell(event["text"])


def _command(reply: object, question: Question) -> str:
    if reply is None:
        return "nobody"
    if isinstance(reply, bool):
        return "continue" if reply else "stop"
    if reply in ("again", "skip") and question.topic == "paper_change":
        return str(reply)
    raise Error(f"`ask` gave {reply!r}; give True to go on, or False to stop")


def _ask_by_input(question: Question) -> Reply:
    prompts = {
        "right_sheet": " [y/N] ",
        "paper_change": "\nThen press Enter, or type a to do the last one again, or s to skip it. ",
    }
    usual = "\nThen press Enter, or type q to stop. "
    try:
        typed = input(question.text + prompts.get(question.topic, usual))
    # Each kind of place that has no keyboard says so in its own way.
    except (EOFError, OSError, RuntimeError, ValueError):
        return None
    match question.topic, typed.strip().lower():
        case "right_sheet", word:
            return word in ("y", "yes") or None
        case "paper_change", "a" | "again":
            return "again"
        case "paper_change", "s" | "skip":
            return "skip"
        case _, "n" | "no" | "q" | "quit" | "stop":
            return False
    return True


def _stop(plotting: _native.Plotting) -> None:
    """A second Ctrl-C ends the wait, though the stop goes on for as long as Python runs."""
    plotting.send("stop")
    ending = None
    try:
        while plotting.has_begun() and (ending := plotting.ending()) is None:
            plotting.events()
    except BaseException:
        _tell("The plot has not stopped yet, so the pen may still be down.")
        raise
    if ending is not None and (advice := _advice(json.loads(ending), plotting)):
        _tell(". ".join(["Stopped", *advice]) + ".")


def _advice(ending: dict[str, Any], plotting: _native.Plotting) -> list[str]:
    sentences = []
    if ending.get("pen_is_up") is not None:
        sentences.append("The pen is up" if ending["pen_is_up"] else "The pen may still be down")
    if ending.get("id") is not None:
        sentences.append(
            "The plot is saved: leave the sheet and the pen where they are, and go on with "
            f"`penwalk.resume(port={plotting.port!r}).plot()`"
        )
    if ending.get("wire_log") is not None:
        sentences.append(f"The last of the talk with the machine is in {ending['wire_log']}")
    return sentences


def _tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
