"""--format=text: chooses the reports that the options ask for."""

from __future__ import annotations

from typing import BinaryIO

from ..model import Profile
from ..request import Request
from ..view import View
from . import details, header, overview
from .sheet import Sheet


def write(request: Request, out: BinaryIO) -> None:
    sheet = Sheet(request)
    if request.base is not None:
        from . import comparison

        comparison.draw(sheet)
    elif len(request.job.paths) == 1:
        _one_process(sheet, request.job.load(request.job.paths[0]), out)
    else:
        from .. import ranks
        from . import rank_tables

        survey = ranks.survey(request)
        rank_tables.draw(sheet, survey)
        sheet.heading(f"The report of {survey.worst.name}, which has the highest peak")
        _one_process(sheet, request.job.load(survey.worst.path), out)
    sheet.write(out)


def _one_process(sheet: Sheet, profile: Profile, out: BinaryIO) -> None:
    request = sheet.request
    view = View(profile, request.selection)
    if not request.asks_for_details:
        overview.draw(sheet, view)
        if request.everything:
            details.snapshots(sheet, view, out)
        return
    header.draw(sheet, view)
    if request.at is not None:
        details.at(sheet, view, view.point(request.at))
    if request.between is not None:
        details.between(sheet, view, *map(view.point, request.between))
    if request.hot:
        details.hot(sheet, view)
