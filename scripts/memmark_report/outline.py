"""The live stacks at one moment, parsed only as far as a report looks into them.

A real program may have 200,000 stacks at its peak, of which a tree shows a few hundred frames.
Their unparsed lines are sorted, so that all stacks with the same inner frames are one range."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import accumulate
from operator import itemgetter
from typing import Callable, Iterator, NamedTuple

from .symbols import CUT, NO_STACK, SITE_STACK, Row, Symbols

_END = ""  # in place of a next frame


class _Range(NamedTuple):
    """Stacks whose lines agree up to `offset`. `ahead` is parsed, and not yet followed."""

    low: int
    high: int
    offset: int
    ahead: str


class Outline:
    def __init__(self, symbols: Symbols, sites: list[Row], amounts: list[int]) -> None:
        self._symbols = symbols
        lines = list(map(symbols.stacks.__getitem__, map(itemgetter(SITE_STACK), sites)))
        order = sorted(range(len(lines)), key=lines.__getitem__)
        self._lines = list(map(lines.__getitem__, order))
        self._sums = [0, *accumulate(map(amounts.__getitem__, order))]
        self.total = self._sums[-1]

    def prefixes(self, skipped: Callable[[str], bool]) -> Iterator[tuple[str, int]]:
        """Amounts by path, as far as each path's first frame that is not skipped."""
        return ((path, self._amount([stacks])) for path, stacks in self._skip(skipped))

    def paths(
        self,
        folds: Callable[[str], bool],
        fold: Callable[[str], str],
        goes_on: Callable[[str, int], bool],
    ) -> dict[str, int]:
        """Amounts by folded path, each followed outwards for as long as `goes_on(path, amount)`."""
        innermost: dict[str, list[_Range]] = {}
        for path, stacks in self._skip(folds):
            path = fold(path)
            innermost.setdefault(path[0], []).append(stacks._replace(ahead=path[1:] + stacks.ahead))
        found, pending = {}, list(innermost.items())
        while pending:
            path, ranges = pending.pop()
            self._symbols.check_depth(len(path))
            amount = self._amount(ranges)
            if not goes_on(path, amount):
                found[path] = amount
                continue
            callers: dict[str, list[_Range]] = {}
            for stacks in ranges:
                for code, rest in self._next_frames(stacks):
                    callers.setdefault(code, []).append(rest)
            if _END in callers:
                found[path] = self._amount(callers.pop(_END))
            pending += [(path + code, rest) for code, rest in callers.items()]
        return found

    def _amount(self, ranges: list[_Range]) -> int:
        return sum([self._sums[high] - self._sums[low] for low, high, _, _ in ranges])

    def _skip(self, skipped: Callable[[str], bool]) -> Iterator[tuple[str, _Range]]:
        first_cut = bisect_left(self._lines, b"1")  # a line starts with whether its stack is cut
        pending = [
            ("", _Range(0, first_cut, 1, "")),
            ("", _Range(first_cut, len(self._lines), 1, "")),
        ]
        while pending:
            path, stacks = pending.pop()
            self._symbols.check_depth(len(path))
            for code, rest in self._next_frames(stacks):
                if code > NO_STACK and skipped(code):
                    pending.append((path + code, rest))
                else:
                    yield path + code or NO_STACK, rest

    def _next_frames(self, stacks: _Range) -> Iterator[tuple[str, _Range]]:
        """Splits a range by the next frame. An offset of 0 means that the lines are used up."""
        low, end, offset, ahead = stacks
        if ahead or not offset:
            yield ahead[:1], _Range(low, end, offset, ahead[1:])
            return
        while low < end:
            line = self._lines[low]
            stop = line.find(b" ", offset + 1)
            stop = len(line) if stop < 0 else stop
            call = line[offset:stop].strip()
            if call:
                high = bisect_left(self._lines, line[:stop] + b"!", low + 1, end)
                path = self._symbols.call_paths[call]
            else:
                high = bisect_right(self._lines, line, low + 1, end)
                path, stop = CUT if line[:1] == b"1" and offset > 1 else _END, 0
            yield path[:1], _Range(low, high, stop, path[1:])
            low = high
