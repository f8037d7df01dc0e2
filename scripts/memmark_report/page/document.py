"""Puts the assets and the data into one HTML file."""

from __future__ import annotations

import hashlib
import json
import zlib
from base64 import b64encode
from pathlib import Path
from string import Template
from typing import BinaryIO

from .. import ranks
from ..exports.chosen import named_points
from ..ranks import Process, Survey
from ..request import Request
from ..terminal import safe
from ..view import View
from . import limits, payload, tables
from .sites import Json

_ASSETS = Path(__file__).with_name("assets")
_STYLES = "theme layout views"
# One scope, in this order: a file's rules may use what the files before it have derived.
_SCRIPTS = (
    "dom state units data search calls layers align measures zoom selection geometry pen markers "
    "timeline pointer legend flame tree table tables panel header main"
)


def write(request: Request, out: BinaryIO) -> None:
    survey = ranks.survey(request)
    shown = limits.shown_processes(survey.processes)
    blocks = [_block("job", _job(survey, shown, request))]
    for number, process in enumerate(shown):
        fields = payload.describe(request.job.load(process.path), request, len(shown))
        blocks.append(_block(f"process-{number}", fields))
    script = _joined(_SCRIPTS, "js")
    page = Template(_asset("page.html")).substitute(
        style=_joined(_STYLES, "css"),
        script=script,
        script_hash="sha256-" + b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data="\n".join(blocks),
    )
    out.write(page.encode())


def _job(survey: Survey, shown: list[Process], request: Request) -> Json:
    """The page opens on the process with the highest peak, which must have what the user named."""
    phase = request.selection.phase
    if phase is not None or request.at is not None or request.between:
        named_points(View(request.job.load(survey.worst.path), request.selection), request)
    is_many = len(request.job.paths) > 1
    numbers = {process.path: number for number, process in enumerate(shown)}
    notes = list(survey.oddities)
    if len(shown) < len(survey.processes):
        notes.append(
            f"To keep this page small, {len(shown)} of {len(survey.processes):,} processes can be "
            "opened: the highest, and an even spread of the others. The tables cover them all."
        )
    return {
        "processes": [(numbers[p.path], safe(p.name), p.peak) for p in shown],
        "processTable": tables.process_table(survey, numbers),
        "phaseTable": tables.spread_table(survey) if is_many else None,
        "warnings": list(map(safe, survey.gaps)) if is_many else [],
        "notes": list(map(safe, notes)),
        "measure": "allocations" if request.hot else "live",
        "wholeNames": request.selection.full_names,
        "search": "" if phase is None else f"phase:{safe(phase)}",
    }


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _joined(names: str, extension: str) -> str:
    return "\n".join(_asset(f"{name}.{extension}") for name in names.split())


def _block(name: str, fields: Json) -> str:
    """Compressed, so that the page is small and no text of the user's stands in its markup."""
    packed = zlib.compress(json.dumps(fields, separators=(",", ":")).encode(), 3)
    return f'<script type="text/plain" id="{name}">{b64encode(packed).decode()}</script>'
