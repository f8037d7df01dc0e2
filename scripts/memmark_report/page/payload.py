"""What the page knows of one process. Lists of one length are columns; null is an unknown one."""

from __future__ import annotations

from contextlib import suppress
from itertools import accumulate

from .. import names, notes, phases, units
from ..errors import ReportError
from ..exports.chosen import marker_sources, named_points
from ..model import HEAP, NO_ID, Profile
from ..request import Request
from ..terminal import safe
from ..view import View
from . import limits, tables
from .history import History, clock
from .sites import Json, SiteTable, steps


def describe(profile: Profile, request: Request, processes: int) -> Json:
    """The page opens on the space and the points that the user named, if the process has them.

    `processes` share the page's limits."""
    spaces = [space.name for space in profile.used_spaces()]
    opening = spaces.index(request.selection.space) if request.selection.space in spaces else 0
    # --phase becomes the opening search instead, which the user can clear.
    view = View(profile, request.selection._replace(space=spaces[opening], phase=None))
    named = []
    with suppress(ReportError):
        named = named_points(view, request)
    skipped = limits.skipped_markers(profile, processes, (point.markers for point in named))
    histories = [History(view.of_space(name), skipped, named) for name in spaces]
    table = SiteTable(profile, histories)
    fields = {
        "command": safe(profile.cmd),
        "facts": list(map(safe, _facts(profile))),
        "warnings": list(map(safe, notes.warnings(profile) + notes.dwarfing(profile))),
        "timelineNotes": [_thinning(profile, len(skipped))] * bool(skipped),
        "unit": safe(profile.time_unit),
        "ticksPerUnit": clock(profile)[1],
        "openingSpace": opening,
        "openingPoints": sorted(map(histories[opening].place, named)),
        "spaces": [_space(history, table) for history in histories],
        "resident": _resident(profile),
        "markers": _markers(view, table),
        "spans": _spans(profile, table),
    }
    return {**fields, **table.fields(processes)}


def _facts(profile: Profile) -> list[str]:
    keys = ("engine", "version", "host", "pid", "rank")
    facts = [f"{key} {profile.facts[key]}" for key in keys if key in profile.facts]
    recorder = "Recorded by Massif" if profile.stock else "Recorded by memmark"
    return [names.base_name(profile.path), recorder, *facts, f"options {profile.desc}"]


def _thinning(profile: Profile, skipped: int) -> str:
    return (
        f"To keep this page small, {skipped:,} of {len(profile.markers):,} markers have their "
        "size but no call stacks; --at LABEL@N keeps one."
    )


def _ticks(profile: Profile, moments: list[tuple[int, int]]) -> list[int]:
    """Steps in time from (time, wall) pairs. Where a file's time runs backwards, ours waits."""
    by_wall, _ = clock(profile)
    times = (wall // 1000 if by_wall else time for time, wall in moments)
    return steps(list(accumulate(times, max)))


def _optional(values: list[int]) -> list[int] | None:
    return steps(values) if any(values) else None


def _space(history: History, table: SiteTable) -> Json:
    view, levels, records = history.view, history.levels, history.records
    snapshots = [level.snapshot for level in levels]
    is_heap = view.space.name == HEAP
    peak = view.peak
    return {
        "name": safe(view.space.name),
        "figures": _figures(view),
        "phases": tables.phase_table(view),
        "peakBytes": peak.size,
        # A stock file's highest snapshot may have no tree, and then another stands in for it.
        "peak": history.place(peak._replace(tree=None)),
        "peakSites": history.place(peak),
        "changes": table.changes[history],
        "trees": table.trees[history],
        "hot": table.hot[history],
        "kind": "".join(snapshot.kind[0] for snapshot in snapshots),
        "exact": "".join("-" if record is None else "x" for record in records),
        "stepped": {
            "time": _ticks(view.profile, [(s.time, s.wall) for s in snapshots]),
            "snapshot": steps([snapshot.number for snapshot in snapshots]),
            "markers": steps([snapshot.markers for snapshot in snapshots]),
            "live": steps([point.size for point in history.points]),
            "extra": _optional([s.extra for s in snapshots]) if is_heap else None,
            "stacks": _optional([s.stacks for s in snapshots]) if is_heap else None,
            # How far the highest total since the point before was above this point's.
            "excess": _optional([max(level.high - level.live, 0) for level in levels]),
            # How many numbers of `changes` lead up to an exact point.
            "changed": steps([3 * end for end in history.ends]),
        },
    }


def _figures(view: View) -> list[tuple[str, str, int | str]]:
    """Title, kind and value of each headline figure."""
    profile, space = view.profile, view.space
    figures: list[tuple[str, str, int | str]] = [(f"Peak of {space.name}", "bytes", view.peak.size)]
    path = [marker.label for marker in profile.markers[: view.peak.markers][-1:]]
    path += phases.at_peak(profile, space)[1]
    if path:
        figures.append(("Reached in", "text", safe(" › ".join(path))))
    figures.append(("At the end" if profile.saw_end else "Last seen", "bytes", view.end.size))
    if space.totals:
        figures.append(("Allocated", "bytes", space.totals.allocated))
        figures.append(("Allocations", "count", space.totals.allocations))
    stacks = max(snapshot.stacks for snapshot in profile.snapshots)
    if stacks:
        size = profile.stack_peak.size if profile.stack_peak else stacks
        figures.append(("Peak of stacks", "bytes", size))
    if profile.resident_peak:
        figures.append(("Resident peak", "bytes", profile.resident_peak))
    if not profile.stock:
        figures.append(("Wall time", "text", units.duration(profile.snapshots[-1].wall)))
    return [(safe(title), kind, value) for title, kind, value in figures]


def _resident(profile: Profile) -> Json | None:
    read = [snapshot for snapshot in profile.snapshots if snapshot.resident]
    if not read:
        return None
    time = _ticks(profile, [(snapshot.time, snapshot.wall) for snapshot in read])
    return {
        "name": "resident",
        "peakBytes": profile.resident_peak,
        "stepped": {"time": time, "live": steps([snapshot.resident for snapshot in read])},
    }


def _markers(view: View, table: SiteTable) -> Json:
    profile, markers, sources = view.profile, view.profile.markers, marker_sources(view)
    phase_names = {key: table.names[phase.name] for key, phase in profile.phases.items()}
    return {
        "label": [safe(marker.label) for marker in markers],
        "phase": [phase_names.get(marker.phase, 0) for marker in markers],
        "source": [table.names[sources[marker.stack]] for marker in markers],
        "thread": [0 if m.thread == NO_ID else table.thread_of[m.thread] for m in markers],
    }


def _spans(profile: Profile, table: SiteTable) -> list[tuple[int, int, int, int]]:
    """Name, thread, first tick and last tick: by thread, and outer regions before inner ones."""
    by_wall, _ = clock(profile)
    ordered = sorted(profile.spans, key=lambda s: (int(s.thread), s.begin_wall, -s.end_wall))
    return [
        (
            table.names[profile.phases[span.phase].name],
            table.thread_of[span.thread],
            span.begin_wall // 1000 if by_wall else span.begin,
            span.end_wall // 1000 if by_wall else span.end,
        )
        for span in ordered
    ]
