"""--format=perfetto: the Trace Event Format, which is JSON that Perfetto and Chrome open."""

from __future__ import annotations

import json
from operator import itemgetter
from typing import Any, BinaryIO, Dict, Iterator

from .. import points, timeline
from ..model import HEAP, Profile, Snapshot, Space, Span
from ..request import Request
from ..symbols import Memo
from ..terminal import safe
from ..view import Selection, View
from .chosen import marker_sources

Event = Dict[str, Any]


def write(request: Request, out: BinaryIO) -> None:
    separator = '{"traceEvents":[\n'
    taken: set[int] = set()
    for profile in request.job:
        events = json.dumps(_Process(profile, taken).events(), separators=(",", ":"))
        out.write((separator + events[1:-1]).encode())
        separator = ",\n"
    out.write(b"\n]}\n")


class _Process:
    """`taken` holds the process and thread ids in use: those of two hosts may be equal."""

    def __init__(self, profile: Profile, taken: set[int]) -> None:
        self._profile = profile
        self._taken = taken
        self._pid = self._unique(profile.number("pid") or 1)
        self._tids: Memo[bytes, int] = Memo(self._tid)

    def events(self) -> list[Event]:
        profile = self._profile
        events = [*self._regions(), *self._markers()]
        for space in profile.used_spaces():
            events += self._space(space)
        for name in ("extra", "stacks", "resident"):
            values = [(self._when(s), getattr(s, name)) for s in profile.snapshots]
            if any(map(itemgetter(1), values)):
                events += self._counter("heap extra" if name == "extra" else name, values)
        events.sort(key=itemgetter("ts"))
        return [*self._titles(), *events]

    def _unique(self, wanted: int) -> int:
        number = max(self._taken) + 1 if wanted in self._taken else wanted
        self._taken.add(number)
        return number

    def _tid(self, key: bytes) -> int:
        thread = self._profile.threads.get(key)
        return self._pid if key == b"1" else self._unique(thread.os_id if thread else self._pid)

    def _when(self, snapshot: Snapshot) -> float:
        """Microseconds. Massif has no clock but `ms`, so its other units stand as nanoseconds."""
        if not self._profile.stock:
            return snapshot.wall / 1000
        return snapshot.time * 1000 if self._profile.time_unit == "ms" else snapshot.time / 1000

    def _event(self, kind: str, name: str, when: float, **more: Any) -> Event:
        return {"ph": kind, "name": name, "ts": when, "pid": self._pid, "tid": self._pid, **more}

    def _titles(self) -> Iterator[Event]:
        profile = self._profile
        rank = profile.number("rank")
        title = profile.cmd if rank is None else f"rank {rank}: {profile.cmd}"
        if profile.stock and profile.time_unit != "ms":
            title += f" (1 ns is 1 {profile.time_unit})"
        yield self._event("M", "process_name", 0, args={"name": safe(title)})
        for key, tid in self._tids.items():
            args = {"name": safe(profile.thread_name(key))}
            yield self._event("M", "thread_name", 0, tid=tid, args=args)

    def _counter(self, name: str, values: list[tuple[float, int]]) -> Iterator[Event]:
        name, latest, pid = safe(name), None, self._pid
        for place, (when, size) in enumerate(values, 1):
            if size != latest or place == len(values):
                yield {"ph": "C", "name": name, "ts": when, "pid": pid, "args": {"bytes": size}}
                latest = size

    def _space(self, space: Space) -> Iterator[Event]:
        profile = self._profile
        peak = points.peak(profile, space)
        levels = timeline.with_peak(profile, space, peak)
        times = [self._when(level.snapshot) for level in levels]
        sizes = [level.snapshot.heap if space.name == HEAP else level.live for level in levels]
        if peak.size:
            when = self._when(timeline.peak_level(profile, space, peak).snapshot)
            args = {"bytes": peak.size}
            yield self._event(
                "i", safe(f"peak of {space.name}"), when, s="p", cat="peak", args=args
            )
        yield from self._counter(space.name, list(zip(times, sizes)))
        if any(b.high > max(a.live, b.live) for a, b in zip(levels, levels[1:])):
            # A bound holds from the snapshot before, so that no spike is lost between samples.
            highs = [level.high for level in levels[1:]] + [levels[-1].live]
            title = "heap total" if space.name == HEAP else space.name
            yield from self._counter(f"{title}, highest", list(zip(times, highs)))

    def _markers(self) -> Iterator[Event]:
        sources = marker_sources(View(self._profile, Selection()))
        for marker in self._profile.markers:
            args = {"heap_B": marker.snapshot.heap, "source": sources[marker.stack]}
            when, tid = self._when(marker.snapshot), self._tids[marker.thread]
            yield self._event(
                "i", safe(marker.label), when, tid=tid, s="p", cat="marker", args=args
            )

    def _regions(self) -> Iterator[Event]:
        """A thread's slices must nest, so a range that crosses another is an asynchronous one."""
        open_spans: dict[bytes, list[Span]] = {}
        # Spans are written as they end, so of two with equal times the later is the outer one.
        spans = sorted(self._profile.spans, key=lambda s: (-s.begin_wall, s.end_wall))[::-1]
        for number, span in enumerate(spans):
            name, tid = safe(self._profile.phases[span.phase].name), self._tids[span.thread]
            begin, end = span.begin_wall / 1000, span.end_wall / 1000
            outer = open_spans.setdefault(span.thread, [])
            while outer and outer[-1].end_wall <= span.begin_wall:
                outer.pop()
            if outer and outer[-1].end_wall < span.end_wall:
                key = f"{self._pid}.{number}"
                yield self._event("b", name, begin, tid=tid, cat="region", id=key)
                yield self._event("e", name, end, tid=tid, cat="region", id=key)
            else:
                outer.append(span)
                length = (span.end_wall - span.begin_wall) / 1000
                yield self._event("X", name, begin, tid=tid, cat="region", dur=length)
