"""Limits on a run or a phase, for CI. What cannot be checked never passes."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import NamedTuple

from . import phases, points
from .errors import ReportError
from .model import Profile, Snapshot
from .view import Selection, View

METRICS = ("peak", "net", "allocated", "allocations", "surviving")

_SIZE = r"(?i)(\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.(\d{1,20}))? ?(?:([KMGT])(i?B)?|B)?"


class Budget(NamedTuple):
    text: str
    phase: str | None
    metric: str
    limit: int


class Culprits(NamedTuple):
    title: str
    sizes: dict[str, int]  # by folded path; counts for a budget of allocations


def parse(text: str) -> Budget:
    """K, M, G, T and KiB... are powers of 1024 and KB... of 1000. Counts always go by 1000."""
    subject, equals, amount = text.rpartition("=")
    phase, colon, metric = subject.rpartition(":")
    if not equals or metric not in METRICS:
        raise ReportError(
            f"--budget {text}: give [PHASE:]METRIC=SIZE, with one of {', '.join(METRICS)}"
        )
    size = re.fullmatch(_SIZE, amount.strip())
    if size is None:
        raise ReportError(
            f"--budget {text}: '{amount}' is not a size such as 4096, 500MB or 1.5GiB"
        )
    whole, fraction, prefix, suffix = (group or "" for group in size.groups())
    base = 1000 if metric == "allocations" or suffix.upper() == "B" else 1024
    unit = base ** ("KMGT".index(prefix.upper()) + 1) if prefix else 1
    limit = int(whole.replace(",", "") + fraction) * unit // 10 ** len(fraction)
    return Budget(text, phase if colon else None, metric, limit)


def measure(budget: Budget, view: View) -> int | None:
    """None when the process has no such phase. A name that is an interval and a region must hold
    as both."""
    profile = view.profile
    if budget.phase is None and budget.metric == "peak":
        return view.peak.size
    if profile.stock:
        raise ReportError(f"{profile.path}: a stock Massif file can only be held to peak=SIZE")
    surviving = view.surviving(view.end) if budget.metric == "surviving" else None
    rows = phases.by_name(profile, view.space, surviving)
    if budget.phase is None:
        rows = [phases.total(profile, view.space, rows, view.peak.size)]
    figures = [getattr(row, budget.metric) for row in rows if budget.phase in (None, row.name)]
    return max(figures, default=None)


def _markers_before_region(profile: Profile, name: str | None) -> list[Snapshot]:
    """A region has no sites of its own, so the marker before each occurrence has to do."""
    walls = [marker.snapshot.wall for marker in profile.markers]
    begins = (span.begin_wall for span in profile.spans if profile.phases[span.phase].name == name)
    counts = sorted({bisect_right(walls, begin) for begin in begins})
    return [profile.markers[count - 1].snapshot for count in counts if count]


def culprits(budget: Budget, figure: int, profile: Profile, selection: Selection) -> list[Culprits]:
    """The sites behind a figure, as nearly as the profile tells."""
    view = View(profile, selection._replace(phase=budget.phase))
    if budget.metric == "peak" and figure == view.peak.size:
        return [Culprits("Live at the peak", view.whole().outline(view.peak))]
    found = []
    openings = [m.snapshot for m in profile.markers if profile.phases[m.phase].name == budget.phase]
    before = openings or _markers_before_region(profile, budget.phase)
    if budget.metric == "peak" and before:
        fullest = max(before, key=lambda snapshot: points.live(view.space, snapshot))
        sizes = view.whole().paths(points.at_snapshot(profile, view.space, fullest))
        title = f"Live at marker '{fullest.label}', the last before the region began"
        found.append(Culprits("Already live when the phase began" if openings else title, sizes))
    if budget.metric == "net" and openings and openings[-1].markers < len(profile.markers):
        closing = profile.markers[openings[-1].markers].snapshot
        sizes = view.paths(points.at_snapshot(profile, view.space, closing))
        return [Culprits("Allocated in the phase and live at its end", sizes)]
    if budget.metric in ("net", "surviving"):
        sizes = view.paths(view.end)
        if sum(sizes.values()) >= figure:
            return [Culprits("Never freed", sizes)]
    counted = budget.metric == "allocations"
    churn = {p: s.allocations if counted else s.allocated for p, s in view.churn().items()}
    return [*found, Culprits("Allocations" if counted else "Allocated", churn)]
