"""Gets a profile's bytes to the reader: from a file or standard input, plain or compressed."""

from __future__ import annotations

import importlib
import io
import os
import sys
import time
from itertools import chain
from typing import BinaryIO, Callable, Iterator

from .errors import FREE_UNPACKED_BYTES, MAX_FILE_BYTES, MAX_UNPACK_RATIO, ReportError
from .model import Profile
from .reader import Reader

STANDARD_INPUT = "-"
CHUNK_BYTES = 1 << 20

_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ\0": "lzma"}
_RECORDER_WAIT_SECONDS = 30


def chunks(stream: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: stream.read(CHUNK_BYTES), b"")


def _unpack(name: str, module: str, packed: io.BytesIO) -> tuple[list[bytes], bool]:
    """The pieces, and whether the stream was whole. A bomb is refused before any is parsed."""
    pieces: list[bytes] = []
    size = 0
    stream = importlib.import_module(module).open(packed)
    while True:
        try:
            piece = stream.read1(CHUNK_BYTES)
        except EOFError:
            return pieces, False
        except MemoryError:
            raise
        except Exception as error:  # each decompressor has its own
            raise ReportError(f"{name}: damaged {module} data: {error}") from None
        if not piece:
            return pieces, True
        size += len(piece)
        if size > min(MAX_FILE_BYTES, max(FREE_UNPACKED_BYTES, MAX_UNPACK_RATIO * packed.tell())):
            raise ReportError(
                f"{name}: unpacks to over {MAX_UNPACK_RATIO} times its size or over "
                f"{MAX_FILE_BYTES >> 30} GiB; if that is right, unpack it first"
            )
        pieces.append(piece)


def is_running(profile: Profile) -> bool | None:
    """Whether the recorded process still runs; None when it was on another machine."""
    pid = profile.number("pid")
    if pid is None or profile.facts.get("host") != os.uname().nodename:
        return None
    try:
        with open(f"/proc/{pid}/stat", "rb") as status:
            return status.read().rpartition(b") ")[2][:1] != b"Z"
    except OSError:
        return False


def is_being_written(stream: BinaryIO) -> bool:
    """A recorder holds an exclusive lock on its file until it is done."""
    import fcntl

    try:
        fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
        fcntl.flock(stream, fcntl.LOCK_UN)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _read(name: str, stream: BinaryIO, progress: Callable[[int], None]) -> Profile:
    reader = Reader(name)

    def feed(pieces: Iterator[bytes]) -> None:
        for piece in pieces:
            reader.feed(piece)
            progress(len(piece))

    first = stream.read(CHUNK_BYTES)
    for magic, module in _COMPRESSIONS.items():
        if first.startswith(magic):
            pieces, whole = _unpack(name, module, io.BytesIO(first + stream.read()))
            feed(pieces.pop(0) for _ in range(len(pieces)))
            profile = reader.finish()
            profile.cut_short |= not whole
            return profile
    feed(chain([first], chunks(stream)))
    if reader.profile.end_reason is None and is_running(reader.profile) is False:
        # The native recorder's helper may still be finishing the file of a killed program.
        deadline = time.monotonic() + _RECORDER_WAIT_SECONDS
        while is_being_written(stream) and time.monotonic() < deadline:
            time.sleep(0.02)
        feed(chunks(stream))
    return reader.finish()


def load(path: str, progress: Callable[[int], None] = lambda size: None) -> Profile:
    """`progress` is told the size of each piece as it is read."""
    try:
        if path == STANDARD_INPUT:
            return _read("standard input", sys.stdin.buffer, progress)
        with open(path, "rb") as stream:
            return _read(path, stream, progress)
    except OSError as error:
        raise ReportError(f"{path}: {error.strerror}") from None
