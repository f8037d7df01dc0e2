"""One space's points in time, and the site changes between them, for the browser to replay."""

from __future__ import annotations

from bisect import bisect_right
from typing import Container, Dict, NamedTuple

from .. import points
from ..model import HEAP, Level, Profile, Snapshot
from ..points import Point
from ..replay import change_fields
from ..view import View

Tree = Dict[str, int]  # bytes by folded path


class Changes(NamedTuple):
    """Each site's growth from one exact point to the next, as parallel lists."""

    sites: list[bytes]
    sizes: list[int]
    blocks: list[int]
    highest: dict[bytes, int]  # by site
    ends: dict[int, int]  # by record: how many changes lead up to it


def clock(profile: Profile) -> tuple[bool, int]:
    """Whether to draw by wall time, which tells apart the points of one millisecond, and the
    page's ticks in one unit of the profile's time."""
    by_wall = profile.time_unit == "ms" and not profile.stock
    return by_wall, 1000 if by_wall else 1


class History:
    """`skipped` are the numbers of the markers, from 1, whose sites the page leaves out."""

    def __init__(self, view: View, skipped: Container[int]) -> None:
        profile, space = view.profile, view.space
        self.view = view
        self.levels = profile.levels(space)
        self.points = [points.at_snapshot(profile, space, s) for s in profile.snapshots]
        if space.peak and space.name != HEAP:
            self._insert_peak(space.peak.wall)
        self.records = [
            None if level.snapshot.kind == "marker" and point.markers in skipped else point.record
            for level, point in zip(self.levels, self.points)
        ]
        self.trees: dict[int, Tree] = {
            place: view.paths(point)
            for place, point in enumerate(self.points)
            if point.record is None and (point.tree is not None or not point.size)
        }
        self.changes = self._changes()

    def place(self, point: Point) -> int:
        """Where the sites of a point are found among ours."""
        if point.record is not None and point.record in self.records:
            return self.records.index(point.record)
        snapshots = [level.snapshot for level in self.levels]
        snapshot = point.tree or point.snapshot
        return snapshots.index(snapshot) if snapshot else 0

    def _insert_peak(self, wall: int) -> None:
        """Only the heap's peak is a snapshot; another space's lies between two."""
        peak = self.view.peak
        moments = [(s.markers, s.wall) for s in self.view.profile.snapshots if s.kind != "end"]
        place = bisect_right(moments, (peak.markers, wall))
        stand_in = Snapshot(-1, peak.time, 0, 0, 0)
        stand_in.kind, stand_in.wall, stand_in.markers = "peak", wall, peak.markers
        if place < len(self.levels):  # the peak now shows what its bound stood for
            self.levels[place] = self.levels[place]._replace(high=0)
        self.levels.insert(place, Level(stand_in, peak.size, peak.size, peak.size))
        self.points.insert(place, peak)

    def _changes(self) -> Changes:
        profile, space = self.view.profile, self.view.space
        changes = Changes([], [], [], {}, {})
        sites, sizes, blocks, highest, ends = changes
        held: dict[bytes, tuple[int, int]] = {}
        position = 0
        for record in sorted({record for record in self.records if record is not None}):
            first, position = position, bisect_right(space.live_records, record)
            if first < position:
                fields = iter(change_fields(profile, space.live_lines[first:position]))
                latest = {site: (size, count) for site, size, count in zip(fields, fields, fields)}
                for site, digits in latest.items():
                    size, count = now = int(digits[0]), int(digits[1])
                    before = held.get(site, (0, 0))
                    if now != before:
                        held[site] = now
                        sites.append(site)
                        sizes.append(size - before[0])
                        blocks.append(count - before[1])
                        if size > highest.get(site, -1):
                            highest[site] = size
            ends[record] = len(sites)
        return changes
