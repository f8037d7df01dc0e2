"""The reports that are asked for: one point, two points, the busiest sites, every snapshot."""

from __future__ import annotations

from typing import BinaryIO, Mapping, Sequence

from .. import changes, phases, units
from ..errors import ReportError
from ..points import Point
from ..replay import BLOCKS, BYTES
from ..symbols import SITE_BIRTH, SITE_REGION, SITE_STACK, Row
from ..view import Churn, View, add_up, largest_first
from . import header, overview, owners, trees
from .sheet import Sheet, more, percent

_MOST_SITES = 15
_CHANGE_TREE_LINES = 30
_HOT_FRAMES = 3  # the recorder keeps no more of a small site


def _name(point: Point) -> str:
    if point.snapshot and point.name == f"snapshot {point.snapshot.number}":
        return point.name
    is_marker = point.snapshot and point.snapshot.label is not None and point.name != "end"
    return f"marker {header.quoted(point.name)}" if is_marker else f"the {point.name}"


def at(sheet: Sheet, view: View, point: Point) -> None:
    is_end = point.name == "end"
    title = "Never freed" if is_end and view.profile.saw_end else f"Live at {_name(point)}"
    when = "" if is_end else f", {header.whereabouts(view.profile, point)}"
    sheet.heading(f"{title}: {units.both(point.size)}{when}")
    overview.tree(sheet, view, point)
    has_phases = len(view.profile.phases) > 1
    if point.record is not None and (has_phases or is_end) and view.outline(point):
        _by_phase(sheet, view, point)
        _by_site_and_phase(sheet, view, point.record)  # it lists the small leaks that a tree merges
    owners.libraries(sheet, view, {"live": point})
    owners.threads(sheet, view, {"live": point})


def _by_phase(sheet: Sheet, view: View, point: Point) -> None:
    whole = sum(view.outline(point).values())
    rows = phases.by_name(view.profile, view.space, view.surviving(point))
    cells = [
        [row.name, row.kind, sheet.size(row.surviving), percent(row.surviving, whole)]
        for row in sorted(rows, key=lambda row: (row.kind, -row.surviving))
        if row.surviving and (row.kind == "region" or view.profile.markers)
    ]
    if cells:
        sheet.heading("By the phase that allocated it")
        sheet.table(
            ["phase", "kind", "live", "share"], sheet.abridged(cells, 2 * _MOST_SITES), "<<>>"
        )


def _by_site_and_phase(sheet: Sheet, view: View, record: int) -> None:
    known = view.profile.phases

    def site_and_phase(row: Row) -> tuple[bytes, str]:
        stack, birth, region = row
        keys = (view.intervals[birth], region)
        names = [known[key].name for key in keys if key in known]
        phase = " / ".join(names if view.profile.markers else names[-1:])
        return stack, "(before the fork)" if birth == b"-1" else phase

    def sums(column: int) -> dict[tuple[str, str], int]:
        by_stack = add_up(
            view.sums(record, (SITE_STACK, SITE_BIRTH, SITE_REGION), column), site_and_phase
        )
        return add_up(by_stack, lambda key: (view.fold(view.symbols.paths[key[0]]), key[1]))

    sizes, blocks = largest_first(sums(BYTES)), sums(BLOCKS)
    shown = sizes if sheet.request.everything else sizes[:_MOST_SITES]
    rows: list[Sequence[str] | str] = []
    for (path, phase), size in shown:
        figures = [phase, sheet.size(size), f"{blocks.get((path, phase), 0):,}"]
        rows += trees.site_rows(figures, view, path, sheet.width - 40)
    rows += [more(len(sizes) - len(shown))] * (len(shown) < len(sizes))
    sheet.heading("By site and phase")
    sheet.table(["phase", "live", "blocks", "site < its callers"], rows, "<>><")


