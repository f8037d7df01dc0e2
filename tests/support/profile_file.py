"""Reads a profile as docs/file-format.md specifies it, so that recorders are held to that page and
not to what memmark_print tolerates."""

import fcntl
import os
import re
from collections import Counter, defaultdict, namedtuple
from functools import cached_property

Frame = namedtuple("Frame", "function file line object")
Marker = namedtuple("Marker", "label record heap thread frames")
Activity = namedtuple("Activity", "allocated allocations short_lived")
Totals = namedtuple("Totals", "live blocks allocated allocations freed")


class Site(namedtuple("Site", "bytes blocks frames cut thread region birth")):
    @property
    def functions(self):
        """Without C++ parameter lists."""
        return [frame.function and frame.function.partition("(")[0] for frame in self.frames]

    @property
    def function(self):
        return self.functions[0] if self.frames else None


def unescape(text):
    return re.sub(r"\\x([0-9a-fA-F]{2})", lambda match: chr(int(match[1], 16)), text)


def numbers(text):
    return [int(word, 0) for word in text.split()]


class Record:
    """`fields` are Massif's `name=value` lines, and `lines` the `#` lines by their first word."""

    def __init__(self, text):
        self.fields, self.tree, self.lines = {}, [], defaultdict(list)
        for line in text.split("\n"):
            if line.startswith("#"):
                word, _, rest = line[1:].partition(" ")
                self.lines[word].append(rest)
            elif re.match(r" *n\d+: ", line):
                self.tree.append(line)
            elif field := re.match(r"(\w+)(?:=|: )(.*)", line):
                self.fields[field[1]] = field[2]
            else:
                assert not line, f"stray line: {line!r}"

    def __getitem__(self, field):
        return int(self.fields[field])

    @property
    def kind(self):
        return self.lines["at"][0].split()[0] if self.lines["at"] else None

    @property
    def total(self):
        return self["mem_heap_B"] + self["mem_heap_extra_B"] + self["mem_stacks_B"]

    @property
    def bounds(self):
        """The lowest and highest total since the snapshot before."""
        return tuple(int(word) for word in self.lines["at"][0].split()[4:6])


