"""The rows of the phase table, by path or by name."""

from __future__ import annotations

from typing import Mapping, NamedTuple

from . import points
from .model import NO_ID, Profile, Space, Totals, Use


class PhaseRow(NamedTuple):
    name: str
    kind: str
    depth: int  # how many regions enclose it; 0 in a row by name
    calls: int
    wall: int
    cpu: int
    net: int
    peak: int
    allocated: int
    allocations: int
    surviving: int
    grew: int  # the calls that ended with more than they began with


def by_path(
    profile: Profile, space: Space, surviving: Mapping[bytes, int] | None
) -> list[PhaseRow]:
    """The intervals in order of appearance, then the regions, each followed by those in it."""
    children: dict[bytes, list[bytes]] = {}
    for key, phase in profile.phases.items():
        children.setdefault(phase.parent, []).append(key)
    outermost = sorted(children.get(NO_ID, []), key=lambda key: profile.phases[key].kind)
    pending = [(key, 0) for key in reversed(outermost)]
    rows, unused = [], Use()
    while pending:
        key, depth = pending.pop()
        phase, use = profile.phases[key], space.uses.get(key, unused)
        times = (phase.calls, phase.wall, phase.cpu)
        sizes = (use.allocated - use.freed, use.peak, use.allocated, use.allocations)
        left = surviving.get(key, 0) if surviving else 0
        rows.append(PhaseRow(phase.name, phase.kind, depth, *times, *sizes, left, use.grew))
        pending += [(child, depth + 1) for child in reversed(children.get(key, []))]
    return rows


def combine(first: PhaseRow, second: PhaseRow) -> PhaseRow:
    """Two rows that do not enclose each other, as one under the first's name."""
    sums = {
        field: getattr(first, field) + getattr(second, field)
        for field in PhaseRow._fields[PhaseRow._fields.index("calls") :]
    }
    return first._replace(**sums)._replace(peak=max(first.peak, second.peak))


def by_name(
    profile: Profile, space: Space, surviving: Mapping[bytes, int] | None
) -> list[PhaseRow]:
    """One row for each name and kind: a region under several parents adds up."""
    rows: dict[tuple[str, str], PhaseRow] = {}
    for row in by_path(profile, space, surviving):
        key = (row.name, row.kind)
        rows[key] = combine(rows[key], row) if key in rows else row._replace(depth=0)
    return list(rows.values())


def at_peak(profile: Profile, space: Space) -> tuple[str | None, list[str]]:
    """The interval in which a space peaked, and the regions open then, outermost first."""
    if space.peak is None:
        return None, []
    interval = profile.phases.get(profile.interval(space.peak.markers))
    regions = [profile.phases[key].name for key in profile.region_path(space.peak.region)]
    return interval.name if interval else None, regions[::-1]


def total(profile: Profile, space: Space, rows: list[PhaseRow], peak: int) -> PhaseRow:
    """The whole run. What survives is the intervals', so it leaves out what a fork inherited."""
    _, _, allocated, allocations, freed = space.totals or Totals(0, 0, 0, 0, 0)
    surviving = sum(row.surviving for row in rows if row.kind == "interval")
    last = profile.snapshots[-1]
    sizes = (allocated - freed, peak, allocated, allocations, surviving)
    return PhaseRow("total", "", 0, 0, last.wall, last.cpu, *sizes, 0)


def trends(profile: Profile, space: Space, rows: list[PhaseRow]) -> dict[int, float]:
    """The mean growth per call of each repeated phase, by its place in `rows`.

    A loop's first interval warms up and its last runs on to whatever follows the loop, so of an
    interval that repeats enough those two are left out."""
    growths: dict[bytes, list[int]] = {}
    sizes = [points.live(space, marker.snapshot) for marker in profile.markers]
    sizes.append(points.live(space, profile.snapshots[-1]))
    for marker, before, after in zip(profile.markers, sizes, sizes[1:]):
        growths.setdefault(marker.phase, []).append(after - before)
    steady = {profile.phases[k].name: each[1:-1] for k, each in growths.items() if len(each) > 2}
    means = {}
    for index, row in enumerate(rows):
        if row.kind == "interval" and row.name in steady:
            means[index] = sum(steady[row.name]) / len(steady[row.name])
        elif row.calls > 1:
            means[index] = row.net / row.calls
    return means
