"""The questions that reports ask of one space of a profile, with the user's choices applied."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from itertools import compress
from operator import itemgetter
from typing import Callable, Iterator, Mapping, NamedTuple

from . import names, points, tree
from .errors import ReportError
from .massif_tree import TreeReader
from .model import HEAP, NO_ID, Level, Profile
from .outline import Outline
from .points import Point
from .replay import BLOCKS, BYTES, LiveSites, Replay
from .symbols import (
    CUT,
    NO_STACK,
    SITE_BIRTH,
    SITE_REGION,
    SITE_STACK,
    SITE_THREAD,
    Key,
    Memo,
    Row,
    Value,
    decode,
    unescape,
)

UNKNOWN_LIBRARY = "(unknown)"


class Selection(NamedTuple):
    space: str = HEAP
    phase: str | None = None  # only blocks allocated in it
    alloc_fns: tuple[str, ...] = ()
    threshold: float = 1.0  # percent
    full_stacks: bool = False
    full_names: bool = False


class Churn(NamedTuple):
    allocated: int
    allocations: int
    short_lived: int


def add_up(sizes: Mapping[Key, int], group: Callable[[Key], Value]) -> dict[Value, int]:
    sums: dict[Value, int] = {}
    for key, size in sizes.items():
        name = group(key)
        sums[name] = sums.get(name, 0) + size
    return sums


def largest_first(sizes: Mapping[Key, int]) -> list[tuple[Key, int]]:
    return sorted(sizes.items(), key=itemgetter(1), reverse=True)


class View:
    """Asking for points in time order costs only what changed between them."""

    def __init__(self, profile: Profile, selection: Selection) -> None:
        self.profile = profile
        self.selection = selection
        self.space = profile.space(selection.space)
        self.symbols = symbols = profile.symbols
        self.is_cuda = cuda = selection.space.startswith("cuda:")
        self.intervals: Memo[bytes, bytes] = Memo(lambda birth: profile.interval(int(birth)))
        self._chosen_phases = self._phases_named(selection.phase)
        self._shows_nearly_all = selection.threshold < 0.01  # then whole paths are quicker
        self._trees = TreeReader(profile.path, symbols, decode if profile.stock else unescape)
        is_allocator = names.allocator_test(selection.alloc_fns, not selection.full_stacks, cuda)
        self._folds: Memo[str, bool] = Memo(lambda code: is_allocator(symbols.frames[code]))
        self._owners: Memo[str, str] = Memo(self._owner)
        self._by_stack: Memo[int, Replay[bytes]] = Memo(
            lambda column: self.replay(itemgetter(SITE_STACK), column)
        )
        self._live_sites: Memo[int, LiveSites] = Memo(
            lambda column: LiveSites(profile, self.space, column)
        )
        self._held: Memo[tuple[int, int], tuple[list[Row], list[int]]] = Memo(self._holdings)
        self._outlines: Memo[tuple[int, int], Outline] = Memo(
            lambda key: Outline(symbols, *self._held[key])
        )
        self.labels: Memo[str, str] = Memo(  # a frame's character as text
            lambda code: names.describe(symbols.frames[code], selection.full_names)
        )

    def of_space(self, name: str) -> View:
        if name == self.space.name:
            return self
        return View(self.profile, self.selection._replace(space=name))

    def whole(self) -> View:
        """Without --phase."""
        if self.selection.phase is None:
            return self
        return View(self.profile, self.selection._replace(phase=None))

    def catch_up(self) -> None:
        """Call when the profile has grown."""
        for name in ("peak", "end"):
            vars(self).pop(name, None)
        self._held.clear()
        self._outlines.clear()
        self._chosen_phases = self._phases_named(self.selection.phase)

    @cached_property
    def peak(self) -> Point:
        return points.peak(self.profile, self.space)

    @cached_property
    def end(self) -> Point:
        return points.end(self.profile, self.space)

    def point(self, text: str) -> Point:
        """A point that the user named, which must have sites."""
        point = points.find(self.profile, self.space, text)
        if not point.has_sites and point.size:
            raise ReportError(
                f"{self.profile.path}: {point.name} has no sites for {self.space.name}; "
                "give a marker, peak, end or a snapshot that --all shows with a tree"
            )
        return point

    def replay(self, group: Callable[[Row], Key | None], column: int = BYTES) -> Replay[Key]:
        def in_phase(row: Row) -> Key | None:
            return group(row) if self._in_phase(row) else None

        whole = self.selection.phase is None
        return Replay(self.profile, self.space, column, group if whole else in_phase)

    def paths(self, point: Point, column: int = BYTES) -> dict[str, int]:
        """Live bytes (or BLOCKS, where known) by folded path; empty if the point has no sites."""
        return add_up(self._whole_paths(point, column), self.fold)

    def listing(self) -> Iterator[tuple[Level, dict[str, int] | None]]:
        """Every snapshot, with the paths for its tree if it has one.

        A recorded tree is used where it says enough: rebuilding one costs every live stack."""
        profile, selection = self.profile, self.selection
        recorded = profile.facts.get("threshold", "1")
        finer = not re.fullmatch(r"\d+\.?\d*", recorded) or selection.threshold < float(recorded)
        for level in profile.levels(self.space):
            snapshot = level.snapshot
            point = points.at_snapshot(profile, self.space, snapshot)
            if point.record is not None and (
                snapshot is self.peak.snapshot or snapshot.kind == "end"
            ):
                yield level, self.outline(point)
                continue
            tree_will_do = point.tree and not finer and selection.phase is None
            if tree_will_do or snapshot.kind == "peak":  # a peak since superseded
                point = point._replace(record=None)
            shown = point.record is not None or (point.tree and selection.phase is None)
            yield level, self.paths(point) if shown else None

    def marker_path(self, stack: bytes) -> str:
        """Where a marker was set: the user's line, not NVTX's."""
        path = self.symbols.paths[stack]
        while path[1:] > NO_STACK and names.is_annotation(self.symbols.frames[path[0]]):
            path = path[1:]
        return path

    def folded(self, stacks: Mapping[bytes, int]) -> dict[str, int]:
        """Sizes by stack id, as sizes by folded path."""
        return add_up(add_up(stacks, self.symbols.paths.__getitem__), self.fold)

    def fold(self, path: str) -> str:
        """Drops allocator frames from the inner end, but never the last call."""
        if not self._folds[path[0]]:
            return path
        last = len(path) - 1 - (path[-1] <= NO_STACK)
        start = 0
        while start < last and self._folds[path[start]]:
            start += 1
        return path[start:]

    def tree(self, sizes: Mapping[str, int]) -> tree.Node:
        return tree.build(sizes, sum(sizes.values()) * self.selection.threshold / 100)

    def significant(self, sizes: Mapping[str, int]) -> list[tuple[str, int]]:
        """The entries at or above the threshold, largest first."""
        least = sum(sizes.values()) * self.selection.threshold / 100
        return largest_first({path: size for path, size in sizes.items() if size >= least})

    def outline(self, point: Point, frames: int | None = None) -> dict[str, int]:
        """As `paths`, but far quicker, since a path stops at its first frame below the threshold,
        or after so many frames. That is all that a tree, or the significant sites, need."""
        if point.record is None or (frames is None and self._shows_nearly_all):
            return add_up(self.paths(point), lambda path: path[:frames])
        stacks = self._outlines[point.record, BYTES]
        least = stacks.total * self.selection.threshold / 100
        return stacks.paths(
            self._folds.__getitem__,
            self.fold,
            lambda path, size: size >= least if frames is None else len(path) < frames,
        )

    def blocks(self, point: Point, paths: list[str]) -> dict[str, int]:
        """The live blocks of these paths, and perhaps of others; empty when that is not known."""
        if point.record is None or not paths:
            return {}
        if self._shows_nearly_all:
            return self.paths(point, BLOCKS)
        wanted = sorted(paths)

        def leads_to_one(path: str, _: int) -> bool:
            return wanted[min(bisect_left(wanted, path), len(wanted) - 1)].startswith(path)

        return self._outlines[point.record, BLOCKS].paths(
            self._folds.__getitem__, self.fold, leads_to_one
        )

    def libraries(self, point: Point) -> dict[str, int] | None:
        """Live bytes by object path, exactly. A text tree cannot tell."""
        if point.record is None:
            return None
        sums: Counter[str] = Counter()
        for path, size in self._outlines[point.record, BYTES].prefixes(
            lambda c: not self._owners[c]
        ):
            sums[self.library(path)] += size
        return sums

    def sums(self, record: int, columns: tuple[int, ...], column: int = BYTES) -> dict[Row, int]:
        """What is live at the end of a record, by these columns of its site."""
        sites, amounts = self._held[record, column]
        keys = zip(*(map(itemgetter(index), sites) for index in columns))
        sums: dict[Row, int] = {}
        for key, amount in zip(keys, amounts):
            sums[key] = sums.get(key, 0) + amount
        return sums

    def library(self, whole_path: str) -> str:
        owners = self._owners
        for code in whole_path:
            if owners[code]:
                return owners[code]
        return self.symbols.frames[whole_path[0]].object or UNKNOWN_LIBRARY

    def threads(self, point: Point) -> dict[bytes, int] | None:
        """Live bytes by the thread that allocated them."""
        if point.record is None:
            return None
        return {key[0]: size for key, size in self.sums(point.record, (SITE_THREAD,)).items()}

    def surviving(self, point: Point) -> Counter[bytes] | None:
        """Live bytes by the phase that allocated them. A region includes those nested in it."""
        if point.record is None:
            return None
        sums: Counter[bytes] = Counter()
        for (birth, region), size in self.sums(point.record, (SITE_BIRTH, SITE_REGION)).items():
            sums[self.profile.interval(int(birth))] += size
            sums[region] += size
        for key, phase in reversed(self.profile.phases.items()):  # a parent is defined first
            sums[phase.parent] += sums[key]
        del sums[NO_ID]
        return sums

    def churn(self, frames: int | None = None) -> dict[str, Churn]:
        """What each folded path, cut to so many frames, allocated over the whole run."""
        key = next(key for key, space in self.profile.spaces.items() if space is self.space)
        line = rb"(?m)^%b (\d+) (\d+) (\d+) (\d{1,20}) (\d{1,20}) (\d{1,20}) *$" % re.escape(key)
        sums: dict[str, Churn] = {}
        for stack, interval, region, *figures in re.findall(
            line, b"\n".join(self.profile.hot_lines)
        ):
            if self.selection.phase is None or self._is_chosen(interval, region):
                path = self.fold(self.symbols.paths[stack])[:frames]
                before = sums.get(path, (0, 0, 0))
                sums[path] = Churn(*(old + int(new) for old, new in zip(before, figures)))
        return sums

    def _holdings(self, key: tuple[int, int]) -> tuple[list[Row], list[int]]:
        record, column = key
        sites, amounts = self._live_sites[column].at(record)
        if self.selection.phase is None:
            return sites, amounts
        chosen = list(map(self._in_phase, sites))
        return list(compress(sites, chosen)), list(compress(amounts, chosen))

    def _in_phase(self, site: Row) -> bool:
        return self._is_chosen(self.intervals[site[SITE_BIRTH]], site[SITE_REGION])

    def _whole_paths(self, point: Point, column: int) -> dict[str, int]:
        if point.record is not None:
            return add_up(self._by_stack[column].at(point.record), self.symbols.paths.__getitem__)
        if point.tree is None or column != BYTES or self.selection.phase is not None:
            return {}
        return self._trees.paths(point.tree.tree_text)

    def _owner(self, code: str) -> str:
        owner = self.symbols.frames[code].object
        return "" if code == CUT or names.is_runtime(owner, self.is_cuda) else owner

    def _is_chosen(self, interval: bytes, region: bytes) -> bool:
        return interval in self._chosen_phases or region in self._chosen_phases

    def _phases_named(self, name: str | None) -> set[bytes]:
        """The phases of that name, and the regions nested in them."""
        chosen: set[bytes] = set()
        phases = self.profile.phases
        for key, phase in phases.items():
            if phase.name == name or phase.parent in chosen:
                chosen.add(key)
        if name is not None and not chosen:
            known = list(dict.fromkeys(phase.name for phase in phases.values()))
            raise ReportError(
                f"{self.profile.path}: no phase is called '{name}'; it has "
                + (points.nearest(name, known) or "none")
            )
        return chosen


def library_names(objects: list[str]) -> dict[str, str]:
    """Each object's base name, or its whole path where two share one."""
    counts = Counter(map(names.base_name, set(objects)))
    return {o: names.base_name(o) if counts[names.base_name(o)] == 1 else o for o in objects}
