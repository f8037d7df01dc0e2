"""What a reader must know before trusting a profile's figures."""

from __future__ import annotations

import re

from . import points, units
from .model import HEAP, Profile
from .names import base_name

_MPI_LAUNCHER = r"(?:mpirun|mpiexec|orterun|prterun|srun|aprun|jsrun|ibrun)(?:\.\w+)?"
_SHELL = r"(?:ba|da|z|k|c|tc|fi)?sh|env|.*\.(?:ba)?sh"
_DWARFING_FACTOR = 4
_DWARFING_BYTES = 32 << 20  # below this, code and libraries explain the gap


def warnings(profile: Profile) -> list[str]:
    found = [_incomplete(profile), _wrong_program(profile), _saw_nothing(profile)]
    if profile.stock:
        found += [_wrong_peak(profile), _time_backwards(profile)]
    for times, text in profile.notes.values():
        if times:  # else it was withdrawn
            found.append(text if times == 1 else f"{text} ({times:,} times)")
    return [text for text in found if text]


def dwarfing(profile: Profile) -> list[str]:
    """Says when most of the memory is not in the heap."""
    heap = points.peak(profile, profile.space(HEAP)).size
    least = max(_DWARFING_FACTOR * heap, 1 << 20)
    found, explained = [], heap
    for space in profile.used_spaces()[1:]:
        size = points.peak(profile, space).size
        explained += size
        if size > least:
            found.append(
                f"Space '{space.name}' peaks at {units.size(size)}, which dwarfs the heap's "
                f"{units.size(heap)}."
            )
    if resident_dwarfs_heap(profile):
        resident = profile.resident_peak
        found.append(
            f"Resident memory reaches {units.size(resident)}, which dwarfs the heap's "
            f"{units.size(heap)}."
            + " The rest may be static data, stacks, mapped files, or freed memory that the "
            "allocator keeps." * (resident > 2 * explained)
        )
    return found


def resident_dwarfs_heap(profile: Profile) -> bool:
    heap = points.peak(profile, profile.space(HEAP)).size
    return profile.resident_peak > max(_DWARFING_FACTOR * heap, heap + _DWARFING_BYTES)


def _incomplete(profile: Profile) -> str:
    if profile.complete:
        return ""
    if profile.end_reason == "killed":
        cause = "the program was killed"
    elif profile.cut_short:
        cause = "the file is cut short"
    else:
        cause = "it has no end record, so the program was killed or is still running"
    return f"This profile is incomplete: {cause}. Figures stop at the last whole snapshot."


def _wrong_program(profile: Profile) -> str:
    program = base_name(profile.cmd.partition(" ")[0])
    if re.fullmatch(_MPI_LAUNCHER, program):
        return (
            f"This profile is of {program} itself, not of the ranks. Put the profiler after it: "
            f"{program} -n N memmark ./app"
        )
    if re.fullmatch(_SHELL, program) and not profile.markers:
        if profile.facts.get("engine") == "native" or "--trace-children=yes" in profile.desc:
            advice = "Each of those has a file of its own; give memmark_print all of them."
        else:
            advice = "Under Valgrind, --trace-children=yes gives each of those a file of its own."
        return f"This profile is of the shell ({program}), not of the programs it started. {advice}"
    return ""


def _saw_nothing(profile: Profile) -> str:
    if not profile.complete or "--heap=no" in profile.desc:
        return ""
    if any(s.high or s.heap for s in profile.snapshots) or profile.space(HEAP).peak:
        return ""
    return (
        "No heap allocation was seen. Either the program never calls malloc (it may have its own "
        "allocator: try --pages-as-heap=yes), or it is statically linked"
        + ("." if profile.stock else " and stripped, so that malloc cannot be found.")
    )


def _wrong_peak(profile: Profile) -> str:
    called = next((s for s in reversed(profile.snapshots) if s.kind == "peak"), None)
    highest = max(profile.snapshots, key=lambda snapshot: snapshot.total)
    if called is None or called.total >= highest.total:
        return ""
    return (
        f"Massif calls snapshot {called.number} the peak, with a total of "
        f"{units.exact(called.total)}, but the true maximum is snapshot {highest.number}, with "
        f"{units.exact(highest.total)}."
    )


def _time_backwards(profile: Profile) -> str:
    for before, after in zip(profile.snapshots, profile.snapshots[1:]):
        if after.time < before.time:
            return f"Time runs backwards at snapshot {after.number}."
    return ""
