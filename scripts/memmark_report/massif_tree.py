"""Reads the text of a Massif tree. Stock files and periodic snapshots have no other site data."""

from __future__ import annotations

import re
from typing import Callable

from .errors import ReportError
from .symbols import NO_STACK, SMALL, Frame, Memo, Symbols

_NODE = r"(?m)^( *)n(\d{1,9}): *(\d{1,20}) ?(.*)"
_ADDRESS = r"0x([0-9A-Fa-f]{1,16}): "


def is_whole(text: bytes) -> bool:
    """Whether every child that the tree announces is there."""
    children = [int(node[1]) for node in re.findall(_NODE.encode(), text)]
    return sum(children) + 1 == len(children)


def _frame(text: str) -> Frame:
    """Massif writes `0xADDRESS: FUNCTION (FILE:LINE)` or `0xADDRESS: FUNCTION (in OBJECT)`."""
    prefix = re.match(_ADDRESS, text)
    address = int(prefix[1], 16) if prefix else 0
    text = text[prefix.end() if prefix else 0 :].rstrip()
    function, _, place = text.rpartition(" (")
    if place.count(")") > place.count("(") + 1:  # a path with brackets of its own
        function, _, start = function.rpartition(" (")
        place = f"{start} ({place}"
    function = "" if function == "???" else function
    file, _, line = place[:-1].rpartition(":")
    if place.startswith("in ") and place.endswith(")"):
        return Frame(function, "", 0, place[3:-1], address)
    if file and line.isdecimal() and len(line) < 19:
        return Frame(function, file, int(line), "", address)
    return Frame("" if text == "???" else text, address=address)


class TreeReader:
    def __init__(self, file: str, symbols: Symbols, text_of: Callable[[bytes], str]) -> None:
        self._file = file
        self._symbols = symbols
        self._codes: Memo[bytes, str] = Memo(lambda text: symbols.code(_frame(text_of(text))))

    def paths(self, text: bytes) -> dict[str, int]:
        """The bytes that each path holds itself, apart from its callers'."""
        sizes: dict[str, int] = {}
        open_nodes: list[tuple[str, int]] = []  # a path, once for each child still to come
        nodes = re.findall(_NODE.encode(), text)
        for _, children, digits, name in nodes:
            size, path = int(digits), ""
            if open_nodes:
                parent, awaited = open_nodes.pop()
                if awaited > 1:
                    open_nodes.append((parent, awaited - 1))
                sizes[parent] -= size
                is_rest = name.startswith(b"in ") and b"below" in name
                path = parent + (SMALL if is_rest else self._codes[name])
            elif sizes:
                raise ReportError(f"{self._file}: damaged: a tree has more lines than it announces")
            sizes[path] = sizes.get(path, 0) + size
            if int(children):
                self._symbols.check_depth(len(path))
                open_nodes.append((path, int(children)))
        return {path or NO_STACK: size for path, size in sizes.items() if size > 0}
