"""--format=massif: a file that stock ms_print and massif-visualizer read.

Neither accepts `desc=`, so a marker's label stands in its tree's root line."""

from __future__ import annotations

from typing import BinaryIO, Mapping

from . import names, ranks, timeline
from .model import HEAP, Snapshot
from .request import Request
from .symbols import SMALL, Frame, Memo
from .terminal import safe
from .view import View

_HEAP_ROOT = "(heap allocation functions) malloc/new/new[], --alloc-fns, etc."
_PAGES_ROOT = "(page allocation syscalls) mmap/mremap/brk, --alloc-fns, etc."
_RULE = "#-----------"


def _text(text: str) -> str:
    """ms_print cuts a line at `#`, and prints the rest to a terminal as it stands."""
    return safe(text).replace("#", "\\x23")


def _frame(frame: Frame, full: bool) -> str:
    where = names.place(frame, full)
    function = names.function_name(frame, full) if frame.function else "???"
    return _text(f"0x{frame.address:X}: {function}" + (f" ({where})" if where else ""))


class _Writer:
    def __init__(self, view: View, out: BinaryIO) -> None:
        self._view, self._out = view, out
        self._count = self._time = 0
        self._root = _PAGES_ROOT if "--pages-as-heap=yes" in view.profile.desc else _HEAP_ROOT
        full = view.selection.full_names
        self._frames: Memo[str, str] = Memo(lambda code: _frame(view.symbols.frames[code], full))

    def snapshot(self, snapshot: Snapshot, sizes: Mapping[str, int] | None, is_peak: bool) -> None:
        self._time = max(self._time, snapshot.time)  # ms_print's axis ends at the last one
        lines = [_RULE, f"snapshot={self._count}", _RULE, f"time={self._time}"]
        lines += [f"mem_heap_B={snapshot.heap}", f"mem_heap_extra_B={snapshot.extra}"]
        lines += [f"mem_stacks_B={snapshot.stacks}"]
        if sizes is None:
            lines.append("heap_tree=empty")
        else:
            lines.append("heap_tree=peak" if is_peak else "heap_tree=detailed")
            lines += self._tree(sizes, snapshot.label)
        self._count += 1
        self._out.write("\n".join([*lines, ""]).encode())

    def _tree(self, sizes: Mapping[str, int], label: str | None) -> list[str]:
        lines = []
        for depth, node in self._view.tree(sizes).walk():
            if not depth:
                text = self._root if label is None else f"[{_text(label)}] {self._root}"
            elif node.code == SMALL:
                places = f"{node.places} places, all" if node.places > 1 else "1 place,"
                threshold = self._view.selection.threshold
                text = f"in {places if node.places else '1+ places, all'} below massif's threshold"
                text += f" ({threshold:05.2f}%)"
            else:
                text = self._frames[node.code]
            lines.append(f"{' ' * depth}n{len(node.children)}: {node.size} {text}")
        return lines


def write(request: Request, out: BinaryIO) -> None:
    """Of several files, the one with the highest peak. Another space is written as the heap."""
    view = View(ranks.worst_profile(request), request.selection)
    profile, peak = view.profile, view.peak
    header = [f"desc: {_text(profile.desc) or '(none)'}", f"cmd: {_text(profile.cmd)}"]
    out.write("\n".join([*header, f"time_unit: {profile.time_unit}", ""]).encode())
    writer = _Writer(view, out)
    is_heap = view.space.name == HEAP
    peak_snapshot = peak.snapshot if peak.record is not None else peak.tree
    added = None  # a peak that has no snapshot in the profile gets one
    if peak.snapshot is None:
        added = timeline.peak_level(profile, view.space, peak).snapshot
    for level, sizes in view.listing():
        snapshot = level.snapshot
        if added and snapshot.record > added.record:
            writer.snapshot(added, view.outline(peak), True)
            added = None
        if not is_heap:
            snapshot = Snapshot(0, snapshot.time, level.live, 0, 0)
            snapshot.label = level.snapshot.label
        writer.snapshot(snapshot, sizes, snapshot is peak_snapshot)
    if added:
        writer.snapshot(added, view.outline(peak), True)
