"""Two runs side by side. Everything is matched by name, so the program may have been rebuilt."""

from __future__ import annotations

import re
from typing import Mapping, NamedTuple

from . import phases, ranks
from .changes import difference
from .job import Job
from .names import base_name
from .phases import PhaseRow
from .points import Point
from .request import Request
from .symbols import NO_STACK, Frame, Symbols
from .view import View, add_up

# What compilers add to a function's name, and change from build to build.
_CLONE_SUFFIX = r" ?\[clone [^\]]*\]|\.(?:constprop|isra|part|cold|lto_priv|llvm)\b[.\d]*"
_THE_PROGRAM = "(the program)"


class Run(NamedTuple):
    view: View
    point: Point  # where its libraries and sites are taken
    phases: dict[tuple[str, str], PhaseRow]  # by name and kind
    libraries: dict[str, int] | None


class Comparison(NamedTuple):
    base: Run
    new: Run
    growth: dict[str, int]  # by path, in `symbols`
    symbols: Symbols


def _library(path: str, view: View) -> str:
    """Without folder or version. The two builds of the program itself may be named differently."""
    name = base_name(path)
    if name and name == base_name(view.profile.cmd.partition(" ")[0]):
        return _THE_PROGRAM
    return re.sub(r"(?:-[\d.]+)?\.so[.\d]*$", ".so", name)


def _run(request: Request, job: Job) -> Run:
    view = View(ranks.worst_profile(request, job), request.selection)
    point = view.peak if request.at is None else view.point(request.at)
    rows = phases.by_name(view.profile, view.space, view.whole().surviving(view.end))
    libraries = view.libraries(point)
    return Run(
        view,
        point,
        {(row.name, row.kind): row for row in rows},
        None if libraries is None else add_up(libraries, lambda path: _library(path, view)),
    )


def _by_name(run: Run, shared: Symbols) -> Mapping[str, int]:
    def shared_code(code: str, frame: Frame) -> str:
        if code <= NO_STACK:
            return code
        if frame.function:
            return shared.code(Frame(re.sub(_CLONE_SUFFIX, "", frame.function)))
        return shared.code(Frame("???", object=_library(frame.object, run.view)))

    sizes = run.view.paths(run.point)
    table = [shared_code(*item) for item in run.view.symbols.frames.items()]  # codes count from 0
    return add_up(sizes, lambda path: path.translate(table))


def compare(request: Request, base_path: str) -> Comparison:
    """Of several files on either side, the one with the highest peak is taken."""
    base, new = _run(request, Job([base_path])), _run(request, request.job)
    shared = Symbols(base_path)
    return Comparison(base, new, difference(_by_name(base, shared), _by_name(new, shared)), shared)
