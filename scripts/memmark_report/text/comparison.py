"""--base: how a run differs from another."""

from __future__ import annotations

from .. import compare, names, notes, units
from ..compare import Run
from ..symbols import Memo
from . import details
from .sheet import Sheet

_MOST_ROWS = 20


def _change_row(
    sheet: Sheet, name: str, before: int, after: int, counted: bool = False
) -> list[str]:
    show = units.plain if counted else sheet.size
    change = after - before
    ratio = f"{change / before:+.1%}" if before and change else "new" if change else ""
    return [name, show(before), show(after), units.signed(change, show(change)), ratio]


def _totals(sheet: Sheet, base: Run, new: Run) -> None:
    ended = base.view.profile.saw_end and new.view.profile.saw_end
    last = "at end" if ended else "last snapshot"
    rows = [
        _change_row(sheet, "peak", base.view.peak.size, new.view.peak.size),
        _change_row(sheet, last, base.view.end.size, new.view.end.size),
    ]
    before, after = base.view.space.totals, new.view.space.totals
    if before and after:
        rows.append(_change_row(sheet, "allocated", before.allocated, after.allocated))
        rows.append(_change_row(sheet, "allocations", before.allocations, after.allocations, True))
    peaks = [
        {s.name: s.peak.size for s in run.view.profile.used_spaces() if s.peak}
        for run in (base, new)
    ]
    for name in {**peaks[0], **peaks[1]}:
        if name != new.view.space.name:
            rows.append(
                _change_row(sheet, f"{name} peak", peaks[0].get(name, 0), peaks[1].get(name, 0))
            )
    sheet.heading("Totals")
    header = [new.view.space.name, "base", "new", "change", ""]
    sheet.table(header, sheet.abridged(rows, _MOST_ROWS), "<>>>>")


def _phases(sheet: Sheet, base: Run, new: Run) -> None:
    keys = list({**new.phases, **base.phases})
    if len(keys) <= 1 or not (base.phases and new.phases):
        return
    rows: list[tuple[int, list[str]]] = []
    for key in keys:
        before, after = base.phases.get(key), new.phases.get(key)
        peak, net, allocated, allocations, surviving = changes = [
            getattr(after, metric, 0) - getattr(before, metric, 0)
            for metric in ("peak", "net", "allocated", "allocations", "surviving")
        ]
        sizes = [sheet.growth(size) if size else "=" for size in (peak, net, allocated, surviving)]
        note = "only in the base" if after is None else "new" if before is None else ""
        row = [key[0], *sizes, f"{allocations:+,}" if allocations else "=", note]
        rows.append((max(abs(change) for change in changes), row))
    if len(rows) > _MOST_ROWS:
        rows.sort(key=lambda row: -row[0])
    sheet.heading("Phases", "The new run's figure less the base's.")
    header = ["phase", "peak", "net", "allocated", "surviving", "allocs", ""]
    sheet.table(header, sheet.abridged([row for _, row in rows], _MOST_ROWS), "<>>>>><")


def _libraries(sheet: Sheet, base: Run, new: Run) -> None:
    if base.libraries is None or new.libraries is None:
        return
    pairs = {
        name: (base.libraries.get(name, 0), new.libraries.get(name, 0))
        for name in {**new.libraries, **base.libraries}
    }
    ranked = sorted(pairs, key=lambda name: -abs(pairs[name][1] - pairs[name][0]))
    rows = [_change_row(sheet, name, *pairs[name]) for name in ranked]
    sheet.heading(f"Libraries, at each run's {new.point.name}")
    header = ["allocated by", "base", "new", "change", ""]
    sheet.table(header, sheet.abridged(rows, _MOST_ROWS), "<>>>>")


def draw(sheet: Sheet) -> None:
    base, new, growth, symbols = compare.compare(sheet.request, sheet.request.base or "")
    sheet.rule()
    for word, run in (("Base", base), ("New", new)):
        sheet.fact(word, f"{run.view.profile.path}: {sheet.fit(run.view.profile.cmd, sheet.width)}")
    sheet.rule()
    for run in (base, new):
        for text in notes.warnings(run.view.profile):
            sheet.warning(f"{run.view.profile.path}: {text}")
    for run in (base, new):
        if run.point.record is None and run.point.tree:
            sheet.warning(
                f"{run.view.profile.path} has only snapshot {run.point.tree.number}'s tree, in "
                "which small sites are merged. One that is merged in one run alone shows as "
                "changed.",
                "Note",
            )
    _totals(sheet, base, new)
    _phases(sheet, base, new)
    _libraries(sheet, base, new)
    if not (base.point.has_sites and new.point.has_sites):
        sheet.heading("Sites cannot be compared: a file has no tree")
        return
    full = sheet.request.selection.full_names
    labels: Memo[str, str] = Memo(lambda code: names.describe(symbols.frames[code], full))
    for word, sign in (("more", 1), ("less", -1)):
        sizes = {path: sign * size for path, size in growth.items() if sign * size > 0}
        title = f"Sites that hold {word} at the {new.point.name}"
        details.change_tree(sheet, new.view, title, sizes, labels)
