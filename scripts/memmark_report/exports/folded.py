"""--format=folded: `main;load;helper 4000`, a line for each stack, as flamegraph.pl reads them."""

from __future__ import annotations

import re
from typing import BinaryIO

from .. import names
from ..errors import ReportError
from ..request import Request
from ..symbols import Memo
from ..terminal import safe
from ..view import View, add_up
from . import chosen


def write(request: Request, out: BinaryIO) -> None:
    for profile in request.job:
        root = _frame_text(profile.path) + ";" if len(request.job.paths) > 1 else ""
        stacks = _stacks(View(profile, request.selection), request)
        out.write("".join(f"{root}{stack} {stacks[stack]}\n" for stack in sorted(stacks)).encode())


def _frame_text(name: str) -> str:
    """A semicolon would part the name, and a last word that is a number would be a second count."""
    return re.sub(r" (?=[\d.]*$)", r"\\x20", safe(name).replace(";", r"\x3b"))


def _stacks(view: View, request: Request) -> dict[str, int]:
    if not request.hot:
        amounts = chosen.sites(view, request).sizes
    elif view.profile.stock:
        raise ReportError(f"{view.profile.path}: a Massif file does not count allocations (--hot)")
    else:
        amounts = {path: churn.allocations for path, churn in view.churn().items()}
    frames, full = view.symbols.frames, view.selection.full_names
    texts: Memo[str, str] = Memo(lambda code: _frame_text(names.function_name(frames[code], full)))
    stacks = add_up(amounts, lambda path: ";".join(map(texts.__getitem__, path[::-1])))
    return {stack: amount for stack, amount in stacks.items() if amount > 0}
