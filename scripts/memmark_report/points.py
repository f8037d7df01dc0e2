"""The moments that a report can be about: a marker, a snapshot, a space's peak, the end."""

from __future__ import annotations

from typing import NamedTuple

from .errors import ReportError
from .model import HEAP, Profile, Snapshot, Space


class Point(NamedTuple):
    """With a `record` its sites are exact. Without, they are those of `tree`'s text, if any; that
    is another snapshot when this one has no tree."""

    name: str
    time: int
    size: int  # requested bytes live in the space
    markers: int  # how many had been set
    record: int | None
    tree: Snapshot | None
    snapshot: Snapshot | None

    @property
    def has_sites(self) -> bool:
        return self.record is not None or self.tree is not None


def _has_tree(profile: Profile, snapshot: Snapshot) -> bool:
    """Past its budget the recorder writes only a root line, which says nothing."""
    text = snapshot.tree_text
    return bool(text) and (profile.stock or not snapshot.heap or not text.startswith(b"n0:"))


def live(space: Space, snapshot: Snapshot) -> int:
    if space.name == HEAP:
        return snapshot.heap
    levels, low, high = space.changed_levels, 0, len(space.changed_levels)
    while low < high:  # bisect takes no key before Python 3.10
        middle = (low + high) // 2
        if levels[middle].snapshot.record <= snapshot.record:
            low = middle + 1
        else:
            high = middle
    return levels[low - 1].live if low else 0


def at_snapshot(profile: Profile, space: Space, snapshot: Snapshot, name: str = "") -> Point:
    is_heap = space.name == HEAP
    exact = not profile.stock and snapshot.kind != "sample" and (is_heap or snapshot.kind != "peak")
    return Point(
        name or (f"snapshot {snapshot.number}" if snapshot.label is None else snapshot.label),
        snapshot.time,
        live(space, snapshot),
        snapshot.markers,
        snapshot.record if exact else None,
        snapshot if is_heap and _has_tree(profile, snapshot) else None,
        snapshot,
    )


def start(profile: Profile) -> Point:
    """Before the first allocation."""
    return Point("start", 0, 0, 0, -1, None, None)


def peak(profile: Profile, space: Space) -> Point:
    snapshots = profile.snapshots
    if space.peak:
        top = space.peak
        snapshot = next((s for s in reversed(snapshots) if s.record == top.record), None)
        return Point("peak", top.time, top.size, top.markers, top.record, None, snapshot)
    if space.name != HEAP:
        highest = max(profile.levels(space), key=lambda level: level.live)
        return at_snapshot(profile, space, highest.snapshot, "peak")

    # Massif's own "peak" may be far below its highest snapshot, so go by the figures.
    def height(snapshot: Snapshot) -> tuple[int, bool, int]:
        return snapshot.heap, bool(snapshot.heap) and snapshot.kind == "peak", snapshot.total

    point = at_snapshot(profile, space, max(snapshots, key=height), "peak")
    if point.has_sites:
        return point
    detailed = [snapshot for snapshot in snapshots if _has_tree(profile, snapshot)]
    return point._replace(tree=max(detailed, key=height)) if detailed else point


def end(profile: Profile, space: Space) -> Point:
    """The last snapshot. If that has no sites, they are those of the last moment that has."""
    point = at_snapshot(profile, space, profile.snapshots[-1], "end")
    if profile.stock:
        detailed = (s for s in reversed(profile.snapshots) if _has_tree(profile, s))
        return point._replace(tree=next(detailed, None))
    if point.record is None:
        return point._replace(record=space.live_records[-1] if space.live_records else -1)
    return point


def find(profile: Profile, space: Space, text: str) -> Point:
    """`peak`, `end`, `start`, a label, `label@N` (from 1) or a snapshot number, in that order."""
    if text in ("peak", "end"):
        return peak(profile, space) if text == "peak" else end(profile, space)
    labelled = [marker for marker in profile.markers if marker.label == text]
    if labelled:
        name = f"{text}@1" if len(labelled) > 1 else text
        return at_snapshot(profile, space, labelled[0].snapshot, name)
    if text == "start":
        return start(profile)
    label, at, digits = text.rpartition("@")
    if digits.isdecimal() and len(digits) < 20:
        if at:
            labelled = [marker for marker in profile.markers if marker.label == label]
            if 1 <= int(digits) <= len(labelled):
                return at_snapshot(profile, space, labelled[int(digits) - 1].snapshot, text)
            if labelled:
                raise ReportError(
                    f"{profile.path}: no point '{text}': N in '{label}@N' is 1 to {len(labelled)}"
                )
        for snapshot in () if at else profile.snapshots:
            if snapshot.number == int(digits):
                return at_snapshot(profile, space, snapshot)
    labels = list(dict.fromkeys(marker.label for marker in profile.markers))
    raise ReportError(
        f"{profile.path}: no point '{text}'; give peak, end, a snapshot number up to "
        f"{profile.snapshots[-1].number}" + (f" or a label: {nearest(text, labels)}" * bool(labels))
    )


def nearest(wanted: str, names: list[str]) -> str:
    """A few of the names, likeliest first, for an error message."""
    import difflib

    close = difflib.get_close_matches(wanted[:100], [name[:100] for name in names[:2000]])
    shown = list(dict.fromkeys([*close, *(name[:100] for name in names[:6])]))[:6]
    return ", ".join(f"'{name}'" for name in shown) + (", ..." if len(names) > len(shown) else "")
