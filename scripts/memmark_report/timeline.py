"""A space's level over time as it is drawn: with its peak, even where that is no snapshot."""

from __future__ import annotations

from bisect import bisect_right

from .model import HEAP, Level, Profile, Snapshot, Space
from .points import Point

STAND_IN = -1  # the number of a snapshot that is made up to carry a peak


def peak_level(profile: Profile, space: Space, peak: Point) -> Level:
    """The peak on the graph, where the heap's height is Massif's total."""
    if peak.snapshot:
        height = peak.snapshot.total if space.name == HEAP else peak.size
        return Level(peak.snapshot, height, height, height)
    stand_in = Snapshot(STAND_IN, peak.time, peak.size, 0, 0)
    stand_in.kind, stand_in.markers, stand_in.record = "peak", peak.markers, peak.record or 0
    stand_in.wall = space.peak.wall if space.peak else 0
    if space.name == HEAP:  # the next snapshot's upper bound holds the overhead
        place = _place(profile.snapshots, stand_in)
        bound = max((snapshot.high for snapshot in profile.snapshots[place : place + 1]), default=0)
        stand_in.extra = max(bound - peak.size, 0)
    return Level(stand_in, stand_in.total, stand_in.total, stand_in.total)


def with_peak(profile: Profile, space: Space, peak: Point) -> list[Level]:
    levels = profile.levels(space)
    if peak.snapshot:
        return levels
    top = peak_level(profile, space, peak)
    place = _place([level.snapshot for level in levels], top.snapshot)
    if place < len(levels):  # the peak now shows what its bound stood for
        levels[place] = levels[place]._replace(high=levels[place].live)
    levels.insert(place, top)
    return levels


def _place(snapshots: list[Snapshot], peak: Snapshot) -> int:
    moments = [(s.markers, s.wall) for s in snapshots if s.kind != "end"]
    return bisect_right(moments, (peak.markers, peak.wall))
