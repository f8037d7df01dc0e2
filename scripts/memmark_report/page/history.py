"""One space's points in time, and the site changes between them, for the browser to replay."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate, chain
from typing import Collection

from .. import points, timeline
from ..model import Level, Profile
from ..points import Point
from ..replay import BLOCKS, BYTES, change_fields
from ..view import View
from .limits import MOST_PEAKS


def clock(profile: Profile) -> tuple[bool, int]:
    """Whether to draw by wall time, which tells apart the points of one millisecond, and the
    page's ticks in one unit of the profile's time."""
    by_wall = profile.time_unit == "ms" and not profile.stock
    return by_wall, 1000 if by_wall else 1


class History:
    """`levels`, `points`, `records` and `ends` have an entry for each point; `sites`, `sizes` and
    `blocks` one for each change, which says what a site now holds. A point with a record is exact
    after the changes up to its end.

    `skipped` are the numbers, from 1, of the markers whose sites the page leaves out."""

    def __init__(self, view: View, skipped: Collection[int], wanted: list[Point]) -> None:
        profile, space = view.profile, view.space
        self.view = view
        levels = timeline.with_peak(profile, space, view.peak)
        self.levels = _without_old_peaks(levels, [view.peak, *wanted])
        self.points = [
            view.peak
            if level.snapshot.number == timeline.STAND_IN
            else points.at_snapshot(profile, space, level.snapshot)
            for level in self.levels
        ]
        self.records = [
            None if point.markers in skipped and level.snapshot.kind == "marker" else point.record
            for level, point in zip(self.levels, self.points)
        ]
        self.trees = {  # bytes by folded path, by point
            place: view.paths(point)
            for place, point in enumerate(self.points)
            if point.record is None and (point.tree is not None or not point.size)
        }

        lines, line_records = space.live_lines, space.live_records
        if skipped:
            line_records = sorted({record for record in self.records if record is not None})
            lines = self._merged_lines(line_records)
        fields = change_fields(profile, lines)
        self.sites = fields[::3]
        self.sizes = list(map(int, fields[BYTES::3]))
        self.blocks = list(map(int, fields[BLOCKS::3]))
        sums = [0, *accumulate(map(len, map(bytes.split, lines)))]
        self.ends = [
            0 if record is None else sums[bisect_right(line_records, record)] // 3
            for record in self.records
        ]

    def place(self, point: Point) -> int:
        """Where the sites of a point are found among ours."""
        if point.record is not None and point.record in self.records:
            return self.records.index(point.record)
        snapshots = [level.snapshot for level in self.levels]
        snapshot = point.tree or point.snapshot
        return snapshots.index(snapshot) if snapshot in snapshots else 0

    def _merged_lines(self, records: list[int]) -> list[bytes]:
        """A line for each of the records, without sites that came and went since the one before."""
        profile, space = self.view.profile, self.view.space
        edges = [0, *(bisect_right(space.live_records, record) for record in records)]
        lines = []
        listed: set[bytes] = set()
        for first, end in zip(edges, edges[1:]):
            fields = change_fields(profile, space.live_lines[first:end])
            latest = dict(zip(fields[::3], zip(*[iter(fields)] * 3)))
            kept = [c for site, c in latest.items() if c[1:] != (b"0", b"0") or site in listed]
            listed.update(change[0] for change in kept)
            lines.append(b" ".join(chain.from_iterable(kept)))
        return lines


def _without_old_peaks(levels: list[Level], wanted: list[Point]) -> list[Level]:
    """A leak in a loop sets a new peak at every marker. Those become bounds of the next point."""
    if sum(level.snapshot.kind == "peak" for level in levels) <= MOST_PEAKS:
        return levels
    keep = {levels[-1].snapshot, *(point.snapshot for point in wanted)}
    kept, high = [], 0
    for level in levels:
        snapshot = level.snapshot
        if (
            snapshot.kind == "peak"
            and snapshot not in keep
            and snapshot.number != timeline.STAND_IN
        ):
            high = max(high, level.high)
        else:
            kept.append(
                Level(snapshot, level.live, level.low, high) if high > level.high else level
            )
            high = 0
    return kept
