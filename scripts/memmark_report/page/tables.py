"""The page's tables that come whole from the model. A column is a title and a kind of figure."""

from __future__ import annotations

from functools import reduce

from .. import phases
from ..ranks import Survey
from ..terminal import safe
from ..view import View
from .sites import Json

_PHASE_COLUMNS = (
    ("Phase", "text"),
    ("Kind", "text"),
    ("Calls", "count"),
    ("Wall", "duration"),
    ("CPU", "duration"),
    ("Net", "change"),
    ("Calls that grew", "count"),
    ("Peak", "bytes"),
    ("Allocated", "bytes"),
    ("Allocations", "count"),
    ("Surviving", "bytes"),
)
_PROCESS_COLUMNS = (
    ("Process", "text"),
    ("Peak", "bytes"),
    ("At the end", "bytes"),
    ("Peak reached in", "text"),
    ("Profile", "text"),
    ("Host", "text"),
    ("Command", "text"),
)
_SPREAD_COLUMNS = (
    ("Phase", "text"),
    ("Kind", "text"),
    ("Processes", "count"),
    ("Least peak", "bytes"),
    ("Mean peak", "bytes"),
    ("Highest peak", "bytes"),
    ("Highest in", "text"),
    ("Least net", "change"),
    ("Mean net", "change"),
    ("Highest net", "change"),
)


def phase_table(view: View) -> Json:
    rows = phases.by_path(view.profile, view.space, view.surviving(view.end))
    table: Json = {
        "columns": _PHASE_COLUMNS,
        "rows": [{"depth": row.depth, "cells": _phase_cells(row)} for row in rows],
    }
    intervals = [row for row in rows if row.kind == "interval"]
    if len(rows) > 1 and intervals:
        cells = _phase_cells(reduce(phases.combine, intervals))
        table["total"] = {"cells": ["Total", "", None, *cells[3:6], None, *cells[7:]]}
    return table


def _phase_cells(row: phases.PhaseRow) -> list[str | int]:
    times = (row.calls, row.wall, row.cpu)
    sizes = (row.peak, row.allocated, row.allocations, row.surviving)
    return [safe(row.name), row.kind, *times, row.net, row.grew, *sizes]


def process_table(survey: Survey, numbers: dict[str, int]) -> Json:
    rows = []
    for process in survey.processes:
        state = "complete" if process.complete else "incomplete"
        texts = map(safe, (process.peak_phase, state, process.host, process.cmd))
        cells = [safe(process.name), process.peak, process.end, *texts]
        rows.append({"process": numbers.get(process.path), "cells": cells})
    return {"columns": _PROCESS_COLUMNS, "rows": rows}


def spread_table(survey: Survey) -> Json:
    rows = []
    for phase in survey.phases:
        peak, net = phase.peak, phase.net
        cells = [safe(phase.name), phase.kind, phase.processes]
        cells += [peak.least, round(peak.mean), peak.most, safe(peak.worst.name)]
        rows.append({"cells": [*cells, net.least, round(net.mean), net.most]})
    return {"columns": _SPREAD_COLUMNS, "rows": rows}