class ProfileFile:
    def __init__(self, path, wait=True):
        with open(path, "rb") as file:
            if wait:
                fcntl.flock(file, fcntl.LOCK_SH)
            self.text = os.fsdecode(file.read())
        self.records = [Record(text) for text in re.split(r"(?m)^#\.\n", self.text)[:-1]]
        self.snapshots = [record for record in self.records if "snapshot" in record.fields]

    def lines(self, word):
        return [line for record in self.records for line in record.lines[word]]

    def _definitions(self, word, fields):
        rows = (line.split(" ", fields) for line in self.lines(word))
        return {int(row[0]): row[1:] for row in rows}

    def _texts(self, word, position):
        rows = self._definitions(word, position)
        return {
            0: None,
            **{id_: unescape("".join(row[position - 1 :])) for id_, row in rows.items()},
        }

    @cached_property
    def _tables(self):
        texts = {"str": 1, "space": 1, "thread": 2, "phase": 3}
        tables = {word: self._texts(word, position) for word, position in texts.items()}
        for word in ("frame", "stack", "site"):
            tables[word] = {row[0]: row[1:] for row in map(numbers, self.lines(word))}
        return tables

    @property
    def process(self):
        facts = (line.partition(" ") for line in self.lines("process"))
        return {key: unescape(value) for key, _, value in facts}

    @property
    def command(self):
        return unescape(self.records[0].fields["cmd"])

    @property
    def end_reason(self):
        return next(iter(self.records[-1].lines["end"]), None)

    @property
    def notes(self):
        rows = self._definitions("note", 2).values()
        return [unescape(text) for count, text in rows if count != "0"]

    @property
    def spaces(self):
        return {name: id_ for id_, name in self._tables["space"].items()}

    def totals(self, space="heap"):
        rows = {row[0]: Totals(*row[1:]) for row in map(numbers, self.lines("total"))}
        return rows.get(self.spaces.get(space), Totals(0, 0, 0, 0, 0))

    def activity(self, *functions):
        """What these callers of the allocator took from the heap over the whole run."""
        rows = [
            row[4:]
            for row in map(numbers, self.records[-1].lines["hot"])
            if row[0] == 0 and any(frame.function in functions for frame in self.frames(row[1])[:1])
        ]
        return Activity(*map(sum, zip([0, 0, 0], *rows)))

    @property
    def samples(self):
        return [record for record in self.snapshots if record.kind == "sample"]

    def thread_name(self, thread):
        return self._tables["thread"][thread]

    def frames(self, stack):
        """Innermost first, with one Frame for each inlined function."""
        strings, frames = self._tables["str"], []
        for frame in self._tables["stack"][stack][1:] if stack else ():
            _, object_, *calls = self._tables["frame"][frame]
            for function, file, line in zip(*[iter(calls)] * 3):
                names = [strings[file], strings[object_]]
                file_name, object_name = (name and os.path.basename(name) for name in names)
                frames.append(Frame(strings[function], file_name, line, object_name))
        return frames

    @cached_property
    def markers(self):
        markers = []
        for index, record in enumerate(self.records):
            if record.kind == "marker":
                _, thread, stack = numbers(record.lines["marker"][0])
                label = unescape(record.fields["desc"])
                who = self.thread_name(thread)
                markers.append(Marker(label, index, record["mem_heap_B"], who, self.frames(stack)))
        return markers

    def peak_record(self, space="heap"):
        prefix = f"{self.spaces[space]} "
        return max(
            index
            for index, record in enumerate(self.records)
            if any(line.startswith(prefix) for line in record.lines["peak"])
        )

    @staticmethod
    def _changes(record):
        for space, *changes in map(numbers, record.lines["live"]):
            for site, size, blocks in zip(*[iter(changes)] * 3):
                yield space, site, size, blocks

    def sites(self, last_record, space="heap"):
        wanted = self.spaces.get(space)
        live = {
            site: (size, blocks)
            for record in self.records[: last_record + 1]
            for space_id, site, size, blocks in self._changes(record)
            if space_id == wanted
        }
        return [self._site(site, *held) for site, held in live.items() if held != (0, 0)]

    def _site(self, site, size, blocks):
        stack, thread, region, birth = self._tables["site"][site]
        cut = bool(stack and self._tables["stack"][stack][0])
        where = self.thread_name(thread), self._tables["phase"][region]
        return Site(size, blocks, self.frames(stack), cut, *where, birth)

    def check(self):
        """Asserts what holds for every profile."""
        assert self.text.split("\n")[3] == "#memmark 1"
        assert [record["snapshot"] for record in self.snapshots] == list(range(len(self.snapshots)))
        times = [record["time"] for record in self.snapshots]
        assert times == sorted(times)
        for record in self.snapshots:
            low, high = record.bounds
            assert low <= record.total <= high, (low, high, record.fields)
        self._check_sites_add_up()
        if self.end_reason in ("exit", "exec", "signal"):
            self._check_totals_add_up()

    def _check_sites_add_up(self):
        held, live = Counter(), Counter()
        for record in self.records:
            for space, site, size, _ in self._changes(record):
                assert site in self._tables["site"]
                live[space] += size - held[space, site]
                held[space, site] = size
            if record.kind in ("marker", "peak", "end"):
                assert live[0] == record["mem_heap_B"], (live[0], record.fields)
            for space, _, _, size, *_ in map(numbers, record.lines["peak"]):
                assert live[space] == size, (live[space], record.lines["peak"])

    def _check_totals_add_up(self):
        hot = [numbers(line) for line in self.records[-1].lines["hot"]]
        for space, id_ in self.spaces.items():
            totals = self.totals(space)
            rows = [row for row in hot if row[0] == id_]
            assert sum(row[4] for row in rows) == totals.allocated, (space, totals)
            assert sum(row[5] for row in rows) == totals.allocations, (space, totals)
            if self.process["origin"] != "fork":
                assert totals.live == totals.allocated - totals.freed, (space, totals)
