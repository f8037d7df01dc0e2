"""Threads, fork, loading and unloading, and programs that use no CUDA."""

import shutil
import subprocess
from pathlib import Path

import pytest
from support.paths import TOOL_FOLDER
from support.process import run

PROGRAMS = Path(__file__).parent / "programs"


@pytest.fixture
def hazards(stand_in, with_driver):
    return with_driver("hazards.c", stand_in())


@pytest.fixture
def loading(build):
    return build(PROGRAMS / "loading.c", "-ldl")


def test_address_handed_out_again_before_its_free_returns(engine, hazards):
    profile = engine.record(hazards, "reuse")
    assert profile.at_peak("cuda:0").bytes == 1000
    assert profile.at_end("cuda:0").under("take_the_address").bytes == 300
    assert profile.file.totals("cuda:0").live == 300


def test_context_handed_out_again_before_its_destruction_returns(engine, hazards):
    profile = engine.record(hazards, "reuse")
    assert profile.at_peak("cuda:1").bytes == 2000
    assert profile.file.totals("cuda:1").live == 40


def test_primary_context_revived_before_its_last_release_returns(engine, hazards):
    totals = engine.record(hazards, "revival").file.totals("cuda:0")
    assert (totals.freed, totals.live) == (1000, 30)


def test_threads_end_with_exact_totals(engine, hazards):
    totals = engine.record(hazards, "threads").file.totals("cuda:0")
    assert (totals.allocations, totals.allocated) == (4 * 5000, 4 * 5000 * 10)
    assert (totals.blocks, totals.live) == (4 * 1000, 4 * 1000 * 10)


def test_forked_child_goes_its_own_way(engine, hazards):
    profiles = engine.run(hazards, "fork").profiles
    live = {each.file.process["origin"]: each.file.totals("cuda:0").live for each in profiles}
    assert live == {"start": 501, "fork": 520}


def test_shims_lock_excludes_threads_and_is_free_in_a_forked_child(build, tmp_path):
    shim = PROGRAMS.parents[2] / "memmark"
    program = build(PROGRAMS / "lock.c", shim / "cuda" / "system.c", f"-I{shim}")
    finished = run([program], tmp_path)
    assert (finished.status, finished.stdout) == (0, "40000\n")


def test_driver_can_reserve_more_than_valgrind_would_place(engine, hazards):
    finished = engine.run(hazards, "reservations")
    assert (finished.status, finished.stdout) == (0, "")


def test_reservations_of_a_driver_with_read_only_bindings(valgrind, stand_in, with_driver):
    finished = valgrind.run(
        with_driver("hazards.c", stand_in("-Wl,-z,relro,-z,now")), "reservations"
    )
    assert (finished.status, finished.stdout) == (0, "")


def test_blocks_belong_to_their_phase(engine, hazards):
    upload = engine.record(hazards, "many blocks").phases("region", "cuda:0")["upload"]
    assert (upload["allocations"], upload["net_B"], upload["surviving_B"]) == (10_000, 80_000, 0)


def test_shim_takes_no_memory_that_is_measured(engine, hazards):
    file = engine.record(hazards, "many blocks").file
    assert file.totals("cuda:0").freed == 80_000
    assert (file.totals("heap").allocations, file.totals("mmap").allocations) == (0, 0)


def test_drivers_own_heap_has_the_programs_stack_and_none_of_the_shims(engine, hazards):
    (site,) = engine.record(hazards, "heap in driver").end.sites
    assert site.functions[-2:] == ["heap_in_driver", "main"]
    assert {frame.object for frame in site.frames} == {"hazards", "libcuda.so.1"}


def test_driver_closed_and_loaded_again(engine, loading, stand_in):
    totals = engine.record(loading, "reload", stand_in()).file.totals("cuda:0")
    assert (totals.allocations, totals.allocated, totals.live) == (6, 600, 0)


def test_two_drivers_at_once(engine, loading, stand_in, tmp_path):
    second = shutil.copy(stand_in(), tmp_path)
    file = engine.record(loading, "two", stand_in(), second).file
    assert (file.totals("cuda:0").allocated, file.totals("cuda:1").allocated) == (100, 20)


@pytest.mark.parametrize("calls", ["-foptimize-sibling-calls", "-fno-optimize-sibling-calls"])
def test_driver_that_forwards_to_another_counts_once(engine, build, loading, stand_in, calls):
    source = PROGRAMS.parent / "stand_in" / "forwarder.c"
    outer = build.library(source, "libcuda.so.1", "-Wl,-soname,libcuda.so.1", calls, "-ldl")
    profile = engine.record(loading, "two", outer, stand_in(), env={"INNER_DRIVER": stand_in()})
    totals = profile.file.totals("cuda:1")
    assert (totals.allocations, totals.allocated) == (2, 120)


def test_plugin_loaded_with_deepbind(engine, loading, stand_in, with_driver):
    plugin = with_driver("plugin.c", stand_in(), "-shared", "-fPIC")
    (site,) = engine.record(loading, "plugin", plugin).at_end("cuda:0").sites
    assert (site.bytes, site.functions) == (12_345, ["device_block", "plugin_work", "main"])


def test_program_without_cuda_keeps_its_environment(engine):
    profile = engine.record(PROGRAMS / "environment.c", env={"CUDA_TEST_SET": "value"})
    assert profile.run.stdout == ""
    assert not [name for name in profile.file.spaces if name.startswith("cuda")]
    assert profile.file.totals().allocations == 0


def test_valgrind_preload_brings_no_library_and_no_thread_storage():
    (preload,) = TOOL_FOLDER.glob("vgpreload_memmark-*.so")
    headers = subprocess.check_output(["readelf", "--dynamic", "--segments", preload], text=True)
    assert "SYMTAB" in headers
    assert "NEEDED" not in headers
    assert " TLS " not in headers
