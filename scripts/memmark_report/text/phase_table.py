"""What each interval and region did, like a compiler's report of its passes."""

from __future__ import annotations

from typing import Sequence

from .. import phases, points, units
from ..model import Space
from ..phases import PhaseRow
from ..terminal import YELLOW
from ..view import View
from .header import quoted
from .sheet import Sheet, more

_MOST_ROWS = 30
_DEEPEST_INDENT = 8
_MOST_LEAKS = 3


def _figures(sheet: Sheet, row: PhaseRow) -> list[str]:
    return [
        units.duration(row.wall),
        units.duration(row.cpu),
        sheet.growth(row.net),
        sheet.size(row.peak),
        sheet.size(row.allocated),
        f"{row.allocations:,}",
        sheet.size(row.surviving),
    ]


def _worth_showing(rows: list[PhaseRow]) -> list[int]:
    """Those that allocated or freed most, with the regions round them."""
    weight = [max(row.allocated, -row.net) for row in rows]
    chosen = set(sorted(range(len(rows)), key=weight.__getitem__, reverse=True)[:_MOST_ROWS])
    wanted_depth = -1
    for index in reversed(range(len(rows))):
        if index in chosen or rows[index].depth == wanted_depth:
            chosen.add(index)
            wanted_depth = rows[index].depth - 1
    return sorted(chosen)


def draw(sheet: Sheet, view: View, others: list[Space]) -> None:
    """`others` are the spaces that get two columns of their own."""
    profile = view.profile
    if len(profile.phases) <= 1:
        return
    surviving = view.whole().surviving(view.end)
    rows = phases.by_path(profile, view.space, surviving)
    other_rows = [phases.by_path(profile, space, None) for space in others]
    trends = phases.trends(profile, view.space, rows)
    shown = range(len(rows)) if sheet.request.everything else _worth_showing(rows)

    def cells(name: str, row: PhaseRow, trend: float | None, rest: list[PhaseRow]) -> list[str]:
        per_call = "" if trend is None else f"{sheet.growth(trend)}/call" if trend else "flat"
        if trend and abs(trend) < 10:
            per_call = f"{trend:+.2g} B/call"
        return [
            name,
            f"{row.calls:,}" if row.calls else "",
            *_figures(sheet, row),
            *([per_call] if trends else []),
            *(text for other in rest for text in (sheet.growth(other.net), sheet.size(other.peak))),
        ]

    table: dict[str, list[Sequence[str] | str]] = {"interval": [], "region": []}
    for index in shown:
        row = rows[index]
        name = "  " * min(row.depth, _DEEPEST_INDENT) + row.name
        table[row.kind].append(cells(name, row, trends.get(index), [r[index] for r in other_rows]))
    whole = phases.total(profile, view.space, rows, view.peak.size)
    other_totals = [
        phases.total(profile, space, space_rows, points.peak(profile, space).size)
        for space, space_rows in zip(others, other_rows)
    ]
    body = [*table["interval"]] if profile.markers else []
    if table["region"] and body:
        body.append("regions, each including those within it:")
    body += table["region"]
    if len(shown) < len(rows):
        body.append(more(len(rows) - len(shown)))
    body.append(cells("total", whole, None, other_totals))
    header = ["phase", "calls", "wall", "CPU", "net", "peak", "allocated", "allocs", "surviving"]
    header += ["trend"] * bool(trends)
    header += [f"{space.name[:24]} {word}" for space in others for word in ("net", "peak")]
    sheet.heading(
        "Phases",
        "A marker's phase lasts until the next marker. " * bool(profile.markers)
        + "Net is allocated less freed; surviving is allocated there and never freed.",
    )
    other_columns = range(len(header) - 2 * len(others), len(header))
    times = [header.index("wall"), header.index("CPU")]
    sheet.table(header, body, "<" + ">" * len(header), spills=[other_columns, times])
    if not profile.complete:
        sheet.remark("These figures are the last that were written before the profile stops.")
    _steady_growth(sheet, rows, trends)


def _steady_growth(sheet: Sheet, rows: list[PhaseRow], trends: dict[int, float]) -> None:
    growing = [
        rows[index]
        for index, trend in trends.items()
        if trend > 0 and rows[index].surviving >= rows[index].calls
        if rows[index].grew >= max(3, 0.8 * rows[index].calls)
    ]
    for row in sorted(growing, key=lambda row: -row.surviving)[:_MOST_LEAKS]:
        sheet.remark(
            f"{quoted(row.name)} grew in {row.grew:,} of {row.calls:,} calls, and "
            f"{sheet.size(row.surviving)} of its blocks were never freed. --at end shows where.",
            YELLOW,
        )
