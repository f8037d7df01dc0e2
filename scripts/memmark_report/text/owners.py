"""Tables of who holds the memory: libraries and threads."""

from __future__ import annotations

from typing import Callable, Mapping

from ..points import Point
from ..symbols import Key
from ..view import View, library_names
from .sheet import Sheet, percent

_MOST_ROWS = 8


def _table(
    sheet: Sheet, noun: str, columns: Mapping[str, Mapping[Key, int]], name: Callable[[Key], str]
) -> None:
    first = next(iter(columns.values()))
    whole = sum(first.values())
    keys = {key: [sizes.get(key, 0) for sizes in columns.values()] for key in _keys(columns)}
    rows = [
        [name(key), sheet.size(sizes[0]), percent(sizes[0], whole), *map(sheet.size, sizes[1:])]
        for key, sizes in sorted(keys.items(), key=lambda item: item[1], reverse=True)
    ]
    titles = list(columns)
    header = [noun, titles[0], "share", *titles[1:]]
    sheet.table(header, sheet.abridged(rows, _MOST_ROWS), "<" + ">" * len(header))


def _keys(columns: Mapping[str, Mapping[Key, int]]) -> list[Key]:
    return list({key: None for sizes in columns.values() for key in sizes})


def libraries(sheet: Sheet, view: View, points: Mapping[str, Point]) -> None:
    """`points` is by column title."""
    columns = {title: view.libraries(point) or {} for title, point in points.items()}
    if any(columns.values()):
        sheet.heading("Libraries")
        _table(sheet, "allocated by", columns, library_names(_keys(columns)).__getitem__)


def threads(sheet: Sheet, view: View, points: Mapping[str, Point]) -> None:
    if len(view.profile.threads) > 1:
        columns = {title: view.threads(point) or {} for title, point in points.items()}
        if any(columns.values()):
            sheet.heading("Threads")
            _table(sheet, "allocated on", columns, view.profile.thread_name)
