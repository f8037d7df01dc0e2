"""Replays a space's site changes, to tell exactly what was live at a marker, a peak or the end."""

from __future__ import annotations

from bisect import bisect_right
from itertools import compress, repeat
from operator import ne
from typing import Callable, Generic, Iterator

from .errors import ReportError
from .model import Profile, Space
from .symbols import Key, Row

BYTES, BLOCKS = 1, 2  # the columns of a site change

_BATCH_BYTES = 1 << 15
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


def change_fields(profile: Profile, lines: list[bytes]) -> list[bytes]:
    """Site, bytes, blocks, site, ... of some of a space's `live_lines`, checked to be numbers."""
    text = b" ".join(lines)
    fields = text.split()
    shape = text.translate(_DIGITS_AS_ZERO)
    if len(fields) % 3 or shape.translate(None, b"0 ") or b"0" * 21 in shape:
        raise ReportError(f"{profile.path}: damaged: a #live line is malformed")
    return fields


def _batches(profile: Profile, lines: list[bytes]) -> Iterator[list[bytes]]:
    """`change_fields` in pieces that stay in the processor's cache."""
    step = max(_BATCH_BYTES * len(lines) // (sum(map(len, lines)) or 1), 1)
    return (change_fields(profile, lines[i : i + step]) for i in range(0, len(lines), step))


class LiveSites:
    """What each site holds, found with no loop in Python. It suits a few points far apart, where
    Replay suits many close together."""

    def __init__(self, profile: Profile, space: Space, column: int) -> None:
        self._profile, self._space, self._column = profile, space, column
        self._position = 0
        self._amounts: dict[bytes, bytes] = {}

    def at(self, record: int) -> tuple[list[Row], list[int]]:
        """The sites that hold something at the end of a record, and how much."""
        position = bisect_right(self._space.live_records, record)
        if position < self._position:
            self._position, self._amounts = 0, {}
        for fields in _batches(self._profile, self._space.live_lines[self._position : position]):
            self._amounts.update(zip(fields[::3], fields[self._column :: 3]))
        self._position = position
        holds = list(map(ne, self._amounts.values(), repeat(b"0")))
        rows = map(self._profile.symbols.sites.__getitem__, compress(self._amounts, holds))
        return list(rows), list(map(int, compress(self._amounts.values(), holds)))


class Replay(Generic[Key]):
    """Sums live sites by `group`, which gives None for a site to leave out.

    Moving forward costs only the sites that changed; moving back starts again."""

    def __init__(
        self, profile: Profile, space: Space, column: int, group: Callable[[Row], Key | None]
    ) -> None:
        self._profile, self._space, self._column, self._group = profile, space, column, group
        self._position = 0
        self._sites: dict[bytes, int] = {}
        self._sums: dict[Key, int] = {}

    def at(self, record: int) -> dict[Key, int]:
        """The sums above zero at the end of a record. The next call changes the result."""
        position = bisect_right(self._space.live_records, record)
        if position < self._position:
            self._position, self._sites, self._sums = 0, {}, {}
        fields = change_fields(self._profile, self._space.live_lines[self._position : position])
        changes = dict(zip(fields[::3], fields[self._column :: 3]))
        self._position = position
        rows, sites, sums, group = self._profile.symbols.sites, self._sites, self._sums, self._group
        for site, digits in changes.items():
            growth = int(digits) - sites.get(site, 0)
            if growth:
                sites[site] = int(digits)
                key = group(rows[site])
                if key is not None:
                    total = sums[key] = sums.get(key, 0) + growth
                    if not total:
                        del sums[key]
        return sums
