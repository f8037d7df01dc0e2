"""Puts each line of a record into the model. A malformed one raises ValueError or LookupError."""

from __future__ import annotations

from typing import Callable

from .errors import MAX_REGION_DEPTH, ReportError
from .model import (
    NO_ID,
    Level,
    Marker,
    Peak,
    Phase,
    Profile,
    Snapshot,
    Space,
    Span,
    StackPeak,
    Thread,
    Totals,
    Use,
)
from .symbols import decode, unescape

_WORDS = (
    "process space thread phase at level marker live peak stackpeak total time use resident note "
    "span hot end"
)
_LONGEST_FIGURES = 170  # eight 64-bit numbers


def _fields(text: bytes) -> list[bytes]:
    """Of a line that holds only numbers."""
    if len(text) > _LONGEST_FIGURES or not text.replace(b" ", b"").isdigit():
        raise ValueError
    return text.split()


class Records:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._record = 0
        self._end_reason: str | None = None
        self._hot_lines: list[bytes] = []
        self._region_depths = {NO_ID: 0}

    def handlers(self) -> dict[bytes, Callable[[bytes], None]]:
        """By a line's first word. Each takes the rest of the line."""
        handlers = {word.encode(): getattr(self, f"_on_{word}") for word in _WORDS.split()}
        return {b".": self._on_record_end, **handlers}

    def snapshot(self, fields: tuple[bytes, ...]) -> None:
        number, time, heap, extra, stacks, tree_kind, label, tree, kind, readings = fields
        profile = self._profile
        snapshot = Snapshot(int(number), int(time), int(heap), int(extra), int(stacks))
        snapshot.tree_text = tree
        snapshot.record = self._record
        if label is not None:
            snapshot.kind, snapshot.label = "marker", unescape(label)
            if profile.stock:
                profile.markers.append(Marker(snapshot.label, snapshot, NO_ID, NO_ID, NO_ID))
        elif tree_kind == b"peak":
            snapshot.kind = "peak"
        elif kind == b"end":
            snapshot.kind = "end"
        if readings:
            wall, cpu, resident, low, high = readings.split()
            snapshot.wall, snapshot.cpu, snapshot.resident = int(wall), int(cpu), int(resident)
            snapshot.low, snapshot.high = int(low), int(high)
            profile.resident_peak = max(profile.resident_peak, snapshot.resident)
        snapshot.markers = len(profile.markers)
        profile.snapshots.append(snapshot)

    def _on_record_end(self, _: bytes) -> None:
        self._record += 1
        profile = self._profile
        profile.end_reason, self._end_reason = self._end_reason, None
        profile.hot_lines, self._hot_lines = self._hot_lines, []

    def _on_process(self, rest: bytes) -> None:
        key, _, text = rest.partition(b" ")
        self._profile.facts[decode(key)] = unescape(text.strip())

    def _on_space(self, rest: bytes) -> None:
        key, _, name = rest.partition(b" ")
        self._profile.spaces.setdefault(key, Space(unescape(name)))

    def _on_thread(self, rest: bytes) -> None:
        *numbers, name = (rest + b" ").split(b" ", 2)
        key, os_id = _fields(b" ".join(numbers))
        self._profile.threads[key] = Thread(int(os_id), unescape(name[:-1]))

    def _on_phase(self, rest: bytes) -> None:
        key, kind, parent, name = (rest + b" ").split(b" ", 3)
        if kind not in (b"interval", b"region") or key in self._region_depths:
            raise ValueError
        depth = self._region_depths[key] = self._region_depths[parent] + 1
        if depth > MAX_REGION_DEPTH:
            raise ReportError(
                f"{self._profile.path}: regions nest more than {MAX_REGION_DEPTH:,} deep"
            )
        self._profile.phases[key] = Phase(decode(kind), parent, unescape(name[:-1]))

    def _on_at(self, rest: bytes) -> None:
        raise ValueError  # a sound one is read with its snapshot

    def _on_level(self, rest: bytes) -> None:
        space, live, low, high = _fields(rest)
        level = Level(self._profile.snapshots[-1], int(live), int(low), int(high))
        self._profile.spaces[space].changed_levels.append(level)

    def _on_marker(self, rest: bytes) -> None:
        phase, thread, stack = _fields(rest)
        profile = self._profile
        snapshot, name = profile.snapshots[-1], profile.phases[phase].name
        if snapshot.label is None:  # the desc= lines were removed for ms_print
            snapshot.kind, snapshot.label = "marker", name
        profile.markers.append(Marker(snapshot.label, snapshot, phase, thread, stack))
        snapshot.markers += 1

    def _on_live(self, rest: bytes) -> None:
        key, _, changes = rest.partition(b" ")
        space = self._profile.spaces[key]
        space.live_lines.append(changes)
        space.live_records.append(self._record)

    def _on_peak(self, rest: bytes) -> None:
        space, time, wall, size, blocks, markers, thread, region = _fields(rest)
        self._profile.spaces[space].peak = Peak(
            int(time), int(wall), int(size), int(blocks), int(markers), thread, region, self._record
        )

    def _on_stackpeak(self, rest: bytes) -> None:
        time, wall, size, thread, stack = _fields(rest)
        self._profile.stack_peak = StackPeak(int(time), int(wall), int(size), thread, stack)

    def _on_total(self, rest: bytes) -> None:
        space, *figures = _fields(rest)
        live, blocks, allocated, allocations, freed = map(int, figures)
        self._profile.spaces[space].totals = Totals(live, blocks, allocated, allocations, freed)

    def _on_time(self, rest: bytes) -> None:
        key, *figures = _fields(rest)
        phase = self._profile.phases[key]
        phase.calls, phase.wall, phase.cpu = map(int, figures)

    def _on_use(self, rest: bytes) -> None:
        phase, space, *figures = _fields(rest)
        allocated, allocations, freed, peak, grew = map(int, figures)
        self._profile.spaces[space].uses[phase] = Use(allocated, allocations, freed, peak, grew)

    def _on_resident(self, rest: bytes) -> None:
        (highest,) = map(int, _fields(rest))
        self._profile.resident_peak = max(self._profile.resident_peak, highest)

    def _on_note(self, rest: bytes) -> None:
        key, count, text = rest.split(b" ", 2)
        self._profile.notes[key] = (int(_fields(count)[0]), unescape(text))

    def _on_span(self, rest: bytes) -> None:
        phase, thread, *figures = _fields(rest)
        begin, end, begin_wall, end_wall = map(int, figures)
        if phase not in self._profile.phases:
            raise ValueError
        self._profile.spans.append(Span(phase, thread, begin, end, begin_wall, end_wall))

    def _on_hot(self, rest: bytes) -> None:
        self._hot_lines.append(rest)

    def _on_end(self, rest: bytes) -> None:
        self._end_reason = decode(rest.strip())
