"""Memory over time, in the manner of ms_print, with markers drawn and named."""

from __future__ import annotations

import re
from typing import NamedTuple

from .. import timeline, units
from ..model import HEAP, Level, Marker, Profile
from ..points import Point
from ..terminal import CYAN, RED, clip, safe
from ..view import View
from . import marker_labels
from .sheet import Sheet

DEFAULT_ROWS = 20

_GUTTER = 6  # the top figure and the vertical axis
_AXIS_END = 11  # the arrow and the last time
_WIDEST_DEFAULT = 120
_LONGEST_LABEL = 40
_MOST_NAMED = 16
_TIME_WORDS = {"i": "instructions", "ms": "wall time", "B": "bytes allocated and freed"}


class Series(NamedTuple):
    levels: list[Level]
    peak: Point | None = None


def of_space(view: View) -> Series:
    peak = view.peak
    return Series(timeline.with_peak(view.profile, view.space, peak), peak if peak.size else None)


def of_resident(profile: Profile) -> Series:
    return Series([Level(s, s.resident, s.resident, s.resident) for s in profile.snapshots])


def title(view: View) -> str:
    if view.space.name != HEAP:
        return f"Space {view.space.name}"
    stacks = any(snapshot.stacks for snapshot in view.profile.snapshots)
    return "Heap and stacks" if stacks else "Heap"


class Graph:
    """Every graph of a profile has the same time axis."""

    def __init__(self, sheet: Sheet, profile: Profile, label_rows: int = 8) -> None:
        self._sheet = sheet
        self._profile = profile
        fitting = max(4, min(sheet.width - _GUTTER - _AXIS_END, _WIDEST_DEFAULT))
        self._columns = sheet.request.graph_columns or fitting
        self._end = max(snapshot.time for snapshot in profile.snapshots)
        self._marked: dict[int, list[Marker]] = {}
        for marker in profile.markers:
            self._marked.setdefault(self._column(marker.snapshot.time), []).append(marker)
        width = max(sheet.width, _GUTTER + self._columns)
        named, self._label_rows = marker_labels.layout(self._labels(), width, label_rows)
        self._named = [column - _GUTTER for column in named]

    def _column(self, time: int) -> int:
        return time * self._columns // self._end if time < self._end else self._columns - 1

    def _labels(self) -> dict[int, str]:
        """Each phase's first marker, the last marker, then others evenly spread."""
        marked, markers = self._marked, self._profile.markers
        if not markers:
            return {}
        firsts = {marker.phase: marker for marker in reversed(markers)}
        wanted: dict[int, Marker] = {}
        if len(firsts) <= _MOST_NAMED:
            for marker in sorted(firsts.values(), key=lambda marker: marker.snapshot.markers):
                wanted.setdefault(self._column(marker.snapshot.time), marker)
        wanted.setdefault(self._column(markers[0].snapshot.time), markers[0])
        wanted.setdefault(self._column(markers[-1].snapshot.time), markers[-1])
        spacing = 1 if len(marked) <= _MOST_NAMED else max(self._columns // 6, 2)
        for column in sorted(marked):
            if all(abs(column - taken) >= spacing for taken in wanted):
                wanted[column] = marked[column][0]
        return {_GUTTER + c: self._label(marker, marked[c]) for c, marker in wanted.items()}

    def _label(self, marker: Marker, together: list[Marker]) -> str:
        if len(together) <= 4:
            joined = ", ".join(dict.fromkeys(safe(other.label) or '""' for other in together))
            if len(joined) <= _LONGEST_LABEL:
                return joined
        label = clip(safe(marker.label) or '""', _LONGEST_LABEL)
        crowded = len(self._marked) > _MOST_NAMED
        return label if len(together) == 1 or crowded else f"{label} (+{len(together) - 1:,})"

    def _outline(self, series: Series) -> tuple[list[int], list[int]]:
        """For each column, the most seen at a snapshot and the most reached between snapshots."""
        seen, reached = [0] * self._columns, [0] * self._columns
        last_column = last_live = 0
        sloping = self._profile.time_unit == "B"
        for snapshot, live, _, high in series.levels:
            column = self._column(snapshot.time)
            if column > last_column:
                # Where time is bytes, a large block takes time to come and go.
                slope = (live - last_live) / (column - last_column) if sloping else 0
                for between in range(last_column + 1, column):
                    seen[between] = last_live + int(slope * (between - last_column))
            if high > live and high > last_live:
                for between in range(min(last_column + 1, column), column + 1):
                    reached[between] = max(reached[between], high)
            if live > seen[column]:
                seen[column] = live
            last_column, last_live = max(column, last_column), live
        return seen, reached

    def draw(self, series: Series, rows: int, legend: bool = True) -> None:
        seen, reached = self._outline(series)
        top = max(*seen, *reached, 1)

        def height(size: int) -> int:
            return max(round(rows * size / top), size > 0)

        symbols = [":"] * self._columns
        if self._sheet.request.everything:
            for level in series.levels:
                if level.snapshot.tree_text and level.snapshot.label is None:
                    symbols[self._column(level.snapshot.time)] = "@"
        peak_column = self._column(series.peak.time) if series.peak else None
        bars = []
        for column, symbol in enumerate(symbols):
            bar = ("#" if column == peak_column else symbol) * height(seen[column])
            # With a marker in most columns, drawing them all would hide the named ones.
            if column in (self._marked if len(self._marked) <= self._columns // 3 else self._named):
                shown = len(bar) // 2 if column == peak_column else len(bar)
                bar = "%" * max(shown, 1) + bar[max(shown, 1) :]
            bars.append(bar.ljust(height(reached[column]), ".").ljust(rows))
        self._print(bars, top)
        if legend:
            self._legend("".join(bars))

    def _print(self, bars: list[str], top: int) -> None:
        divisor, unit = units.scale(top)
        figure = f"{top / divisor:#.{4 if top >= divisor else 3}g}" if divisor > 1 else str(top)
        axis = "".join("%" if column in self._marked else "-" for column in range(self._columns))
        picture = ["".join(row).rstrip() for row in zip(*bars)][::-1]
        lines = self._sheet.lines
        lines.append(unit.rjust(_GUTTER))
        lines.append(f"{figure:>5}^{self._painted(picture[0])}")
        lines += [f"     |{self._painted(row)}" for row in picture[1:]]
        end = units.moment(self._end, self._profile.time_unit)
        lines.append(f"   0 +{self._painted(axis)}> {safe(end)}")
        stems = [(_GUTTER + column, "|") for column in self._named]
        lines.append(marker_labels.join([(_GUTTER - 1, "0"), *stems]))
        lines += [self._sheet.paint(row, CYAN) for row in self._label_rows]

    def _painted(self, row: str) -> str:
        paint = self._sheet.paint
        return re.sub("%+|#+", lambda run: paint(run[0], CYAN if "%" in run[0] else RED), row)

    def _legend(self, drawn: str) -> None:
        markers = len(self._profile.markers)
        some = f" ({markers:,}, some named)" if len(self._named) < len(self._marked) else ""
        meanings = {
            "#": "peak",
            "%": f"marker{some}",
            "@": "snapshot with a tree",
            ".": "reached between snapshots",
        }
        words = [f"{symbol} {meaning}" for symbol, meaning in meanings.items() if symbol in drawn]
        unit = self._profile.time_unit
        self._sheet.remark("   ".join([*words, f"across: {_TIME_WORDS.get(unit, unit)}"]))
