"""Forks amid handlers, threads, regions and changes of user."""

import os

import pytest


@pytest.fixture
def busy_forks(build):
    library = build.library("atfork_library.c", "libatfork.so")
    return build("busy_forks.c", library)


def children_of(run):
    return [profile for profile in run.profiles if profile.path != run.profile.path]


@pytest.mark.parametrize("how", ["in-handler", "library-lock", "loader-lock"])
def test_fork_neither_hangs_nor_crashes(engine, busy_forks, how):
    profile = engine.record(busy_forks, how)
    assert profile.file.end_reason == "exit"
    assert profile.end.by_function["first_state"] == 3_000_000


def test_handler_that_forks_while_the_program_does(native, build):
    # Without the library, whose own lock would hang it.
    program = build("busy_forks.c", "-Dallocate_under_lock=sem_post")
    assert native.record(program, "during-fork").file.end_reason == "exit"


def test_child_counts_what_fork_handlers_do(engine, busy_forks):
    children = children_of(engine.run_once(busy_forks, "allocating"))
    held = [child.end.by_function for child in children]
    assert [(h.get("first_state"), h.get("renew_state")) for h in held] == [(None, 7_000_000)] * 5


def test_child_has_the_blocks_of_a_thread_that_allocated_during_the_fork(engine, busy_forks):
    run = engine.run_once(busy_forks, "allocating")
    lines = [line.split() for line in run.stdout.splitlines()]
    assert len(lines) == 5
    for pid, blocks in lines:
        counted = run.profile_named(f"memmark.out.{pid}").end.by_function.get("accumulate", 0)
        assert counted - int(blocks) in (0, 1)  # the thread counts a block after it has it


def test_inherited_region_is_not_said_to_be_left_open(engine):
    (child,) = children_of(engine.run_once("children.c", "plain"))
    assert (child.end.by_function, child.file.notes) == ({"in_child": 7000}, [])


def test_regions_before_an_exec_are_kept(engine):
    children = children_of(engine.run_once("children.c", "region-exec"))
    (child,) = (child for child in children if child.file.process["origin"] == "fork")
    assert (child.file.end_reason, child.peak.by_function) == ("exec", {"in_child": 7000})


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user")
def test_worker_that_drops_privileges_keeps_its_profile(engine):
    (child,) = children_of(engine.run_once("children.c", "setuid"))
    assert (child.labels, child.end.by_function) == (["child"], {"in_child": 7000})


@pytest.mark.parametrize("how", ["system", "popen"])
def test_shell_command_is_followed_and_the_closing_line_says_so(native, how):
    run = native.run_once("children.c", how)
    assert {"in_leaf": 400} in [child.end.by_function for child in children_of(run)]
    assert "children" in run.stderr


@pytest.mark.parametrize("how", ["system", "popen"])
def test_shell_command_that_escapes_with_a_cleared_environment_is_named(native, how):
    (profile,) = native.run_once("children.c", f"cleared-{how}").profiles
    assert "leaf" in profile.warnings
    assert "LD_PRELOAD" in profile.warnings


def test_subreaper_that_waits_for_all_gets_its_child_and_that_childs_helper(native):
    assert native.run_once("children.c", "subreaper-exec").stdout == "reaped 2\n"
