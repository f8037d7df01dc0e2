"""Turns a profile's bytes into the model, a piece at a time, so that a growing file is read once.

Definitions, site changes and trees are only located here; they are parsed when asked for."""

from __future__ import annotations

import re
from typing import Callable

from . import massif_tree
from .errors import MAX_FILE_BYTES, MAX_LINE_BYTES, ReportError
from .model import Profile, Snapshot
from .records import Records
from .symbols import decode, unescape

FORMAT_VERSION = b"1"

_RECORD_END = b"#.\n"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# Stock Massif writes a command's newlines as they are, so `cmd:` runs up to `time_unit:`.
_HEADER = rb"\s*((?:desc:.*\n\s*)+)cmd: ?((?s:.*?))\ntime_unit: *(\w+) *\n(?:\s*#memmark (.*)\n)?"
_SNAPSHOT = (
    rb"snapshot=(\d{1,19})\s+(?:#-+\s+)?time=(\d{1,20})\s+mem_heap_B=(\d{1,20})\s+"
    rb"mem_heap_extra_B=(\d{1,20})\s+mem_stacks_B=(\d{1,20})\s+heap_tree=(empty|detailed|peak) *\n+"
    rb"(?:desc=(.*)\n+)?((?: *n\d.*\n+)*)(?:#at (\w+)((?: \d{1,20}){5}) *\n)?()"
)
# Definitions are passed over, in runs that are bounded because the matcher keeps a little state for
# each line of one.
_ITEM = re.compile(
    rb"(?:#(?:s(?:tack|ite|tr) |frame |-).*\n){0,1000}"
    rb"(?:#(\S*) ?(.*)\n|" + _SNAPSHOT + rb"|\s*\n|(.+)|\Z)"
)
_LINE, _TREE_KIND, _SNAPSHOT_END, _UNKNOWN = 2, 8, 13, 14  # groups; all but one end an alternative

