"""What a profile says, whether memmark or stock Massif wrote it. Sizes are bytes, `wall` and `cpu`
are nanoseconds, and `time` is in the profile's own unit. Ids are opaque."""

from __future__ import annotations

from typing import NamedTuple

from .errors import ReportError
from .symbols import Symbols

HEAP = "heap"
NO_ID = b"0"  # no stack, no thread, no region


class Snapshot:
    """A point on the timeline. `kind` is sample, marker, peak or end."""

    __slots__ = (
        "cpu", "extra", "heap", "high", "kind", "label", "low", "markers", "number", "record",
        "resident", "stacks", "time", "tree_text", "wall",
    )  # fmt: skip

    def __init__(self, number: int, time: int, heap: int, extra: int, stacks: int) -> None:
        self.number = number
        self.time = time
        self.heap = heap
        self.extra = extra
        self.stacks = stacks
        self.kind = "sample"
        self.label: str | None = None
        self.tree_text = b""
        self.record = 0
        self.markers = 0  # how many have been set, this one included
        self.wall = self.cpu = self.resident = 0
        self.low = self.high = heap + extra + stacks  # bounds since the snapshot before

    @property
    def total(self) -> int:
        return self.heap + self.extra + self.stacks


class Marker(NamedTuple):
    label: str
    snapshot: Snapshot
    phase: bytes
    thread: bytes
    stack: bytes


class Level(NamedTuple):
    """A space's live bytes at a snapshot, and their bounds since the snapshot before."""

    snapshot: Snapshot
    live: int
    low: int
    high: int


class Peak(NamedTuple):
    time: int
    wall: int
    size: int
    blocks: int
    markers: int
    thread: bytes
    region: bytes
    record: int


class StackPeak(NamedTuple):
    time: int
    wall: int
    size: int
    thread: bytes
    stack: bytes


class Totals(NamedTuple):
    live: int
    blocks: int
    allocated: int
    allocations: int
    freed: int


class Use(NamedTuple):
    """A phase's use of one space, nested regions included."""

    allocated: int = 0
    allocations: int = 0
    freed: int = 0
    peak: int = 0
    grew: int = 0


class Thread(NamedTuple):
    os_id: int
    name: str


class Span(NamedTuple):
    """One occurrence of a region."""

    phase: bytes
    thread: bytes
    begin: int
    end: int
    begin_wall: int
    end_wall: int


class Phase:
    """An interval's name, or one path of nested regions. `kind` is interval or region."""

    def __init__(self, kind: str, parent: bytes, name: str) -> None:
        self.kind = kind
        self.parent = parent
        self.name = name
        self.calls = self.wall = self.cpu = 0


class Space:
    def __init__(self, name: str) -> None:
        self.name = name
        self.peak: Peak | None = None
        self.totals: Totals | None = None
        self.uses: dict[bytes, Use] = {}  # by phase
        self.changed_levels: list[Level] = []
        # The site changes, unparsed, and the record that each stands in.
        self.live_lines: list[bytes] = []
        self.live_records: list[int] = []


class Profile:
    """One process. A stock Massif file has only the header, the snapshots and an empty heap."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.stock = True
        self.desc = self.cmd = ""
        self.time_unit = "i"
        self.facts: dict[str, str] = {}
        self.snapshots: list[Snapshot] = []
        self.markers: list[Marker] = []
        self.symbols = Symbols(path)
        self.spaces: dict[bytes, Space] = {NO_ID: Space(HEAP)}
        self.threads: dict[bytes, Thread] = {}
        self.phases: dict[bytes, Phase] = {}
        self.spans: list[Span] = []
        self.hot_lines: list[bytes] = []
        self.stack_peak: StackPeak | None = None
        self.resident_peak = 0
        self.notes: dict[bytes, tuple[int, str]] = {}
        self.end_reason: str | None = None
        self.cut_short = False

    @property
    def complete(self) -> bool:
        return not self.cut_short and (self.stock or self.end_reason not in (None, "killed"))

    @property
    def saw_end(self) -> bool:
        """Whether the last snapshot is the program's end. Massif takes none there."""
        return self.complete and not self.stock

    def number(self, fact: str) -> int | None:
        """A numeric fact such as `pid`, `rank` or `ranks`."""
        text = self.facts.get(fact, "")
        return int(text) if text.isdecimal() and len(text) < 20 else None

    def used_spaces(self) -> list[Space]:
        """The heap, then every other space that ever held a byte."""
        return [s for s in self.spaces.values() if s.name == HEAP or s.peak or s.changed_levels]

    def space(self, name: str) -> Space:
        for space in self.spaces.values():
            if space.name == name:
                return space
        names = ", ".join(space.name for space in self.used_spaces())
        raise ReportError(f"{self.path}: no space is called '{name}'; it has {names}")

    def ensure_space(self, name: str) -> None:
        """In a job, a space that only other processes used is empty in this one."""
        if all(space.name != name for space in self.spaces.values()):
            self.spaces[b"unused"] = Space(name)

    def levels(self, space: Space) -> list[Level]:
        """One for each snapshot that tells: a peak of the heap says nothing of other spaces.

        The heap's are Massif's total: heap + extra + stacks."""
        if space.name == HEAP:
            return [Level(s, s.heap + s.extra + s.stacks, s.low, s.high) for s in self.snapshots]
        changes = {level.snapshot: level for level in space.changed_levels}
        levels: list[Level] = []
        live = 0
        for snapshot in self.snapshots:
            if snapshot.kind != "peak" or not levels:
                levels.append(changes.get(snapshot) or Level(snapshot, live, live, live))
                live = levels[-1].live
        return levels

    def interval(self, markers: int) -> bytes:
        """The phase that was open after so many markers; none for blocks inherited by a fork."""
        if 0 < markers <= len(self.markers):
            return self.markers[markers - 1].phase
        if markers == 0:
            return next((k for k, phase in self.phases.items() if phase.kind == "interval"), NO_ID)
        return NO_ID

    def region_path(self, region: bytes) -> list[bytes]:
        """A region and those round it, innermost first."""
        path = []
        while region in self.phases:
            path.append(region)
            region = self.phases[region].parent
        return path

    def thread_name(self, thread: bytes) -> str:
        if thread == NO_ID:
            return "(no thread)"
        name = self.threads[thread].name if thread in self.threads else ""
        number = "main" if thread == b"1" else f"thread {thread.decode()}"
        return f"{number} ({name})" if name else number
