"""--budget: says what is over, and which sites made it so."""

from __future__ import annotations

from typing import BinaryIO

from .. import budgets, notes, points, units
from ..budgets import Budget
from ..errors import ReportError
from ..ranks import Surveyor
from ..request import Request
from ..terminal import GREEN, RED
from ..view import View
from . import trees
from .sheet import Sheet

_TREE_LINES = 20
_MOST_NAMED = 8


def write(request: Request, limits: list[Budget], out: BinaryIO) -> int:
    """The exit status: 0 within every budget, 1 over one. What cannot be told is an error."""
    sheet, job, selection = Sheet(request), request.job, request.selection._replace(phase=None)
    surveyor = Surveyor(job, selection.space)
    figures: dict[Budget, dict[str, int]] = {budget: {} for budget in limits}  # by file
    phase_names: dict[str, None] = {}
    for profile in job:
        surveyor.add(profile)
        phase_names.update({phase.name: None for phase in profile.phases.values()})
        for text in notes.warnings(profile) if len(job.paths) == 1 else ():
            sheet.warning(text)
        if any(space.name == selection.space for space in profile.spaces.values()):
            view = View(profile, selection)
            for budget, by_file in figures.items():
                figure = budgets.measure(budget, view)
                if figure is not None:
                    by_file[profile.path] = figure
    survey = surveyor.finish()
    for text in survey.problems if len(job.paths) > 1 else ():
        sheet.warning(text)
    names = {process.path: process.name for process in survey.processes if len(job.paths) > 1}
    for budget in limits:
        if not figures[budget]:
            known = points.nearest(budget.phase or "", list(phase_names))
            raise ReportError(
                f"--budget {budget.text}: no phase is called '{budget.phase}'; try {known}"
            )
    over = [_judge(sheet, budget, sizes, names) for budget, sizes in figures.items()]
    gaps = survey.gaps if len(job.paths) > 1 else []
    if (gaps or not survey.worst.complete) and not any(over):
        doubt = "the budget cannot pass: a profile is incomplete or missing."
        raise ReportError(" ".join([doubt, *gaps]))
    sheet.write(out)
    return int(any(over))


def _judge(sheet: Sheet, budget: Budget, figures: dict[str, int], names: dict[str, str]) -> bool:
    request = sheet.request
    counted = budget.metric == "allocations"
    show = units.plain if counted else units.both
    ranked = sorted(figures, key=lambda path: -figures[path])
    figure = figures[ranked[0]]
    text = f"{budget.text}: {show(figure)}" + (f" in {names[ranked[0]]}" if names else "")
    if figure <= budget.limit:
        sheet.paragraph(f"{text}, limit {show(budget.limit)}", GREEN, "Within budget  ", "  ")
        return False
    text += f", which is {show(figure - budget.limit)} over the limit of {show(budget.limit)}"
    sheet.paragraph(text, RED, "OVER BUDGET    ", "  ")
    others = [names[path] for path in ranked[1:] if figures[path] > budget.limit]
    if others:
        rest = f" and {len(others) - _MOST_NAMED:,} more" if len(others) > _MOST_NAMED else ""
        sheet.remark(f"Also over: {', '.join(others[:_MOST_NAMED])}{rest}.", "")
    view = View(request.job.load(ranked[0]), request.selection._replace(phase=None))
    for title, sizes in budgets.culprits(budget, figure, view.profile, view.selection):
        if sizes:
            sheet.remark(f"{title}:")
            trees.draw(sheet, view.tree(sizes), view.labels, _TREE_LINES, "  " if counted else " B")
    sheet.blank()
    return True
