"""The files named on the command line, read one at a time so that a thousand fit in memory."""

from __future__ import annotations

import gc
import os
import re
from typing import Iterator

from . import source, units
from .errors import ReportError
from .model import Profile
from .terminal import Progress

_PROFILE_NAME = r"(?:memmark|massif)\.out|\.rank\d+"
_SIGNATURE = rb"(?:\xef\xbb\xbf)?desc: (?!I1 cache)"
_COLLECTION_BYTES = 16 << 20


def _natural(path: str) -> list[tuple[int, str]]:
    return [(len(part) * part.isdigit(), part) for part in re.split(r"(\d+)", path)]


def _looks_like_profile(path: str) -> bool:
    """By content, or by name: a rank that wrote nothing must not go unnoticed."""
    if not os.path.isfile(path):
        return False
    if re.search(_PROFILE_NAME, os.path.basename(path)):
        return not path.endswith((".html", ".json", ".csv", ".txt", ".log"))
    try:
        with open(path, "rb") as stream:
            return bool(re.match(_SIGNATURE, stream.read(32)))
    except OSError:
        return False


def _expand(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    entries = [os.path.join(path, name) for name in sorted(os.listdir(path), key=_natural)]
    files = [entry for entry in entries if _looks_like_profile(entry)]
    if not files:
        raise ReportError(f"{path}: this folder holds no memmark or Massif profile")
    return files


class Job:
    """Iterating reads the files again; keep a profile only as long as it is needed.

    Among several files, one that cannot be read is listed in `unreadable` and skipped."""

    def __init__(self, arguments: list[str]) -> None:
        files = (file for argument in arguments for file in _expand(argument))
        self.paths = list({os.path.realpath(file): file for file in files}.values())
        self.unreadable: dict[str, str] = {}  # the error, by path
        self._kept: dict[str, Profile] = {}
        self._progress = Progress()
        self._uncollected = 0

    def load(self, path: str, number: int = 0) -> Profile:
        """`number` is its place among several, for the progress line."""
        if path in self._kept:
            return self._kept[path]
        if self._uncollected > _COLLECTION_BYTES:  # profiles hold cycles, and collection is off
            gc.collect()
            self._uncollected = 0
        read = 0

        def advance(size: int) -> None:
            nonlocal read
            read += size
            place = f" (file {number:,} of {len(self.paths):,})" if number else ""
            self._progress.show(f"Reading {path}{place}: {units.size(read)}")

        try:
            profile = source.load(path, advance)
        finally:
            self._uncollected += read
            if not number:
                self._progress.clear()
        if len(self.paths) == 1 or not os.path.isfile(path):  # a pipe cannot be read again
            self._kept[path] = self._kept[profile.path] = profile
        return profile

    def __iter__(self) -> Iterator[Profile]:
        try:
            for number, path in enumerate(self.paths, 1):
                try:
                    profile = self.load(path, number if len(self.paths) > 1 else 0)
                except ReportError as error:
                    if len(self.paths) == 1:
                        raise
                    self.unreadable[path] = str(error)
                    if len(self.unreadable) == len(self.paths):
                        raise ReportError(f"{error} (no other file can be read either)") from None
                else:
                    yield profile
        finally:
            self._progress.clear()
