"""--format=csv: one table, as RFC 4180 describes, with exact figures and a row of headings."""

from __future__ import annotations

import csv
import io
from typing import BinaryIO, Callable, Iterator, NamedTuple, Sequence, Union

from .. import names, phases
from ..errors import ReportError
from ..model import HEAP
from ..request import Request
from ..terminal import safe
from ..view import View, largest_first, library_names
from . import chosen

Row = Sequence[Union[str, float, None]]


class _Table(NamedTuple):
    headings: str
    rows: Callable[[View, Request], Iterator[Row]]


def write(request: Request, out: BinaryIO) -> None:
    names_sites = request.at is not None or request.between or request.hot
    name = request.table or ("sites" if names_sites else "timeline")
    table = _TABLES["hot" if name == "sites" and request.hot else name]
    headings = ["profile", "rank", *table.headings.split()]
    for profile in request.job:
        view = View(profile, request.selection)
        process = (_text(profile.path), profile.number("rank"))
        text = io.StringIO()
        if headings:
            csv.writer(text).writerow(headings)
            headings = []
        # All text is quoted, for spreadsheets that part cells at a semicolon.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows((*process, *row) for row in table.rows(view, request))
        out.write(text.getvalue().encode())


def _text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    text = safe(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _exact_only(view: View, what: str) -> None:
    if view.profile.stock:
        raise ReportError(f"{view.profile.path}: a Massif file does not record {what}")


def _timeline(view: View, _: Request) -> Iterator[Row]:
    profile, space = view.profile, view.space
    phase_names = {key: _text(phase.name) for key, phase in profile.phases.items()}
    intervals = [phase_names.get(profile.interval(n)) for n in range(len(profile.markers) + 1)]
    for snapshot, live, low, high in profile.levels(space):
        sizes = (snapshot.heap, snapshot.extra, snapshot.stacks)
        yield (
            snapshot.number,
            snapshot.time,
            None if profile.stock else snapshot.wall / 1e9,
            snapshot.kind,
            snapshot.label and _text(snapshot.label),
            intervals[snapshot.markers],
            *(sizes if space.name == HEAP else (live, 0, 0)),
            *((None, None) if profile.stock else (low, high)),
            snapshot.resident or None,
        )


def _phases(view: View, request: Request) -> Iterator[Row]:
    _exact_only(view, "phases")
    until = view.end if request.at is None else view.point(request.at)
    surviving = view.surviving(until)
    for row in phases.by_name(view.profile, view.space, surviving):
        times = (row.calls, row.wall / 1e9, row.cpu / 1e9)
        sizes = (row.net, row.peak, row.allocated, row.allocations)
        yield (
            _text(row.name),
            row.kind,
            *times,
            *sizes,
            None if surviving is None else row.surviving,
        )


def _libraries(view: View, request: Request) -> Iterator[Row]:
    _exact_only(view, "libraries")
    for point in chosen.named_points(view, request) or [view.peak, view.end]:
        sizes = view.libraries(point)
        if sizes is None:
            raise ReportError(f"{view.profile.path}: libraries need a marker, the peak or the end")
        titles = library_names(list(sizes))
        for owner, size in largest_first(sizes):
            yield (_text(point.name), _text(titles[owner]), size)


def _stack(view: View, path: str) -> Row:
    frame = view.symbols.frames[path[0]]
    function = names.function_name(frame, view.selection.full_names)
    stack = " < ".join(map(view.labels.__getitem__, path))
    return (_text(function), _text(frame.file), frame.line or None, _text(stack))


def _sites(view: View, request: Request) -> Iterator[Row]:
    sites = chosen.sites(view, request)
    moment = _text(sites.moment)
    for path, size in largest_first(sites.sizes):
        blocks = None if sites.blocks is None else sites.blocks.get(path, 0)
        yield (moment, size, blocks, *_stack(view, path))


def _hot(view: View, _: Request) -> Iterator[Row]:
    _exact_only(view, "allocations (--hot)")
    for path, churn in sorted(view.churn().items(), key=lambda item: -item[1].allocations):
        yield (*churn, *_stack(view, path))


_STACK_HEADINGS = "function file line stack"
_TABLES = {
    "timeline": _Table(
        "snapshot time wall_s kind label phase live_B extra_B stacks_B low_B high_B resident_B",
        _timeline,
    ),
    "phases": _Table(
        "phase kind calls wall_s cpu_s net_B peak_B allocated_B allocations surviving_B", _phases
    ),
    "libraries": _Table("point library live_B", _libraries),
    "sites": _Table(f"point live_B blocks {_STACK_HEADINGS}", _sites),
    "hot": _Table(f"allocated_B allocations short_lived {_STACK_HEADINGS}", _hot),
}
