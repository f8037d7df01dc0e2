"""Containers and sandboxes. Each run has a pid namespace of its own, so no helper outlives it."""

import subprocess

import pytest
from support.process import PATIENCE_S
from support.process import run as run_command

CONTAINER = [
    *("timeout", "--signal=KILL", str(PATIENCE_S / 4)),
    *("unshare", "--map-root-user", "--ipc", "--pid", "--fork", "--kill-child", "--mount-proc"),
]


@pytest.fixture
def contained(native, tmp_path):
    """Runs children.c with memmark as process 1, which waits for the helpers."""
    if subprocess.run([*CONTAINER, "true"], capture_output=True, check=False).returncode != 0:
        pytest.skip("needs user, pid and IPC namespaces")

    def run(how):
        done = run_command([*CONTAINER, *native.command("children.c", how)], tmp_path)
        assert (done.status, done.stdout) == (0, "reaped 1\n"), done.stderr
        return done

    return run


def holdings(run):
    assert len(run.files) <= 3
    return sorted(list(profile.end.by_function.items()) for profile in run.profiles)


def test_first_process_of_a_container_sees_no_helper(contained):
    run = contained("plain")
    assert holdings(run) == [[], [("in_child", 7000)]]
    assert [profile.file.end_reason for profile in run.profiles] == ["exit", "exit"]


@pytest.mark.parametrize("namespace", ["ipc", "pid"])
def test_fork_into_a_new_namespace_is_left_alone(contained, namespace):
    (parent,) = contained(f"new-{namespace}").profiles
    assert (parent.file.end_reason, parent.labels) == ("exit", [])


@pytest.mark.parametrize("namespace", ["ipc", "pid"])
def test_child_in_a_new_namespace_is_recorded_from_its_exec(contained, namespace):
    run = contained(f"new-{namespace}-exec")
    assert holdings(run) == [[], [("in_leaf", 400)]]
    commands = sorted(profile.file.command.split()[-1] for profile in run.profiles)
    assert commands == ["leaf", f"new-{namespace}-exec"]