def change_tree(
    sheet: Sheet, view: View, title: str, sizes: Mapping[str, int], labels: Mapping[str, str]
) -> None:
    sheet.heading(f"{title}: {units.both(sum(sizes.values())) if sizes else 'none'}")
    if not trees.draw(sheet, view.tree(sizes), labels, _CHANGE_TREE_LINES):
        sheet.remark("'...' hides further callers; --all shows them.")


def between(sheet: Sheet, view: View, first: Point, second: Point) -> None:
    grew, shrank, surviving = changes.between(view, first, second)
    net = second.size - first.size
    sheet.heading(f"From {_name(first)} to {_name(second)}: {units.signed(net, units.both(net))}")
    sheet.remark(f"{units.exact(first.size)} before, {units.exact(second.size)} after.")
    for point in (first, second):
        if point.record is None and point.tree:
            sheet.remark(
                f"For {_name(point)} the file has only snapshot {point.tree.number}'s tree, "
                "in which small sites are merged."
            )
    change_tree(sheet, view, "Sites that grew", grew, view.labels)
    change_tree(sheet, view, "Sites that shrank", shrank, view.labels)
    title = f"Allocated after {_name(first)} and still live at {_name(second)}"
    if surviving is not None:
        change_tree(sheet, view, title, surviving, view.labels)
    elif not view.profile.stock:
        sheet.heading(
            f"{title}: unknown",
            "That needs a marker or the start for --from, and a marker, peak or end for --to.",
        )


def hot(sheet: Sheet, view: View) -> None:
    profile = view.profile
    if profile.stock or not (profile.hot_lines or profile.complete):
        cause = "a stock Massif file" if profile.stock else "an incomplete profile"
        raise ReportError(f"{profile.path}: {cause} does not count allocations by site")
    sites = view.churn(None if sheet.request.everything else _HOT_FRAMES)
    whole = Churn(*(sum(site[column] for site in sites.values()) for column in range(3)))
    ranked = sorted(sites.items(), key=lambda item: item[1].allocations, reverse=True)
    shown = ranked if sheet.request.everything else ranked[:_MOST_SITES]
    rows: list[Sequence[str] | str] = []
    for path, site in shown:
        figures = [f"{site.allocations:,}", percent(site.allocations, whole.allocations)]
        figures += [sheet.size(site.allocated), percent(site.short_lived, site.allocations)]
        rows += trees.site_rows(figures, view, path, sheet.width - 46)
    rows += [more(len(ranked) - len(shown))] * (len(shown) < len(ranked))
    sheet.heading(
        "Sites that allocate most often",
        f"{whole.short_lived:,} of {units.count(whole.allocations, 'block')} were short-lived: "
        "freed before their thread allocated again."
        + " One reused buffer can often replace those."
        * bool(whole.short_lived),
    )
    titles = ["allocs", "share", "allocated", "short-lived", "site < its callers"]
    sheet.table(titles, rows, ">>>><")


def snapshots(sheet: Sheet, view: View, out: BinaryIO) -> None:
    """As ms_print lists them: rows of figures, broken by each tree."""
    unit = view.profile.time_unit
    titles = ["n", f"time({unit})", "total(B)", "useful-heap(B)", "extra-heap(B)", "stacks(B)", ""]
    rows: list[Sequence[str]] = []
    sheet.heading(f"Snapshots ({len(view.profile.snapshots):,})")
    for level, sizes in view.listing():
        snapshot = level.snapshot
        figures = [snapshot.time, level.live, snapshot.heap, snapshot.extra, snapshot.stacks]
        note = "(peak)" if snapshot is view.peak.snapshot else snapshot.label or ""
        rows.append([str(snapshot.number), *(f"{figure:,}" for figure in figures), note])
        if sizes:
            sheet.table(titles, rows, ">>>>>><")
            trees.draw(sheet, view.tree(sizes), view.labels)
            sheet.blank()
            sheet.write(out)
            rows = []
    if rows:
        sheet.table(titles, rows, ">>>>>><")