_OTHER_FILES = (
    (b"\x7fELF", "a program; give the profile that was recorded from it"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; pipe it through zstdcat"),
    (b"PK\x03\x04", "a zip archive; unpack it first"),
    (b"\xff\xfe", "UTF-16 text; save it as UTF-8"),
    (b"\xfe\xff", "UTF-16 text; save it as UTF-8"),
    (b"# callgrind", "Callgrind's output"),
    (b"desc: I1 cache", "Cachegrind's output"),
    (b'{"dhatFileVersion', "DHAT's output"),
    (b"v 1", "heaptrack's output"),
    (b"-" * 80, "ms_print's report; give the file that it was made from"),
    (b"==", "Valgrind's log"),
)


class Reader:
    """`profile` is valid after every `feed`, and holds the whole records seen so far."""

    def __init__(self, path: str) -> None:
        self.profile = Profile(path)
        self._size = 0
        self._partial_line = b""
        self._unparsed: list[bytes] = []  # whole lines after the last whole record
        self.has_header = False
        self._parsed = self.profile.symbols.blocks
        self._records = Records(self.profile)
        self._handlers: dict[bytes, Callable[[bytes], None]] = {}

    def feed(self, data: bytes) -> None:
        if not self._size:
            data = data[len(_BYTE_ORDER_MARK) :] if data.startswith(_BYTE_ORDER_MARK) else data
        self._size += len(data)
        if self._size > MAX_FILE_BYTES:
            raise self._error(f"larger than the limit of {MAX_FILE_BYTES >> 30} GiB")
        data = self._partial_line + data
        end = data.rfind(b"\n") + 1
        lines, self._partial_line = data[:end], data[end:]
        if len(self._partial_line) > MAX_LINE_BYTES:
            raise self._error(f"a line is longer than the limit of {MAX_LINE_BYTES >> 20} MiB")
        self._unparsed.append(lines.replace(b"\r\n", b"\n") if b"\r" in lines else lines)
        if not self.has_header:
            self._read_header(final=False)
        if not self.profile.stock:
            self._read_records()

    def finish(self) -> Profile:
        """Call when there is no more. The profile then has at least one snapshot."""
        profile = self.profile
        if self._partial_line:
            self.feed(b"\n")
        if not self.has_header:
            self._read_header(final=True)
        if profile.stock:
            self._read_stock(b"".join(self._unparsed))
        else:
            self._read_records()
            profile.cut_short = any(lines.strip() for lines in self._unparsed)
        self._unparsed.clear()
        if not profile.snapshots:
            profile.cut_short |= profile.stock
            profile.snapshots.append(Snapshot(0, 0, 0, 0, 0))
        return profile

    def _error(self, cause: str) -> ReportError:
        return ReportError(f"{self.profile.path}: {cause}")

    def _read_header(self, final: bool) -> None:
        text = b"".join(self._unparsed)
        start = (text + self._partial_line)[:4096].lstrip()
        for magic, what in _OTHER_FILES:
            if start.startswith(magic):
                raise self._error(f"not a memmark or Massif profile: it is {what}")
        if not b"desc:".startswith(start[:5]):
            what = "it is binary" if b"\0" in start else "it does not start with 'desc:'"
            raise self._error(f"not a memmark or Massif profile: {what}")
        match = re.match(_HEADER, text) if b"\ntime_unit:" in text else None
        if match is None:
            if final or len(text) > MAX_LINE_BYTES:
                raise self._error(
                    "its header has no 'cmd:' and 'time_unit:'; it is cut short or another tool's"
                    if start
                    else "the file is empty"
                )
            return
        desc, cmd, unit, version = match.groups()
        if version is None and not final and not text[match.end() :].strip():
            return  # the next line tells whose file this is
        if version is not None and version != version.rstrip():  # they may be part of a label
            raise self._error("damaged: spaces were added to the ends of its lines")
        if version is not None and version != FORMAT_VERSION:
            raise self._error(f"format version {decode(version[:20])} needs a newer memmark_print")
        profile = self.profile
        profile.stock = version is None
        text_of = decode if profile.stock else unescape
        profile.desc = text_of(b" ".join(line.strip() for line in desc.split(b"desc:")).strip())
        profile.cmd, profile.time_unit = text_of(cmd.rstrip(b"\n")), decode(unit)
        if not profile.stock:
            self._handlers = self._records.handlers()
        self.has_header = True
        self._parsed.append(text[: match.end()])
        self._unparsed = [text[match.end() :]]

    def _read_records(self) -> None:
        newest = self._unparsed[-1]
        end = newest.rfind(b"\n" + _RECORD_END) + 1
        if newest.startswith(_RECORD_END, end):
            end += len(_RECORD_END)
            self._parse(b"".join([*self._unparsed[:-1], newest[:end]]))
            self._unparsed = [newest[end:]]

    def _read_stock(self, text: bytes) -> None:
        """Stock files have no end record, so only a broken last snapshot shows a cut."""
        start = text.rfind(b"\nsnapshot=") + 1
        last = _ITEM.match(text, start)
        if last is None or last.lastindex != _SNAPSHOT_END:
            self._parse(text[:start])
            self.profile.cut_short = True
            return
        self._parse(text[: last.end()])
        snapshot = self.profile.snapshots[-1]
        if last[_TREE_KIND] != b"empty" and not massif_tree.is_whole(snapshot.tree_text):
            snapshot.tree_text = b""
            self.profile.cut_short = True
        rest = text[last.end() :].strip()
        if b"#-----------\nsnapshot=".startswith(rest):
            self.profile.cut_short |= bool(rest)
        else:
            self._parse(text[last.end() :])

    def _parse(self, text: bytes) -> None:
        self._parsed.append(text)
        handlers, snapshot = self._handlers, self._records.snapshot
        for item in _ITEM.finditer(text):
            kind = item.lastindex
            try:
                if kind == _LINE:
                    word, rest = item.group(1, 2)
                    if word in handlers:
                        handlers[word](rest)
                elif kind == _SNAPSHOT_END:
                    snapshot(item.groups()[_LINE : _SNAPSHOT_END - 1])
                elif kind == _UNKNOWN:
                    raise ValueError
            except (ValueError, LookupError):
                start = text.rfind(b"\n", 0, item.start(kind or 0)) + 1
                before = [*self._parsed[:-1], text[:start]]
                line = sum(piece.count(b"\n") for piece in before) + 1
                excerpt = decode(text[start : start + 60].partition(b"\n")[0])
                raise self._error(f"damaged at line {line}: {excerpt}") from None
