"""Lines of text that fit the width. Everything put on a sheet is made safe for a terminal."""

from __future__ import annotations

import re
from typing import BinaryIO, Sequence

from .. import units
from ..request import Request
from ..terminal import BOLD, DIM, YELLOW, clip, safe, width_of

_INDENT = "  "
_GAP = "  "
_NARROWEST_TEXT = 18
_FACT_COLUMNS = 12


class Sheet:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.width = request.width
        self.lines: list[str] = []

    def write(self, out: BinaryIO) -> None:
        """Writes the lines so far, and forgets them."""
        out.write("\n".join([*self.lines, ""]).encode())
        self.lines.clear()

    def size(self, number: float) -> str:
        return units.exact(number) if self.request.exact_bytes else units.size(number)

    def growth(self, number: float) -> str:
        return units.signed(number, self.size(number))

    def fit(self, text: str, width: int) -> str:
        text = safe(text)
        return text if self.request.selection.full_names else clip(text, width)

    def paint(self, text: str, style: str) -> str:
        return f"\033[{style}m{text}\033[m" if self.request.colour and style and text else text

    def blank(self) -> None:
        self.lines.append("")

    def rule(self) -> None:
        self.lines.append(self.paint("-" * min(self.width, 80), DIM))

    def paragraph(self, text: str, style: str = "", first: str = "", rest: str = "") -> None:
        """Wrapped, with `first` before the first line and `rest` before the others."""
        line = first
        for word in re.split(r" (?!(?:.i)?B\b)", safe(text)):  # a size keeps its unit
            word = self.fit(word, max(self.width - max(len(first), len(rest)), 8))
            if line not in (first, rest) and width_of(line + word) > self.width:
                self.lines.append(self.paint(line.rstrip(), style))
                line = rest
            line += word + " "
        self.lines.append(self.paint(line.rstrip(), style))

    def fact(self, name: str, text: str) -> None:
        self.paragraph(text, "", f"{name}:".ljust(_FACT_COLUMNS), " " * _FACT_COLUMNS)

    def heading(self, title: str, explanation: str = "") -> None:
        self.blank()
        self.paragraph(title, BOLD)
        if explanation:
            self.remark(explanation)

    def remark(self, text: str, style: str = DIM) -> None:
        self.paragraph(text, style, _INDENT, _INDENT)

    def warning(self, text: str, word: str = "Warning") -> None:
        self.paragraph(text, YELLOW, f"{word}: ", _INDENT)

    def table(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[str] | str],
        align: str,
        spills: Sequence[Sequence[int]] = (),
    ) -> None:
        """`align` has `<` for each column of text, which may be clipped, and `>` for figures. A row
        that is one string spans the table.

        Columns that do not fit continue in a table below, which repeats the first. The groups of
        columns in `spills` are the first to go there, in that order."""
        titles = _safe_row(header)
        body = [row if isinstance(row, str) else _safe_row(row) for row in rows]
        cells = [titles, *(row for row in body if not isinstance(row, str))]
        measure = len if all("".join(row).isascii() for row in cells) else width_of
        wanted = [max(map(measure, column)) for column in zip(*cells)]
        for part, columns in enumerate(self._split(wanted, align, spills)):
            widths = self._shrink({column: wanted[column] for column in columns}, align)
            if part:
                self.blank()
            self.lines.append(self.paint(self._row(titles, widths, align), DIM))
            for row in body:
                if isinstance(row, str):
                    self.remark(row)
                else:
                    self.lines.append(self._row(row, widths, align))

    def _room(self, widths: Sequence[int]) -> int:
        return self.width - len(_INDENT) - sum(widths) - len(_GAP) * (len(widths) - 1)

    def _split(
        self, wanted: list[int], align: str, spills: Sequence[Sequence[int]]
    ) -> list[list[int]]:
        if self._room(wanted) >= 0:
            return [list(range(len(wanted)))]
        least = [
            min(width, _NARROWEST_TEXT, self.width // 3) if side == "<" else width
            for width, side in zip(wanted, align)
        ]

        def fits(columns: list[int]) -> bool:
            return self._room([least[column] for column in columns]) >= 0

        kept = list(range(len(wanted)))
        for group in spills:
            kept = kept if fits(kept) else [column for column in kept if column not in group]
        parts: list[list[int]] = []
        for columns in (kept[1:], [column for column in range(len(wanted)) if column not in kept]):
            for column in columns:
                if column == columns[0] or not fits([*parts[-1], column]):
                    parts.append([0])
                parts[-1].append(column)
        return parts

    def _shrink(self, widths: dict[int, int], align: str) -> dict[int, int]:
        if self._room(list(widths.values())) >= 0:
            return widths
        texts = [column for column in widths if align[column] == "<"]
        if texts and not self.request.selection.full_names:
            widths.update({column: min(widths[column], self.width) for column in texts})
            for _ in range(-self._room(list(widths.values()))):
                widest = max(texts, key=widths.__getitem__)
                widths[widest] = max(widths[widest] - 1, 3)
        return widths

    @staticmethod
    def _row(cells: Sequence[str], widths: dict[int, int], align: str) -> str:
        padded = []
        for column, width in widths.items():
            cell = cells[column]
            if len(cell) > width or not cell.isascii():
                cell = clip(cell, width)
                width += len(cell) - width_of(cell)
            padded.append(cell.ljust(width) if align[column] == "<" else cell.rjust(width))
        return (_INDENT + _GAP.join(padded)).rstrip()

    def abridged(self, rows: Sequence[Sequence[str]], most: int) -> list[Sequence[str] | str]:
        """The first rows, and a line that counts the others."""
        if self.request.everything or len(rows) <= most + 1:
            return list(rows)
        return [*rows[:most], more(len(rows) - most)]


def _safe_row(cells: Sequence[str]) -> Sequence[str]:
    return cells if "".join(cells).isprintable() else [safe(cell) for cell in cells]


def more(number: int) -> str:
    return f"... {number:,} more (--all lists them)"


def percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "-"
