"""--follow: redraws as a running program writes, reading only what was appended."""

from __future__ import annotations

import os
import time
from typing import BinaryIO

from .. import notes, points, source, units
from ..errors import ReportError
from ..reader import Reader
from ..request import Request
from ..terminal import screen_size
from ..view import View, largest_first
from . import graph, marker_table, trees
from .graph import Graph
from .sheet import Sheet, percent

_POLL_SECONDS = 0.1
_UNSEEN_REDRAW_SECONDS = 0.5  # into a pipe or a file, where each frame is added to the last
_SITE_FRAMES = 3
_IDENTITY_BYTES = 512  # the header, which tells one run from the next

_HOME, _ERASE_LINE, _ERASE_BELOW, _CLEAR = "\033[H", "\033[K", "\033[J", "\033[2J"


class _Tail:
    """A file that may not exist yet, grows, and may be replaced by a later run."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._start = b""
        self._offset = 0
        self.reader = Reader(path)
        self.finished = False

    def poll(self) -> bool:
        """Whether anything changed."""
        try:
            with open(self._path, "rb") as stream:
                return self._read(stream)
        except FileNotFoundError:
            return False

    def _read(self, stream: BinaryIO) -> bool:
        start = stream.read(_IDENTITY_BYTES)
        if not start.startswith(self._start) or stream.seek(0, os.SEEK_END) < self._offset:
            self.reader, self._offset = Reader(self._path), 0
        self._start = start
        profile = self.reader.profile
        # Asked before reading, so that nothing written in between is missed.
        released = not source.is_being_written(stream)
        gone = source.is_running(profile) is False
        before = stream.seek(self._offset)
        for piece in source.chunks(stream):
            self.reader.feed(piece)
        self._offset = stream.tell()
        changed = self._offset > before
        is_stock = self.reader.has_header and profile.stock  # Massif writes once, at the end
        if released and (gone or profile.end_reason is not None or (is_stock and not changed)):
            self.reader.finish()
            self.finished = True
        return changed or self.finished


def run(request: Request, out: BinaryIO) -> None:
    path = request.job.paths[0]
    if len(request.job.paths) > 1 or path == source.STANDARD_INPUT:
        raise ReportError("--follow needs the name of one file")
    on_terminal = out.isatty()
    tail, view, drawn_size, stale = _Tail(path), None, None, True
    out.write(_CLEAR.encode() * on_terminal)
    while True:
        stale |= tail.poll()
        size = screen_size(out.fileno())
        if stale or size != drawn_size:
            sheet = Sheet(request._replace(width=size[0]))
            view = _view(tail, view, request)
            if view is None:
                sheet.paragraph(f"Waiting for {path} ...")
            else:
                _frame(sheet, view, tail.finished, size[1])
            _show(sheet.lines, out, size[1] if on_terminal else None)
            drawn_size, stale = size, False
            if tail.finished:
                return
            time.sleep(0 if on_terminal else _UNSEEN_REDRAW_SECONDS - _POLL_SECONDS)
        time.sleep(_POLL_SECONDS)


def _view(tail: _Tail, last: View | None, request: Request) -> View | None:
    """Kept from frame to frame, since it replays only what is new."""
    profile = tail.reader.profile
    if last is not None and last.profile is profile:
        last.catch_up()
        return last
    try:
        return View(profile, request.selection) if profile.snapshots else None
    except ReportError:  # the chosen space or phase may be still to come
        if tail.finished:
            raise
        return None


def _show(lines: list[str], out: BinaryIO, screen_rows: int | None) -> None:
    if screen_rows is None:
        text = "\n".join(lines) + "\n\n"
    else:
        rows = [f"{line}{_ERASE_LINE}\n" for line in lines[: screen_rows - 1]]
        text = _HOME + "".join(rows) + _ERASE_BELOW
    out.write(text.encode())
    out.flush()


def _frame(sheet: Sheet, view: View, finished: bool, screen_rows: int) -> None:
    profile = view.profile
    state = "running" if not finished else "finished" if profile.complete else "killed"
    now = f"{view.space.name} {sheet.size(view.end.size)}, peak {sheet.size(view.peak.size)}"
    sheet.lines.append(sheet.fit(f"[{state}] {now}: {profile.cmd}", sheet.width))
    for text in notes.warnings(profile)[:2] if finished else ():
        sheet.warning(text)
    listed = max(2, min(screen_rows // 8, 8))
    below = Sheet(sheet.request)
    if profile.markers:
        latest = range(len(profile.markers))[-listed:]
        marker_table.table(below, view, latest)
        below.blank()
    _largest_sites(below, view, listed)
    spare = screen_rows - len(sheet.lines) - len(below.lines) - (7 if profile.markers else 5)
    rows = sheet.request.graph_rows or max(3, min(spare, graph.DEFAULT_ROWS))
    Graph(sheet, profile, label_rows=2).draw(graph.of_space(view), rows, legend=False)
    sheet.blank()
    sheet.lines += below.lines


def _largest_sites(sheet: Sheet, view: View, listed: int) -> None:
    """At the latest moment that has sites."""
    for snapshot in reversed(view.profile.snapshots):
        point = points.at_snapshot(view.profile, view.space, snapshot)
        if point.record is not None or (point.tree and view.selection.phase is None):
            sizes = view.outline(point, _SITE_FRAMES)
            whole = sum(sizes.values())
            rows = [
                [sheet.size(size), percent(size, whole), *trees.chain(view, path, sheet.width - 21)]
                for path, size in largest_first(sizes)[:listed]
            ]
            when = units.moment(point.time, view.profile.time_unit)
            sheet.table(["live", "share", f"largest sites at {when}"], rows, ">><")
            return
