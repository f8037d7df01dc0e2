"""The points that an output is about (--at, --from and --to, or the peak), and their sites."""

from __future__ import annotations

from typing import NamedTuple

from .. import changes, names
from ..errors import ReportError
from ..points import Point
from ..replay import BLOCKS
from ..request import Request
from ..symbols import Memo
from ..terminal import safe
from ..view import View


class Sites(NamedTuple):
    """By folded path. Between two points these are changes, and may be negative."""

    moment: str
    sizes: dict[str, int]
    blocks: dict[str, int] | None  # a Massif tree does not count them


def named_points(view: View, request: Request) -> list[Point]:
    texts = request.between or ([] if request.at is None else [request.at])
    return [view.point(text) for text in texts]


def sites(view: View, request: Request) -> Sites:
    chosen = named_points(view, request) or [view.peak]
    if view.selection.phase is not None and any(p.record is None and p.size for p in chosen):
        raise ReportError(f"{view.profile.path}: --phase needs a marker, the peak or the end")
    is_exact = all(point.record is not None for point in chosen)
    counts = [view.paths(point, BLOCKS) for point in chosen] if is_exact else None
    if len(chosen) == 1:
        (point,) = chosen
        borrowed = point.record is None and point.tree is not point.snapshot
        name = f"snapshot {point.tree.number}" if point.tree and borrowed else point.name
        return Sites(name, view.paths(point), counts[0] if counts else None)
    first, second = chosen
    change = changes.between(view, first, second)
    return Sites(
        f"{first.name} to {second.name}",
        {**change.grew, **{path: -size for path, size in change.shrank.items()}},
        changes.difference(*counts) if counts else None,
    )


def marker_sources(view: View) -> Memo[bytes, str]:
    """The function and line that set a marker, by its stack; empty if that is not known."""

    def source(stack: bytes) -> str:
        frames = view.symbols.frames_of(view.marker_path(stack))
        return safe(names.describe(frames[0])) if frames else ""

    return Memo(source)
