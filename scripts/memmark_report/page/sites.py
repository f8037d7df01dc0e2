"""The page's numbered names, stacks and sites, which all spaces of a process share.

Work that is done once for each site goes through `map`: there may be a million of them."""

from __future__ import annotations

from itertools import compress, count
from operator import itemgetter, sub
from typing import Any, Dict, Iterable

from .. import units
from ..model import NO_ID, Profile
from ..numbering import Numbering
from ..symbols import SITE_BIRTH, SITE_REGION, SITE_STACK, SITE_THREAD, SMALL, Memo
from ..terminal import safe
from ..view import library_names
from . import frames, limits
from .history import History

Json = Dict[str, Any]


def steps(values: list[int]) -> list[int]:
    """Differences, which compress far better than a rising series."""
    return list(map(sub, values, [0, *values]))


class SiteTable:
    """A page's site is a stack, a library, a thread, a birth and a context: the names of its
    regions, innermost first, and then of its interval. Name 0 is empty, for what is not known."""

    def __init__(self, profile: Profile, histories: list[History]) -> None:
        self._profile = profile
        self._heap = histories[0]
        self.names: Numbering[str] = Numbering({"": 0})
        self.thread_of: Memo[bytes, int] = Memo(lambda key: self.names[profile.thread_name(key)])
        self._contexts: Numbering[tuple[int, ...]] = Numbering({(0,): 0})
        self._context_of: Memo[tuple[bytes, bytes], int] = Memo(self._context)
        # The columns, by site.
        self._paths: list[str] = []
        self._libraries: list[str] = []
        self._context_column: list[int] = []
        self._threads: list[int] = []
        self._births: list[int] = []
        self._loose_sites: Memo[tuple[str, str], int] = Memo(self._add_loose_site)

        # Each is a flat list of site, bytes and count.
        self.changes = {history: self._changes(history) for history in histories}
        churn = {history: history.view.churn() for history in histories}
        self._tree_paths = frames.TreePaths(profile.symbols)
        self.trees: dict[History, dict[int, list[int]]] = {}
        self.hot: dict[History, list[int]] = {}
        for history in histories:
            site_of = self._site_finder(history)
            self.trees[history] = {
                place: [n for path, size in tree.items() for n in (site_of[path], size, 0)]
                for place, tree in history.trees.items()
            }
            self.hot[history] = [
                n for path, made in churn[history].items() for n in (site_of[path], *made[:2])
            ]

    def fields(self, processes: int) -> Json:
        """Call last: the names must all have been numbered."""
        shortened, depth = limits.shorten_smallest(self._paths, self._weights, processes)
        paths = [shortened.get(path, path) for path in self._paths]
        stacks = dict(zip(dict.fromkeys(paths), count()))
        codes: Numbering[str] = Numbering({SMALL: 0})  # the page counts on this frame
        titles = library_names(list(dict.fromkeys(self._libraries)))
        libraries = {owner: self.names[title] for owner, title in titles.items()}
        return {
            "stacks": [list(map(codes.__getitem__, path)) for path in stacks],
            "frames": frames.columns(self._profile.symbols, codes),
            "contexts": list(self._contexts),
            "sites": {
                "stack": steps(list(map(stacks.__getitem__, paths))),
                "library": list(map(libraries.__getitem__, self._libraries)),
                "context": self._context_column,
                "thread": self._threads,
                "birth": steps(self._births),
            },
            "names": list(map(safe, self.names)),
            "omissions": [self._omission(shortened, depth)] if shortened else [],
        }

    def _changes(self, history: History) -> list[int]:
        view = history.view
        numbers = dict(zip(dict.fromkeys(history.sites), count(len(self._paths))))
        rows = list(map(view.symbols.sites.__getitem__, numbers))
        stacks, threads, regions, births = (
            list(map(itemgetter(column), rows))
            for column in (SITE_STACK, SITE_THREAD, SITE_REGION, SITE_BIRTH)
        )
        whole = list(map(view.symbols.paths.__getitem__, stacks))
        distinct = list(dict.fromkeys(whole))
        self._paths += map(dict(zip(distinct, map(view.fold, distinct))).__getitem__, whole)
        self._libraries += map(dict(zip(distinct, map(view.library, distinct))).__getitem__, whole)
        intervals = map(view.intervals.__getitem__, births)
        self._context_column += map(self._context_of.__getitem__, zip(intervals, regions))
        self._threads += map(self.thread_of.__getitem__, threads)
        self._births += map(int, births)
        flat = [0] * (3 * len(history.sites))
        flat[0::3] = map(numbers.__getitem__, history.sites)
        flat[1::3], flat[2::3] = history.sizes, history.blocks
        return flat

    def _context(self, phases: tuple[bytes, bytes]) -> int:
        interval, region = phases
        known = self._profile.phases
        keys = [*self._profile.region_path(region), *[interval] * (interval != NO_ID)]
        return self._contexts[tuple(self.names[known[key].name] for key in keys) or (0,)]

    def _site_finder(self, history: History) -> Memo[str, int]:
        """A tree's leaf, or a stack's figures for the whole run, has a path and nothing more."""
        describe = self._tree_paths.path_and_library
        return Memo(lambda path: self._loose_sites[describe(history.view, path)])

    def _add_loose_site(self, path_and_library: tuple[str, str]) -> int:
        self._paths.append(path_and_library[0])
        self._libraries.append(path_and_library[1])
        self._context_column.append(0)
        self._threads.append(0)
        self._births.append(-1)
        return len(self._paths) - 1

    def _weights(self) -> dict[str, float]:
        """Each path's shares of the spaces' peaks at its highest, and of what was allocated."""
        weights = dict.fromkeys(self._paths, 0.0)

        def add(figures: Iterable[tuple[int, int]], whole: int) -> None:
            highest = dict(sorted(figures, key=itemgetter(1)))
            for path, figure in zip(map(self._paths.__getitem__, highest), highest.values()):
                weights[path] += figure / (whole or 1)

        for history, changes in self.changes.items():
            for flat in (changes, *self.trees[history].values()):
                add(zip(flat[::3], flat[1::3]), history.view.peak.size)
            hot = self.hot[history]
            for column in (hot[1::3], hot[2::3]):
                add(zip(hot[::3], column), sum(column))
        return weights

    def _omission(self, shortened: dict[str, str], depth: int) -> str:
        heap = self._heap
        peak = heap.place(heap.view.peak)
        flat = self.changes[heap][: 3 * heap.ends[peak]]
        sizes = dict(zip(flat[::3], flat[1::3]))
        tree = self.trees[heap].get(peak, [])
        paths = map(self._paths.__getitem__, [*sizes, *tree[::3]])
        held = sum(compress([*sizes.values(), *tree[1::3]], map(shortened.__contains__, paths)))
        return (
            f"To keep this page small, the smallest {len(shortened):,} of "
            f"{len(set(self._paths)):,} call stacks, with {units.size(held)} of the heap's peak, "
            f"are summed by their innermost {units.count(depth, 'frame')}. Totals are exact."
        )
