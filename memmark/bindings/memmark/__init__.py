# SPDX-License-Identifier: MIT
"""Markers and regions for the memmark heap profiler. With no recorder present they do nothing."""

from __future__ import annotations

import ctypes
import functools
import itertools
import os
from typing import Any, Callable, TypeVar, cast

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

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _encoded(text: str) -> bytes:
    return str(text).encode(errors="backslashreplace")


def mark(label: str) -> None:
    """Takes a labelled, detailed snapshot now."""
    _mark(_encoded(label))


class region:
    """A region for a `with` block, or as a decorator for each call of a function.

    It ends by its id and not by nesting, so generators and coroutines may interleave theirs.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._open_ids: list[int] = []

    def __enter__(self) -> None:
        self._open_ids.append(next(_region_ids))
        _begin(_encoded(self._name), self._open_ids[-1])

    def __exit__(self, *exception: object) -> None:
        _end(self._open_ids.pop())

    def __call__(self, function: _Function) -> _Function:
        """Calling a generator or coroutine function runs none of it, so each has a wrapper."""
        import inspect  # large, and it would be in the profile of every program

        def call(*arguments: Any, **keywords: Any) -> Any:
            with region(self._name):
                return function(*arguments, **keywords)

        def generator(*arguments: Any, **keywords: Any) -> Any:
            with region(self._name):
                return (yield from function(*arguments, **keywords))

        async def coroutine(*arguments: Any, **keywords: Any) -> Any:
            with region(self._name):
                return await function(*arguments, **keywords)

        if inspect.isasyncgenfunction(function):
            raise TypeError("memmark.region cannot decorate an async generator; use `with` in it")
        wrapper = generator if inspect.isgeneratorfunction(function) else call
        wrapper = coroutine if inspect.iscoroutinefunction(function) else wrapper
        return cast(_Function, functools.wraps(function)(wrapper))
