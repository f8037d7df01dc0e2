"""Real allocations on a real GPU, under both engines.

Run by name, outside CI: `pytest tests/cuda/check_gpu.py`. It needs a GPU, nvcc, cuBLAS, and PyTorch
for the interpreter in $MEMMARK_TORCH_PYTHON (by default pytest's own). It fails without them.
PyTorch under Valgrind takes minutes: set MEMMARK_TEST_PATIENCE to 1800 (seconds).
"""

import os
import sys
from pathlib import Path

import pytest
from support.paths import PREFIX

MIB = 1 << 20
SPACES = ("cuda:0", "cuda:managed", "cuda:pinned")


@pytest.fixture
def profile(engine, nvcc):
    return engine.record(nvcc("on_gpu.cu", "-lcublas"))


def growth(profile, label):
    return [profile.at(label, space).bytes - profile.at("ready", space).bytes for space in SPACES]


@pytest.mark.parametrize(
    ("call", "space", "size"),
    [
        ("cudaMalloc", "cuda:0", 100 * MIB),
        ("cudaMallocManaged", "cuda:managed", 30 * MIB),
        ("cudaMallocHost", "cuda:pinned", 20 * MIB),
        ("cudaMallocAsync", "cuda:0", 10 * MIB),
    ],
)
def test_runtime_call_is_one_block_with_its_stack(profile, call, space, size):
    (site,) = (site for site in profile.at("allocated", space).sites if site.region == call)
    assert (site.bytes, site.blocks) == (size, 1)
    assert "main" in site.functions


def test_frees_give_everything_back(profile):
    assert growth(profile, "allocated") == [110 * MIB, 30 * MIB, 20 * MIB]
    assert growth(profile, "freed") == [0, 0, 0]


def test_cublas_memory_is_seen_and_attributed(profile):
    sites = profile.at("cuBLAS in use", "cuda:0").sites
    objects = {site.frames[0].object for site in sites if site.region == "cublasCreate"}
    assert objects
    assert all(name.startswith("libcublas") for name in objects)


def test_device_reset_frees_what_was_left(profile):
    assert profile.at("cuBLAS in use", "cuda:0").bytes > 2 * MIB
    assert profile.at("reset", "cuda:0").bytes == 0


@pytest.mark.parametrize("expandable", [False, True])
def test_pytorch_shows_as_what_it_reserved(engine, expandable):
    environment = {
        "PYTHONPATH": PREFIX / "lib" / "memmark" / "python",
        "PYTORCH_CUDA_ALLOC_CONF": f"expandable_segments:{expandable}",
    }
    python = os.environ.get("MEMMARK_TORCH_PYTHON", sys.executable)
    script = Path(__file__).parent / "toolkit" / "torch_reserved.py"
    file = engine.record(python, script, env=environment).file
    markers = [marker for marker in file.markers if marker.label.isdigit()]
    reserved = [int(marker.label) for marker in markers]
    recorded = [sum(site.bytes for site in file.sites(each.record, "cuda:0")) for each in markers]
    assert reserved[0] < reserved[3] < reserved[1]
    assert [size - recorded[0] for size in recorded] == [size - reserved[0] for size in reserved]
