# SPDX-License-Identifier: MIT
"""Markers and regions for the memmark heap profiler. With no recorder present they do nothing."""

from __future__ import annotations

import contextlib
import ctypes
import itertools
import os
from collections.abc import Iterator

__all__ = ["mark", "region"]

# PyDLL keeps the interpreter's lock, so a marker does not hand the processor to another thread.
_library = ctypes.PyDLL(os.path.join(os.path.dirname(__file__), "libmemmark.so"))
_mark = _library.memmark_mark_text
_mark.argtypes, _mark.restype = [ctypes.c_char_p], None
_begin = _library.memmark_begin_range
_begin.argtypes, _begin.restype = [ctypes.c_char_p, ctypes.c_size_t], None
_end = _library.memmark_end_range
_end.argtypes, _end.restype = [ctypes.c_size_t], None

# Above every address, which C's scopes use as ids, and below NVTX's.
_region_ids = itertools.count(1 << 62)


def _encoded(text: str) -> bytes:
    return str(text).encode(errors="backslashreplace")


def mark(label: str) -> None:
    """Takes a labelled, detailed snapshot now."""
    _mark(_encoded(label))


@contextlib.contextmanager
def region(name: str) -> Iterator[None]:
    """A region for a `with` block, or as a decorator for each call of a function.

    It ends by its id and not by nesting, so generators and coroutines may interleave theirs.
    """
    region_id = next(_region_ids)
    _begin(_encoded(name), region_id)
    try:
        yield
    finally:
        _end(region_id)
