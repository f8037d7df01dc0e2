"""Asking a running program for a marker or a snapshot."""

import pytest
from support.massif_file import snapshots
from support.paths import LAUNCHER, VGDB
from support.process import wait_until
from support.profile import Profile
from support.profile_file import ProfileFile


@pytest.mark.parametrize("state", [[], ["busy"]], ids=["asleep", "busy"])
def test_marker_by_process_id(native, alone, state):
    with native.start("waits.c", *state) as process:
        assert process.read_line() == "waiting"
        for label in ("cache warm", "second\none"):
            sent = alone.run(LAUNCHER, f"--mark={label}", process.pid)
            assert (sent.status, sent.stderr) == (0, "")
        path = process.folder / f"memmark.out.{process.pid}"
        wait_until(lambda: len(ProfileFile(path, wait=False).markers) == 3, "the markers")
        run = process.finish()
    assert run.status == 0
    assert run.profile.labels == ["own marker", "cache warm", "second\none"]
    assert run.profile.at("cache warm").by_function == {"while_waiting": 1_000_000}


def test_marker_for_a_process_that_is_not_recorded_fails_and_leaves_it_alone(alone):
    with alone.start("waits.c") as process:
        assert process.read_line() == "waiting"
        sent = alone.run(LAUNCHER, "--mark=label", process.pid)
        assert process.finish().status == 0
    assert sent.status > 0
    assert str(process.pid) in sent.stderr


def test_monitor_commands(valgrind, alone, tmp_path):
    prefix = f"--vgdb-prefix={tmp_path}/pipe"
    with valgrind.start("waits.c", "busy", options=[prefix], folder=tmp_path) as process:
        assert process.read_line() == "waiting"
        commands = [
            "mark from the monitor",
            "snapshot plain",
            "detailed_snapshot detailed",
            "all_snapshots all",
            "xtmemory tree.kcg",
            "help",
        ]
        words = [word for command in commands for word in ("-c", command)]
        sent = alone.run(VGDB, prefix, f"--pid={process.pid}", "--max-invoke-ms=0", *words)
        run = process.finish()
    assert (sent.status, run.status) == (0, 0)

    assert run.profile.at("from the monitor").by_function == {"while_waiting": 1_000_000}
    for name, tree in (("plain", "empty"), ("detailed", "detailed")):
        (snapshot,) = snapshots(tmp_path / name)
        assert (snapshot["mem_heap_B"], snapshot.fields["heap_tree"]) == (1_000_000, tree)
    assert "while_waiting (waits.c:" in snapshot.tree[1]
    assert Profile(tmp_path / "all").labels == ["own marker", "from the monitor"]
    callgrind_format = (tmp_path / "tree.kcg").read_text()
    assert "while_waiting" in callgrind_format
    assert " 1000000" in callgrind_format
    for command in commands[:-1]:
        assert command.split()[0] in sent.stdout
