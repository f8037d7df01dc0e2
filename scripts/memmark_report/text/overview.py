"""The default report: the graph, the markers, the phases, the libraries, and the peak's tree."""

from __future__ import annotations

from collections import Counter

from .. import notes, points, timeline, units
from ..model import HEAP, Space
from ..points import Point
from ..view import View
from . import graph, header, marker_table, owners, phase_table, trees
from .graph import Graph
from .sheet import Sheet

_TREE_LINES = 50
_OTHER_TREE_LINES = 16
_OTHER_GRAPH_ROWS = 8
_MOST_OTHER_SPACES = 3  # besides CUDA's, which are always shown
_STACK_FRAMES = 12


def draw(sheet: Sheet, view: View) -> None:
    profile = view.profile
    header.draw(sheet, view)
    for text in notes.dwarfing(profile):
        sheet.warning(text, "Note")
    axis = Graph(sheet, profile)
    series = graph.of_space(view)
    if profile.markers or any(level.high for level in series.levels):
        sheet.heading(f"{graph.title(view)} over time", _meaning(view.space))
        axis.draw(series, sheet.request.graph_rows or graph.DEFAULT_ROWS)
        _graph_top(sheet, view)
    others = _other_spaces(view)
    view.libraries(view.peak)  # the peak before the end, so that the sites are replayed once
    marker_table.draw(sheet, view)
    phase_table.draw(sheet, view, others)
    peak_and_end = {"at peak": view.peak, "at end": view.end}
    owners.libraries(sheet, view, peak_and_end)
    owners.threads(sheet, view, peak_and_end)
    if view.peak.size:
        _peak(sheet, view, "At the peak", _TREE_LINES)
    _stack_peak(sheet, view)
    _spaces(sheet, view)
    for space in others:
        other = view.of_space(space.name)
        if other.is_cuda or 4 * other.peak.size >= view.peak.size:
            _other_space(sheet, other, axis)
    if view.space.name == HEAP and notes.resident_dwarfs_heap(profile):
        sheet.heading("Resident memory over time")
        axis.draw(graph.of_resident(profile), _OTHER_GRAPH_ROWS, legend=False)
    if not sheet.request.everything and view.peak.size:
        _next_steps(sheet, view)


def _peak(sheet: Sheet, view: View, title: str, most_lines: int) -> None:
    sheet.heading(f"{title}: {header.peak_summary(view)}", f"Reached {header.peak_place(view)}.")
    tree(sheet, view, view.peak, most_lines)


def tree(sheet: Sheet, view: View, point: Point, most_lines: int | None = None) -> None:
    """A point's tree, saying so when the file has only another moment's."""
    if point.record is None and point.tree and point.tree is not point.snapshot:
        sheet.remark(
            f"That snapshot has no tree. This is snapshot {point.tree.number}'s, "
            f"{units.when(point.tree.time, view.profile.time_unit)}, when the heap held "
            f"{units.both(point.tree.heap)}."
        )
    root = view.tree(view.outline(point))
    if not root.size:
        sheet.remark(
            "No site holds anything." if point.has_sites else "The file has no tree for it."
        )
        return
    if root.size != point.size and point.record is not None:
        chosen = view.selection.phase is not None
        sheet.remark(
            f"{units.both(root.size)} "
            + ("of that was allocated in the phase." if chosen else "was live when last recorded.")
        )
    sheet.remark(trees.HOW_TO_READ)
    if not trees.draw(sheet, root, view.labels, most_lines):
        space = "" if view.space.name == HEAP else f"--space {view.space.name} "
        sheet.remark(f"'...' hides further callers; {space}--at {point.name} shows them all.")


def _meaning(space: Space) -> str:
    if space.name.startswith("cuda:"):
        return (
            "Memory obtained from the CUDA driver. A caching allocator (PyTorch, RMM, JAX) shows "
            "as what it reserved, not as what its tensors use."
        )
    return "The program's own anonymous mappings, touched or not." if space.name == "mmap" else ""


