"""However a run ends, the program fares as it would alone and the profile so far is kept."""

import os
import resource
import signal
import subprocess

import pytest
from support.process import run as run_command
from support.process import wait_until
from support.profile_file import ProfileFile

PEAK = {"growth": 40_000_000, "first_block": 1_000_000, "main": 100}


def assert_whole(profile, reason):
    assert profile.file.end_reason == reason
    assert profile.labels == ["one", "two"]
    assert profile.peak.by_function == PEAK
    assert profile.end.by_function["growth"] == 39_990_000
    assert profile.report["complete"]
    assert ("signal" in profile.warnings.lower()) == (reason == "signal")


@pytest.mark.parametrize(
    ("how", "status"),
    [
        ("_exit", 3),
        ("exit-in-thread", 4),
        ("abort", -signal.SIGABRT),
        ("segfault", -signal.SIGSEGV),
        ("stack-overflow", -signal.SIGSEGV),
        ("double-free", -signal.SIGABRT),
        ("wild-free", -signal.SIGABRT),
    ],
)
def test_program_that_ends_abruptly(engine, alone, how, status):
    expected = alone.run_once("endings.c", how, status=status)
    profile = engine.record("endings.c", how, status=status)
    assert expected.stderr in profile.run.stderr
    assert_whole(profile, "exit" if status > 0 else "signal")


def test_exit_and_cancellation_while_threads_allocate(engine):
    profile = engine.record("exits_under_threads.c")
    assert profile.end.by_function["last_block"] == 70_000
    assert profile.end.by_function.get("churn", 0) <= 3 * 100
    assert (profile.file.end_reason, profile.file.notes) == ("exit", [])


def signalled(engine, state, send, number):
    with engine.start("endings.c", state) as process:
        assert process.read_line() == "grown"
        send(process.pid, number)
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        run = process.finish()
    assert run.status == -number
    return run.profile


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGTERM), (os.killpg, signal.SIGHUP)],
    ids=["term", "term-group", "hangup-group"],
)
def test_fatal_signal_from_outside(engine, send, number):
    assert_whole(signalled(engine, "wait", send, number), "signal")


@pytest.mark.parametrize(
    ("state", "send"), [("wait", os.kill), ("spin", os.killpg)], ids=["asleep", "busy-group"]
)
def test_kill_9_from_outside(engine, state, send):
    profile = signalled(engine, state, send, signal.SIGKILL)
    true_peak = sum(PEAK.values())
    assert not profile.report["complete"]
    assert profile.labels == ["one", "two"]
    assert 0.95 * true_peak - 1_000_000 <= profile.peak.bytes <= true_peak
    assert profile.peak.largest_site[0] == "growth"
    assert "growth (endings.c:" in profile.file.records[profile.file.peak_record()].tree[1]


def test_markers_reach_the_file_while_the_program_runs(engine):
    with engine.start("endings.c", "wait") as process:
        assert process.read_line() == "grown"
        path = process.folder / f"memmark.out.{process.pid}"
        wait_until(lambda: len(ProfileFile(path, wait=False).markers) == 2, "both markers")
        assert process.finish().status == 0


def on_small_disk(engine, folder, mount_options, *program):
    """Records onto a file system that only this command sees, and copies the profile off it."""
    mount = f"mount -t tmpfs -o {mount_options} none disk"
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    (folder / "disk").mkdir()
    if subprocess.run([*private, mount], cwd=folder, check=False).returncode != 0:
        pytest.skip("needs user namespaces")
    script = f'{mount}; "$@"; status=$?; flock disk/out cp disk/out . 2>&-; exit $status'
    command = engine.command(*program, options=["-q", "--memmark-out-file=disk/out"])
    return run_command([*private, script, "sh", *command], folder, engine.environment)


def assert_ran_on_with_one_message(run, cause):
    assert (run.status, run.stdout) == (0, "done\n")
    (message,) = run.stderr.splitlines()
    assert cause in message
    profile = run.profile_named("out")
    assert not profile.report["complete"]
    assert profile.labels[:20] == [f"step {n} of mesh" for n in range(20)]


def test_disk_that_fills(engine, tmp_path):
    run = on_small_disk(engine, tmp_path, "size=128k", "marker_loop.c", "markers", 5000)
    assert_ran_on_with_one_message(run, "space")


def test_file_size_limit_does_not_kill_the_program(engine):
    run = engine.run(
        *("marker_loop.c", "markers", 5000),
        options=["-q", "--memmark-out-file=out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**17, 2**17)),
    )
    assert_ran_on_with_one_message(run, "large")


def test_read_only_folder_is_refused_before_the_program_starts(engine, tmp_path):
    run = on_small_disk(engine, tmp_path, "ro", "stats.c")
    assert run.status > 0
    assert run.stdout == ""
    assert "disk/out" in run.stderr
