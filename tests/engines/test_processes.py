"""Fork, exec and file names: each process has its own file, and none is lost."""

import pytest
from support.process import run as run_command

FIXED_NAME = "--memmark-out-file=out"
PARENT = {"before": 100_000, "after": 3000}


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def own_blocks(profile):
    held = profile.end.by_function
    return {name: held[name] for name in held.keys() & {*PARENT, "in_child", "in_new_program"}}


def test_fork_with_a_fixed_name_gives_a_file_each(engine):
    run = engine.run_once("family.c", "fork", options=[FIXED_NAME])
    child_name = f"out.{int(run.stdout)}"
    assert names_in(run.folder) == ["out", child_name]
    parent, child = run.profile_named("out"), run.profile_named(child_name)
    assert (parent.labels, parent.end.by_function) == (["before", "after"], PARENT)
    assert child.labels == ["child"]
    assert child.file.process["origin"] == "fork"
    assert child.file.process["parent"] == str(run.pid)
    assert child.file.process["run"] == parent.file.process["run"]


def test_forked_child_inherits_live_blocks(engine):
    run = engine.run_once("family.c", "fork")
    child = run.profile_named(f"memmark.out.{int(run.stdout)}")
    assert child.end.by_function == {"before": 100_000, "in_child": 20_000}
    assert child.end.bytes_by("birth") == {-1: 100_000, 0: 20_000}
    assert child.heap["peak_B"] == 120_000


def test_child_that_outlives_its_parent_is_recorded_to_its_end(engine):
    run = engine.run_once("family.c", "orphan")
    child = run.profile_named(f"memmark.out.{int(run.stdout)}")
    assert child.file.end_reason == run.profile.file.end_reason == "exit"
    assert child.end.by_function == {"before": 100_000, "in_child": 20_000}


def test_exec_keeps_what_came_before_it(engine):
    run = engine.run_once("family.c", "exec", options=[FIXED_NAME, *engine.follow_children])
    assert names_in(run.folder) == ["out", "out.1"]
    before, after = run.profile_named("out"), run.profile_named("out.1")
    assert (before.file.end_reason, before.end.by_function) == ("exec", {"before": 100_000})
    assert before.report["complete"]
    assert (after.file.process["origin"], after.end.by_function) == (
        "exec",
        {"in_new_program": 400},
    )


def test_failed_exec_changes_nothing(engine):
    (profile,) = engine.run_once("family.c", "failed-exec").profiles
    assert (profile.file.end_reason, profile.end.by_function) == ("exit", PARENT)
    assert profile.labels == ["before", "after"]
    assert profile.file.notes == []


@pytest.mark.parametrize("how", ["system", "popen"])
def test_fork_that_only_goes_on_to_exec_leaves_no_file(engine, how):
    run = engine.run_once("family.c", how, options=engine.follow_children)
    origins = {profile.file.process["origin"]: profile for profile in run.profiles}
    assert (len(run.files), set(origins)) == (2, {"start", "exec"})
    assert origins["exec"].file.command.endswith("exit 7")
    assert own_blocks(run.profile) == PARENT


@pytest.mark.parametrize("how", ["fork-exec", "vfork", "spawn", "empty-environment"])
def test_program_that_a_child_runs_is_followed(engine, how):
    run = engine.run_once("family.c", how, options=[FIXED_NAME, *engine.follow_children])
    child_name = f"out.{int(run.stdout)}"
    assert names_in(run.folder) == ["out", child_name]
    assert run.profile_named(child_name).end.by_function == {"in_new_program": 400}
    assert own_blocks(run.profile_named("out")) == PARENT


@pytest.fixture
def wrapper(build, tmp_path):
    script = tmp_path / "wrapper"
    script.write_text(f'#!/bin/sh\ncd /\n"{build("grows_until_exit.c")}"\nexit 5\n')
    script.chmod(0o755)
    return script


def test_wrapper_script_does_not_hide_the_program(engine, wrapper):
    run = engine.run(wrapper, options=engine.follow_children)
    assert run.status == 5
    assert max(profile.peak.bytes for profile in run.profiles) == 50_000_000


def test_children_that_valgrind_did_not_follow_are_named(valgrind, wrapper):
    warnings = valgrind.run(wrapper).profile.warnings
    assert "grows_until_exit" in warnings
    assert "--trace-children=yes" in warnings


def test_ranks_with_a_fixed_name_get_a_file_each(engine, tmp_path):
    command = engine.command("grows_until_exit.c", options=[FIXED_NAME])
    run = run_command(["mpirun", "-n", "2", *command], tmp_path, engine.environment)
    assert (run.status, names_in(tmp_path)) == (0, ["out.rank0", "out.rank1"])
    assert run.profile_named("out.rank1").peak.bytes == 50_000_000


def test_profile_survives_chdir_and_closed_descriptors(engine):
    profile = engine.record("daemon.c")
    assert profile.labels == ["attached", "detached"]
    assert (profile.file.end_reason, profile.end.by_function) == ("exit", {"as_daemon": 5000})
    (own_file,) = (profile.run.folder / "elsewhere").iterdir()
    assert own_file.read_bytes() == b""


@pytest.mark.parametrize("option", ["--memmark-out-file", "--massif-out-file"])
def test_name_expands_pid_variables_and_percent(engine, option):
    run = engine.run_once("stats.c", options=[f"{option}=%q{{JOB}}-%p-%%"], env={"JOB": "my job"})
    assert names_in(run.folder) == [f"my job-{run.pid}-%"]


def test_second_run_replaces_a_fixed_name(engine, tmp_path):
    engine.run("three_phases.c", options=[FIXED_NAME], folder=tmp_path)
    run = engine.run("stats.c", options=[FIXED_NAME], folder=tmp_path)
    assert names_in(tmp_path) == ["out"]
    profile = run.profile_named("out")
    assert (profile.labels, profile.peak.bytes) == ([], 21_000)


def test_name_that_a_running_recorder_holds_is_not_taken(engine, tmp_path):
    with engine.start("waits.c", options=[FIXED_NAME], folder=tmp_path) as first:
        assert first.read_line() == "waiting"
        second = engine.run("stats.c", options=[FIXED_NAME], folder=tmp_path)
        assert first.finish().profile_named("out").peak.bytes == 1_000_000
    assert second.profile_named("out.1").peak.bytes == 21_000
