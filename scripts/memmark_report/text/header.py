"""The top of a report: whose profile it is, the headline figures, and the warnings."""

from __future__ import annotations

from .. import notes, phases, units
from ..model import HEAP, Profile
from ..points import Point
from ..terminal import clip, safe
from ..view import View
from .sheet import Sheet

_ENGINES = {"valgrind": "memmark under Valgrind", "native": "memmark"}
_LONGEST_NAME = 60


def quoted(name: str) -> str:
    return f"'{clip(safe(name), _LONGEST_NAME)}'"


def whereabouts(profile: Profile, point: Point) -> str:
    """The time of a point, and the markers that it lies between."""
    text = units.when(point.time, profile.time_unit)
    if not profile.markers or (point.snapshot and point.snapshot.label is not None):
        return text
    before = profile.markers[: point.markers][-1:]
    after = profile.markers[point.markers : point.markers + 1]
    names = [quoted(marker.label) for marker in [*before, *after]]
    if len(names) == 2:
        return f"{text}, between markers {names[0]} and {names[1]}"
    return f"{text}, {'after' if before else 'before'} marker {names[0]}"


def peak_summary(view: View) -> str:
    text = units.both(view.peak.size)
    if view.space.peak:
        text += f" in {units.count(view.space.peak.blocks, 'block')}"
    return text


def peak_place(view: View) -> str:
    text = whereabouts(view.profile, view.peak)
    _, regions = phases.at_peak(view.profile, view.space)
    return f"{text}, in region {quoted(' > '.join(regions))}" if regions else text


def _recorder(profile: Profile) -> str:
    words = [
        "Massif" if profile.stock else _ENGINES.get(profile.facts.get("engine", ""), "memmark")
    ]
    facts = profile.facts
    if "rank" in facts:
        words.append(
            f"rank {facts['rank']}" + (f" of {facts['ranks']}" if "ranks" in facts else "")
        )
    if "pid" in facts:
        words.append(f"pid {facts['pid']}" + (f" on {facts['host']}" if "host" in facts else ""))
    if facts.get("origin") == "fork":
        words.append(f"forked from {facts.get('parent', 'its parent')}")
    return ", ".join(words)


def identity(sheet: Sheet, profile: Profile) -> None:
    sheet.fact("Command", sheet.fit(profile.cmd, 3 * sheet.width))
    sheet.fact("Recorder", _recorder(profile))
    if profile.desc not in ("", "(none)"):
        sheet.fact("Options", sheet.fit(profile.desc, 3 * sheet.width))


def draw(sheet: Sheet, view: View) -> None:
    profile, totals = view.profile, view.space.totals
    sheet.rule()
    identity(sheet, profile)
    if view.space.name != HEAP:
        sheet.fact("Space", view.space.name)
    sheet.fact("Peak heap" if view.space.name == HEAP else "Peak", peak_summary(view))
    if view.peak.size:
        sheet.fact("Reached", peak_place(view))
    blocks = f" in {units.count(totals.blocks, 'block')}" if totals and profile.complete else ""
    sheet.fact("At the end" if profile.saw_end else "Last seen", units.both(view.end.size) + blocks)
    if totals:
        calls = units.count(totals.allocations, "allocation")
        sheet.fact("Allocated", f"{units.both(totals.allocated)} in {calls}")
    resident = profile.resident_peak
    if resident:
        sheet.fact("Resident", f"{sheet.size(resident)} at most")
    if view.selection.phase is not None:
        sheet.fact(
            "Phase", f"sites are only those that allocated in {quoted(view.selection.phase)}"
        )
    sheet.rule()
    for text in notes.warnings(profile):
        sheet.warning(text)
