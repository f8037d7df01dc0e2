"""The page's numbered names, frames, stacks and sites, which all spaces of a process share."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from itertools import takewhile
from operator import sub
from typing import Any, Container, Dict, Iterable

from .. import names, units
from ..model import NO_ID, Profile
from ..numbering import Numbering
from ..symbols import NO_STACK, SITE_STACK, SMALL, Frame, Memo
from ..terminal import safe
from ..view import Churn, library_names
from .history import History
from .limits import SUMMED, shorten_smallest

Json = Dict[str, Any]

_SUMMED_FRAME = Frame("(small stacks, callers left out)")
_WEIGHT_SCALE = 1 << 50  # the weight of a whole space


def steps(values: list[int]) -> list[int]:
    """Differences, which compress far better than a rising series."""
    return list(map(sub, values, [0, *values]))


class SiteTable:
    """A page's site is a stack, a library, a thread, a birth and a context: the names of its
    regions, innermost first, and then of its interval. Name 0 is empty, for what is not known."""

    def __init__(
        self, profile: Profile, histories: list[History], skipped: Container[int], processes: int
    ) -> None:
        self._profile = profile
        self.names: Numbering[str] = Numbering({"": 0})
        self._contexts: Numbering[tuple[int, ...]] = Numbering({(0,): 0})
        self._libraries: Numbering[str] = Numbering({"": 0})
        self._stacks: Numbering[str] = Numbering()
        self._sites: Numbering[tuple[int, int, int, int, int]] = Numbering()
        self._context_of: Memo[tuple[bytes, bytes], int] = Memo(self._context)
        self.thread_of: Memo[bytes, int] = Memo(lambda key: self.names[profile.thread_name(key)])
        # Only markers with sites can be compared, so births between two of them are one.
        self._births = [-1, *(n for n in range(len(profile.markers) + 1) if n not in skipped)]

        self._folded = {history: self._folded_paths(history) for history in histories}
        self._churn = {history: history.view.churn() for history in histories}
        self._objects = {f.function: f.object for f in profile.symbols.frames.values() if f.object}
        self._located: Memo[str, str] = Memo(self._locate)
        weights = self._weights()
        self._shortened, depth = shorten_smallest(weights, processes)
        self.omissions = [self._omission(histories[0], len(weights), depth)] * bool(self._shortened)

    def changes(self, history: History) -> list[int]:
        """Site, growth in bytes, growth in blocks, site, ..."""
        view, changes, folded = history.view, history.changes, self._folded[history]
        rows, paths, births = view.symbols.sites, view.symbols.paths, self._births
        places = {
            stack: (self._stack(path), self._libraries[view.library(paths[stack])])
            for stack, path in folded.items()
        }
        numbers = {}
        for site in changes.highest:
            _, stack, thread, region, birth = rows[site]
            context = self._context_of[view.intervals[birth], region]
            born = births[max(bisect_right(births, int(birth)) - 1, 0)]
            numbers[site] = self._sites[(*places[stack], context, self.thread_of[thread], born)]
        flat = [0] * (3 * len(changes.sites))
        flat[0::3] = map(numbers.__getitem__, changes.sites)
        flat[1::3], flat[2::3] = changes.sizes, changes.blocks
        return flat

    def trees(self, history: History) -> dict[int, list[int]]:
        """Site, bytes, 0, site, ... for each point that has only a Massif tree."""
        return {
            place: self._flat(history, ((path, size, 0) for path, size in tree.items()))
            for place, tree in history.trees.items()
        }

    def hot(self, history: History) -> list[int]:
        """Site, bytes allocated, allocations, site, ..."""
        churn = self._churn[history]
        return self._flat(history, ((path, *figures[:2]) for path, figures in churn.items()))

    def fields(self) -> Json:
        """Call last: the other methods add to these tables."""
        codes: Numbering[str] = Numbering({SMALL: 0})  # the page counts on this frame
        stacks = [list(map(codes.__getitem__, path)) for path in self._stacks]
        titles = library_names(list(self._libraries))
        libraries = [self.names[titles[owner]] for owner in self._libraries]
        stack, library, context, thread, birth = ([s[i] for s in self._sites] for i in range(5))
        return {
            "frames": self._frames(codes),
            "stacks": stacks,
            "contexts": list(self._contexts),
            "sites": {
                "stack": stack,
                "library": list(map(libraries.__getitem__, library)),
                "context": context,
                "thread": thread,
                "birth": steps(birth),
            },
            "names": list(map(safe, self.names)),
        }

    def _stack(self, path: str) -> int:
        return self._stacks[self._shortened.get(path, path)]

    def _context(self, phases: tuple[bytes, bytes]) -> int:
        interval, region = phases
        known = self._profile.phases
        keys = [*self._profile.region_path(region), *[interval] * (interval != NO_ID)]
        return self._contexts[tuple(self.names[known[key].name] for key in keys) or (0,)]

    def _flat(self, history: History, figures: Iterable[tuple[str, int, int]]) -> list[int]:
        sums: dict[int, tuple[int, int]] = {}
        for path, size, count in figures:
            site = self._sites[self._stack(path), self._library_of(history, path), 0, 0, -1]
            before = sums.get(site, (0, 0))
            sums[site] = (before[0] + size, before[1] + count)
        return [number for site, amounts in sums.items() for number in (site, *amounts)]

    def _library_of(self, history: History, path: str) -> int:
        """A Massif tree names a frame's object only if it has no source line, so an owner that
        lies beyond a frame of unknown object is not known."""
        view = history.view
        known = "".join(takewhile(bool, map(self._located.__getitem__, path)))
        owner = view.library(known) if known else ""
        return (
            0 if names.is_runtime(owner, view.is_cuda) and known != path else self._libraries[owner]
        )

    def _locate(self, code: str) -> str:
        """The frame with its object, which exact sites may tell; empty if nothing does."""
        symbols = self._profile.symbols
        frame = symbols.frames[code]
        owner = frame.object or self._objects.get(frame.function)
        return symbols.code(frame._replace(object=owner)) if owner else ""

    def _folded_paths(self, history: History) -> dict[bytes, str]:
        view = history.view
        rows, paths = view.symbols.sites, view.symbols.paths
        stacks = dict.fromkeys(rows[site][SITE_STACK] for site in history.changes.highest)
        return {stack: view.fold(paths[stack]) for stack in stacks}

    def _weights(self) -> dict[str, int]:
        """Each path's share of a space's peak or of its allocations, summed over the spaces."""
        weights: Counter[str] = Counter()
        rows = self._profile.symbols.sites
        for history, folded in self._folded.items():
            scale = _WEIGHT_SCALE // (history.view.peak.size or 1) or 1
            for site, size in history.changes.highest.items():
                weights[folded[rows[site][SITE_STACK]]] += size * scale
            for tree in history.trees.values():
                weights.update({path: size * scale for path, size in tree.items()})
            churn = self._churn[history]
            for column in (Churn._fields.index("allocated"), Churn._fields.index("allocations")):
                scale = _WEIGHT_SCALE // (sum(f[column] for f in churn.values()) or 1) or 1
                weights.update({path: figures[column] * scale for path, figures in churn.items()})
        return weights

    def _omission(self, heap: History, stacks: int, depth: int) -> str:
        folded, rows = self._folded[heap], self._profile.symbols.sites
        peak = heap.place(heap.view.peak)
        record = heap.records[peak]
        sizes: Iterable[tuple[str, int]] = heap.trees.get(peak, {}).items()
        if record is not None:
            sites = heap.changes.sites[: heap.changes.ends[record]]
            sizes = zip((folded[rows[site][SITE_STACK]] for site in sites), heap.changes.sizes)
        held = sum(size for path, size in sizes if path in self._shortened)
        return (
            f"To keep this page small, the smallest {len(self._shortened):,} of {stacks:,} call "
            f"stacks, with {units.size(held)} of the heap's peak, are summed by their innermost "
            f"{units.count(depth, 'frame')}. Totals are exact."
        )

    def _frames(self, codes: Iterable[str]) -> Json:
        """Frames of one function and source line share a `line`. Stand-ins have no source."""
        known = {**self._profile.symbols.frames, SUMMED: _SUMMED_FRAME}
        frames = [known[code] for code in codes]
        whole = [names.function_name(frame, full=True) for frame in frames]
        lines: Numbering[tuple[str, str]] = Numbering()
        return {
            "line": [lines[name, names.place(frame)] for name, frame in zip(whole, frames)],
            "name": [safe(names.function_name(frame)) for frame in frames],
            "whole": list(map(safe, whole)),
            "object": [safe(names.base_name(frame.object)) for frame in frames],
            "source": [
                safe(frame.file and names.place(frame)) if NO_STACK < code < SUMMED else None
                for code, frame in zip(codes, frames)
            ],
        }
