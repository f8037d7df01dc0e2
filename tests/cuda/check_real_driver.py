"""The shim lies on the path of an nvcc-built program to NVIDIA's driver.

Run by name, outside CI: `pytest tests/cuda/check_real_driver.py`. It needs nvcc, and a
libcuda.so.1 of CUDA 13 or later that the loader finds, but no GPU.
"""

import re
from collections import namedtuple

import pytest
from support.process import run

Row = namedtuple("Row", "object holder result")

# The runtime fetches many more; these are one for each kind of memory.
RUNTIME_CALLS = {
    "cuMemAlloc_v2",
    "cuMemAllocManaged",
    "cuMemHostAlloc",
    "cuArray3DCreate_v2",
    "cuMemAllocAsync",
    "cuMemAllocAsync_ptsz",
    "cuMemFree_v2",
    "cuDevicePrimaryCtxRetain",
}


def rows_of(finished):
    assert finished.status == 0, finished.stdout + finished.stderr
    return {name: Row(*rest) for name, *rest in map(str.split, finished.stdout.splitlines())}


@pytest.fixture
def program(nvcc):
    return nvcc("interception.cu")


def test_every_call_returns_what_it_does_alone(engine, program, tmp_path):
    alone, recorded = rows_of(run([program], tmp_path)), rows_of(engine.record(program).run)
    assert {row.object for row in alone.values()} == {"-", "libcuda.so.1"}
    assert [row[1:] for row in recorded.values()] == [row[1:] for row in alone.values()]


def test_runtime_holds_the_addresses_that_are_hooked(engine, program):
    rows = rows_of(engine.record(program).run)
    assert {name for name, row in rows.items() if row.holder == "runtime"} >= RUNTIME_CALLS


def test_natively_those_addresses_are_the_shims(native, program):
    rows = rows_of(native.record(program).run)
    del rows["cudaMalloc"]
    assert {row.object for row in rows.values()} == {"libmemmark-preload.so"}


def test_valgrind_redirects_those_addresses_to_the_shim(valgrind, program):
    finished = valgrind.run(program, options=["-v"])
    redirected = re.findall(r"REDIR: \S+ \(libcuda\.so\.1:(\w+)\) redirected to", finished.stderr)
    assert set(redirected) == set(rows_of(finished)) - {"cudaMalloc"}
