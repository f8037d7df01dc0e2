"""The stand-in driver, programs built against it, and NVIDIA's headers where they are present."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.cache import once
from support.paths import PREFIX

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def stand_in(build):
    """Builds the driver, with tail calls between its functions."""

    def build_driver(*flags):
        flags = ("-Wl,-soname,libcuda.so.1", "-foptimize-sibling-calls", *flags)
        return build.library(HERE / "stand_in" / "driver.c", "libcuda.so.1", *flags)

    return build_driver


@pytest.fixture(scope="session")
def with_driver(build):
    """Builds one of programs/ so that it finds `driver`, and links it if it names its functions."""

    def build_program(name, driver, *flags):
        linking = ("-Wl,--as-needed", driver, f"-Wl,-rpath,{driver.parent}", "-ldl")
        return build(HERE / "programs" / name, *flags, *linking)

    return build_program


@pytest.fixture(scope="session")
def toolkit():
    """The compiler flags for the headers of the toolkit in $CUDA_HOME, or of the nvcc on PATH."""
    nvcc = shutil.which("nvcc")
    home = os.environ.get("CUDA_HOME") or (nvcc and Path(nvcc).resolve().parents[1])
    if not home or not Path(home, "include", "nvtx3").is_dir():
        pytest.skip("needs a CUDA toolkit")
    return ("-idirafter", Path(home, "include"))


@pytest.fixture(scope="session")
def nvcc(shared_folder):
    """Builds one of toolkit/ as users do, with nvcc and its static runtime."""

    def build_program(name, *flags):
        def compile_into(folder):
            includes = [f"-I{PREFIX / 'include'}", f"-I{HERE.parents[1] / 'memmark'}"]
            command = ["nvcc", "-g", *includes, HERE / "toolkit" / name, *flags, "-o", "program"]
            subprocess.run(command, cwd=folder, check=True)
            return folder / "program"

        return once(shared_folder, ("nvcc", name, flags), compile_into)

    return build_program
