"""Writes profiles from made-up events, by the format's specification and with naive accounting."""

import re
from collections import Counter, defaultdict


def escape(text):
    raw = text.encode("utf-8", "surrogateescape")
    return re.sub(rb"[\x00-\x1f\x7f\\]", lambda m: b"\\x%02x" % m[0][0], raw).decode("latin-1")


class Builder:
    """Time is bytes allocated and freed; each event takes 1 ms of wall time and 2 ms of CPU time.

    A stack is a string of calls, innermost first: `helper:3 load:10@libio.so main:20`, where `+`
    joins inlined functions and a last `...` means cut. It may also be a list of such calls."""

    def __init__(self, cmd="./app", **facts):
        self.lines = ["desc: --time-unit=B", f"cmd: {escape(cmd)}", "time_unit: B", "#memmark 1"]
        for key, value in {"engine": "valgrind", "pid": 71, **facts}.items():
            self.lines.append(f"#process {key} {value}")
        self.lines += ["#space 0 heap", "#thread 1 71 app", "#."]
        self.ids = defaultdict(dict, space={"heap": 0})
        self.time = self.wall = self.snapshots = self.markers = self.resident = 0
        self.live, self.blocks = defaultdict(Counter), defaultdict(Counter)
        self.sizes, self.changed = Counter(), defaultdict(set)
        self.peaks, self.unwritten_peaks, self.bounds = {}, {}, {}
        self.totals, self.uses = defaultdict(Counter), defaultdict(Counter)
        self.times, self.hot = defaultdict(Counter), defaultdict(Counter)
        self.regions, self.opened, self.last_block = [], {}, None
        self.peaks_have_snapshots = True
        self.interval = self._phase("interval", 0, "(start)")
        self._open(self.interval)
        self.sample()

    def _id(self, kind, key, definition):
        if key not in self.ids[kind]:
            text = definition()
            self.ids[kind][key] = len(self.ids[kind]) + (kind != "space")
            self.lines.append(f"#{kind} {self.ids[kind][key]} {text}")
        return self.ids[kind][key]

    def _text(self, text):
        return self._id("str", text, lambda: escape(text)) if text else 0

    def _frame(self, call):
        def definition():
            functions, _, owner = call.partition("@")
            fields = [hex(0x1000 + len(self.ids["frame"])), self._text(f"/bin/{owner or 'app'}")]
            for function in functions.split("+"):
                name, line = re.fullmatch(r"(?s)(.*?)(?::(\d+))?", function).groups()
                fields += [self._text(name), self._text(line and "/src/app.c"), line or 0]
            return " ".join(map(str, fields))

        return self._id("frame", call, definition)

    def stack(self, stack):
        calls = tuple(stack.split() if isinstance(stack, str) else stack)
        frames = [str(self._frame(call)) for call in calls if call != "..."]
        return self._id("stack", calls, lambda: " ".join([str(int("..." in calls)), *frames]))

    def _phase(self, kind, parent, name):
        return self._id("phase", (kind, parent, name), lambda: f"{kind} {parent} {escape(name)}")

    def _open(self, phase):
        self.times[phase]["calls"] += 1
        self.opened[phase] = (self.time, self.wall, dict(self.sizes))
        for space, size in self.sizes.items():
            self.uses[phase, space]["peak"] = max(self.uses[phase, space]["peak"], size)

    def _close(self, phase):
        time, wall, sizes = self.opened.pop(phase)
        self.times[phase]["wall"] += self.wall - wall
        for space, size in self.sizes.items():
            self.uses[phase, space]["grew"] += size > sizes.get(space, 0)
        return time, wall

    def _change(self, space, site, size, blocks):
        self.time += abs(size)
        self.wall += 1_000_000
        self.live[space][site] += size
        self.blocks[space][site] += blocks
        self.changed[space].add(site)
        low, high = self.bounds.get(space, (self.sizes[space],) * 2)
        now = self.sizes[space] = self.sizes[space] + size
        self.bounds[space] = (min(low, now), max(high, now))
        for figures in [self.totals[space], *(self.uses[phase, space] for phase in self.opened)]:
            figures["allocated" if blocks > 0 else "freed"] += abs(size)
            figures["allocations"] += blocks > 0
            figures["peak"] = max(figures["peak"], now)

    def alloc(self, size, stack="main:1", space="heap", thread=1):
        space = self._id("space", space, lambda: escape(space))
        stack, region = self.stack(stack), self.regions[-1] if self.regions else 0
        key = f"{stack} {thread} {region} {self.markers}"
        site = self._id("site", (space, key), lambda: key)
        self._change(space, site, size, 1)
        hot = self.hot[space, stack, self.interval, region]
        hot.update(allocated=size, allocations=1)
        if self.sizes[space] > self.peaks.get(space, 0):
            self.peaks[space] = self.sizes[space]
            self.unwritten_peaks[space] = f"{self.markers} {thread} {region}"
        self.last_block = (space, site, size, hot)
        return self.last_block

    def free(self, block):
        space, site, size, hot = block
        self._write_peaks()
        hot["short"] += block is self.last_block
        self._change(space, site, -size, -1)

    def thread(self, number, name):
        self.lines.append(f"#thread {number} {70 + number} {escape(name)}")

    def begin(self, name):
        self._write_peaks()
        self.regions.append(self._phase("region", self.regions[-1] if self.regions else 0, name))
        self._open(self.regions[-1])

    def end(self):
        phase = self.regions.pop()
        time, wall = self._close(phase)
        self.lines.append(f"#span {phase} 1 {time} {self.time} {wall} {self.wall}")

    def _snapshot(self, kind, label=None):
        heap = self.sizes[0]
        tree = {"sample": "empty", "peak": "peak"}.get(kind, "detailed")
        self.lines += [f"snapshot={self.snapshots}", f"time={self.time}", f"mem_heap_B={heap}"]
        self.lines += ["mem_heap_extra_B=0", "mem_stacks_B=0", f"heap_tree={tree}"]
        self.lines += [] if label is None else [f"desc={escape(label)}"]
        self.lines += [] if tree == "empty" else [f"n0: {heap} (heap)"]
        low, high = self.bounds.pop(0, (heap, heap))
        self.lines.append(f"#at {kind} {self.wall} {2 * self.wall} {self.resident} {low} {high}")
        for space in [] if kind == "peak" else list(self.bounds):
            low, high = self.bounds.pop(space)
            self.lines.append(f"#level {space} {self.sizes[space]} {low} {high}")
        self.snapshots += 1

    def _write_live(self, spaces):
        for space in spaces:
            live, blocks = self.live[space], self.blocks[space]
            changes = [f"{s} {live[s]} {blocks[s]}" for s in sorted(self.changed.pop(space, ()))]
            self.lines += [" ".join([f"#live {space}", *changes])] if changes else []

    def _write_peaks(self):
        for space, where in self.unwritten_peaks.items():
            if space == 0 and self.peaks_have_snapshots:
                self._snapshot("peak")
            figures = f"{self.sizes[space]} {self._held(space)}"
            self.lines.append(f"#peak {space} {self.time} {self.wall} {figures} {where}")
            self._write_live([space])
            self.lines.append("#.")
        self.unwritten_peaks.clear()

    def _held(self, space):
        return sum(self.blocks[space].values())

    def sample(self):
        self._write_peaks()
        self._snapshot("sample")
        self.lines.append("#.")

    def mark(self, label, stack="main:2", phase=None, thread=1):
        self._write_peaks()
        self._close(self.interval)
        self.interval = self._phase("interval", 0, label if phase is None else phase)
        self._open(self.interval)
        stack = self.stack(stack)
        self.markers += 1
        self._snapshot("marker", label)
        self.lines.append(f"#marker {self.interval} {thread} {stack}")
        self._write_live(list(self.changed))
        self.lines.append("#.")

    def finish(self, *extra_lines, reason="exit"):
        self._write_peaks()
        self._close(self.interval)
        self._snapshot("end")
        self._write_live(list(self.changed))
        add = self.lines.append
        for space, t in self.totals.items():
            held = f"{self.sizes[space]} {self._held(space)}"
            add(f"#total {space} {held} {t['allocated']} {t['allocations']} {t['freed']}")
        for phase, t in self.times.items():
            add(f"#time {phase} {t['calls']} {t['wall']} {2 * t['wall']}")
        for (phase, space), use in self.uses.items():
            figures = (use[key] for key in ("allocated", "allocations", "freed", "peak", "grew"))
            add(" ".join(map(str, ["#use", phase, space, *figures])))
        for key, hot in self.hot.items():
            add(
                " ".join(
                    map(str, ["#hot", *key, hot["allocated"], hot["allocations"], hot["short"]])
                )
            )
        self.lines += [*extra_lines, f"#end {reason}", "#."]
        return self.data()

    def data(self):
        """The file so far, which is incomplete before `finish`."""
        return "".join(line + "\n" for line in self.lines).encode("latin-1")


def three_phases(scale=1, **facts):
    """Three phases that allocate through one helper. The heap peaks at 9,100 B times `scale`."""
    run = Builder(**facts)
    run.alloc(100 * scale, "helper:3 main:10")
    run.mark("load", "main:11")
    mesh = run.alloc(4000 * scale, "helper:3 load:20 main:12")
    run.free(run.alloc(500 * scale, "parse@libxml.so load:21 main:12"))
    run.mark("solve", "main:13")
    run.begin("solver")
    run.alloc(2000 * scale, "helper:3 solve:30 main:14")
    run.begin("factor")
    run.free(run.alloc(3000 * scale, "memalign@libc.so.6 dgetrf@liblapack.so solve:31 main:14"))
    run.end()
    run.end()
    run.mark("write", "main:15")
    run.free(mesh)
    run.alloc(4000 * scale, "helper:3 write:40 main:16")
    return run
