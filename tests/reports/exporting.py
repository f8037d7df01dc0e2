"""What the tests of the page and of the exports share."""

import printing
from profile_builder import Builder, three_phases

# Each text, and how every output must show it.
HOSTILE = {
    "</script><script>alert(1)</script>": "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(1)><!--": "<img src=x onerror=alert(1)><!--",
    "=cmd|' /C calc'!A0": "=cmd|' /C calc'!A0",
    'say "a,b" $data ${x}': 'say "a,b" $data ${x}',
    "\x1b[31mred\nline": r"\x1b[31mred\x0aline",
    "na\udcefve 温度 \u202e": r"na\xefve 温度 \u202e",
    "__proto__": "__proto__",
}

_GROW = (" n1: 4980 0x10: grow (old.c:3)", "  n0: 4980 0x20: main (old.c:9)")
_INFLATE = (" n1: 3000 0x30: inflate (in /lib/libz.so.1)", "  n0: 3000 0x21: main (old.c:10)")
_REST = " n0: 20 in 2 places, all below massif's threshold (1.00%)"
MASSIF = printing.massif(
    (0, 0, 0, 0, "empty"),
    (2000, 5000, 24, 0, "detailed", "n2: 5000 (heap allocation functions)", *_GROW, _REST),
    (4000, 8000, 40, 0, "peak", "n3: 8000 (heap allocation functions)", *_GROW, *_INFLATE, _REST),
    cmd="./old",
)


def run_print(folder, profiles, *options):
    """Saves one profile, or a list of them, and runs memmark_print on them in `folder`."""
    profiles = profiles if isinstance(profiles, list) else [profiles]
    names = [printing.write(folder, f"out{n}", data).name for n, data in enumerate(profiles)]
    return printing.run(*options, *names, cwd=folder)


def export(folder, profiles, *options):
    done = run_print(folder, profiles, *options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def hostile_profile():
    """The Nth text names a marker, a region and a function that holds 1,000 N bytes."""
    run = Builder(cmd=" ".join(HOSTILE))
    for number, text in enumerate(HOSTILE, 1):
        run.mark(text)
        run.begin(text)
        run.alloc(1000 * number, [text, "main:1"])
        run.end()
    run.alloc(1, space=next(iter(HOSTILE)))
    return run.finish()


def two_ranks():
    """Rank 1 allocates double. They share a process id, as ranks on two hosts may."""
    return [three_phases(rank + 1, rank=rank, ranks=3).finish() for rank in range(2)]


def with_device():
    """cuda:0 peaks at 7,000 B between two snapshots, and ends at 2,000 B."""
    run = Builder()
    run.resident = 50_000
    run.alloc(100, "main:1")
    run.mark("upload")
    run.alloc(2000, "weights:5 main:2", space="cuda:0")
    run.free(run.alloc(5000, "scratch:6 main:3", space="cuda:0"))
    return run.finish()


def with_unsnapped_peak():
    """The heap peaks at 1,030 B after 2 ms, which gets no snapshot, and ends at 1,000 B."""
    run = Builder()
    run.alloc(1000, "early:1")
    run.mark("last tree")
    run.peaks_have_snapshots = False
    run.free(run.alloc(30, "late:2"))
    return run.finish()


def with_lasting_pool():
    """A pool takes 4,000 B at time 4,000 and keeps them, while the heap peaks twice."""
    run = Builder()
    run.alloc(4000, space="pool")
    run.begin("work")
    run.free(run.alloc(1000))
    run.free(run.alloc(2000))
    run.end()
    return run.finish()
