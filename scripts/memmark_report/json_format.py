"""--format=json: every figure of the text report, exact, with null for what a file cannot say."""

from __future__ import annotations

import json
from typing import Any, BinaryIO, Dict, Mapping

from . import changes, compare, notes, phases, ranks
from .model import HEAP, NO_ID, Profile
from .names import base_name
from .phases import PhaseRow
from .points import Point
from .request import Request
from .symbols import CUT, NO_STACK, SMALL, Frame, Memo
from .view import View, largest_first, library_names

Json = Dict[str, Any]


def write(request: Request, out: BinaryIO) -> None:
    surveyor = ranks.Surveyor(request.job, request.selection.space)
    several = len(request.job.paths) > 1
    separator = '{"format": 1, "processes": [\n'
    for profile in request.job:
        if several:
            surveyor.add(profile)
            profile.ensure_space(request.selection.space)
        out.write((separator + json.dumps(_Process(profile, request).fields())).encode())
        separator = ",\n"
    job = _job(surveyor.finish()) if several else None
    comparison = None if request.base is None else _comparison(request, request.base)
    out.write(f'\n], "job": {json.dumps(job)}, "base": {json.dumps(comparison)}}}\n'.encode())


def _job(survey: ranks.Survey) -> Json:
    def spread(figures: ranks.Spread) -> Json:
        least, mean, most, worst = figures
        return {"min": least, "mean": mean, "max": most, "worst": worst.name}

    return {
        "ranking": [{"name": p.name, "file": p.path, "peak_B": p.peak} for p in survey.processes],
        "peak_B": survey.peak and spread(survey.peak),
        "phases": [
            {
                "name": phase.name,
                "kind": phase.kind,
                "processes": phase.processes,
                "peak_B": spread(phase.peak),
                "net_B": spread(phase.net),
                "allocated_B": spread(phase.allocated),
            }
            for phase in survey.phases
        ],
        "warnings": survey.problems,
    }


def _comparison(request: Request, path: str) -> Json:
    base, new, growth, symbols = compare.compare(request, path)
    least = sum(abs(size) for size in growth.values()) * request.selection.threshold / 100
    known = base.libraries is not None and new.libraries is not None
    libraries = changes.difference(base.libraries or {}, new.libraries or {})
    return {
        "file": base.view.profile.path,
        "compared_with": new.view.profile.path,
        "peak_B": base.view.peak.size,
        "end_B": base.view.end.size,
        "phases": [_phase(row) for row in base.phases.values()],
        "libraries": [{"object": name, "change_B": size} for name, size in largest_first(libraries)]
        if known
        else None,
        "sites": [
            {"change_B": size, "functions": [frame.function for frame in symbols.frames_of(site)]}
            for site, size in largest_first(growth)
            if abs(size) >= least and base.point.has_sites and new.point.has_sites
        ],
    }


def _frame(frame: Frame) -> Json:
    return {
        "function": frame.function or None,
        "file": base_name(frame.file) or None,
        "line": frame.line or None,
        "object": base_name(frame.object) or None,
        "file_path": frame.file or None,
        "object_path": frame.object or None,
        "address": hex(frame.address),
    }


def _phase(row: PhaseRow) -> Json:
    return {
        "name": row.name,
        "kind": row.kind,
        "calls": row.calls,
        "wall_s": row.wall / 1e9,
        "cpu_s": row.cpu / 1e9,
        "net_B": row.net,
        "peak_B": row.peak,
        "allocated_B": row.allocated,
        "allocations": row.allocations,
        "surviving_B": row.surviving,
        "grew_calls": row.grew,
    }