def _graph_top(sheet: Sheet, view: View) -> None:
    """The graph is of Massif's total, whose top need not be the peak of requested bytes."""
    if view.space.name != HEAP or not view.peak.size:
        return
    top = max(view.profile.snapshots, key=lambda snapshot: snapshot.high)
    at_peak = timeline.peak_level(view.profile, view.space, view.peak).live
    included = "allocator overhead" + " and stacks" * (graph.title(view) != "Heap")
    if top.high > at_peak:
        sheet.remark(
            f"The graph includes {included}, so its top, {units.both(top.high)} "
            f"{units.when(top.time, view.profile.time_unit)}, is not at the peak."
        )
    elif top.high > 1.01 * view.peak.size:
        sheet.remark(f"The graph includes {included}; all other figures are requested bytes.")


def _other_spaces(view: View) -> list[Space]:
    if view.space.name != HEAP:
        return []
    profile = view.profile
    spaces = sorted(profile.used_spaces()[1:], key=lambda space: -points.peak(profile, space).size)
    cuda = [space for space in spaces if space.name.startswith("cuda:")]
    rest = [space for space in spaces if space not in cuda]
    return sorted(cuda, key=lambda space: space.name) + rest[:_MOST_OTHER_SPACES]


def _spaces(sheet: Sheet, view: View) -> None:
    profile = view.profile
    if len(profile.used_spaces()) == 1:
        return
    rows = []
    for space in profile.used_spaces():
        peak, totals = points.peak(profile, space), space.totals
        rows.append(
            [
                space.name,
                sheet.size(peak.size),
                units.moment(peak.time, profile.time_unit) if peak.size else "",
                sheet.size(points.end(profile, space).size),
                sheet.size(totals.allocated) if totals else "",
                f"{totals.allocations:,}" if totals else "",
            ]
        )
    sheet.heading("Spaces", "They may overlap, so they do not add up. --space NAME reports on one.")
    titles = ["space", "peak", "reached at", "at end", "allocated", "allocs"]
    sheet.table(titles, sheet.abridged(rows, 16), "<>>>>>")


def _other_space(sheet: Sheet, view: View, axis: Graph) -> None:
    sheet.heading(f"{graph.title(view)} over time", _meaning(view.space))
    axis.draw(graph.of_space(view), _OTHER_GRAPH_ROWS, legend=False)
    _peak(sheet, view, f"At the peak of {view.space.name}", _OTHER_TREE_LINES)


def _stack_peak(sheet: Sheet, view: View) -> None:
    profile, top = view.profile, view.profile.stack_peak
    if top is None:
        highest = max(profile.snapshots, key=lambda snapshot: snapshot.stacks)
        if highest.stacks:
            when = units.when(highest.time, profile.time_unit)
            sheet.heading(f"Stack peak: {units.both(highest.stacks)}, {when}")
        return
    sheet.heading(
        f"Stack peak: {units.both(top.size)}, {units.when(top.time, profile.time_unit)}, "
        f"reached by {profile.thread_name(top.thread)}"
    )
    runs = Counter(view.symbols.paths[top.stack]).items()  # a recursive call is listed once
    rows = [[view.labels[code], f"{times:,} times" if times > 1 else ""] for code, times in runs]
    sheet.table(["call stack", ""], sheet.abridged(rows, _STACK_FRAMES), "<>")


def _next_steps(sheet: Sheet, view: View) -> None:
    profile = view.profile
    sheet.blank()
    if profile.stock:
        numbers = [str(s.number) for s in profile.snapshots if s.tree_text]
        listed = ", ".join(numbers if len(numbers) <= 20 else [*numbers[:9], "...", *numbers[-9:]])
        if numbers:
            sheet.remark(f"More: --at N for the tree of snapshot {listed}; --all for every one.")
        return
    if len(profile.phases) <= 1:
        sheet.remark('To see phases, add VALGRIND_MEMMARK("name") from <valgrind/memmark.h>.')
    sheet.remark("More: --at end (never freed), --from A --to B, --hot, --format html, --help.")
