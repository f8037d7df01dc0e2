"""Turns a profile's bytes into the model, a piece at a time, so that a growing file is read once.

Definitions, site changes and trees are only located here; they are parsed when asked for."""

from __future__ import annotations

import re
from typing import Callable

from . import massif_tree
from .errors import MAX_FILE_BYTES, MAX_LINE_BYTES, MAX_REGION_DEPTH, ReportError
from .model import (
    NO_ID,
    Level,
    Marker,
    Peak,
    Phase,
    Profile,
    Snapshot,
    Space,
    Span,
    StackPeak,
    Thread,
    Totals,
    Use,
)
from .symbols import decode, unescape

FORMAT_VERSION = b"1"

_RECORD_END = b"\n#.\n"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# Stock Massif writes a command's newlines as they are, so `cmd:` runs up to `time_unit:`.
_HEADER = rb"\s*((?:desc:.*\n\s*)+)cmd: ?((?s:.*?))\n+time_unit: *(\w+) *\n(?:\s*#memmark (.*)\n)?"
_SNAPSHOT = (
    rb"snapshot=(\d{1,19})\s+(?:#-+\s+)?time=(\d{1,20})\s+mem_heap_B=(\d{1,20})\s+"
    rb"mem_heap_extra_B=(\d{1,20})\s+mem_stacks_B=(\d{1,20})\s+heap_tree=(empty|detailed|peak) *\n+"
    rb"(?:desc=(.*)\n)?(\n*(?: *n\d.*\n+)*)"
)
# Runs are bounded because the matcher keeps a little state for each line of one.
_ITEM = re.compile(
    rb"(?:#-+\n)?" + _SNAPSHOT + rb"|((?:#(?:stack|site|frame|str) .*\n){1,1000})"
    rb"|((?:#hot .*\n){1,1000})|#(\S*) ?(.*)\n|\s*\n|(.+)"
)
_TREE, _DEFINITIONS, _HOT, _LINE, _UNKNOWN = 8, 9, 10, 12, 13  # the last group of each alternative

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


def _numbers(fields: list[bytes]) -> list[int]:
    if not all(field.isdigit() and len(field) <= 20 for field in fields):
        raise ValueError
    return list(map(int, fields))


