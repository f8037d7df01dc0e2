"""Terminal manners: users' text stays text, lines fit, and colour and progress stay on a tty."""

from __future__ import annotations

import os
import re
import sys
import time
import unicodedata

BOLD, DIM, RED, GREEN, YELLOW, CYAN = "1", "2", "31", "32", "33", "36"

_DEFAULT_WIDTH = 100
_NARROWEST = 40
_PROGRESS_DELAY_SECONDS = 0.7


def _escaped(character: str) -> str:
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:  # a byte that was not UTF-8
        return f"\\x{code - 0xDC00:02x}"
    if character.isprintable() or unicodedata.category(character) in ("Zs", "Cn"):
        return character
    return f"\\x{code:02x}" if code < 0x80 else f"\\u{code:04x}"


def safe(text: str) -> str:
    """Spells out whatever a terminal would act on: controls, escapes, direction overrides."""
    return text if text.isprintable() else "".join(map(_escaped, text))


def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells, text))


def _head(text: str, width: int) -> str:
    text = text[:width]
    while width_of(text) > width:
        text = text[:-1]
    return text


def clip(text: str, width: int) -> str:
    """Cuts out the middle, since a label's number and a frame's line stand at the end."""
    if width_of(text) <= width:
        return text
    if width < 8:
        return _head(text, max(width - 2, 1)) + ".." * (width > 2)
    tail = _head(text[::-1], (width - 3) * 2 // 5)[::-1]
    return _head(text, width - 3 - width_of(tail)) + "..." + tail


def screen_size(descriptor: int | None) -> tuple[int, int]:
    """Columns and rows. COLUMNS overrides the terminal, as it does for other commands."""
    columns = rows = 0
    if descriptor is not None and os.isatty(descriptor):
        columns, rows = os.get_terminal_size(descriptor)
    wanted = os.environ.get("COLUMNS", "")
    if re.fullmatch(r"[0-9]{1,4}", wanted):
        columns = int(wanted)
    return max(columns or _DEFAULT_WIDTH, _NARROWEST), rows or 24


def wants_colour(descriptor: int) -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return os.isatty(descriptor) and not plain


class Progress:
    """A line on standard error, once reading has taken a while and only on a terminal."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _PROGRESS_DELAY_SECONDS
        self._wanted = sys.stderr.isatty()
        self._shown = 0

    def show(self, text: str) -> None:
        if self._wanted and time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            text = clip(safe(text), screen_size(sys.stderr.fileno())[0] - 1)
            print("\r" + text.ljust(self._shown), end="", file=sys.stderr, flush=True)
            self._shown = width_of(text)

    def clear(self) -> None:
        if self._shown:
            print("\r" + " " * self._shown, end="\r", file=sys.stderr, flush=True)
            self._shown = 0
