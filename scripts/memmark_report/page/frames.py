"""The page's table of frames, and the frames of Massif trees matched with the exact ones."""

from __future__ import annotations

from itertools import takewhile
from typing import Any, Iterable

from .. import names
from ..numbering import Numbering
from ..symbols import NO_STACK, Frame, Memo, Symbols
from ..terminal import safe
from ..view import View
from .limits import SUMMED

_SUMMED_FRAME = Frame("(small stacks, callers left out)")


class TreePaths:
    """A Massif tree gives a frame only the base name of its file, or else its object. Taking the
    rest from the exact sites, once those are parsed, makes both fold and add up alike."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._exact = {self._key(f): f for f in symbols.frames.values() if f.file and f.object}
        self._completed: Memo[str, str] = Memo(self._complete)

    def path_and_library(self, view: View, path: str) -> tuple[str, str]:
        """The library is empty when it lies beyond a frame whose object is not known."""
        frames = self._symbols.frames
        whole = "".join(map(self._completed.__getitem__, path))
        known = "".join(takewhile(lambda code: frames[code].object, whole))
        owner = view.library(known) if known else ""
        is_doubtful = known != whole and names.is_runtime(owner, view.is_cuda)
        return view.fold(whole), "" if is_doubtful else owner

    @staticmethod
    def _key(frame: Frame) -> tuple[str, str]:
        return frame.function, names.base_name(frame.file)

    def _complete(self, code: str) -> str:
        frame = self._symbols.frames[code]
        exact = None if frame.object else self._exact.get(self._key(frame))
        return self._symbols.code(exact._replace(line=frame.line)) if exact else code


def _short_name(frame: Frame) -> str:
    """Code without a name goes by its object, so that a stripped library is one box."""
    if frame.function or not frame.object:
        return names.function_name(frame)
    return f"[{names.base_name(frame.object)}]"


def columns(symbols: Symbols, codes: Iterable[str]) -> dict[str, Any]:
    """Frames of one function and source line share a `line`. Stand-ins have no source."""
    known = {**symbols.frames, SUMMED: _SUMMED_FRAME}
    frames = [known[code] for code in codes]
    whole = [names.function_name(frame, full=True) for frame in frames]
    lines: Numbering[tuple[str, str]] = Numbering()
    return {
        "line": [lines[name, names.place(frame)] for name, frame in zip(whole, frames)],
        "name": [safe(_short_name(frame)) for frame in frames],
        "whole": list(map(safe, whole)),
        "nameless": [int(not frame.function) for frame in frames],
        "object": [safe(names.base_name(frame.object)) for frame in frames],
        "source": [
            safe(frame.file and names.place(frame)) if NO_STACK < code < SUMMED else None
            for code, frame in zip(codes, frames)
        ],
    }