class _Process:
    def __init__(self, profile: Profile, request: Request) -> None:
        self._profile = profile
        self._request = request
        self._view = View(profile, request.selection)
        self._frames: Memo[str, Json] = Memo(lambda code: _frame(profile.symbols.frames[code]))
        self._marker_places: Memo[bytes, Json] = Memo(self._marker_place)

    def fields(self) -> Json:
        profile, view, request = self._profile, self._view, self._request
        spaces = {s.name: self._space(view.of_space(s.name)) for s in profile.used_spaces()}
        chosen = spaces.get(view.space.name) or self._space(view)
        fields = {
            "file": profile.path,
            "cmd": profile.cmd,
            "options": profile.desc,
            "time_unit": profile.time_unit,
            **{key: profile.number(key) for key in ("pid", "parent", "rank", "ranks")},
            **{key: profile.facts.get(key) for key in ("engine", "host", "origin", "run")},
            "complete": profile.complete,
            "end_reason": profile.end_reason,
            "warnings": notes.warnings(profile),
            "remarks": notes.dwarfing(profile),
            "snapshots": len(profile.snapshots),
            "total_peak_B": max(spaces[HEAP]["peak_B"], *(s.high for s in profile.snapshots)),
            "resident_peak_B": profile.resident_peak or None,
            "stack_peak": self._stack_peak(),
            "spaces": spaces,
            **{key: chosen[key] for key in ("peak", "phases", "libraries", "threads")},
            "markers": self._markers(),
        }
        if request.at is not None:
            fields["at"] = self._at(view.point(request.at))
        if request.between is not None:
            fields["changes"] = self._changes(*map(view.point, request.between))
        if request.hot:
            fields["hot"] = self._hot()
        if request.everything:
            fields["timeline"] = self._timeline()
        return fields

    def _stack(self, path: str) -> Json:
        frames = [self._frames[code] for code in path if code > NO_STACK]
        return {"frames": frames, "cut": path.endswith((CUT, SMALL))}

    def _sites(
        self, view: View, sizes: Mapping[str, int], blocks: Mapping[str, int] | None = None
    ) -> list[Json]:
        return [
            {"bytes": size, "blocks": blocks.get(path) if blocks else None, **self._stack(path)}
            for path, size in view.significant(sizes)
        ]

    def _where(self, view: View, point: Point) -> Json:
        return {
            "time": point.time,
            "bytes": point.size,
            "heap_B": point.size if view.space.name == HEAP else None,
            "snapshot": point.snapshot.number if point.snapshot else None,
        }

    def _point(self, view: View, point: Point) -> Json:
        sizes = view.outline(point)
        blocks = view.blocks(point, [path for path, _ in view.significant(sizes)])
        sites = self._sites(view, sizes, blocks)
        return {
            **self._where(view, point),
            "sites": sites if point.has_sites or not point.size else None,
            "sites_snapshot": point.tree.number if point.tree and point.record is None else None,
        }

    def _space(self, view: View) -> Json:
        profile, space, totals = self._profile, view.space, view.space.totals
        interval, regions = phases.at_peak(profile, space)
        peak = {
            **self._point(view, view.peak),
            "blocks": space.peak.blocks if space.peak else None,
            "phase": regions[-1] if regions else interval,
            "interval": interval,
            "regions": regions,
            "thread": int(space.peak.thread) if space.peak else None,
        }
        libraries = [view.libraries(view.peak) or {}, view.libraries(view.end) or {}]
        threads = [view.threads(view.peak) or {}, view.threads(view.end) or {}]
        objects = library_names([*dict(largest_first(libraries[0])), *libraries[1]])
        rows = phases.by_name(profile, space, view.whole().surviving(view.end))
        nothing = 0 if profile.saw_end else None
        known: Json = {
            "phases": [_phase(row) for row in rows],
            "libraries": [
                {"object": name, "path": path, **_peak_and_end(libraries, path)}
                for path, name in objects.items()
            ],
            "threads": [
                {"id": int(key), **thread._asdict(), **_peak_and_end(threads, key)}
                for key, thread in profile.threads.items()
            ],
        }
        return {
            "peak_B": view.peak.size,
            "end_B": view.end.size,
            "end_blocks": totals.blocks if totals else nothing,
            "allocated_B": totals.allocated if totals else nothing,
            "allocations": totals.allocations if totals else nothing,
            "freed_B": totals.freed if totals else nothing,
            "peak": peak,
            **(dict.fromkeys(known) if profile.stock else known),
        }

    def _marker_place(self, stack: bytes) -> Json:
        fields = self._stack(self._view.marker_path(stack))
        inner = fields["frames"][0] if fields["frames"] else {}
        return {**{key: inner.get(key) for key in ("function", "file", "line")}, **fields}

    def _markers(self) -> list[Json]:
        profile = self._profile
        others = {
            space.name: {level.snapshot: level.live for level in profile.levels(space)}
            for space in profile.used_spaces()[1:]
        }
        return [
            {
                "label": label,
                "time": snapshot.time,
                "heap_B": snapshot.heap,
                "extra_B": snapshot.extra,
                "stacks_B": snapshot.stacks,
                "spaces": {name: levels.get(snapshot) for name, levels in others.items()},
                "resident_B": snapshot.resident or None,
                "snapshot": snapshot.number,
                "phase": None if phase == NO_ID else profile.phases[phase].name,
                "thread": int(thread) or None,
                **self._marker_places[stack],
            }
            for label, snapshot, phase, thread, stack in profile.markers
        ]

    def _stack_peak(self) -> Json | None:
        top = self._profile.stack_peak
        if top:
            stack = self._stack(self._profile.symbols.paths[top.stack])
            return {"time": top.time, "bytes": top.size, "thread": int(top.thread), **stack}
        highest = max(self._profile.snapshots, key=lambda snapshot: snapshot.stacks)
        if highest.stacks:
            unknown = dict.fromkeys(("thread", "frames", "cut"))
            return {"time": highest.time, "bytes": highest.stacks, **unknown}
        return None

    def _at(self, point: Point) -> Json:
        view = self._view
        fields = {"point": point.name, **self._point(view, point)}
        libraries, threads = view.libraries(point), view.threads(point)
        if libraries is None or threads is None:
            return {**fields, **dict.fromkeys(("libraries", "threads", "phases"))}
        objects = library_names(list(libraries))
        rows = phases.by_name(self._profile, view.space, view.surviving(point))
        return {
            **fields,
            "libraries": [{"object": objects[o], "bytes": n} for o, n in largest_first(libraries)],
            "threads": [{"id": int(key), "bytes": size} for key, size in largest_first(threads)],
            "phases": [{"name": r.name, "kind": r.kind, "bytes": r.surviving} for r in rows],
        }

    def _changes(self, first: Point, second: Point) -> Json:
        view = self._view
        grew, shrank, surviving = changes.between(view, first, second)
        return {
            "from": {"point": first.name, **self._where(view, first)},
            "to": {"point": second.name, **self._where(view, second)},
            "net_B": sum(grew.values()) - sum(shrank.values()),
            "grew": self._sites(view, grew),
            "shrank": self._sites(view, shrank),
            "surviving_B": None if surviving is None else sum(surviving.values()),
            "surviving": None if surviving is None else self._sites(view, surviving),
        }

    def _hot(self) -> list[Json] | None:
        if not self._profile.hot_lines:
            return None
        churn = self._view.churn()
        counts = {path: figures.allocations for path, figures in churn.items()}
        return [
            {
                "allocations": allocations,
                "allocated_B": churn[path].allocated,
                "short_lived": churn[path].short_lived,
                **self._stack(path),
            }
            for path, allocations in self._view.significant(counts)
        ]

    def _timeline(self) -> list[Json]:
        return [
            {
                "snapshot": level.snapshot.number,
                "kind": level.snapshot.kind,
                "time": level.snapshot.time,
                "heap_B": level.snapshot.heap,
                "extra_B": level.snapshot.extra,
                "stacks_B": level.snapshot.stacks,
                "resident_B": level.snapshot.resident or None,
                "live_B": level.live,
                "low_B": level.low,
                "high_B": level.high,
            }
            for level in self._profile.levels(self._view.space)
        ]


def _peak_and_end(sizes: list[dict[Any, int]], key: object) -> Json:
    return {"at_peak_B": sizes[0].get(key, 0), "end_B": sizes[1].get(key, 0)}
