"""The markers, with the memory at each and the line that set it."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from .. import names, points, units
from ..model import HEAP, Marker
from ..view import View
from .sheet import Sheet, more

_MOST_ROWS = 24


def _worth_showing(markers: list[Marker], before_peak: int) -> list[int]:
    """Of many: the first and last of each phase, and those round the peak."""
    last = {marker.phase: index for index, marker in enumerate(markers)}
    first = {markers[index].phase: index for index in reversed(range(len(markers)))}
    ends = sorted({*first.values(), *last.values()})
    if len(ends) > _MOST_ROWS:
        ends = ends[: _MOST_ROWS // 3] + ends[-_MOST_ROWS // 3 :]
    edges = (1, 2, len(markers) - 2, before_peak - 1, before_peak)
    return sorted({*ends, *(index for index in edges if 0 <= index < len(markers))})


def draw(sheet: Sheet, view: View) -> None:
    markers = view.profile.markers
    if not markers:
        return
    abridge = len(markers) > _MOST_ROWS and not sheet.request.everything
    sheet.heading(f"Markers ({len(markers):,})" if abridge else "Markers")
    table(
        sheet, view, _worth_showing(markers, view.peak.markers) if abridge else range(len(markers))
    )


def table(sheet: Sheet, view: View, indices: Sequence[int]) -> None:
    profile, markers = view.profile, view.profile.markers
    uses: Counter[str] = Counter()
    several_threads = len({marker.thread for marker in markers}) > 1
    repeats = Counter([marker.label for marker in markers])

    def size(index: int) -> int:
        return points.live(view.space, markers[index].snapshot) if index >= 0 else 0

    rows: list[Sequence[str] | str] = []
    counted = 0
    for index in indices:
        if rows and index > counted:
            rows.append(more(index - counted))
        uses.update([marker.label for marker in markers[counted : index + 1]])
        counted = index + 1
        label, snapshot, _, thread, stack = markers[index]
        frames = view.symbols.frames_of(view.marker_path(stack))
        change = size(index) - size(index - 1)
        rows.append(
            [
                f"{label}@{uses[label]}" if repeats[label] > 1 else label,
                units.moment(snapshot.time, profile.time_unit),
                units.exact(size(index)),
                units.signed(change, units.exact(change)),
                names.describe(frames[0], view.selection.full_names) if frames else "",
                *([profile.thread_name(thread)] if several_threads else []),
            ]
        )
    header = ["marker", "time", "heap" if view.space.name == HEAP else "live", "change", "set in"]
    sheet.table(header + ["thread"] * several_threads, rows, "<>>><<")
