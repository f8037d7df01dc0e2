"""A whole job: the processes by peak, and each phase across them."""

from __future__ import annotations

from typing import Callable

from .. import units
from ..ranks import PhaseSpread, Spread, Survey
from .sheet import Sheet

_MOST_PROCESSES = 10
_MOST_PHASES = 30
_MOST_OTHER_SPACES = 3


def draw(sheet: Sheet, survey: Survey) -> None:
    space = sheet.request.selection.space
    sheet.rule()
    sheet.fact("Job", units.count(len(survey.processes), "process", "processes"))
    if survey.peak:
        least, mean, most, worst = survey.peak
        sheet.fact(
            f"Peak {space}" if space == "heap" else "Peak",
            f"least {sheet.size(least)}, mean {sheet.size(mean)}, most {sheet.size(most)} "
            f"({worst.name}, {most / mean:.2f} times the mean)",
        )
    sheet.rule()
    for text in survey.problems:
        sheet.warning(text)
    _processes(sheet, survey, space)
    if len(survey.phases) > 1:
        _phases(sheet, survey, "Each phase's peak", lambda phase: phase.peak, sheet.size)
        _phases(sheet, survey, "Each phase's net growth", lambda phase: phase.net, sheet.growth)


def _processes(sheet: Sheet, survey: Survey, space: str) -> None:
    processes = survey.processes
    highest: dict[str, int] = {}
    for process in processes:
        for name, size in process.peaks.items():
            highest[name] = max(highest.get(name, 0), size)
    others = sorted(highest.keys() - {space}, key=lambda name: (-highest[name], name))
    columns = {
        "process": [p.name + " (incomplete)" * (not p.complete) for p in processes],
        "peak": [sheet.size(process.peak) for process in processes],
        "at end": [sheet.size(process.end) for process in processes],
    }
    for name in others[:_MOST_OTHER_SPACES]:
        sizes = [process.peaks.get(name) for process in processes]
        columns[f"{name[:24]} peak"] = ["-" if size is None else sheet.size(size) for size in sizes]
    align = "<" + ">" * (len(columns) - 1) + "<<<"
    if len(survey.phases) > 1:
        columns["peaks in"] = [process.peak_phase for process in processes]
    if len({process.host for process in processes}) > 1:
        columns["host"] = [process.host for process in processes]
    if len({process.cmd for process in processes}) > 1:
        columns["command"] = [process.cmd for process in processes]
    sheet.heading(f"Processes, by the peak of {'the heap' if space == 'heap' else space}")
    sheet.table(list(columns), sheet.abridged(list(zip(*columns.values())), _MOST_PROCESSES), align)


def _phases(
    sheet: Sheet,
    survey: Survey,
    title: str,
    metric: Callable[[PhaseSpread], Spread],
    show: Callable[[float], str],
) -> None:
    phases = survey.phases
    if len(phases) > _MOST_PHASES:
        phases = sorted(phases, key=lambda phase: -metric(phase).most)
    rows = []
    for phase in phases:
        least, mean, most, worst = metric(phase)
        figures = [f"{phase.processes:,}", show(least), show(mean), show(most)]
        rows.append([phase.name, phase.kind, *figures, worst.name if most > least else "-"])
    sheet.heading(title)
    header = ["phase", "kind", "processes", "minimum", "mean", "maximum", "worst"]
    sheet.table(header, sheet.abridged(rows, _MOST_PHASES), "<<>>>><")
