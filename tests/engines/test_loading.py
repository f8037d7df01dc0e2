"""What the loader, the limits and the environment must not take from a recording."""

import resource
import signal


def test_library_loaded_after_the_main_thread_has_gone(native, build):
    """Valgrind has no names for such a library, under Massif either."""
    plugin = build.library("plugin.c", "liblate.so", "-DALLOCATOR=late")
    profile = native.record("outlives_main.c", plugin)
    assert profile.end.largest_site == ("late", 5_000_000)
    assert profile.end.sites[0].frames[0].object == "liblate.so"


def test_closing_line_reaches_a_pipe_after_the_main_thread_has_gone(native, build):
    plugin = build.library("plugin.c", "liblate.so", "-DALLOCATOR=late")
    for _ in range(5):  # it depends on when the helper looks
        run = native.run("outlives_main.c", plugin)
        assert f"memmark.out.{run.pid}" in run.stderr


def test_library_that_needs_the_spare_thread_local_room(engine, alone, build):
    library = build.library("static_tls.c", "libtls.so", "-DTLS_BYTES=1600")
    expected = alone.run_once("static_tls.c", library).stdout
    assert engine.run_once("static_tls.c", library).stdout == expected


def test_code_without_unwind_tables_is_followed_by_frame_pointers(engine, build):
    flags = ["-DSTRIPPED", "-g0", "-fno-asynchronous-unwind-tables", "-fno-unwind-tables"]
    library = build.library("no_unwind_tables.c", "libjit.so", *flags, "-fno-omit-frame-pointer")
    (site,) = engine.record(build("no_unwind_tables.c", library)).end.sites
    assert site.functions == ["runtime", "generated", "interpreter", "main"]


def test_programs_own_libraries_do_not_reach_the_helper(native, build):
    impostor = build.library("plugin.c", "libdw.so.1", "-DALLOCATOR=unused")
    assert native.record("stats.c", env={"LD_LIBRARY_PATH": impostor.parent}).peak.bytes == 21_000


def test_small_stack_limit_does_not_reach_the_helper(native):
    limit = (64 << 10, resource.getrlimit(resource.RLIMIT_STACK)[1])
    run = native.run("stats.c", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, limit))
    assert (run.profile.file.end_reason, run.profile.peak.bytes) == ("exit", 21_000)


def test_script_with_a_static_interpreter_is_refused(native, build, tmp_path):
    script = tmp_path / "script"
    script.write_text(f"#!{build('stats.c', '-static')}\n")
    script.chmod(0o755)
    run = native.run(script)
    assert (run.status > 0, run.files) == (True, [])
    assert "static" in run.stderr.replace(str(script), "")


def test_rerun_straight_after_a_crash_replaces_the_file(native, alone, tmp_path):
    command = native.command("endings.c", "segfault", options=["--memmark-out-file=out"])
    script = 'ulimit -c 0; for run in 1 2 3; do "$@" >/dev/null 2>&1; done'
    run = alone.run("sh", "-c", script, "sh", *command, folder=tmp_path)
    assert run.status == 128 + signal.SIGSEGV
    assert run.profile_named("out").labels == ["one", "two"]
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_valgrind_is_advised_only_for_a_child_that_it_can_record(native, build):
    for flag, is_advised in (("-static", True), ("-fsanitize=address", False)):
        child = build("allocates_nothing.c", flag)
        (note,) = native.record("env", child).file.notes
        assert child.name in note
        assert ("--valgrind" in note) == is_advised