class Reader:
    """`profile` is valid after every `feed`, and holds the whole records seen so far."""

    def __init__(self, path: str) -> None:
        self.profile = Profile(path)
        self._size = 0
        self._partial_line = b""
        self._unparsed: list[bytes] = []  # whole lines after the last whole record
        self.has_header = False
        self._lines = 0
        self._record = 0
        self._end_reason: str | None = None
        self._hot_lines: list[bytes] = []
        self._region_depths = {NO_ID: 0}
        self._handlers: dict[bytes, Callable[[bytes], None]] = {}

    def feed(self, data: bytes) -> None:
        if not self._size:
            data = data[len(_BYTE_ORDER_MARK) :] if data.startswith(_BYTE_ORDER_MARK) else data
        self._size += len(data)
        if self._size > MAX_FILE_BYTES:
            raise self._error(f"larger than the limit of {MAX_FILE_BYTES >> 30} GiB")
        lines, newline, self._partial_line = (self._partial_line + data).rpartition(b"\n")
        if len(self._partial_line) > MAX_LINE_BYTES:
            raise self._error(f"a line is longer than the limit of {MAX_LINE_BYTES >> 20} MiB")
        lines += newline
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
        if version is not None and version.strip() != FORMAT_VERSION:
            raise self._error(f"format version {decode(version[:20])} needs a newer memmark_print")
        profile = self.profile
        profile.stock = version is None
        text_of = decode if profile.stock else unescape
        profile.desc = text_of(b" ".join(line.strip() for line in desc.split(b"desc:")).strip())
        profile.cmd, profile.time_unit = text_of(cmd), decode(unit)
        if not profile.stock:
            self._handlers = self._line_handlers()
        self.has_header = True
        self._lines = text.count(b"\n", 0, match.end())
        self._unparsed = [text[match.end() :]]

    def _read_records(self) -> None:
        newest = self._unparsed[-1]
        end = (b"\n" + newest).rfind(_RECORD_END)
        if end >= 0:
            end += len(_RECORD_END) - 1
            self._parse(b"".join([*self._unparsed[:-1], newest[:end]]))
            self._unparsed = [newest[end:]]

    def _read_stock(self, text: bytes) -> None:
        """Stock files have no end record, so only a broken last snapshot shows a cut."""
        start = text.rfind(b"\nsnapshot=") + 1
        last = _ITEM.match(text, start)
        if last is None or last.lastindex != _TREE:
            self._parse(text[:start])
            self.profile.cut_short = True
            return
        self._parse(text[: last.end()])
        snapshot = self.profile.snapshots[-1]
        if last[6] != b"empty" and not massif_tree.is_whole(snapshot.tree_text):
            snapshot.tree_text = b""
            self.profile.cut_short = True
        rest = text[last.end() :].strip()
        if b"#-----------\nsnapshot=".startswith(rest):
            self.profile.cut_short |= bool(rest)
        else:
            self._parse(text[last.end() :])

    def _parse(self, text: bytes) -> None:
        handlers, definitions = self._handlers, self.profile.symbols.blocks
        for item in _ITEM.finditer(text):
            kind = item.lastindex
            try:
                if kind == _LINE:
                    word, rest = item.group(_LINE - 1, _LINE)
                    if word in handlers:
                        handlers[word](rest)
                elif kind == _TREE:
                    self._snapshot(*item.group(1, 2, 3, 4, 5, 6, 7, 8))
                elif kind == _DEFINITIONS:
                    definitions.append(item[_DEFINITIONS])
                elif kind == _HOT:
                    self._hot_lines.append(item[_HOT])
                elif kind == _UNKNOWN:
                    raise ValueError
            except (ValueError, LookupError):
                line = self._lines + text.count(b"\n", 0, item.start()) + 1
                raise self._error(
                    f"damaged at line {line}: {decode(item[0][:60].strip())}"
                ) from None
        self._lines += text.count(b"\n")

    def _snapshot(self, *fields: bytes) -> None:
        number, time, heap, extra, stacks, tree_kind, label, tree = fields
        profile = self.profile
        snapshot = Snapshot(int(number), int(time), int(heap), int(extra), int(stacks))
        snapshot.tree_text = tree.strip()
        snapshot.record = self._record
        if label is not None:
            snapshot.kind, snapshot.label = "marker", unescape(label)
            if profile.stock:
                profile.markers.append(Marker(snapshot.label, snapshot, NO_ID, NO_ID, NO_ID))
        elif tree_kind == b"peak":
            snapshot.kind = "peak"
        snapshot.markers = len(profile.markers)
        profile.snapshots.append(snapshot)

    def _line_handlers(self) -> dict[bytes, Callable[[bytes], None]]:
        words = "process space thread phase at level marker live peak stackpeak total time use"
        words += " resident note span end"
        handlers = {word.encode(): getattr(self, f"_on_{word}") for word in words.split()}
        return {b".": self._on_record_end, **handlers}

    def _on_record_end(self, _: bytes) -> None:
        self._record += 1
        self.profile.end_reason, self._end_reason = self._end_reason, None
        self.profile.hot_lines, self._hot_lines = self._hot_lines, []

    def _on_process(self, rest: bytes) -> None:
        key, _, text = rest.partition(b" ")
        self.profile.facts[decode(key)] = unescape(text)

    def _on_space(self, rest: bytes) -> None:
        key, _, name = rest.partition(b" ")
        self.profile.spaces.setdefault(key, Space(unescape(name)))

    def _on_thread(self, rest: bytes) -> None:
        fields = rest.split(b" ", 2)
        _, os_id = _numbers(fields[:2])
        self.profile.threads[fields[0]] = Thread(os_id, unescape(b"".join(fields[2:])))

    def _on_phase(self, rest: bytes) -> None:
        key, kind, parent, *name = rest.split(b" ", 3)
        if kind not in (b"interval", b"region") or key in self._region_depths:
            raise ValueError
        depth = self._region_depths[key] = self._region_depths[parent] + 1
        if depth > MAX_REGION_DEPTH:
            raise self._error(f"regions nest more than {MAX_REGION_DEPTH:,} deep")
        self.profile.phases[key] = Phase(decode(kind), parent, unescape(b"".join(name)))

    def _on_at(self, rest: bytes) -> None:
        kind, *fields = rest.split()
        last = self.profile.snapshots[-1]
        last.wall, last.cpu, last.resident, last.low, last.high = _numbers(fields)
        if kind == b"end":
            last.kind = "end"

    def _on_level(self, rest: bytes) -> None:
        space, *fields = rest.split()
        live, low, high = _numbers(fields)
        level = Level(self.profile.snapshots[-1], live, low, high)
        self.profile.spaces[space].changed_levels.append(level)

    def _on_marker(self, rest: bytes) -> None:
        phase, thread, stack = rest.split()
        profile = self.profile
        snapshot, name = profile.snapshots[-1], profile.phases[phase].name
        if snapshot.label is None:  # the desc= lines were removed for ms_print
            snapshot.kind, snapshot.label = "marker", name
        if not thread.isdigit():
            raise ValueError
        profile.markers.append(Marker(snapshot.label, snapshot, phase, thread, stack))
        snapshot.markers = len(profile.markers)

    def _on_live(self, rest: bytes) -> None:
        key, _, changes = rest.partition(b" ")
        space = self.profile.spaces[key]
        space.live_lines.append(changes)
        space.live_records.append(self._record)

    def _on_peak(self, rest: bytes) -> None:
        space, *fields, region = rest.split()
        time, wall, size, blocks, markers, _ = _numbers(fields)
        self.profile.spaces[space].peak = Peak(
            time, wall, size, blocks, markers, fields[-1], region, self._record
        )

    def _on_stackpeak(self, rest: bytes) -> None:
        *fields, stack = rest.split()
        time, wall, size, _ = _numbers(fields)
        self.profile.stack_peak = StackPeak(time, wall, size, fields[-1], stack)

    def _on_total(self, rest: bytes) -> None:
        space, *fields = rest.split()
        live, blocks, allocated, allocations, freed = _numbers(fields)
        self.profile.spaces[space].totals = Totals(live, blocks, allocated, allocations, freed)

    def _on_time(self, rest: bytes) -> None:
        key, *fields = rest.split()
        phase = self.profile.phases[key]
        phase.calls, phase.wall, phase.cpu = _numbers(fields)

    def _on_use(self, rest: bytes) -> None:
        phase, space, *fields = rest.split()
        allocated, allocations, freed, peak, grew = _numbers(fields)
        self.profile.spaces[space].uses[phase] = Use(allocated, allocations, freed, peak, grew)

    def _on_resident(self, rest: bytes) -> None:
        (self.profile.resident_peak,) = _numbers(rest.split())

    def _on_note(self, rest: bytes) -> None:
        key, count, text = rest.split(b" ", 2)
        self.profile.notes[key] = (_numbers([count])[0], unescape(text))

    def _on_span(self, rest: bytes) -> None:
        phase, *fields = rest.split()
        _, begin, end, begin_wall, end_wall = _numbers(fields)
        if phase not in self.profile.phases:
            raise ValueError
        self.profile.spans.append(Span(phase, fields[0], begin, end, begin_wall, end_wall))

    def _on_end(self, rest: bytes) -> None:
        self._end_reason = decode(rest.strip())
