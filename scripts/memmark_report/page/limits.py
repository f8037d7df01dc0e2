"""What a very large profile's page leaves out to stay small and quick. Totals stay exact."""

from __future__ import annotations

from collections import Counter
from typing import Callable, Iterable, Mapping, NamedTuple

from ..model import Profile
from ..ranks import Process

MOST_PROCESSES = 100

# For a whole page; its processes share them.
MOST_FRAMES = 1_500_000
MOST_CHANGE_TEXT_BYTES = 6_000_000

MOST_PEAKS = 1_000  # of one process

_FEWEST_MARKERS = 200
_SUMMED_DEPTHS = (8, 4, 2, 1, 0)

# Ends a path whose callers were left out. No frame has this character.
SUMMED = "\U0010ffff"


class Shortening(NamedTuple):
    paths: dict[str, str]  # what stands for each path that is not kept whole
    depth: int  # how many frames those keep


def shown_processes(ranked: list[Process]) -> list[Process]:
    """Those that can be opened: the highest peaks, then an even spread down to the lowest."""
    if len(ranked) <= MOST_PROCESSES:
        return ranked
    half = MOST_PROCESSES // 2
    rest = ranked[half:]
    return ranked[:half] + [rest[step * (len(rest) - 1) // (half - 1)] for step in range(half)]


def shorten_smallest(
    paths: list[str], weigh: Callable[[], Mapping[str, float]], processes: int
) -> Shortening:
    """Keeps the weightiest paths whole, and as much of the others' inner ends as fits."""
    room = MOST_FRAMES // processes
    if sum(map(len, set(paths))) <= room:
        return Shortening({}, 0)
    weights = weigh()
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    kept = used = 0
    while used + len(ranked[kept]) <= room * 3 // 4:
        used += len(ranked[kept])
        kept += 1
    rest = ranked[kept:]
    depth = next(
        depth
        for depth in _SUMMED_DEPTHS
        if len({path[:depth] for path in rest}) * (depth + 1) <= room - used
    )
    return Shortening({path: path[:depth] + SUMMED for path in rest if len(path) > depth}, depth)


def skipped_markers(profile: Profile, processes: int, wanted: Iterable[int]) -> set[int]:
    """The markers, numbered from 1, that get no sites. Loops thin out evenly; rare labels stay."""
    text_bytes = sum(sum(map(len, space.live_lines)) for space in profile.spaces.values())
    stride = -(-text_bytes * processes // MOST_CHANGE_TEXT_BYTES)
    stride = min(stride, len(profile.markers) // _FEWEST_MARKERS)
    if stride <= 1:
        return set()
    uses = Counter(marker.phase for marker in profile.markers)
    rarest = {phase for phase, count in uses.most_common()[-_FEWEST_MARKERS:] if count <= 10}
    # Counted by phase, so that a stride in step with a loop of several labels misses none of them.
    seen: Counter[bytes] = Counter()
    skipped = set()
    for number, marker in enumerate(profile.markers, 1):
        group = marker.phase if uses[marker.phase] > stride else b""
        if seen[group] % stride and marker.phase not in rarest:
            skipped.add(number)
        seen[group] += 1
    return skipped.difference(wanted)
