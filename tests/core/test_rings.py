"""The native engine's lock-free transport, under TSan."""

import subprocess

from core_build import ENVIRONMENT, FLAGS, HERE, SOURCE, UNWIND

TRANSPORT = ["native/preload/channel.c", "native/preload/channel_pool.c", "native/helper/rings.c"]
TRANSPORT += ["core/memory.c", "linux/readings.c"]


def test_events_of_many_threads_arrive_whole_and_in_order(build):
    sources = [HERE / "fake_host.c", *UNWIND, *(SOURCE / name for name in TRANSPORT)]
    program = build(HERE / "ring_order.c", *sources, *FLAGS, "-fsanitize=thread")
    # Older TSan runtimes cannot cope with a widely randomised address space.
    command = ["setarch", "-R", program]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    events, rings = map(int, done.stdout.split())
    assert events == 4 * 24 * 5000
    assert rings < 2 * 24, "the channels of threads that have ended are used again"
