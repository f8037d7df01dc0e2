"""Random events go to the core, under ASan and UBSan, and to a naive model."""

import random
import subprocess
from collections import Counter, defaultdict

import pytest
from core_build import CHECKED, CORE, ENVIRONMENT, HERE
from naive_model import PAGE, Model
from support.profile_file import ProfileFile, numbers


@pytest.fixture
def replay(build, tmp_path):
    program = build(HERE / "replay.c", HERE / "fake_host.c", *CORE, *CHECKED)

    def run(lines, *options):
        path = tmp_path / "profile"
        with open(path, "wb") as output:
            text = "".join(lines).encode()
            subprocess.run(
                [program, *options], input=text, stdout=output, env=ENVIRONMENT, check=True
            )
        profile = ProfileFile(path)
        profile.check()
        return profile

    return run


def line(verb, thread=0, text="-", values=(), stack=()):
    return " ".join(map(str, [verb, thread, text, *[*values, 0, 0, 0][:3], *stack])) + "\n"


class Script:
    """Makes each event happen in the model, and writes it down for the core."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.model = Model()
        self.stacks = [
            tuple(self.random.choices(range(1, 9), k=self.random.randint(1, 6))) for _ in range(25)
        ]
        self.marker_weight = self.random.choice([0, 1, 10])

    def size(self):
        return self.random.randrange(self.random.choice([2, 64, 1030, 1030, 400_000]))

    def unused(self, space):
        """Crowded and oddly aligned, to reach every way of storing a block."""
        while True:
            address = self.random.choice([1 << 15, 1 << 46]) + self.random.randrange(-400, 400) * (
                self.random.choice([1, 8, 8, 32])
            )
            if address not in self.model.blocks[space]:
                return address

    def used(self, space):
        return self.random.choice(list(self.model.blocks[space]) or [7])

    def event(self, thread, stack):
        model, choice = self.model, self.random.choice
        weights = {"alloc": 30, "free": 25, "resize": 8, "failed_resize": 2, "map": 3, "unmap": 3}
        weights |= {"register": 6, "unregister": 4, "unregister_all": 0.3, "flush": 0.5}
        weights |= {"begin": 4, "end": 6, "mark": self.marker_weight}
        (verb,) = self.random.choices(list(weights), weights.values())
        space = choice(["pool_a", "pool_b"]) if "register" in verb else "heap"
        text, values = space, []
        if verb in ("free", "unregister", "resize", "failed_resize"):
            values.append(self.used(space))
            if verb != "failed_resize":
                model.remove(thread, space, values)
        if verb in ("alloc", "register", "resize"):
            values += [self.unused(space), self.size()]
            model.add(thread, space, values[-2:-1], values[-1], stack)
        elif verb in ("map", "unmap"):
            values = [self.random.randint(1, 40) * PAGE, self.random.randint(1, 12) * PAGE]
            pages = range(values[0], sum(values), PAGE)
            model.remove(thread, "mmap", pages)
            if verb == "map":
                model.add(thread, "mmap", pages, PAGE, stack)
        elif verb == "unregister_all":
            model.remove(thread, space, list(model.blocks[space]))
        elif verb == "mark":
            model.mark(text := choice("xyz"))
        elif verb == "begin":
            model.begin(thread, text := choice("abcd"))
        elif verb == "end" and model.regions[thread]:
            text = model.regions[thread].pop()
        model.after_event()
        return line(verb, thread, text, values, stack)

    def lines(self, count):
        choice = self.random.choice
        return [self.event(choice([0, 0, 1, 2]), choice(self.stacks)) for _ in range(count)]


def sites_in(profile, record, space):
    sums = Counter()
    for site in profile.sites(record, space):
        stack = tuple(int(function[1:]) for function in site.functions)
        sums[stack, site.thread, site.region, site.birth] += site.bytes
    return {site: size for site, size in sums.items() if size}


def phases_in(profile):
    names = {
        int(id_): (kind, name) for id_, kind, _, name in map(str.split, profile.lines("phase"))
    }
    spaces = {id_: name for name, id_ in profile.spaces.items()}
    calls, use = Counter(), defaultdict(Counter)
    for phase, count in dict(numbers(row)[:2] for row in profile.lines("time")).items():
        calls[names[phase]] += count
    latest = {tuple(row[:2]): row[2:] for row in map(numbers, profile.lines("use"))}
    for (phase, space), (allocated, allocations, freed, peak, _) in latest.items():
        figures = use[(*names[phase], spaces[space])]
        figures.update(allocated=allocated, allocations=allocations, freed=freed)
        figures["peak"] = max(figures["peak"], peak)
    return calls, use


def without_zeros(use):
    return {phase: +figures for phase, figures in use.items() if +figures}


@pytest.mark.parametrize("seed", range(12))
def test_every_figure_equals_the_models(replay, seed):
    script = Script(seed)
    profile, model = replay(script.lines(1500)), script.model

    assert len(profile.markers) == len(model.at_markers)
    for marker, expected in list(zip(profile.markers, model.at_markers))[seed % 5 :: 5]:
        for space, sites in expected.items():
            assert sites_in(profile, marker.record, space) == sites
    for space in ("heap", "mmap", "pool_a", "pool_b"):
        assert sites_in(profile, profile.peak_record(space), space) == model.peaks[space][1]
        assert sites_in(profile, len(profile.records), space) == model.sites(space)
    calls, use = phases_in(profile)
    assert calls == model.calls
    assert without_zeros(use) == without_zeros(model.use)
    hot = map(numbers, profile.lines("hot"))
    assert sum(row[6] for row in hot if row[0] == 0) == model.short_lived


@pytest.mark.parametrize("seed", range(3))
def test_tree_holds_each_stacks_bytes(replay, seed):
    script = Script(seed)
    profile = replay(script.lines(600), "--threshold=0")
    expected = Counter()
    for (stack, *_), size in script.model.peaks["heap"][1].items():
        for depth in range(len(stack) + 1):
            expected[stack[:depth]] += size

    found, path = {}, []
    for node in profile.records[profile.peak_record()].tree:
        _, size, _, name, *_ = node.split()
        path[len(node) - len(node.lstrip()) :] = [name]
        if name != "???":
            found[tuple(int(function[1:]) for function in path[1:])] = int(size)
    assert found == expected


def test_minor_sites_are_summed_by_their_innermost_frames(replay):
    lines = [line("alloc", 0, "-", (32, 5), (1, 2, 3, 10 + n)) for n in range(6000)]
    lines = [each for alloc in lines for each in (alloc, line("free", 0, "-", (32,)))]
    profile = replay(lines)
    ((_, stack, _, _, *figures),) = map(numbers, profile.lines("hot"))
    assert [frame.function for frame in profile.frames(stack)] == ["f1", "f2", "f3"]
    assert figures == [30_000, 6000, 6000]


@pytest.mark.parametrize("size", [1, 24, 1000, 1023, 1024, 70_000])
def test_custom_block_is_pool_only_inside_a_heap_block(replay, size):
    start = (1 << 20) - 24
    inside = {start, start + size - 1}
    customs = [line("custom", 0, "-", (at, 1), [2]) for at in (start - 1, *inside, start + size)]
    profile = replay([line("alloc", 0, "-", (start, size), [1]), *customs])
    assert (profile.totals("pool").live, profile.totals().live) == (len(inside), size + 2)
